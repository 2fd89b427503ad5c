//! Coordinates as a player gives them.

/// Any pair of coordinates: a dark square, a light one, or off the board.
///
/// `x` runs from 1 on the left to 8, and `y` from 1 at the bottom to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) const fn is_on_board(self) -> bool {
        (self.x.wrapping_sub(1) | self.y.wrapping_sub(1)) & !7 == 0
    }

    pub(crate) const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}
