//! Which part of a script is explained.

use super::{Event, LevelNumber, Step};
use crate::text::LineNumber;

#[derive(Clone, Copy)]
pub(crate) struct Filter {
    /// Only the invalid moves.
    pub(crate) invalid: bool,
    pub(crate) level: Option<LevelNumber>,
    /// The line to look at.
    pub(crate) line: Option<LineNumber>,
}

impl Filter {
    pub(crate) fn has_level(self, level: LevelNumber) -> bool {
        self.level.is_none_or(|wanted| wanted == level)
    }

    /// Commands that are about every level, such as `load`, pass any level filter.
    pub(crate) fn is_on_level(self, step: &Step<'_>) -> bool {
        step.command.level().is_none_or(|level| self.has_level(level))
    }

    pub(crate) fn shows(self, step: &Step<'_>) -> bool {
        self.is_on_level(step) && (!self.invalid || matches!(step.event, Event::Refused(_)))
    }

    pub(crate) const fn shows_every_command(self) -> bool {
        self.level.is_none() && !self.invalid
    }
}
