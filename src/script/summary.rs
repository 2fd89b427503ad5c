//! How a run ends.

use std::io;

use super::{Diagnostics, Totals};

/// Why a script could not be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The script could not be read, or is no text.
    #[error("cannot read the script: {0}")]
    Read(io::Error),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// The script has malformed lines. An invalid move is no error.
    #[error("{0}")]
    Script(Diagnostics),
}

/// What a finished run found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The totals at the end of the script, even if it has no `quit` to write them.
    pub totals: Totals,
    /// Things that were allowed but are probably mistakes.
    pub warnings: Diagnostics,
}
