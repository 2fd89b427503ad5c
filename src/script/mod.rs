//! Command files. The way from a line to the output file, in reading order:
//!
//! 1. `command`: what a line can say.
//! 2. `grammar`: a line becomes a [`Command`].
//! 3. `interpreter`: a command changes the boards and the counts, and gives an [`Event`].
//! 4. `rules/judge.rs`: whether a move is valid.
//! 5. `runner`: the loop over the lines, which tells a listener of each event.
//! 6. `pending_output`: the listener that keeps the printed boards and the totals, and writes them at the end.
//!
//! A new command is a variant of [`Command`], a word in its `KEYWORDS`, a line in the grammar's `command` and an arm
//! in [`Interpreter::apply`]. The compiler then names each listener that must say what it does.

mod command;
mod diagnose;
mod diagnostic;
pub(crate) mod diagram;
mod fast_path;
mod filter;
mod grammar;
mod interpreter;
#[cfg(feature = "cli")]
pub(crate) mod kinds;
pub(crate) mod narrate;
mod options;
pub(crate) mod output;
mod parse_line;
mod pending_output;
mod problem;
mod reader;
mod reporter;
mod runner;
mod step;
mod strict;
mod summary;
mod syntax_error;
#[cfg(test)]
mod tests;

pub(crate) use command::colour;
pub use command::{Command, LevelCount, LevelNumber, MoveCommand};
pub(crate) use diagnostic::Severity;
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use filter::Filter;
pub(crate) use interpreter::TotalsSpan;
pub use interpreter::{Event, Interpreter, Totals};
pub(crate) use options::{Options, Tolerance};
pub use parse_line::ParseError;
pub(crate) use pending_output::PendingOutput;
pub(crate) use runner::interpret;
pub(crate) use step::Step;
pub use summary::{Error, Summary};
