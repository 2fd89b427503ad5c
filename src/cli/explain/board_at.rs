//! The board at one line of a script.

use super::listing;
use crate::cli::Failure;
use crate::rules::Position;
use crate::script::diagram::{Diagram, side_by_side};
use crate::script::{Command, Event, LevelNumber, Step, colour};
use crate::text::LineNumber;

/// Keeps what the last command at or before a line left behind.
pub(super) struct BoardAt {
    line: LineNumber,
    wanted: Option<LevelNumber>,
    /// The wanted level, or else the one that was named last.
    level: LevelNumber,
    position: Option<Position>,
    /// The drawing of the command on the line itself, if it has one.
    drawn: Option<String>,
    last_command: LineNumber,
}

impl BoardAt {
    pub(super) fn new(line: LineNumber, wanted: Option<LevelNumber>) -> Self {
        let level = wanted.unwrap_or(LevelNumber::FIRST);
        Self { line, wanted, level, position: None, drawn: None, last_command: LineNumber::FIRST }
    }

    pub(super) fn hear(&mut self, step: &Step<'_>) {
        self.last_command = step.line;
        if step.line > self.line {
            return;
        }
        let named =
            if matches!(step.event, Event::Loaded(_)) { Some(LevelNumber::FIRST) } else { step.command.level() };
        self.level = self.wanted.or(named).unwrap_or(self.level);
        self.position = step.interpreter.position(self.level);
        if step.line == self.line {
            let mut heading = Vec::new();
            // Writing to a `Vec` cannot fail.
            let _ = listing::write_step(&mut heading, step);
            self.drawn = Some(format!("{}\n{}", String::from_utf8_lossy(&heading), self.boards(Some(step))));
        }
    }

    pub(super) fn draw(self) -> Result<String, Failure> {
        if self.line > self.last_command {
            return Err(Failure::new(format!(
                "line {} is past the last command, on line {}",
                self.line, self.last_command
            )));
        }
        Ok(self.drawn.clone().unwrap_or_else(|| self.boards(None)))
    }

    fn boards(&self, step: Option<&Step<'_>>) -> String {
        let Some(position) = self.position else {
            return format!("Level {} is not loaded at line {}.\n", self.level, self.line);
        };
        let title = format!("level {}, {} to move", self.level, colour(position.turn()));
        let now = Diagram::new(title, &position);
        match step.map(|step| (step.command, step.event)) {
            Some((Command::Move(order), Event::Moved { before, .. })) if order.level == self.level => {
                side_by_side(&[Diagram::new("before", &before).marking(order.path()), now.marking(order.path())])
            }
            Some((Command::Move(order), _)) if order.level == self.level => side_by_side(&[now.marking(order.path())]),
            _ => side_by_side(&[now]),
        }
    }
}
