//! Marking a class: each submission is copied, built, tested and scored.

mod feedback;
mod marks;
mod sheet;
mod submission;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

pub(crate) use self::marks::Marks;
pub(crate) use self::sheet::write_sheet;
pub(crate) use self::submission::{Status, Submission};
use crate::check::{Case, Error, Examiner, Outcome, Terms, summary};
use crate::host::{self, interrupt};
use crate::process::{self, Program};
use crate::script::output::FILES;

/// What is the same for every submission.
pub(crate) struct Assignment<'a> {
    pub(crate) cases: &'a [Case],
    pub(crate) build: Option<&'a str>,
    pub(crate) program: &'a [OsString],
    pub(crate) terms: Terms,
}

/// One row of the sheet.
pub(crate) struct Grade {
    pub(crate) name: String,
    pub(crate) status: Status,
    pub(crate) marks: Marks,
    /// The first thing to look at, in one line.
    pub(crate) note: String,
}

/// Why a submission could not be tested.
struct Obstacle {
    status: Status,
    cause: String,
    log: String,
}

impl Assignment<'_> {
    /// Writes the submission's feedback below `out`. Nothing that a submission does is an error.
    pub(crate) fn grade(&self, submission: &Submission, out: &Path) -> Result<Grade, Error> {
        let tested = self.test(submission)?;
        let outcomes = tested.as_deref().unwrap_or_default();
        let note = match &tested {
            Ok(outcomes) => {
                summary::causes(outcomes).first().map(|(it, fault)| format!("{}: {}", it.name.full, fault.message()))
            }
            Err(obstacle) => Some(obstacle.cause.clone()),
        };
        let grade = Grade {
            name: submission.name(),
            status: tested.as_ref().map_or_else(|obstacle| obstacle.status, |_| Status::Tested),
            marks: Marks::new(self.cases, outcomes),
            note: note.unwrap_or_default(),
        };
        let folder = out.join(&submission.place);
        fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
        for (name, text) in feedback::files(&grade, self.cases, &tested) {
            host::write(&folder.join(name), text).map_err(Error::writing(&folder.join(name)))?;
        }
        Ok(grade)
    }

    fn test(&self, submission: &Submission) -> Result<Result<Vec<Outcome>, Obstacle>, Error> {
        let deferral = interrupt::defer();
        let copy = process::scratch_folder()?;
        if let Err(obstacle) = submission.prepare(copy.path(), self.build, self.terms.timeout, &deferral)? {
            return Ok(Err(obstacle));
        }
        let examiner = Examiner::new(Program::new(self.program, copy.path(), &FILES), self.terms);
        let tested = examiner.examine_all(self.cases, || ()).and_then(|mut outcomes| {
            let wanted = summary::representatives(self.cases, &outcomes);
            examiner.locate_all(self.cases, &mut outcomes, |index| wanted.contains(&index))?;
            Ok(outcomes)
        });
        match tested {
            Err(Error::Process(process::Error::Start { cause, .. })) => {
                let name =
                    self.program.first().map(|name| crate::text::printable_path(name.as_ref())).unwrap_or_default();
                let cause = format!("cannot start `{name}`: {}", host::cause(&cause));
                Ok(Err(Obstacle { status: Status::CannotStart, cause, log: String::new() }))
            }
            tested => tested.map(Ok),
        }
    }
}
