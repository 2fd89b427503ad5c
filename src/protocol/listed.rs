//! The moves that a program says a position has.

use std::fmt::{self, Display, Formatter};

use crate::rules::Position;

/// The moves, or else the first word that is none.
pub(crate) type MoveList = Result<Vec<Listed>, String>;

/// One move as it was written, right or wrong. Squares have their numbers in PDN, and may be off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    /// At least two squares. Two may be the ends of a longer path.
    pub(crate) path: Vec<u32>,
    /// The program writes whole paths elsewhere. It may still shorten some.
    pub(crate) is_likely_whole: bool,
    pub(crate) is_jump: bool,
    pub(crate) captured: Option<Vec<u32>>,
    pub(crate) after: Option<Position>,
}

impl Display for Listed {
    /// Without the position after it.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let joined = |numbers: &[u32], by| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(by);
        f.write_str(&joined(&self.path, if self.is_jump { "x" } else { "-" }))?;
        self.captured.iter().filter(|it| !it.is_empty()).try_for_each(|it| write!(f, "({})", joined(it, ",")))
    }
}
