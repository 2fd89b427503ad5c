//! Why a submission, or a whole class, could not be marked. Nothing that a submission does is an error.

use std::io;
use std::path::{Path, PathBuf};

use super::class::{self, Doubt, Layout};
use super::sheet::Flaw;
use super::terms::Difference;
use crate::host::cause;
use crate::{golden, process};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot read {}: {}", .0.display(), cause(.1))]
    Read(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), cause(.1))]
    Write(PathBuf, io::Error),
    #[error("there is no submission in {}", .0.display())]
    EmptyClass(PathBuf),
    #[error("cannot tell whose work is whose in {}: {}", .0.display(), .1)]
    UnclearClass(PathBuf, Doubt),
    #[error("{} is a download from {} with the work of several students", .0.display(), .1.name())]
    WholeClass(PathBuf, Layout),
    #[error("the class has no student `{0}`")]
    NoSuchStudent(String, Option<String>),
    #[error("`{}` fits several students: {}", .0, .1.join(", "))]
    SeveralStudents(String, Vec<String>),
    #[error("the download has other students than when it was last marked, so its {0} may not be the same person")]
    AnotherClass(String),
    #[error("the feedback would be written into the submissions")]
    IntoSubmissions,
    #[error("cannot add marks to {}: {}", .0.display(), .1)]
    Sheet(PathBuf, Flaw),
    #[error("cannot add marks to {}: {}", .0.display(), .1.iter().map(Difference::to_string).collect::<Vec<_>>().join("; "))]
    OtherTerms(PathBuf, Vec<Difference>),
    #[error("cannot add marks to {}: it was marked by a later version", .0.display())]
    LaterFormat(PathBuf),
    #[error(transparent)]
    Process(#[from] process::Error),
    #[error(transparent)]
    Testing(#[from] golden::Error),
}

impl Error {
    pub(super) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Read(path.to_owned(), error)
    }

    pub(super) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |error| Self::Write(path.to_owned(), error)
    }

    /// What to do about it.
    pub(crate) fn help(&self) -> Option<String> {
        let help = match self {
            Self::UnclearClass(_, Doubt::Mixed { layout: Layout::Canvas, .. }) => {
                "if it is from Canvas, move that out and mark it as a listed folder; if not, give each student a folder"
            }
            Self::UnclearClass(_, Doubt::Mixed { .. }) => "move that out, and mark it as a listed folder",
            Self::UnclearClass(_, Doubt::OneName(..)) => "put each student's files into a folder of their own",
            Self::UnclearClass(_, Doubt::LoneFolder(_)) => {
                "give that folder, unpacked, to --class if it holds several students, or list it if it is one student's"
            }
            Self::UnclearClass(_, Doubt::OneProgram(_)) => "leave out --class to mark it as one student's work",
            Self::NoSuchStudent(_, near) => return near.as_ref().map(|near| format!("did you mean `{near}`?")),
            Self::WholeClass(..) => "put --class before it",
            Self::SeveralStudents(..) => "give one of those names",
            Self::AnotherClass(_) => "give another section's download another file name, or name the students to mark",
            Self::IntoSubmissions => "give --out a new folder",
            Self::Sheet(_, Flaw::NoText | Flaw::NotUtf8(_)) => "save it from your spreadsheet as CSV UTF-8",
            Self::Sheet(_, Flaw::LostLetters(_)) => "put the name right, and save the sheet as CSV UTF-8",
            Self::Sheet(..) => "mend the sheet, or give --out a new folder",
            Self::OtherTerms(_, differences) if differences.iter().any(|it| matches!(it, Difference::Dropped(_))) => {
                "give the same options as before, or give --out a new folder"
            }
            Self::OtherTerms(..) => {
                "mark the whole class in one run, or delete .record/terms.json there to empty every computed score"
            }
            _ => return None,
        };
        Some(help.to_owned())
    }
}

impl From<class::Error> for Error {
    fn from(error: class::Error) -> Self {
        match error {
            class::Error::Read(path, error) => Self::Read(path, error),
            class::Error::Unclear(path, doubt) => Self::UnclearClass(path, doubt),
        }
    }
}
