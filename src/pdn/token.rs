//! The tokens of a PDN file.

use super::notation::Notation;
use super::problem::Malformed;

pub(super) enum Token<'a> {
    Tag(Tag<'a>),
    /// The FEN of a `/FEN "..."/` among the moves.
    Setup(&'a [u8]),
    MoveNumber(u16),
    Move(Notation),
    /// A result or `*`.
    End,
    /// A comment, a variation, an annotation or punctuation.
    Aside,
    /// A word that stands in no comment.
    Prose,
    Malformed(Malformed),
}

/// What follows a token, and the token.
pub(super) type Lexed<'a> = (&'a [u8], Token<'a>);

#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    pub(crate) name: &'a [u8],
    /// As written, escapes and all.
    pub(crate) value: &'a [u8],
}
