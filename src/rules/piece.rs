//! The two players and their pieces.

/// A player. Notations differ in the colours: the first side is `red` in a script, and Black in PDN.
///
/// ```
/// use checkers_batch::{Position, Side};
///
/// assert_eq!(Position::START.turn().opponent(), Side::Second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Moves first, starts on y 6-8 and moves down.
    First,
    /// Starts on y 1-3 and moves up.
    Second,
}

impl Side {
    pub(crate) const ALL: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// Whether a [`Piece`] is crowned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// Moves forward only.
    Pawn,
    /// Moves forward and back.
    King,
}

impl Rank {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Pawn => "pawn",
            Self::King => "king",
        }
    }
}

/// What stands on a square.
///
/// ```
/// use checkers_batch::{Piece, Point, Position, Rank, Side};
///
/// assert_eq!(Position::START.piece_at(Point::new(1, 1)), Some(Piece { side: Side::Second, rank: Rank::Pawn }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Pawn or king.
    pub rank: Rank,
}

impl Piece {
    pub(crate) const ALL: [Self; 4] =
        [Self::pawn(Side::First), Self::king(Side::First), Self::pawn(Side::Second), Self::king(Side::Second)];

    pub(crate) const fn pawn(side: Side) -> Self {
        Self { side, rank: Rank::Pawn }
    }

    pub(crate) const fn king(side: Side) -> Self {
        Self { side, rank: Rank::King }
    }
}
