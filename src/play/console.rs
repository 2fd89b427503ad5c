//! Questions and answers, one line each.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use crate::rules::Side;
use crate::text::printable;

/// In bytes. No terminal sends a longer line.
const LINE_LIMIT: usize = 4096;

/// What ends a dialogue early.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Stop {
    #[error("the input has ended")]
    EndOfInput,
    #[error("the computer has moved {0} times in a row")]
    Deadlock(usize),
    #[error("a line of input is longer than {LINE_LIMIT} bytes")]
    LineTooLong,
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    #[error("cannot write the output: {0}")]
    Write(io::Error),
}

/// One square of a board, about to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct ShownSquare {
    pub(crate) letter: char,
    pub(crate) owner: Option<Side>,
    pub(crate) in_last_move: bool,
}

/// What is at the two ends of a console.
#[derive(Clone, Copy)]
pub(crate) struct ConsoleSettings {
    /// The answers come from a terminal, which shows them by itself. Other answers are echoed.
    pub(crate) is_typed: bool,
    /// The output goes to a terminal.
    pub(crate) is_watched: bool,
    pub(crate) paint: fn(ShownSquare) -> String,
}

pub(crate) struct Console<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    settings: ConsoleSettings,
    /// Looking ahead for the LF of a CRLF could block, so it is dropped when it comes.
    after_carriage_return: bool,
}

impl<'a> Console<'a> {
    pub(crate) fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write, settings: ConsoleSettings) -> Self {
        Self { input, output, settings, after_carriage_return: false }
    }

    pub(super) fn paint(&self, square: ShownSquare) -> String {
        (self.settings.paint)(square)
    }

    pub(super) const fn is_typed(&self) -> bool {
        self.settings.is_typed
    }

    pub(super) fn say(&mut self, line: impl Display) -> Result<(), Stop> {
        self.write(format_args!("{line}\n"))
    }

    /// A line for someone at a terminal, which a transcript does without.
    pub(super) fn aside(&mut self, line: impl Display) -> Result<(), Stop> {
        if self.settings.is_watched { self.say(line) } else { Ok(()) }
    }

    /// Gives the answer without the spaces around it.
    pub(super) fn ask(&mut self, prompt: impl Display) -> Result<String, Stop> {
        self.write(prompt)?;
        let line = self.read_line()?;
        let line = String::from_utf8_lossy(&line);
        // Editors may start a file with a byte order mark and end it with Ctrl-Z.
        let answer = line.trim_matches(['\u{FEFF}', '\x1A']).trim();
        if !self.settings.is_typed {
            self.say(printable(answer))?;
        }
        Ok(answer.to_owned())
    }

    /// An empty line is a no.
    pub(crate) fn confirm(&mut self, question: impl Display) -> Result<bool, Stop> {
        loop {
            match self.ask(format_args!("{question} (y/N): "))?.to_lowercase().as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" | "" => return Ok(false),
                _ => self.say("Type Y or N.")?,
            }
        }
    }

    fn write(&mut self, text: impl Display) -> Result<(), Stop> {
        write!(self.output, "{text}").and_then(|()| self.output.flush()).map_err(Stop::Write)
    }

    fn read_line(&mut self) -> Result<Vec<u8>, Stop> {
        let mut line = Vec::new();
        for byte in (&mut self.input).bytes() {
            let byte = byte.map_err(Stop::Read)?;
            let follows_return = std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' => return Ok(line),
                _ if line.len() == LINE_LIMIT => return Err(Stop::LineTooLong),
                _ => line.push(byte),
            }
        }
        if line.is_empty() { Err(Stop::EndOfInput) } else { Ok(line) }
    }
}
