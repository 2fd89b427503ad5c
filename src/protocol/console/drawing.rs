//! How a program draws its board. It is learnt from an opening position, which no other text resembles.

use std::ops::Range;

use super::board::Board;
use super::cut::{Cut, Row};
use super::glyph::{Glyph, Legend};
use super::screen::{self, Line};
use super::view::View;
use super::words::sequence;
use crate::rules::{Piece, Point, Position, Side};
use crate::script::diagram::points;

/// The lines from one row to the next, at most.
const WIDEST_STRIDE: usize = 6;
/// An opening is short, and a flood has no board.
const MOST_LINES: usize = 250;

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    cut: Cut,
    stride: usize,
    /// Which margin has the rows' labels.
    margin: Option<usize>,
    empty_row: EmptyRow,
    pub(super) rows: Option<[char; 8]>,
    pub(super) columns: Option<[char; 8]>,
    pub(super) legend: Legend,
    pub(super) view: View,
    /// How it is drawn for the second player, if it is turned.
    turned_view: Option<View>,
}

/// What tells a row without pieces from an empty line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EmptyRow {
    /// It has a label, or lines between its squares.
    Framed,
    /// Some of its squares have a sign or a number.
    Marked,
    /// Only the colours of its squares do.
    Bare,
}

impl Drawing {
    /// The ways to read the last board in `lines` that shows `position`, the likeliest first. The next move decides.
    pub(super) fn learn(lines: &[Line], position: &Position) -> Vec<Self> {
        let lines = &lines[lines.len().saturating_sub(MOST_LINES)..];
        let width = if lines.len() < 8 { 0 } else { lines.iter().map(Vec::len).max().unwrap_or(0) };
        let of_family = |family: Vec<Cut>| {
            let mut found: Vec<_> = family.into_iter().filter_map(|cut| Self::cut_by(cut, lines, position)).collect();
            let fewest = found.iter().map(|(kinds, _)| *kinds).min()?;
            found.retain(|(kinds, _)| *kinds == fewest);
            // The middle one has each piece in the middle of its square, with room for a crown on either side.
            Some(found.swap_remove(found.len() / 2))
        };
        let mut all: Vec<_> = Cut::families(width).filter_map(of_family).take(3).collect();
        all.sort_by_key(|(kinds, _)| *kinds);
        all.into_iter().map(|(_, drawing)| drawing).collect()
    }

    /// With the number of kinds of empty square. There are more than two where they are numbered, or badly cut.
    fn cut_by(cut: Cut, lines: &[Line], position: &Position) -> Option<(usize, Self)> {
        let rows: Vec<_> = lines.iter().map(|line| cut.row(line)).collect();
        let at = |top: usize, stride: usize| {
            let rows = window(&rows, top, stride)?;
            let (view, (kinds, legend)) = View::all().find_map(|it| Some((it, legend(&rows, it, position)?)))?;
            let labels = |margin: usize| sequence(&rows.iter().map(|row| &*row.labels[margin]).collect::<String>());
            let margin = (0..2).find(|&margin| labels(margin).is_some());
            let has_blank_row = rows.iter().any(|row| row.glyphs.iter().all(Glyph::is_blank));
            let empty_row = match cut {
                Cut::Columns { .. } if margin.is_none() && has_blank_row => EmptyRow::Bare,
                Cut::Columns { .. } if margin.is_none() => EmptyRow::Marked,
                _ => EmptyRow::Framed,
            };
            let mut near = lines.iter().skip(top + 7 * stride + 1).take(5).chain(lines[..top].iter().rev().take(5));
            let columns = near.find_map(|line| column_labels(&screen::text(line)));
            let rows = margin.and_then(labels);
            Some((kinds, Self { cut, stride, margin, empty_row, rows, columns, legend, view, turned_view: None }))
        };
        let mut places = (0..lines.len()).rev().flat_map(|top| (1..=WIDEST_STRIDE).map(move |stride| (top, stride)));
        let (last, stride) = places.find(|&(top, stride)| at(top, stride).is_some())?;
        // A piece may take several lines. The one with the label, or else the middle one, is likeliest to show a crown.
        let mut found: Vec<_> = (last.saturating_sub(stride - 1)..=last).filter_map(|top| at(top, stride)).collect();
        let chosen = found.iter().position(|(_, it)| it.margin.is_some()).unwrap_or(found.len() / 2);
        Some(found.swap_remove(chosen))
    }

    /// The same drawing if the other side moves first.
    pub(super) fn swapped(&self) -> Self {
        let mut swapped = Self { view: self.view.turned(), ..self.clone() };
        swapped.legend.swap_sides();
        swapped
    }

    /// This one, and the same for a program that turns the board to the second player in either way.
    pub(super) fn with_each_turn(&self) -> [Self; 3] {
        [None, Some(self.view.turned()), Some(self.view.upside_down())]
            .map(|turned_view| Self { turned_view, ..self.clone() })
    }

    pub(super) const fn is_turned(&self) -> bool {
        self.turned_view.is_some()
    }

    /// What a side's pawns are drawn as, in lower case.
    pub(super) fn letter(&self, side: Side) -> String {
        self.legend.glyph(Piece::pawn(side)).map(Glyph::name).unwrap_or_default().to_lowercase()
    }

    /// Each board with its lines.
    pub(super) fn boards(&self, lines: &[Line]) -> Vec<(Range<usize>, Board)> {
        if lines.len() < 8 {
            return Vec::new();
        }
        let rows: Vec<_> = lines.iter().map(|line| self.cut.row(line).filter(|row| self.could_be(row))).collect();
        let (mut boards, mut top) = (Vec::new(), 0);
        while top < rows.len() {
            let place = top..top + 7 * self.stride + 1;
            let board = window(&rows, top, self.stride).and_then(|rows| self.board(&rows));
            top = if board.is_some() { place.end } else { top + 1 };
            boards.extend(board.map(|board| (place, board)));
        }
        boards
    }

    fn could_be(&self, row: &Row) -> bool {
        let is_known = |it: &&Glyph| match self.empty_row {
            EmptyRow::Bare => self.legend.has_exactly(it),
            EmptyRow::Framed | EmptyRow::Marked => self.legend.recognises(it),
        };
        let is_gap = self.empty_row == EmptyRow::Marked && row.glyphs.iter().all(Glyph::is_blank);
        !is_gap && row.glyphs.iter().filter(is_known).count() >= 4
    }

    fn board(&self, rows: &[&Row]) -> Option<Board> {
        if let Some(margin) = self.margin {
            sequence(&rows.iter().map(|row| &*row.labels[margin]).collect::<String>())?;
        }
        let squares = |view: View| -> Vec<_> {
            points().map(|point| *at(rows, view, point)).map(|glyph| (glyph, self.legend.meaning(&glyph))).collect()
        };
        let views: Vec<_> = [self.view].into_iter().chain(self.turned_view).map(squares).collect();
        // The lines that pad tall squares, and a key to the squares' numbers, have no piece. Either may have a digit
        // that is also a piece, which a real board has on the dark squares only.
        let is_piece = |(_, meaning): &&(Glyph, super::glyph::Meaning)| !meaning.allows(None);
        let is_dark = |index: usize| (index / 8 + index % 8) % 2 == 1;
        let has_pieces = |squares: &Vec<_>| {
            let (dark, light): (Vec<_>, Vec<_>) =
                squares.iter().enumerate().filter(|(_, it)| is_piece(it)).partition(|(index, _)| is_dark(*index));
            let kings = squares.iter().filter(|(_, it)| it.is_new).count();
            dark.len() > light.len() || (light.is_empty() && (1..=6).contains(&kings) && self.margin.is_some())
        };
        views.iter().any(has_pieces).then_some(Board(views))
    }
}

fn window(rows: &[Option<Row>], top: usize, stride: usize) -> Option<Vec<&Row>> {
    (0..8).map(|index| rows.get(top + index * stride)?.as_ref()).collect()
}

fn at<'a>(rows: &[&'a Row], view: View, point: Point) -> &'a Glyph {
    let [row, column] = view.place(point).map(|index| index.unsigned_abs() as usize);
    &rows[row].glyphs[column]
}

/// A heading may stand beside them.
fn column_labels(line: &str) -> Option<[char; 8]> {
    let single: Vec<_> = super::words::tokens(line).filter(|token| token.len() == 1).collect();
    sequence(line).or_else(|| single.windows(8).find_map(|labels| sequence(&labels.concat())))
}

/// The number of kinds of empty square, and all the glyphs, if `rows` show `position` in this view.
fn legend(rows: &[&Row], view: View, position: &Position) -> Option<(usize, Legend)> {
    let mut pawns = [None::<&Glyph>; 2];
    for square in position.occupied().iter() {
        let glyph = at(rows, view, square.point());
        let known = pawns[position.piece_on(square)?.side as usize].get_or_insert(glyph);
        // The piece that has just moved may be marked.
        let has_moved = Position::START.piece_on(square).is_none();
        (known.looks_like(glyph) || (has_moved && known.name() == glyph.name())).then_some(())?;
    }
    let [first, second] = [pawns[0]?, pawns[1]?];
    if first == second {
        return None;
    }
    let (mut legend, mut empties) = (Legend::default(), Vec::<&Glyph>::new());
    for point in points() {
        let (glyph, content) = (at(rows, view, point), position.piece_at(point));
        if content.is_none() && !empties.iter().any(|known| known.looks_like(glyph)) {
            empties.push(glyph);
        }
        legend.add(*glyph, content);
    }
    let is_distinct = !empties.iter().any(|it| it.looks_like(first) || it.looks_like(second));
    is_distinct.then_some((empties.len().max(2), legend))
}
