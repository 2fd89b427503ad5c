//! Working out what a line that did not parse was meant to be.

use std::ops::Range;

use super::Command;
use super::grammar::{self, skip_gap, word_at};
use super::problem::Problem;
use super::syntax_error::{Expected, SyntaxError};
use crate::rules::{Position, RuleSet};
use crate::text::{closest, printable};

/// The most characters of a word that a message repeats.
const QUOTE_LIMIT: usize = 24;

/// The problem behind the error in `line`, and the bytes to mark.
pub(super) fn diagnose(line: &[u8], SyntaxError { unread, expected }: SyntaxError) -> (Problem, Range<usize>) {
    let offset = line.len().saturating_sub(unread);
    let rest = &line[offset..];
    // A word is empty only at the end of the command, or at a Ctrl-Z in the middle of a line.
    let word = if rest.starts_with(b"\x1A") { rest } else { word_at(rest) };
    if word.is_empty() {
        return (Problem::Missing(expected), offset..offset);
    }
    if expected == Expected::Fen
        && let Ok((after, fen)) = grammar::fen_text(rest)
        && let Err(error) = fen.parse::<Position>()
    {
        return (Problem::Fen(error), offset..line.len() - after.len());
    }

    let mut found = printable(word);
    let suggestion = match expected {
        Expected::Command => closest(&found, Command::KEYWORDS),
        Expected::Colour => closest(&found, ["red", "black"]),
        Expected::RuleSet => closest(&found, RuleSet::ALL.map(RuleSet::name)),
        _ => None,
    };
    if let Some((cut, _)) = found.char_indices().nth(QUOTE_LIMIT) {
        found.replace_range(cut.., "...");
    }
    (Problem::Unexpected { expected, found, suggestion }, offset..offset + word.len())
}

/// The command that a malformed line is an attempt at, or none if it reads like prose.
///
/// `Move tests, week 2` is prose; `move 1 red`, `load` and `laod 2` are attempts.
pub(super) fn attempted_keyword(line: &[u8]) -> Option<&'static str> {
    let line = skip_gap(line);
    let first = word_at(line);
    let fields = &line[first.len()..];
    // `load2` and `rules=english` lack only a space.
    let letters = first.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let keyword = closest(&printable(&first[..letters]), Command::KEYWORDS)?;
    let parses_with = |fields: &[u8]| {
        let mended = [keyword.as_bytes(), b" ", fields].concat();
        matches!(grammar::parse(&mended), Ok(Some(command)) if command != Command::Quit)
    };

    let is_attempt = if first.eq_ignore_ascii_case(keyword.as_bytes()) {
        let fields = skip_gap(fields);
        let second = word_at(fields);
        let is_last = word_at(skip_gap(&fields[second.len()..])).is_empty();
        // A title starts with a capital.
        let is_lower_case = first == keyword.as_bytes();
        let takes_words = match keyword {
            "load" => is_last && is_lower_case,
            "rules" => is_lower_case || closest(&printable(second), RuleSet::ALL.map(RuleSet::name)).is_some(),
            _ => false,
        };
        takes_words || !second.first().is_some_and(u8::is_ascii_alphabetic)
    } else {
        let ([b'=' | b':', fields @ ..] | fields) = &line[letters..];
        parses_with(fields)
    };
    is_attempt.then_some(keyword)
}
