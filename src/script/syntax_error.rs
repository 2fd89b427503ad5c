//! The grammar's error, which allocates nothing.

use nom::error::{ErrorKind, ParseError};

/// What the grammar wanted where it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Expected {
    #[error("a command (`load`, `move`, `print` or `quit`)")]
    Command,
    #[error("a number of levels from 1 to 50")]
    LevelCount,
    #[error("a whole number for the level")]
    Level,
    #[error("`red` or `black`")]
    Colour,
    #[error("a whole number for x1")]
    FromX,
    #[error("a whole number for y1")]
    FromY,
    #[error("a whole number for x2")]
    ToX,
    #[error("a whole number for y2")]
    ToY,
    #[error("a y to go with the last x")]
    FurtherY,
    #[error("a rule set (`single-jump`, `casual`, `kingless` or `english`)")]
    RuleSet,
    #[error("a position in FEN")]
    Fen,
    #[error("the end of the line")]
    EndOfLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SyntaxError {
    /// How many bytes the line has from the offending word on.
    pub(super) unread: usize,
    pub(super) expected: Expected,
}

impl SyntaxError {
    pub(super) const fn at(rest: &[u8], expected: Expected) -> Self {
        Self { unread: rest.len(), expected }
    }
}

/// What nom's own parsers fail with. The grammar's `expect` replaces it before anyone sees it.
impl ParseError<&[u8]> for SyntaxError {
    fn from_error_kind(rest: &[u8], _: ErrorKind) -> Self {
        Self::at(rest, Expected::Command)
    }

    fn append(_: &[u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}
