//! Coordinates as a player gives them.

/// Any pair of coordinates: a dark square, a light one, or off the board.
///
/// ```
/// use checkers_batch::{Point, Square};
///
/// assert!(Square::at(Point::new(1, 1)).is_some());
/// assert!(Square::at(Point::new(1, 2)).is_none(), "a light square");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From 1 on the left to 8.
    pub x: i32,
    /// From 1 at the bottom to 8.
    pub y: i32,
}

impl Point {
    /// The point at `x` and `y`.
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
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
