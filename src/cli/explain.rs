//! `checkers-batch explain`: what each command did, and why a move is invalid.

mod board_at;
mod json;
mod listing;

use std::io::{self, Write};
use std::path::PathBuf;

use self::listing::Listing;
use super::input::Input;
use super::values::Reading;
use super::{Failure, Status, console, draw};
use crate::script::output::SCRIPT_FILE;
use crate::script::{Event, LevelNumber, Options, Step, Summary, interpret};
use crate::text::LineNumber;

/// Say what each move did, or why it is invalid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch explain game.dat --invalid     only the invalid moves
  checkers-batch explain game.dat --line 14     the board at line 14")]
pub(super) struct Args {
    /// The command file, or - for standard input
    #[arg(default_value = SCRIPT_FILE)]
    script: PathBuf,
    /// Show only invalid moves
    #[arg(long)]
    invalid: bool,
    /// Show only this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=50))]
    level: Option<i32>,
    /// Show the board at this line, with coordinates
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["invalid", "json"])]
    line: Option<u64>,
    /// Write one JSON object for each command
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    fn level(&self) -> Option<LevelNumber> {
        self.level.map(LevelNumber)
    }

    /// Commands that are about every level, such as `load`, pass any level filter.
    fn is_on_level(&self, step: &Step<'_>) -> bool {
        self.level().zip(step.command.level()).is_none_or(|(wanted, level)| wanted == level)
    }

    fn shows(&self, step: &Step<'_>) -> bool {
        self.is_on_level(step) && (!self.invalid || matches!(step.event, Event::Refused(_)))
    }
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut input = Input::open_script(&args.script)?;
    input.refuse_as_output("-".as_ref())?;
    let options = Options { interactive: input.is_typed(), ..args.reading.options() };
    let name = input.name.clone();
    let summary = console::with_stdout(|out| {
        let mut listen = |listener: &mut dyn FnMut(&Step<'_>) -> io::Result<()>| {
            interpret(&mut input, options, listener).map_err(|error| Failure::running(&name, "standard output", error))
        };
        if let Some(line) = args.line {
            let mut view = board_at::BoardAt::new(LineNumber(line), args.level());
            let summary = listen(&mut |step| {
                view.hear(step);
                Ok(())
            })?;
            write!(out, "{}", view.draw()?).map_err(Failure::stdout)?;
            return Ok(summary);
        }
        if args.json {
            return listen(&mut |step| if args.shows(step) { json::write(out, step) } else { Ok(()) });
        }
        list(args, out, listen)
    })?;
    console::eprint(draw::diagnostics(&name, &summary.warnings));
    Ok(Status::Fine)
}

fn list(
    args: &Args,
    out: &mut dyn Write,
    mut listen: impl FnMut(&mut dyn FnMut(&Step<'_>) -> io::Result<()>) -> Result<Summary, Failure>,
) -> Result<Summary, Failure> {
    let mut listing = Listing::default();
    let summary = listen(&mut |step| {
        if args.is_on_level(step) {
            listing.count(step);
        }
        if args.shows(step) { listing::write_step(out, step) } else { Ok(()) }
    })?;
    listing.write_totals(out).map_err(Failure::stdout)?;
    Ok(summary)
}
