//! The 32 dark squares.

use super::{Direction, Point};

/// One of the 32 dark squares. They are ordered by their numbers in PDN.
///
/// ```
/// use checkers_batch::{Point, Square};
///
/// assert_eq!(Square::from_number(1).map(Square::point), Some(Point::new(2, 8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(
    /// Its bit in a set of squares.
    u32,
);

impl Square {
    /// In PDN order.
    pub(crate) const ALL: [Self; 32] = {
        let mut all = [Self(0); 32];
        let mut index = 0;
        while index < 32 {
            all[index as usize] = Self(index + index / 8);
            index += 1;
        }
        all
    };

    /// The square at a point, unless the point is light or off the board.
    #[must_use]
    #[inline]
    pub const fn at(point: Point) -> Option<Self> {
        if point.is_on_board() && (point.x ^ point.y) & 1 == 0 {
            Some(Self((9 * (8 - point.y) + point.x - 2).cast_unsigned() / 2))
        } else {
            None
        }
    }

    /// The square with a PDN number: 1 is x 2, y 8 and 32 is x 7, y 1.
    #[must_use]
    #[inline]
    pub const fn from_number(number: u32) -> Option<Self> {
        match number {
            1..=32 => Some(Self::ALL[number as usize - 1]),
            _ => None,
        }
    }

    /// The square with a name such as `a1`. As in PDN, the second mover's corner is `a1`.
    pub(crate) fn from_algebraic(file: u8, rank: u8) -> Option<Self> {
        let x = i32::from(file.to_ascii_lowercase()) - i32::from(b'a') + 1;
        Self::at(Point::new(x, i32::from(rank) - i32::from(b'0')))
    }

    /// Its number in PDN, from 1 to 32.
    #[must_use]
    pub const fn number(self) -> u32 {
        self.0 - self.0 / 9 + 1
    }

    /// Its coordinates in a script.
    #[must_use]
    pub const fn point(self) -> Point {
        let doubled = self.0.cast_signed() * 2 + 1;
        Point::new(doubled % 9 + 1, 8 - doubled / 9)
    }

    /// The place among all 64 squares, row by row from the top left, counted from 0.
    #[inline]
    pub(crate) const fn reading_order(self) -> usize {
        let doubled = self.0 as usize * 2 + 1;
        doubled - doubled / 9
    }

    pub(super) const fn from_bit(bit: u32) -> Self {
        Self(bit)
    }

    pub(super) const fn bit(self) -> u32 {
        self.0
    }

    /// The direction in which `landing` lies one jump away.
    #[inline]
    pub(super) const fn direction_of_jump(self, landing: Self) -> Direction {
        let is_up = landing.0 < self.0;
        let is_right = matches!(landing.0.cast_signed() - self.0.cast_signed(), 10 | -8);
        Direction::ALL[2 * is_up as usize + is_right as usize]
    }

    /// The square halfway along a jump.
    pub(super) const fn halfway_to(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Squares;

    #[test]
    fn numbers_follow_the_pdn_diagram() {
        for (number, x, y) in [(1, 2, 8), (4, 8, 8), (5, 1, 7), (12, 8, 6), (29, 1, 1), (32, 7, 1)] {
            assert_eq!(Square::from_number(number).map(Square::point), Some(Point::new(x, y)));
        }
        assert_eq!(Square::from_number(0), None);
        assert_eq!(Square::from_number(33), None);
        assert_eq!(Square::from_algebraic(b'a', b'1'), Square::from_number(29));
        assert_eq!(Square::from_algebraic(b'B', b'8'), Square::from_number(1));
    }

    #[test]
    fn every_square_survives_both_notations() {
        assert!(Squares::ALL.iter().map(Square::number).eq(1..=32));
        for square in Squares::ALL.iter() {
            assert_eq!(Square::at(square.point()), Some(square));
            assert_eq!(Square::from_number(square.number()), Some(square));
        }
    }

    #[test]
    fn light_and_outside_points_are_no_squares() {
        for (x, y) in [(1, 2), (0, 2), (9, 1), (2, 0), (1, 9), (i32::MIN, i32::MIN), (i32::MAX, 1)] {
            assert_eq!(Square::at(Point::new(x, y)), None);
        }
    }
}
