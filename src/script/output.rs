//! The text of `checkers_out.dat`.

use std::fmt::Write;

use super::Totals;
use crate::rules::{Piece, Position, Rank, Side, Square};

/// The default names of the two files.
pub(crate) const SCRIPT_FILE: &str = "checkers_in.dat";
pub(crate) const OUTPUT_FILE: &str = "checkers_out.dat";

pub(crate) const TOTAL_LABELS: [&str; 4] =
    ["Total Valid Moves:", "Total Invalid Moves:", "Total Pawns at Quit:", "Total Kings at Quit:"];

const ROW: &[u8; 24] = b"bl bl bl bl bl bl bl bl\n";
/// Eight rows and an empty line.
pub(crate) const BOARD_LEN: usize = 8 * ROW.len() + 1;

/// The two letters for what stands on a square.
pub(crate) const fn cell(piece: Option<Piece>) -> &'static str {
    match piece {
        None => "bl",
        Some(Piece { side: Side::First, rank: Rank::Pawn }) => "rp",
        Some(Piece { side: Side::First, rank: Rank::King }) => "rk",
        Some(Piece { side: Side::Second, rank: Rank::Pawn }) => "bp",
        Some(Piece { side: Side::Second, rank: Rank::King }) => "bk",
    }
}

/// A printed board without pieces, with the empty line after it.
pub(super) const EMPTY_BOARD: [u8; BOARD_LEN] = {
    let mut text = [b'\n'; BOARD_LEN];
    let mut index = 0;
    while index < BOARD_LEN - 1 {
        text[index] = ROW[index % ROW.len()];
        index += 1;
    }
    text
};

/// Turns the text of any board into that of `position`. Only the dark squares can differ.
pub(super) fn redraw(text: &mut [u8; BOARD_LEN], position: &Position) {
    let letters = [
        None,
        Some(Piece::pawn(Side::First)),
        Some(Piece::pawn(Side::Second)),
        None,
        None,
        Some(Piece::king(Side::First)),
        Some(Piece::king(Side::Second)),
        None,
    ]
    .map(|piece| [cell(piece).as_bytes()[0], cell(piece).as_bytes()[1]]);
    let [first, second] = Side::ALL.map(|side| position.pieces(side));
    for square in Square::ALL {
        // A table, because a branch on what stands where could not be predicted.
        let [first, second, king] = [first, second, position.kings()].map(|set| usize::from(set.contains(square)));
        let offset = 3 * square.reading_order();
        text[offset..offset + 2].copy_from_slice(&letters[first | second << 1 | king << 2]);
    }
}

pub(crate) fn board(position: &Position) -> [u8; BOARD_LEN] {
    let mut text = EMPTY_BOARD;
    redraw(&mut text, position);
    text
}

impl Totals {
    /// In the order of [`TOTAL_LABELS`].
    pub(crate) const fn numbers(self) -> [u64; 4] {
        [self.valid_moves, self.invalid_moves, self.pawns, self.kings]
    }
}

pub(crate) fn totals(totals: Totals) -> String {
    TOTAL_LABELS.iter().zip(totals.numbers()).fold(String::new(), |mut text, (label, number)| {
        let _ = writeln!(text, "{label}\n{number}");
        text
    })
}
