//! A student's folder: naming it, copying it and building the copy.

use std::fs;
use std::io;
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use walkdir::WalkDir;

use super::Obstacle;
use crate::check::Error;
use crate::host::{self, interrupt::Deferral};
use crate::process::{Ending, Limits, quote, supervise};
use crate::text::printable_path;

/// For a submission as a whole, and for what its build writes to a stream or a file.
const SIZE_LIMIT: u64 = 1 << 30;
/// A build gets this many times as long as a run.
const BUILD_FACTOR: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Tested,
    Unreadable,
    BuildFailed,
    CannotStart,
}

impl Status {
    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::Tested => "tested",
            Self::Unreadable => "unreadable",
            Self::BuildFailed => "build-failed",
            Self::CannotStart => "cannot-start",
        }
    }
}

pub(crate) struct Submission {
    folder: PathBuf,
    /// The path below the folder that all submissions share, so `ann/src` and `bob/src` stay apart.
    pub(super) place: PathBuf,
}

impl Submission {
    /// Leaves out repeats, and `out`, which a second `grade *` would pass in.
    pub(crate) fn list(paths: &[PathBuf], out: &Path) -> Result<Vec<Self>, Error> {
        let out = absolute(out).ok();
        let mut folders = Vec::new();
        for path in paths {
            let folder = fs::symlink_metadata(path).and_then(|_| absolute(path)).map_err(Error::reading(path))?;
            if !folders.contains(&folder) && Some(&folder) != out.as_ref() {
                folders.push(folder);
            }
        }
        let is_above_all = |root: &&Path| folders.iter().all(|folder| folder.starts_with(root) && folder != root);
        let root = folders.first().and_then(|first| first.ancestors().find(is_above_all)).unwrap_or(Path::new(""));
        let place = |folder: &Path| {
            let below = folder.strip_prefix(root).unwrap_or(folder);
            below.components().filter(|part| matches!(part, Component::Normal(_))).collect()
        };
        Ok(folders.iter().map(|folder| Self { folder: folder.clone(), place: place(folder) }).collect())
    }

    /// Whether feedback below `out` would land among a student's files. A lone submission may hold `out` itself.
    pub(crate) fn would_be_written_to(all: &[Self], out: &Path) -> bool {
        let is_same = |one: &Path, other: &Path| same_file::is_same_file(one, other).unwrap_or(false);
        let holds_out = |it: &Self| all.len() > 1 && out.ancestors().any(|above| is_same(above, &it.folder));
        all.is_empty() || all.iter().any(|it| is_same(&out.join(&it.place), &it.folder) || holds_out(it))
    }

    pub(super) fn name(&self) -> String {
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
            let cause = format!("cannot copy the submission: {}", host::cause(&error));
            return Ok(Err(Obstacle { status: Status::Unreadable, cause, log: String::new() }));
        }
        let Some(build) = build else {
            return Ok(Ok(()));
        };
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let mut command = Command::new(shell);
        command.args([flag, build]);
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
            let entry = entry?;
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
