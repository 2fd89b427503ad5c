//! Opening a file to change it, in the way that each system needs.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Component, Path, Prefix};

use same_file::Handle;

/// Opens a file for writing and waits for its lock.
pub(super) fn lock(path: &Path, create: bool) -> io::Result<File> {
    // Windows can neither lock nor shorten a file that is open only for appending. Its lock keeps all other writers out.
    let open = |create| File::options().write(true).append(!cfg!(windows)).create(create).truncate(false).open(path);
    loop {
        let file = open(create)?;
        match file.lock() {
            Err(error) if error.kind() != ErrorKind::Unsupported => return Err(error),
            _ => {}
        }
        // The run that held the lock may have removed or replaced the file.
        match open(false).and_then(Handle::from_file) {
            Ok(current) if current == Handle::from_file(file.try_clone()?)? => return Ok(file),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
}

/// Writes straight to a device or FIFO, which can be neither replaced nor rolled back.
/// Gives `fill` back if `path` is a regular file or absent.
pub(super) fn write_special<F>(path: &Path, fill: F) -> io::Result<Option<F>>
where
    F: FnOnce(&mut dyn Write) -> io::Result<()>,
{
    if is_windows_device(path) || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        fill(&mut File::options().write(true).open(path)?)?;
        return Ok(None);
    }
    Ok(Some(fill))
}

/// `NUL` and `CON` have no metadata, but their full names are `\\.\NUL` and `\\.\CON`.
fn is_windows_device(path: &Path) -> bool {
    let is_device =
        |part: Component<'_>| matches!(part, Component::Prefix(start) if matches!(start.kind(), Prefix::DeviceNS(_)));
    let is_bare = |full: &Path| full.file_name().is_none();
    cfg!(windows) && path::absolute(path).is_ok_and(|full| is_bare(&full) && full.components().any(is_device))
}
