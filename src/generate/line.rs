//! A command with the white space that it is written with.

use std::fmt::{self, Display, Formatter};

use crate::script::Command;

/// The freedoms of the plain language, each of which trips some programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    Plain,
    Tabs,
    /// Runs of spaces and tabs between the fields.
    Wide,
    /// A space at the end, where the exercise allows one.
    Trailing,
    EmptyLineAfter,
}

impl Spacing {
    pub(super) const ALL: [Self; 5] = [Self::Plain, Self::Tabs, Self::Wide, Self::Trailing, Self::EmptyLineAfter];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) command: Command,
    pub(super) spacing: Spacing,
}

impl From<Command> for Line {
    fn from(command: Command) -> Self {
        Self { command, spacing: Spacing::Plain }
    }
}

impl Display for Line {
    /// Includes the line break.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let command = &self.command;
        match self.spacing {
            Spacing::Tabs => writeln!(f, "{}", command.to_string().replace(' ', "\t")),
            Spacing::Wide => writeln!(f, "{}", command.to_string().replace(' ', "  \t ")),
            Spacing::Trailing if command.level().is_some() => writeln!(f, "{command} "),
            Spacing::EmptyLineAfter if *command != Command::Quit => writeln!(f, "{command}\n"),
            _ => writeln!(f, "{command}"),
        }
    }
}

pub(crate) fn script_text(lines: &[Line]) -> String {
    lines.iter().map(Line::to_string).collect()
}
