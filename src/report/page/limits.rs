//! How much a page holds.

use std::io;

use crate::text::WHOLE_MIB;

const MIB: usize = 1024 * 1024;

pub(crate) const PAGE_LINES: usize = 100_000;
pub(super) const PAGE_BYTES: usize = 64 * MIB;
/// How many lines `--line` keeps on each side of its line.
pub(crate) const REACH: u64 = 1000;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Excess {
    #[error("it would have more than {PAGE_LINES} lines")]
    Lines,
    #[error("it would be larger than {} MiB", PAGE_BYTES / MIB)]
    Bytes,
    #[error("the script is larger than {WHOLE_MIB} MiB")]
    Script,
}

/// A listener stops a run with an I/O error.
impl From<Excess> for io::Error {
    fn from(excess: Excess) -> Self {
        Self::other(excess)
    }
}
