//! Departures from the exercise that are the same in every game, and that a protocol can make up for.

use crate::rules::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    SecondSideStarts,
    NoMultipleJumps,
    LevelsFromZero,
    /// `load N` leaves level N unusable.
    LastLevelMissing,
    SquaresFromZero,
    /// It prints the board otherwise than it plays on it.
    PrintsFlipped(Flip),
    ReadsFlipped(Flip),
    /// It does both alike: its board is another way round.
    BoardFlipped(Flip),
    /// Each of its words, after the right one.
    CellNames(Vec<(&'static str, String)>),
    ReadsStandardInput,
    WritesStandardOutput,
    /// It writes this file, where it should write the output file or standard output.
    WritesFile(String),
    Overwrites,
    /// A `print` changes the game.
    PrintDisturbs,
    NoBoards,
    NoTotals,
    /// Nothing can make up for this one.
    NoOutput,
}

/// Another way round for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flip {
    UpsideDown,
    Mirrored,
    HalfTurn,
    /// x and y change places.
    Swapped,
    /// Rows are columns, as when the two loops of printing are swapped.
    QuarterLeft,
    QuarterRight,
    /// Rows are columns, and both are counted from the other end.
    SwappedBack,
}

impl Flip {
    pub(super) const ALL: [Self; 7] = [
        Self::UpsideDown,
        Self::Mirrored,
        Self::HalfTurn,
        Self::Swapped,
        Self::QuarterLeft,
        Self::QuarterRight,
        Self::SwappedBack,
    ];

    pub(super) const fn apply(self, Point { x, y }: Point) -> Point {
        let (other_x, other_y) = (9_i32.saturating_sub(x), 9_i32.saturating_sub(y));
        match self {
            Self::UpsideDown => Point::new(x, other_y),
            Self::Mirrored => Point::new(other_x, y),
            Self::HalfTurn => Point::new(other_x, other_y),
            Self::Swapped => Point::new(y, x),
            Self::QuarterLeft => Point::new(other_y, x),
            Self::QuarterRight => Point::new(y, other_x),
            Self::SwappedBack => Point::new(other_y, other_x),
        }
    }
}
