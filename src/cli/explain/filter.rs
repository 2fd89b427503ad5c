//! Which part of a script is explained.

use crate::cli::values::from_one;
use crate::script::{Event, LevelNumber, Step};
use crate::text::LineNumber;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Filter {
    /// Show only invalid moves
    #[arg(long)]
    pub(super) invalid: bool,
    /// Show only this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=50))]
    level: Option<i32>,
    /// Show the board at this line; with --html, the lines around it
    #[arg(long, value_name = "N", value_parser = from_one::<u64>, conflicts_with_all = ["invalid", "json"])]
    line: Option<u64>,
}

impl Filter {
    pub(super) fn level(self) -> Option<LevelNumber> {
        self.level.map(LevelNumber)
    }

    pub(super) fn line(self) -> Option<LineNumber> {
        self.line.map(LineNumber)
    }

    pub(super) fn has_level(self, level: LevelNumber) -> bool {
        self.level().is_none_or(|wanted| wanted == level)
    }

    /// Commands that are about every level, such as `load`, pass any level filter.
    pub(super) fn is_on_level(self, step: &Step<'_>) -> bool {
        step.command.level().is_none_or(|level| self.has_level(level))
    }

    pub(super) fn shows(self, step: &Step<'_>) -> bool {
        self.is_on_level(step) && (!self.invalid || matches!(step.event, Event::Refused(_)))
    }

    pub(super) const fn shows_every_command(self) -> bool {
        self.level.is_none() && !self.invalid
    }
}
