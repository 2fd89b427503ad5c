//! The two players and their pieces.

/// A player. Colour names differ between notations, so they belong to the front ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    /// Moves first, starts on y 6-8 and moves down.
    First,
    /// Starts on y 1-3 and moves up.
    Second,
}

impl Side {
    pub(crate) const ALL: [Self; 2] = [Self::First, Self::Second];

    pub(crate) const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rank {
    Pawn,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    pub(crate) side: Side,
    pub(crate) rank: Rank,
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
