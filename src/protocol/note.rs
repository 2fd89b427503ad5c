//! What is worth knowing of a program, and is no mistake.

use crate::rules::Captures;

#[derive(Clone, Debug)]
pub(crate) enum Note {
    Dialect(BoardStyle, MoveStyle),
    /// What its opening menus were told.
    GuessedAnswers(Vec<String>),
    /// `None` if it never got far enough to show it.
    Captures(Option<Captures>),
    MultipleJumpsUnchecked,
    /// The mistake with this code does not show when its position is the first of a start.
    NeedsEarlierLines(String),
}

/// In the program's own labels.
#[derive(Clone, Debug)]
pub(crate) struct BoardStyle {
    /// The square with the lowest labels.
    pub(crate) corner: String,
    pub(crate) is_corner_dark: bool,
    pub(crate) side: &'static str,
    /// The first and last line on which that side starts.
    pub(crate) home: (Axis, [char; 2]),
    pub(crate) top_row: char,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

/// With examples as they are typed.
#[derive(Clone, Debug)]
pub(crate) struct MoveStyle {
    pub(crate) step: String,
    pub(crate) names_victim: bool,
    pub(crate) multiple_jumps: JumpStyle,
}

#[derive(Clone, Debug)]
pub(crate) enum JumpStyle {
    Unknown,
    Absent,
    Automatic,
    Menu,
    Hops,
    HopsAfterQuestion,
    Ends(String),
    OneLine(String),
}
