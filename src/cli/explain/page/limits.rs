//! How much a page holds, and what to tell someone whose script is larger.

use std::io;

use crate::cli::Failure;

const MIB: usize = 1024 * 1024;

pub(super) const PAGE_LINES: usize = 100_000;
pub(super) const PAGE_BYTES: usize = 64 * MIB;
/// The script is held in memory.
pub(super) const SCRIPT_BYTES: usize = 256 * MIB;
/// How many lines `--line` keeps on each side of its line.
pub(super) const REACH: u64 = 1000;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Excess {
    #[error("it would have more than {PAGE_LINES} lines")]
    Lines,
    #[error("it would be larger than {} MiB", PAGE_BYTES / MIB)]
    Bytes,
    #[error("the script is larger than {} MiB", SCRIPT_BYTES / MIB)]
    Script,
}

impl Excess {
    fn help(self) -> String {
        match self {
            Self::Lines | Self::Bytes => {
                format!(
                    "narrow it with `--level N`, `--invalid`, or `--line N` for the {REACH} lines on each side of N"
                )
            }
            Self::Script => {
                format!("use its start: `head -n {PAGE_LINES} SCRIPT | checkers-batch explain - --html FILE`")
            }
        }
    }
}

/// A listener stops a run with an I/O error.
impl From<Excess> for io::Error {
    fn from(excess: Excess) -> Self {
        Self::other(excess)
    }
}

pub(super) fn refusal(name: &str, error: &io::Error) -> Failure {
    let failure = Failure::new(format!("cannot make a page of {name}: {error}"));
    match error.get_ref().and_then(|cause| cause.downcast_ref::<Excess>()) {
        Some(excess) => failure.help(excess.help()),
        None => failure,
    }
}
