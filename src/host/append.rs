//! Appending to a file, whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use same_file::Handle;

use super::{interrupt, write_special};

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
    let output = lock(path, true)?;
    let deferral = interrupt::defer();
    let old_length = output.metadata()?.len();

    let result = fill(&mut deferral.guard(&output)).and_then(|()| deferral.check());
    if result.is_err() {
        if is_new && old_length == 0 {
            // The resolved path, so that a symbolic link stays.
            fs::remove_file(fs::canonicalize(path)?)?;
        } else {
            File::options().write(true).open(path)?.set_len(old_length)?;
        }
    }
    result
}

/// Opens a file for appending and waits for its lock.
pub(super) fn lock(path: &Path, create: bool) -> io::Result<File> {
    loop {
        let file = File::options().append(true).create(create).open(path)?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => return Err(error),
            _ => {}
        }
        // The run that held the lock may have removed or replaced the file.
        match File::options().append(true).open(path).and_then(Handle::from_file) {
            Ok(current) if current == Handle::from_file(file.try_clone()?)? => return Ok(file),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
}
