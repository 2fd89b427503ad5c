//! `checkers-batch pdn`: real games, in Portable Draughts Notation.

mod check;
mod script;
mod write;

use std::fmt::Display;

use super::input::Input;
use super::{Failure, Status, console};
use crate::pdn::{self, Archive, Entry, Game};
use crate::text::LineNumber;

/// Check recorded games in PDN, or turn them into a command file and back
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch pdn check games.pdn                 replay every game and report the bad ones
  checkers-batch pdn script games.pdn > games.dat    write the games as a command file
  checkers-batch pdn write game.dat > game.pdn       write a command file as games")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Check(check::Args),
    Script(script::Args),
    Write(write::Args),
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    match &args.action {
        Action::Check(args) => check::run(args),
        Action::Script(args) => script::run(args),
        Action::Write(args) => write::run(args),
    }
}

/// An archive with its name, for messages.
struct Games {
    name: String,
    archive: Archive<'static>,
}

impl Games {
    fn open(input: Input) -> Result<Self, Failure> {
        let name = input.name.clone();
        let archive = Archive::open(input).map_err(|error| failure(&name, error))?;
        Ok(Self { name, archive })
    }

    /// The next entry, and the name of its file.
    fn next(&mut self) -> Result<Option<(&str, Entry<'_>)>, Failure> {
        let entry = self.archive.next_entry().map_err(|error| failure(&self.name, error))?;
        Ok(entry.map(|entry| (self.name.as_str(), entry)))
    }
}

fn failure(name: &str, error: pdn::Error) -> Failure {
    match error {
        pdn::Error::Read(error) => Failure::reading(name, &error),
        other => Failure::new(format!("cannot read {name}: {other}")),
    }
}

fn warn(name: &str, line: LineNumber, text: impl Display) {
    console::warn(&format!("{name}:{line}: {text}"));
}

fn show_warnings(name: &str, game: &Game<'_>) {
    for warning in &game.replayed.warnings {
        warn(name, game.line_of(warning), format_args!("game {}: {}", game.number, warning.what));
    }
}
