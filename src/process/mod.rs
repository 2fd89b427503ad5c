//! A child process under limits, in a folder of its own. Knows no checkers.

mod error;
mod folder;
mod group;
mod program;
mod supervise;

pub(crate) use error::Error;
pub(crate) use folder::scratch_folder;
pub(crate) use program::Program;
pub(crate) use supervise::{Ending, Finished, Limits, quote, supervise};
