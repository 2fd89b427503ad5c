//! What one submission puts on the sheet.

use std::fmt::Display;

use crate::grade::class::Student;

/// The column that rows are known by.
pub(super) const KEY: &str = "submission";
pub(super) const STATUS: &str = "status";
/// The column that tells whether two rows were marked on the same groups.
pub(super) const MAX_SCORE: &str = "max_score";

/// All rows of a run have the same columns.
pub(in crate::grade) struct Row {
    pub(super) name: String,
    pub(super) cells: Vec<Cell>,
}

pub(super) struct Cell {
    pub(super) column: String,
    pub(super) kind: Kind,
    pub(super) value: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// Text that only fills an empty cell: the teacher may have a column of this name, or have corrected it.
    Suggestion,
    Number,
    /// The points for a group. A sheet without this column is for other cases; any other column is just added.
    Group,
}

impl Row {
    pub(in crate::grade) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), cells: Vec::new() }.text(KEY, name)
    }

    pub(in crate::grade) fn name(&self) -> &str {
        &self.name
    }

    pub(in crate::grade) fn text(self, column: &str, text: &str) -> Self {
        self.with(column, Kind::Text, as_text(text))
    }

    pub(in crate::grade) fn status(self, code: &str) -> Self {
        self.text(STATUS, code)
    }

    pub(in crate::grade) fn student(self, Student { name, id }: &Student) -> Self {
        self.with("student", Kind::Suggestion, as_text(name)).with("id", Kind::Suggestion, as_text(id))
    }

    pub(in crate::grade) fn score(self, score: impl Display, out_of: impl Display) -> Self {
        self.with("score", Kind::Number, score.to_string()).with(MAX_SCORE, Kind::Number, out_of.to_string())
    }

    pub(in crate::grade) fn group(self, name: &str, points: impl Display) -> Self {
        self.with(name, Kind::Group, points.to_string())
    }

    fn with(mut self, column: &str, kind: Kind, value: String) -> Self {
        self.cells.push(Cell { column: as_text(column), kind, value });
        self
    }
}

/// A name without what a spreadsheet may add to it or take from it.
pub(in crate::grade) fn key(name: &str) -> &str {
    name.trim_start_matches(|it: char| it == '\'' || it.is_whitespace()).trim_end()
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula, or from rounding or reformatting a number.
/// A short whole number is left alone, since it survives, and is likely a key to join on.
fn as_text(text: &str) -> String {
    let start = text.trim_start();
    let survives = start.len() <= 11 && !start.starts_with('0') && start.bytes().all(|byte| byte.is_ascii_digit());
    let looks_numeric = start.starts_with(|first: char| first.is_ascii_digit())
        && start.chars().all(|character| character.is_ascii_digit() || ".,-/:eE% ".contains(character));
    let is_at_risk = text.starts_with('\t') || start.starts_with(['=', '+', '-', '@']) || (looks_numeric && !survives);
    if is_at_risk { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_a_spreadsheet_would_change_gets_an_apostrophe() {
        for name in ["=1+1", " @SUM(A1)", "+a", "-a", "\ta", "007", "1-2", "1e5", "123456789012345678"] {
            assert_eq!(super::as_text(name), format!("'{name}"));
        }
        for name in ["ann", "o'neil-2", "20261234", "3rd", ""] {
            assert_eq!(super::as_text(name), name);
        }
    }
}
