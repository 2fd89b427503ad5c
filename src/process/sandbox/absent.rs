//! Only Linux has Landlock.

use std::io;
use std::path::{Path, PathBuf};

pub(super) const fn is_available() -> bool {
    false
}

pub(super) fn restrict<'a>(_: impl Iterator<Item = &'a PathBuf>, _: &[&Path]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
