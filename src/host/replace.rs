//! Replacing a file atomically.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::interrupt;
use super::open::{lock, write_special};

/// Replaces a file with what `fill` writes, by renaming a finished copy over it.
///
/// The file keeps its permissions, and a symbolic link to it stays a link.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let Some(fill) = write_special(path, fill)? else {
        return Ok(());
    };
    let path = follow_links(path)?;
    let old = match lock(&path, false) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        locked => Some(locked?),
    };

    let deferral = interrupt::defer();
    let folder = path.parent().unwrap_or(Path::new("."));
    // Made like any other new file, so that the umask decides its permissions.
    let mut copy =
        tempfile::Builder::new().prefix(".checkers-batch-").make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(old) = &old {
        copy.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    fill(&mut deferral.guard(copy.as_file_mut()))?;
    deferral.check()?;
    // Windows renames over an open file only on some file systems, and there only by `fs::rename`, not `persist`.
    let _locked = old.filter(|_| !cfg!(windows));
    let mut copy = copy.into_temp_path();
    fs::rename(&copy, &path)?;
    copy.disable_cleanup(true);
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
