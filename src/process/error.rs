//! Why a program could not be run. What it does once it runs is no error.

use std::io;

use crate::host::cause;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot start `{program}`: {}", self::cause(cause))]
    Start { program: String, cause: io::Error },
    /// The scratch folder's own name would tell the user nothing.
    #[error("cannot write {}: {}", std::env::temp_dir().display(), cause(.0))]
    Scratch(io::Error),
}
