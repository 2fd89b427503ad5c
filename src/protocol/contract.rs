//! What every kind of program under test has in common.

use std::sync::Arc;

use super::notation::Notation;
use super::observation::Run;
use crate::process;
use crate::rules::Rules;
use crate::scenario::Scenario;

pub(crate) trait Protocol: Sync {
    /// Finds out with a few runs how the program talks. It is called once, before all else.
    fn meet(&mut self) -> Result<Manner, Error>;

    /// Starts the program afresh, and tries each step on it, whatever it made of those before.
    /// It may stop early once the program's game is no longer the scenario's.
    fn play(&self, scenario: &Scenario) -> Result<Run, Error>;
}

/// How one program talks and plays.
#[derive(Clone)]
pub(crate) struct Manner {
    /// The rules that it is held to, where the exercise leaves a choice or a slip has changed them.
    pub(crate) rules: Rules,
    pub(crate) abilities: Abilities,
    pub(crate) notation: Arc<dyn Notation>,
    /// The protocol makes up for these, so no observation shows them.
    pub(crate) slips: Vec<Slip>,
    /// What is worth knowing and is no mistake, a line each.
    pub(crate) notes: Vec<String>,
}

/// What a protocol can show and set up.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Abilities {
    /// It answers each step as it comes. So it needs no `Look`, and a breakdown is at the first step
    /// without an observation.
    pub(crate) answers_each_step: bool,
    /// A scenario may have more than one `Load`.
    pub(crate) reloads: bool,
    /// A scenario may have more than one level.
    pub(crate) levels: bool,
    /// It knows `Action::Interrupt`.
    pub(crate) interrupts: bool,
}

/// A departure from the exercise that is the same in every game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    SecondSideStarts,
    NoMultipleJumps,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Process(#[from] process::Error),
    /// The program runs, but cannot be understood. That says nothing against it.
    #[error("cannot follow the program: expected {expected}")]
    NotUnderstood { expected: String, dialogue: Vec<u8> },
}
