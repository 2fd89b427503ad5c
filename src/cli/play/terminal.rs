//! The standard streams as a game's console, and the colours of its board.

use std::io::{self, BufRead, BufReader, IsTerminal};

use anstyle::{AnsiColor, Style};
use same_file::Handle;

use crate::cli::Failure;
use crate::play::{ConsoleSettings, ShownSquare, Stop};
use crate::rules::Side;
use crate::text::decode;

const INPUT: &str = "standard input";

pub(super) fn input() -> Result<Box<dyn BufRead>, Failure> {
    // Telling the encoding takes four bytes, which a person or a program may not send before the first prompt.
    if !Handle::stdin().and_then(|stdin| stdin.as_file().metadata()).is_ok_and(|found| found.is_file()) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let (text, _) = decode(io::stdin()).map_err(|error| Failure::reading(INPUT, &error))?;
    Ok(Box::new(BufReader::new(text)))
}

pub(super) fn settings() -> ConsoleSettings {
    ConsoleSettings { is_typed: io::stdin().is_terminal(), is_watched: io::stdout().is_terminal(), paint }
}

fn paint(square: ShownSquare) -> String {
    let style = match square.owner {
        Some(Side::First) => AnsiColor::Red.on_default().bold(),
        // White would vanish on a light background.
        Some(Side::Second) => AnsiColor::Cyan.on_default().bold(),
        None => Style::new(),
    };
    let style = if square.in_last_move { style.invert() } else { style };
    format!("{style}{}{style:#}", square.letter)
}

pub(super) fn failure(stop: Stop) -> Failure {
    match stop {
        Stop::Read(error) => Failure::reading(INPUT, &error),
        Stop::Write(error) => Failure::stdout(error),
        Stop::EndOfInput | Stop::Deadlock(_) | Stop::LineTooLong => Failure::new(stop.to_string()),
    }
}
