//! Parsing a single line for a user of the library.

use super::diagnose::diagnose;
use super::problem::Problem;
use super::{Command, grammar};
use crate::text::{LineNumber, Place, line_end, visible};

/// Why a line is no [`Command`]. The wording may change between releases.
///
/// ```
/// let error = checkers_batch::Command::parse("move 1 blue 2 6 3 5").unwrap_err();
/// assert_eq!(error.column(), 8);
/// assert_eq!(error.to_string(), "column 8: expected `red` or `black`, found `blue`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {problem}")]
pub struct ParseError {
    column: usize,
    problem: Problem,
}

impl ParseError {
    /// The character in the line, counted from 1.
    #[must_use]
    pub const fn column(&self) -> usize {
        self.column
    }
}

impl Command {
    /// Parses one line of a script, with or without its break. A blank line or a comment gives `None`.
    ///
    /// ```
    /// use checkers_batch::{Command, LevelNumber};
    ///
    /// assert_eq!(Command::parse("PRINT 2  # the second board")?, Some(Command::Print(LevelNumber(2))));
    /// assert_eq!(Command::parse("# only a comment\n")?, None);
    /// # Ok::<(), checkers_batch::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the line is malformed, or another follows it. A move that breaks a rule is well formed.
    pub fn parse(line: &str) -> Result<Option<Self>, ParseError> {
        let (text, later_lines) = line_end(line.as_bytes());
        let parsed = grammar::parse(text);
        let text = visible(text);
        let (problem, span) = match parsed {
            Ok(command) if later_lines.is_empty() => return Ok(command),
            Ok(_) => (Problem::SeveralLines, text.len()..text.len()),
            Err(error) => diagnose(&text, error),
        };
        Err(ParseError { column: Place::new(LineNumber::FIRST, &text, span).column(), problem })
    }
}
