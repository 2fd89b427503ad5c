//! Appending to a file, whole or not at all.

use std::fs;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::interrupt;
use super::open::{lock, write_special};

/// Appends what `fill` writes, under a lock that keeps other runs out meanwhile.
///
/// If `fill` fails or a signal comes, the file is cut back to what it was, or removed if it is new.
pub(crate) fn append(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(fill) = write_special(path, fill)? else {
        return Ok(());
    };
    let is_new = !path.exists();
    // An old file is safe while waiting for its lock, so Ctrl-C can end the wait.
    let _creating = is_new.then(interrupt::defer);
    let mut output = lock(path, true)?;
    let deferral = interrupt::defer();
    let old_length = output.seek(SeekFrom::End(0))?;

    let result = fill(&mut deferral.guard(&output)).and_then(|()| deferral.check());
    if result.is_err() {
        if is_new && old_length == 0 {
            // The resolved path, so that a symbolic link stays.
            fs::remove_file(fs::canonicalize(path)?)?;
        } else {
            output.set_len(old_length)?;
        }
    }
    result
}
