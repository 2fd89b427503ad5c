//! A scenario: things to try on a program, in no notation.

use super::line::Spacing;
use crate::rules::{Position, RuleSet, Rules};
use crate::script::{LevelCount, LevelNumber, MoveCommand};

/// Its first step is a `Load`, or else all are `List`s. A program with one board has only level 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scenario {
    pub(crate) rules: Rules,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub(crate) action: Action,
    pub(crate) role: Role,
    /// For a protocol in which white space is free.
    pub(crate) spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// It only leads up to a point, and another route would do as well.
    Lead,
    /// The scenario is about it.
    Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Starts new games on so many boards.
    Load(LevelCount),
    /// Chooses the rules from the next `Load` on.
    Rules(RuleSet),
    Setup(LevelNumber, Position),
    /// Tries a whole turn, legal or not.
    Move(MoveCommand),
    /// Plays the first hop of the legal multiple jump `jump`, then tries `with`, which must be refused.
    /// The next step is a `Move` of the whole of `jump`, of which only the rest is then left to play.
    Interrupt {
        jump: Box<MoveCommand>,
        with: Box<MoveCommand>,
    },
    /// Types something that is no move. It must change nothing.
    Typo(Typo),
    /// Asks to be shown a board.
    Look(LevelNumber),
    /// Asks for the legal moves in a position, which has nothing to do with any board.
    List(Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Typo {
    EmptyLine,
    /// A square of the side to move, and nothing after it.
    OneSquare,
    /// Letters that name no square and no likely command.
    Nonsense,
}

impl Action {
    /// The position whose moves it asks for.
    pub(crate) const fn asked(&self) -> Option<Position> {
        if let Self::List(position) = self { Some(*position) } else { None }
    }
}

impl Scenario {
    /// Those whose moves it asks for.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        self.steps.iter().filter_map(|step| step.action.asked())
    }

    /// Its first steps.
    pub(crate) fn prefix(&self, length: usize) -> Self {
        let mut steps: Vec<_> = self.steps.iter().take(length).cloned().collect();
        // That one is about the end of the script, wherever it ends.
        if let (Some(last), Some(Spacing::Unbroken)) = (steps.last_mut(), self.steps.last().map(|step| step.spacing)) {
            last.spacing = Spacing::Unbroken;
        }
        Self { rules: self.rules, steps }
    }
}

impl Step {
    pub(crate) const fn lead(action: Action) -> Self {
        Self { action, role: Role::Lead, spacing: Spacing::Plain }
    }

    pub(crate) const fn point(action: Action) -> Self {
        Self { action, role: Role::Point, spacing: Spacing::Plain }
    }
}
