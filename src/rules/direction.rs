//! The four diagonals.

use super::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    DownLeft,
    DownRight,
    UpLeft,
    UpRight,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::DownLeft, Self::DownRight, Self::UpLeft, Self::UpRight];

    /// The diagonal on the same side as an offset. A zero counts as down or right.
    #[inline]
    pub(crate) const fn toward(dx: i32, dy: i32) -> Self {
        match (dy > 0, dx < 0) {
            (false, true) => Self::DownLeft,
            (false, false) => Self::DownRight,
            (true, true) => Self::UpLeft,
            (true, false) => Self::UpRight,
        }
    }

    /// The two directions in which a side's pawns move.
    pub(crate) const fn forward(side: Side) -> [Self; 2] {
        match side {
            Side::First => [Self::DownLeft, Self::DownRight],
            Side::Second => [Self::UpLeft, Self::UpRight],
        }
    }

    #[inline]
    pub(crate) const fn is_forward(self, side: Side) -> bool {
        matches!(self, Self::DownLeft | Self::DownRight) == matches!(side, Side::First)
    }

    pub(crate) const fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::DownLeft => "down-left",
            Self::DownRight => "down-right",
            Self::UpLeft => "up-left",
            Self::UpRight => "up-right",
        }
    }

    /// The change in x and y of one step.
    pub(crate) const fn offset(self) -> (i32, i32) {
        match self {
            Self::DownLeft => (-1, -1),
            Self::DownRight => (1, -1),
            Self::UpLeft => (-1, 1),
            Self::UpRight => (1, 1),
        }
    }
}
