//! How a program writes sides, squares and moves, so that a report can speak its language.

use crate::rules::{Piece, Point, Side};
use crate::scenario::Scenario;

pub(crate) trait Notation: Send + Sync {
    /// Such as `red` or `X`.
    fn side(&self, side: Side) -> &'static str;

    /// Such as `(2,6)` or `3a`. The point may be off the board.
    fn point(&self, point: Point) -> String;

    /// What stands for a square's content in a diagram, in at most two characters.
    fn cell(&self, piece: Option<Piece>) -> &'static str;

    fn layout(&self) -> Layout;

    /// For each step, the lines that a person would type for it. A step may have none.
    fn write(&self, scenario: &Scenario) -> Vec<Vec<String>>;
}

/// A board as the program draws it.
pub(crate) struct Layout {
    /// Row by row from the top left.
    pub(crate) points: [[Point; 8]; 8],
    /// From the top.
    pub(crate) rows: [&'static str; 8],
    /// From the left.
    pub(crate) columns: [&'static str; 8],
}
