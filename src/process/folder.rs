//! The scratch folder of a run, and what a program leaves in it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path};

use walkdir::WalkDir;

use super::{Error, Shortage};

/// What a file or folder counts for at least, so that a flood of empty ones is a flood too.
const SMALLEST_FILE: u64 = 1024;

pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, Error> {
    let parent = path::absolute(std::env::temp_dir()).map_err(Error::Scratch)?;
    tempfile::Builder::new().prefix("checkers-batch-").tempdir_in(parent).map_err(Error::Scratch)
}

/// Up to `limit` bytes of a file that a program wrote, or `None` if it left nothing readable there.
pub(crate) fn read_output(path: &Path, limit: u64) -> Result<Option<Vec<u8>>, Error> {
    // Opening a FIFO would block, and a link may lead to what the program itself is not allowed to read.
    if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
        Ok(_) => Ok(Some(bytes)),
        Err(error) => Shortage::behind(&error).map_or(Ok(None), |shortage| Err(shortage.into())),
    }
}

/// The bytes in a folder, subfolders included.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) total: u64,
    pub(super) largest_file: u64,
}

impl Usage {
    /// Stops counting once the total is over `enough`.
    pub(super) fn of(folder: &Path, enough: u64) -> Self {
        let mut usage = Self::default();
        for entry in WalkDir::new(folder).min_depth(1).max_open(2).into_iter().flatten() {
            let is_output = entry.file_type().is_file() && !(entry.depth() == 1 && is_core_dump(entry.file_name()));
            let size = if is_output { entry.metadata().map_or(0, |file| file.len()) } else { 0 };
            usage.largest_file = usage.largest_file.max(size);
            usage.total = usage.total.saturating_add(size.max(SMALLEST_FILE));
            if usage.total > enough {
                break;
            }
        }
        usage
    }
}

/// A core dump is a crash, not output.
fn is_core_dump(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes().strip_prefix(b"core"), Some([] | [b'.' | b'-', ..]))
}
