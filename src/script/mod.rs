//! Command files: text becomes [`Command`]s, the [`Interpreter`] turns them into [`Event`]s, and listeners
//! turn those into output.

mod command;
mod diagnose;
mod diagnostic;
pub(crate) mod diagram;
mod filter;
mod grammar;
mod interpreter;
#[cfg(feature = "cli")]
pub(crate) mod kinds;
pub(crate) mod narrate;
mod options;
mod outcome;
pub(crate) mod output;
mod problem;
mod reader;
mod reporter;
mod runner;
mod step;
mod strict;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use command::{Command, LevelCount, LevelNumber, MoveCommand, colour};
pub(crate) use diagnostic::Severity;
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use filter::Filter;
pub use interpreter::Totals;
pub(crate) use interpreter::{Event, Interpreter, TotalsSpan};
pub(crate) use options::{Options, Tolerance};
pub use outcome::{Error, Summary};
pub(crate) use runner::interpret;
pub(crate) use step::Step;
pub(crate) use transcript::Transcript;
