//! Boards with coordinates, for people to read.

use std::fmt::Write;

use super::output::cell;
use crate::rules::{Piece, Point, Position};

/// What a printed board shows on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Known(Option<Piece>),
    /// Another program printed a word that is no cell.
    Unknown,
}

/// The cells of a board in the order in which they are printed.
pub(crate) type Cells = [Cell; 64];

pub(crate) fn cells(position: &Position) -> Cells {
    let mut points = points();
    [(); 64].map(|()| Cell::Known(points.next().and_then(|point| position.piece_at(point))))
}

/// The 64 points in the order in which they are printed.
pub(crate) fn points() -> impl Iterator<Item = Point> {
    (1..=8).rev().flat_map(|y| (1..=8).map(move |x| Point::new(x, y)))
}

pub(crate) struct Diagram {
    title: String,
    cells: Cells,
    marked: Vec<Point>,
}

impl Diagram {
    const WIDTH: usize = 3 + 8 * 4;

    pub(crate) fn new(title: impl Into<String>, position: &Position) -> Self {
        Self::of_cells(title, cells(position))
    }

    pub(crate) fn of_cells(title: impl Into<String>, cells: Cells) -> Self {
        Self { title: title.into(), cells, marked: Vec::new() }
    }

    /// Puts these points in brackets.
    #[must_use]
    pub(crate) fn marking(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self { marked: points.into_iter().collect(), ..self }
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.title.clone()];
        let mut row = String::new();
        for (point, shown) in points().zip(self.cells) {
            let (open, close) = if self.marked.contains(&point) { ('[', ']') } else { (' ', ' ') };
            let letters = match shown {
                // Pieces are easier to see among dots than among `bl`s.
                Cell::Known(None) => " .",
                Cell::Known(piece) => cell(piece),
                Cell::Unknown => "??",
            };
            let _ = write!(row, "{open}{letters}{close}");
            if point.x == 8 {
                let axis = if point.y == 8 { 'y' } else { ' ' };
                lines.push(format!("{axis}{} {}", point.y, std::mem::take(&mut row)));
            }
        }
        lines.push("    x1   2   3   4   5   6   7   8".to_owned());
        lines
    }
}

pub(crate) fn side_by_side(diagrams: &[Diagram]) -> String {
    let columns: Vec<_> = diagrams.iter().map(Diagram::lines).collect();
    let mut text = String::new();
    for row in 0..columns.first().map_or(0, Vec::len) {
        for column in &columns {
            let _ = write!(text, "{:<width$}", column[row], width = Diagram::WIDTH + 3);
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
