//! Comparing two outputs, and telling wrong results from wrong formats.

mod printout;
mod text;

use std::fmt::Write;

pub(super) use self::printout::Printout;
use self::text::TextDifference;
pub(super) use self::text::{Mark, RUN_OF_SPACES, TAB};
use super::Verdict;
use crate::script::diagram::{Cells, Diagram, points, side_by_side};
use crate::script::output::TOTAL_LABELS;
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Words within lines: the exercise makes horizontal white space irrelevant.
    Words,
    Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pair<T> {
    pub(super) expected: T,
    pub(super) found: T,
}

impl<T> Pair<T> {
    pub(super) fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair { expected: change(self.expected), found: change(self.found) }
    }
}

impl<T: PartialEq> Pair<T> {
    pub(super) fn differs(&self) -> bool {
        self.expected != self.found
    }
}

#[derive(Clone, Debug)]
pub(super) struct Difference {
    pub(super) verdict: Verdict,
    /// The block that differs first. Each board is one, and the totals are the last.
    pub(super) block: usize,
    pub(super) board: Option<Pair<Cells>>,
    /// Equal or not, if both outputs have them.
    pub(super) totals: Option<Pair<[u64; 4]>>,
    board_count: Pair<usize>,
    /// Whether what was found ends before its last board or its totals.
    pub(super) is_cut_short: bool,
    text: TextDifference,
}

pub(super) fn compare(outputs: Pair<&[u8]>, strictness: Strictness) -> Option<Difference> {
    let text = TextDifference::first(outputs, strictness)?;
    let Pair { expected, found } = outputs.map(Printout::read);
    let board_count = Pair { expected: expected.boards.len(), found: found.boards.len() };
    let boards = expected.boards.iter().zip(&found.boards).map(|(&expected, &found)| Pair { expected, found });
    let board = boards.enumerate().find(|(_, pair)| pair.differs());

    let (verdict, block) = match board {
        Some((index, _)) => (Verdict::WrongBoard, index),
        None if board_count.differs() || expected.is_ragged != found.is_ragged => {
            (Verdict::WrongBoard, board_count.expected.min(board_count.found))
        }
        None if expected.totals != found.totals => (Verdict::WrongTotals, board_count.expected),
        None => (Verdict::FormatOnly, text.block),
    };
    Some(Difference {
        verdict,
        block,
        board: board.map(|(_, pair)| pair),
        totals: expected.totals.zip(found.totals).map(|(expected, found)| Pair { expected, found }),
        board_count,
        is_cut_short: board_count.found < board_count.expected || (found.totals.is_none() && expected.totals.is_some()),
        text,
    })
}

impl Difference {
    /// How far the totals are apart, to choose between two readings that both fail.
    pub(super) fn distance(&self) -> u64 {
        let gaps =
            |Pair { expected, found }: Pair<[u64; 4]>| expected.into_iter().zip(found).map(|(a, b)| a.abs_diff(b));
        self.totals.into_iter().flat_map(gaps).fold(0, u64::saturating_add)
    }

    /// One line. `sides` names the two outputs.
    pub(super) fn headline(&self, sides: Pair<&str>) -> String {
        match (self.verdict, self.board) {
            (_, Some(pair)) => {
                format!("the board printed here differs on {}", counted(differing(&pair).count(), "square"))
            }
            (Verdict::WrongBoard, None) if self.board_count.differs() => {
                let Pair { expected, found } = self.board_count.map(|count| counted(count, "board"));
                format!("the number of boards differs ({}: {expected}, {}: {found})", sides.expected, sides.found)
            }
            (Verdict::WrongBoard, None) => "a board is not eight rows of eight cells".to_owned(),
            (Verdict::WrongTotals, _) if self.totals.is_some() => "the totals written here differ".to_owned(),
            (Verdict::WrongTotals, _) => "the four totals are not in both outputs".to_owned(),
            _ => self.text.cause(sides),
        }
    }

    pub(super) fn details(&self, sides: Pair<&str>) -> String {
        match (self.verdict, &self.board) {
            (_, Some(pair)) => side_by_side(&diagrams(pair, sides)),
            (Verdict::WrongTotals, _) if self.totals.is_some() => self.totals_table(sides),
            _ => self.text.details(sides),
        }
    }

    /// A line for each total that differs.
    pub(super) fn totals_table(&self, sides: Pair<&str>) -> String {
        let mut table = String::new();
        if let Some(Pair { expected, found }) = self.totals {
            for ((label, expected), found) in TOTAL_LABELS.iter().zip(expected).zip(found) {
                if expected != found {
                    let _ = writeln!(table, "{label:<20} {} {expected}, {} {found}", sides.expected, sides.found);
                }
            }
        }
        table
    }
}

fn differing(pair: &Pair<Cells>) -> impl Iterator<Item = crate::rules::Point> {
    points().zip(pair.expected.iter().zip(&pair.found)).filter(|(_, (a, b))| a != b).map(|(point, _)| point)
}

/// Both boards, with the squares on which they differ marked.
pub(super) fn diagrams(pair: &Pair<Cells>, titles: Pair<&str>) -> [Diagram; 2] {
    [(titles.expected, pair.expected), (titles.found, pair.found)]
        .map(|(title, cells)| Diagram::of_cells(title, cells).marking(differing(pair)))
}

#[cfg(test)]
mod tests;
