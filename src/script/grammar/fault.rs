//! The grammar's error, which allocates nothing.

use nom::error::{ErrorKind, ParseError};

/// What the grammar wanted where it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(in crate::script) enum Expected {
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

#[derive(Clone, Copy, Debug)]
pub(in crate::script) struct Fault<'a> {
    /// The input from the offending word on.
    pub(in crate::script) rest: &'a [u8],
    pub(in crate::script) expected: Expected,
}

impl<'a> Fault<'a> {
    #[inline(always)]
    pub(super) const fn at(rest: &'a [u8], expected: Expected) -> nom::Err<Self> {
        nom::Err::Error(Self { rest, expected })
    }
}

impl<'a> ParseError<&'a [u8]> for Fault<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { rest, expected: Expected::Command }
    }

    fn append(_: &'a [u8], _: ErrorKind, inner: Self) -> Self {
        inner
    }
}
