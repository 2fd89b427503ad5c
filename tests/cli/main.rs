//! Tests of the binary, as its users run it.

#![allow(clippy::unwrap_used, clippy::panic)]

mod diagnostics;
mod explain;
mod fixtures;
mod folder;
mod help;
mod model;
#[cfg(unix)]
mod nothing_lost;
mod page;
mod pdn;
mod perft;
mod play;
mod running;
mod saved_files;
mod student;
