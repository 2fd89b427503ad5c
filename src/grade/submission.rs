//! A student's folder: finding it, copying it and building the copy.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::error::Error;
use crate::host::{self, interrupt::Deferral};
use crate::process::{self, Ending, Limits, Shortage, quote, supervise};
use crate::text::printable_path;

/// For a submission as a whole, and for what its build writes to a stream or adds to the folder.
const SIZE_LIMIT: u64 = 1 << 30;
/// A build gets this many times as long as a run.
const BUILD_FACTOR: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Tested,
    Unreadable,
    BuildFailed,
    CannotStart,
    /// It runs, but could not be followed. A person must look at it.
    NotUnderstood,
}

impl Status {
    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::Tested => "tested",
            Self::Unreadable => "unreadable",
            Self::BuildFailed => "build-failed",
            Self::CannotStart => "cannot-start",
            Self::NotUnderstood => "not-understood",
        }
    }
}

/// Why a submission could not be tested.
pub(crate) struct Obstacle {
    pub(crate) status: Status,
    pub(crate) cause: String,
    pub(crate) log: String,
}

pub(crate) struct Submission {
    /// Its turn among those of this run.
    pub(super) number: usize,
    pub(super) folder: PathBuf,
    /// Its name, as a path below the marks folder.
    pub(super) place: PathBuf,
}

/// The absolute paths, without repeats, and without `out`, which a second `grade *` would pass in.
pub(super) fn folders(paths: &[PathBuf], out: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut seen: HashSet<_> = absolute(out).into_iter().collect();
    let folder = |path: &PathBuf| fs::symlink_metadata(path).and_then(|_| absolute(path)).map_err(Error::reading(path));
    let mut folders = paths.iter().map(folder).collect::<Result<Vec<_>, _>>()?;
    folders.retain(|folder| seen.insert(folder.clone()));
    Ok(folders)
}

impl Submission {
    pub(crate) fn name(&self) -> String {
        printable_path(&self.place)
    }

    /// Copies the submission into the empty folder `copy`, and builds it there.
    pub(super) fn prepare(
        &self,
        copy: &Path,
        build: Option<&str>,
        timeout: Duration,
        deferral: &Deferral,
    ) -> Result<Result<(), Obstacle>, Error> {
        if let Err(error) = self.copy_to(copy) {
            if let Some(shortage) = Shortage::behind(&error) {
                return Err(process::Error::from(shortage).into());
            }
            let cause = format!("cannot copy the submission: {}", host::cause(&error));
            return Ok(Err(Obstacle { status: Status::Unreadable, cause, log: String::new() }));
        }
        let Some(build) = build else {
            return Ok(Ok(()));
        };
        let command = host::shell(build);
        let limits = Limits { time: timeout.saturating_mul(BUILD_FACTOR), bytes: SIZE_LIMIT };
        let run = supervise(command, None, copy, limits, deferral)?;
        let cause = match run.ending {
            Ending::Exited(status) if status.success() => return Ok(Ok(())),
            Ending::Exited(status) => format!("the build failed ({status})"),
            Ending::TimedOut(limit) => format!("the build was still running after {:.1} s", limit.as_secs_f64()),
            Ending::TooMuchOutput(_) => "the build wrote more than 1 GiB".to_owned(),
        };
        Ok(Err(Obstacle { status: Status::BuildFailed, cause, log: quote(&run.stdout, 20) + &quote(&run.stderr, 60) }))
    }

    /// Links to files are copied as files, so that a build cannot write through them. Other links are left out.
    fn copy_to(&self, copy: &Path) -> io::Result<()> {
        if !self.folder.is_dir() {
            return Err(io::Error::other("it is not a folder"));
        }
        let mut size = 0;
        for entry in WalkDir::new(&self.folder).min_depth(1).into_iter().filter_entry(|entry| entry.path() != copy) {
            // The system's own error is needed, to tell whose fault it is.
            let entry = entry.map_err(|error| match error.io_error().filter(|it| Shortage::behind(it).is_some()) {
                Some(_) => error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into()),
                None => error.into(),
            })?;
            let target = copy.join(entry.path().strip_prefix(&self.folder).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir(target)?;
            } else if let Some(file) = entry.path().metadata().ok().filter(fs::Metadata::is_file) {
                size += file.len();
                if size > SIZE_LIMIT {
                    return Err(io::Error::other("it is larger than 1 GiB"));
                }
                fs::copy(entry.path(), &target)?;
                // `make` goes by these times, and must not take a stale program for a fresh one.
                let _ = file.modified().and_then(|time| fs::File::open(&target)?.set_modified(time));
            }
        }
        Ok(())
    }
}

/// A link keeps its own name, which is the student's.
fn absolute(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(parent.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}
