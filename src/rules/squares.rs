//! Sets of squares, as bitboards.

use std::iter;
use std::ops::{BitAnd, BitOr, Not, Sub};

use super::{Direction, Side, Square};

/// A set of dark squares.
///
/// An unused bit after every second row makes each direction one shift, and catches
/// what would wrap around an edge:
///
/// ```text
/// y 8     0   1   2   3
/// y 7   4   5   6   7   (8)
/// y 6     9  10  11  12
/// y 5  13  14  15  16  (17)   and so on, up to 34
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Squares(u64);

impl Squares {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0xFF | 0xFF << 9 | 0xFF << 18 | 0xFF << 27);

    #[inline]
    pub(crate) const fn of(square: Square) -> Self {
        Self(1 << square.bit())
    }

    /// The squares from `first` to `last`, which must not come before it.
    pub(super) const fn range(first: Square, last: Square) -> Self {
        Self::from_bits((2 << last.bit()) - (1 << first.bit()))
    }

    /// Where a side's twelve pawns start.
    pub(super) const fn home(side: Side) -> Self {
        match side {
            Side::First => Self(0xFF | 0xF << 9),
            Side::Second => Self(0xF << 22 | 0xFF << 27),
        }
    }

    /// The row on which a side's pawns are crowned.
    #[inline]
    pub(crate) const fn crowning_row(side: Side) -> Self {
        match side {
            Side::First => Self(0xF << 31),
            Side::Second => Self(0xF),
        }
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) const fn contains(self, square: Square) -> bool {
        self.meets(Self::of(square))
    }

    /// Two bits: whether the set holds `left`, and whether it holds the next square of that row.
    #[inline]
    pub(crate) const fn pair_at(self, left: Square) -> usize {
        (self.0 >> left.bit() & 0b11) as usize
    }

    pub(crate) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// This set if `condition` holds, else none. It does not branch.
    #[inline]
    pub(crate) const fn when(self, condition: bool) -> Self {
        Self(self.0 & (condition as u64).wrapping_neg())
    }

    /// Those of `targets` that lie one step from this set.
    #[inline]
    pub(crate) const fn step_onto(self, direction: Direction, targets: Self) -> Self {
        Self(self.shifted(direction).0 & targets.0)
    }

    /// Moves every square one step. Squares that leave the board must be masked off by the caller.
    #[inline]
    pub(super) const fn shifted(self, direction: Direction) -> Self {
        Self(match direction {
            Direction::DownLeft => self.0 << 4,
            Direction::DownRight => self.0 << 5,
            Direction::UpLeft => self.0 >> 5,
            Direction::UpRight => self.0 >> 4,
        })
    }

    /// The summed sizes of two sets of squares that can be left in `side`'s forward directions.
    ///
    /// Neither holds the far row, so both fit one word. That halves the cost on
    /// targets that have no instruction for counting bits.
    #[inline]
    pub(super) const fn len_of_both([left, right]: [Self; 2], side: Side) -> u32 {
        match side {
            Side::First => left.0 | right.0 << 32,
            Side::Second => left.0 >> 4 | right.0 << 28,
        }
        .count_ones()
    }

    /// The lowest square. The set must not be empty.
    #[inline]
    pub(super) const fn lowest(self) -> Square {
        Square::from_bit(self.0.trailing_zeros())
    }

    /// The squares in PDN order.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Square> {
        self.singles().map(Self::lowest)
    }

    /// Each square as a set of its own.
    #[inline]
    pub(super) fn singles(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0;
        iter::from_fn(move || {
            let lowest = rest & rest.wrapping_neg();
            (rest != 0).then(|| {
                rest &= rest - 1;
                Self(lowest)
            })
        })
    }

    /// Like [`Squares::singles`], but first those past `centre`. Its diagonals so come in the order of [`Direction`].
    #[inline]
    pub(super) fn singles_around(self, centre: Self) -> impl Iterator<Item = Self> {
        let turn = centre.0.trailing_zeros();
        Self(self.0.rotate_right(turn)).singles().map(move |single| Self(single.0.rotate_left(turn)))
    }

    pub(super) const fn bits(self) -> u64 {
        self.0
    }

    pub(super) const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::ALL.0)
    }
}

impl BitAnd for Squares {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Squares {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Squares {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for Squares {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |set, square| set | Self::of(square))
    }
}
