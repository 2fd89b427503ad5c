//! What a listener hears.

use super::{Command, Event, Interpreter};
use crate::rules::{Position, Side};
use crate::text::{LineNumber, line_end};

/// One command that was applied.
pub(crate) struct Step<'a> {
    pub(crate) line: LineNumber,
    pub(crate) command: &'a Command,
    pub(crate) event: Event,
    /// The state after the command.
    pub(crate) interpreter: &'a Interpreter,
    /// The script from the start of this line on.
    pub(super) source: &'a [u8],
}

impl Step<'_> {
    /// The line as it was written, without its break.
    pub(crate) fn text(&self) -> &[u8] {
        line_end(self.source).0
    }

    /// The board that the command is about, afterwards.
    pub(crate) fn position(&self) -> Option<Position> {
        self.interpreter.position(self.command.level()?)
    }

    /// Who has won, if this move ended a game.
    pub(crate) fn winner(&self) -> Option<Side> {
        let rules = self.interpreter.rules();
        match self.event {
            Event::Moved { before, .. } if before.winner(rules).is_none() => self.position()?.winner(rules),
            _ => None,
        }
    }
}
