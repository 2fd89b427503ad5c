//! A child process under limits, in a folder of its own. Knows no checkers.

mod dialogue;
mod error;
mod folder;
mod group;
#[cfg(unix)]
mod machine;
mod program;
mod supervise;
mod tools;

pub(crate) use dialogue::{Dialogue, Reply};
pub(crate) use error::{Error, Shortage};
pub(crate) use folder::{read_output, scratch_folder};
pub(crate) use program::Program;
pub(crate) use supervise::{Ending, Limits, quote, supervise};
