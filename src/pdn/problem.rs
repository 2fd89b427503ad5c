//! What can be wrong with a game, and what is worth a warning.

use std::fmt::{self, Display, Formatter};

use super::GAME_LIMIT_MIB;
use crate::rules::{FenError, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Legal,
    Illegal,
    Ambiguous,
    Unreadable,
    Unsupported,
}

impl Status {
    pub(crate) const ALL: [Self; 5] =
        [Self::Legal, Self::Illegal, Self::Ambiguous, Self::Unreadable, Self::Unsupported];

    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::Illegal => "illegal",
            Self::Ambiguous => "ambiguous",
            Self::Unreadable => "unreadable",
            Self::Unsupported => "unsupported",
        }
    }
}

/// A problem or a warning, and the byte of the game's text at which it is.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub(super) offset: usize,
    pub(crate) what: T,
}

/// Why a game is not legal. Each ends the replay.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Problem {
    #[error("{written}: {explanation}")]
    Illegal { written: Quoted, reason: Reason, explanation: String },
    #[error("{written} can be {readings}, and the later moves do not decide")]
    Ambiguous { written: Quoted, readings: String },
    #[error("`{0}` is not a move, a move number or a result")]
    NotAMove(String),
    #[error("{0} is not closed")]
    Unclosed(Opening),
    #[error("{0} is not closed within {GAME_LIMIT_MIB} MiB, the limit for a game")]
    UnclosedAtLimit(Opening),
    #[error("`{0}` closes nothing{hint}", hint = if *.0 == '}' { "; comments do not nest" } else { "" })]
    Unopened(char),
    #[error("it is longer than {GAME_LIMIT_MIB} MiB, the limit for a game")]
    TooLong,
    #[error("bad FEN: {0}")]
    Fen(FenError),
    #[error("its GameType is `{0}`, and only 21, English checkers, is read{hint}", hint = if .0.starts_with("21,") { ", as `21,B,8,8,N1,0`" } else { "" })]
    OtherGame(String),
}

impl Problem {
    pub(super) const fn status(&self) -> Status {
        match self {
            Self::Illegal { .. } => Status::Illegal,
            Self::Ambiguous { .. } => Status::Ambiguous,
            Self::OtherGame(_) => Status::Unsupported,
            _ => Status::Unreadable,
        }
    }

    pub(crate) const fn reason(&self) -> Option<Reason> {
        if let Self::Illegal { reason, .. } = self { Some(*reason) } else { None }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Warning {
    #[error("{written} has several paths; the later moves fit {chosen}")]
    PathChosen { written: Quoted, chosen: String },
    #[error("an uncrowned man on its crowning row stays a man, on {0}")]
    Stranded(String),
    #[error("text outside a comment is skipped, starting with `{0}`")]
    Prose(String),
    #[error("a comment holds tags; if its `}}` is missing, games are skipped with it")]
    TagsInComment,
    #[error(
        "the tag `{0}` comes again, and is taken to be of the same game; a blank line before it would begin another"
    )]
    RepeatedTag(String),
    #[error("text that belongs to no game is skipped")]
    Stray,
    #[error("{0} is not closed; it belongs to no game and is skipped")]
    StrayUnclosed(Opening),
}

/// A malformed token. Unlike a [`Problem`] it costs nothing to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Malformed {
    NotAMove,
    Unclosed(Opening),
    Unopened(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Opening {
    #[error("the comment that begins with `{{`")]
    Comment,
    #[error("the bracket `{0}`")]
    Bracket(char),
    #[error("the value of a tag")]
    Tag,
}

/// A move as the file has it, with its number there, or else its ply.
#[derive(Clone, Debug)]
pub(crate) struct Quoted {
    pub(super) number: Option<u16>,
    pub(super) ply: u32,
    pub(super) text: String,
}

impl Display for Quoted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "move {number}, `{}`", self.text),
            None => write!(f, "ply {}, `{}`", self.ply, self.text),
        }
    }
}
