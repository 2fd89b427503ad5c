//! Game records in Portable Draughts Notation.
//!
//! The [`Archive`] cuts a stream into records, a record's tokens become steps, and the steps are replayed.

mod archive;
mod compact;
mod export;
mod gap;
mod levels;
mod lexer;
mod notation;
mod problem;
mod record;
mod replay;
mod script;
mod tags;
#[cfg(any(test, fuzzing))]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod title;
mod token;
mod window;

pub(crate) use archive::{Archive, Entry, Error, Game};
pub(crate) use levels::{LeftOut, export};
pub(crate) use problem::Status;
pub(crate) use script::{Dialect, ScriptWriter, Written};

use crate::rules::{RuleSet, Rules};

const RULE_SET: RuleSet = RuleSet::English;
const RULES: Rules = RULE_SET.rules();

const GAME_LIMIT_MIB: usize = 1;
/// The most bytes in one game, with its tags and comments.
const GAME_LIMIT: usize = GAME_LIMIT_MIB << 20;
