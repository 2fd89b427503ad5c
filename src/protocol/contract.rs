//! What every kind of program under test has in common.

use std::sync::Arc;

use super::convention::Convention;
use super::notation::Notation;
use super::note::Note;
use super::observation::{Breakdown, Run};
use crate::process;
use crate::rules::Rules;
use crate::scenario::suite::Medium;
use crate::scenario::{Scenario, Topic};
use crate::text::{lines, printable};

pub(crate) trait Protocol: Sync {
    /// Finds out with a few runs how the program talks. It is called once, before `play`.
    fn learn(&mut self) -> Result<Dialect, Error>;

    /// Starts the program afresh, and tries each step on it, whatever it made of those before.
    /// It may stop early once the program's game is no longer the scenario's.
    fn play(&self, scenario: &Scenario) -> Result<Run, Error>;
}

/// How one program talks and plays.
#[derive(Clone)]
pub(crate) struct Dialect {
    /// The rules that it is held to, where the exercise leaves a choice or a convention has changed them.
    pub(crate) rules: Rules,
    pub(crate) medium: Medium,
    pub(crate) abilities: Abilities,
    pub(crate) notation: Arc<dyn Notation>,
    /// The probes showed each of these. The protocol translates for them, so no observation shows them again.
    pub(crate) conventions: Vec<Convention>,
    /// What the program may be able to do, though no way to ask for it was found.
    pub(crate) out_of_reach: Option<Topic>,
    pub(crate) notes: Vec<Note>,
}

/// What a program can show and set up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub(crate) answers: Answers,
    /// A scenario may have more than one `Load`, and ends with the totals.
    pub(crate) has_levels: bool,
    /// It sleeps for most of a run, so many can be made at once.
    pub(crate) sleeps: bool,
}

/// When a program shows how its game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answers {
    /// After each step, unasked. So a breakdown is at the first step without an observation.
    EachStep,
    EachLook,
    /// Only for a `Look` that is the last step. An earlier one would be overwritten, or would disturb the game.
    LastLook,
    /// It shows only its totals.
    NoLook,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Process(#[from] process::Error),
    /// The program runs, but cannot be understood. That says nothing against its rules.
    #[error("cannot follow the program: expected {expected}{}", what_it_did(*.ending, .dialogue, *.guess))]
    NotUnderstood { expected: String, ending: Option<Breakdown>, dialogue: Vec<u8>, guess: Option<Guess> },
}

impl Error {
    /// Whether the program has shown a starting board at the terminal, though it could not be played.
    pub(crate) const fn is_of_a_console_game(&self) -> bool {
        matches!(self, Self::NotUnderstood { guess: Some(guess), .. } if guess.is_of_a_game())
    }
}

/// Why a program may not have been understood.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Guess {
    /// It has shown no board.
    WaitsAtMenu,
    OnlyComputer,
    OtherSyntax,
    PicksFromList,
    OtherKind,
    FilesBesideItself,
}

impl Guess {
    const fn is_of_a_game(self) -> bool {
        matches!(self, Self::OnlyComputer | Self::OtherSyntax | Self::PicksFromList)
    }
}

/// With its last words. The indented lines of a stack trace say less than the line above them.
fn what_it_did(ending: Option<Breakdown>, dialogue: &[u8], guess: Option<Guess>) -> String {
    const LONGEST: usize = 200;
    let ending = ending.map(|it| format!(", but it {it}")).unwrap_or_default();
    // An indented line is part of a stack trace, but for the one in which C++ gives the message of an exception.
    let is_plain =
        |line: &&[u8]| line.first().is_some_and(|first| !first.is_ascii_whitespace()) || line.starts_with(b"  what():");
    // The last line of a game may be one that was typed.
    match lines(dialogue).filter(is_plain).last().filter(|_| !guess.is_some_and(Guess::is_of_a_game)) {
        Some(line) => format!("{ending}; it said `{}`", printable(&line[..line.len().min(LONGEST)]).trim()),
        None => ending,
    }
}
