//! A game written down as a command file.

use std::fmt::{self, Display, Formatter, Write};

use crate::host::Kind;
use crate::rules::{Move, Position, RuleSet};
use crate::script::{Command, Event, Interpreter, LevelCount, LevelNumber, MoveCommand, TotalsSpan};

const LEVEL: LevelNumber = LevelNumber::FIRST;

/// Each command is run as it is written, so the record knows where a replay stands.
/// Wherever the game goes that no `move` can follow, it gets a `setup`.
pub(crate) struct Record {
    commands: String,
    replay: Interpreter,
}

/// A place in a record to go back to.
#[derive(Clone, Copy)]
pub(super) struct Bookmark(usize);

impl Record {
    /// One game on one level, with a single `print` at its end. Any other script was written by someone,
    /// and one with a golden file has become a test case.
    pub(crate) const KIND: Kind = Kind::new("recorded game", |old| {
        let text = String::from_utf8_lossy(old.head);
        let lines: Vec<_> = text.lines().skip_while(|line| line.starts_with("rules ")).collect();
        let is_play = |line: &&str| line.starts_with("move 1 ") && !line.contains('#') || line.starts_with("setup 1 ");
        matches!(&lines[..], ["load 1", played @ .., "print 1", "quit"] if played.iter().all(is_play))
            && !old.path.with_extension(crate::script::kinds::GOLDEN_EXTENSION).exists()
    });

    pub(super) fn new(set: RuleSet) -> Self {
        let mut record = Self { commands: String::new(), replay: Interpreter::new(TotalsSpan::default()) };
        // Without `rules`, a game from the usual start is in the plain language.
        if set != RuleSet::default() {
            record.add(&Command::Rules(set), "");
        }
        record.add(&Command::Load(LevelCount::ONE), "");
        record
    }

    pub(super) fn play(&mut self, before: &Position, played: Move) {
        let command = Command::Move(MoveCommand::playing(LEVEL, before.turn(), played));
        match self.replay.clone().apply(&command) {
            Event::Refused(reason) => self.reach(before.after(played), &format!("{command} ({})", reason.code())),
            _ => self.add(&command, ""),
        }
    }

    /// Sets up `position`, unless the replay is there already.
    pub(super) fn reach(&mut self, position: Position, why: &str) {
        if self.replay.position(LEVEL) != Some(position) {
            self.add(&Command::Setup(LEVEL, position), &format!("  # {why}"));
        }
    }

    pub(super) const fn bookmark(&self) -> Bookmark {
        Bookmark(self.commands.len())
    }

    /// Drops all after `bookmark`, where the game stood at `position`.
    pub(super) fn rewind(&mut self, bookmark: Bookmark, position: Position) {
        self.commands.truncate(bookmark.0);
        self.replay.apply(&Command::Setup(LEVEL, position));
    }

    fn add(&mut self, command: &Command, comment: &str) {
        self.replay.apply(command);
        let _ = writeln!(self.commands, "{command}{comment}");
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{}\n{}", self.commands, Command::Print(LEVEL), Command::Quit)
    }
}
