//! What is worth knowing of a program, and is no mistake.

use super::choice::Kind;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub(crate) enum Note {
    /// What kind of program it was taken for, and what it is held to.
    Found(Kind, Rules),
    /// The same for a console game that may have house rules.
    FoundGame {
        kind: Kind,
        has_kings: bool,
    },
    Dialect(BoardStyle, MoveStyle),
    /// What its opening menus were told.
    GuessedAnswers(Vec<String>),
    /// `None` if it never got far enough to show it.
    Captures(Option<CaptureRule>),
    HiddenCrowns,
    /// Games were seen to end, but never with a winner that could be read.
    WinnerUnread,
    MultipleJumpsUnchecked,
    /// The mistake with this code does not show when its position is the first of a start.
    NeedsEarlierLines(String),
}

/// What a program does about a capture that is on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaptureRule {
    Optional,
    /// A piece that can capture must, but another may be moved instead.
    ByPiece,
    Forced,
    /// A piece that fails to capture is taken off.
    Huffed,
    /// It plays the capture unasked, or offers nothing else.
    Automatic,
}

#[derive(Clone, Debug)]
pub(crate) struct BoardStyle {
    /// The side that begins, and the edge at which it is drawn.
    pub(crate) side: String,
    pub(crate) edge: &'static str,
}

/// With examples as they are typed.
#[derive(Clone, Debug)]
pub(crate) struct MoveStyle {
    pub(crate) step: String,
    /// `None` if it is typed like a step.
    pub(crate) capture: Option<String>,
    pub(crate) names_victim: bool,
    pub(crate) multiple_jumps: Option<JumpStyle>,
    pub(crate) may_stop: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum JumpStyle {
    Automatic,
    Menu,
    Hops,
    HopsAfterQuestion,
    Destinations,
    Ends(String),
    Whole(String),
}
