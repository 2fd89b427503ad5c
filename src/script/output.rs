//! The text of `checkers_out.dat`.

use std::fmt::Write;

use super::Totals;
use crate::rules::{Piece, Position, Rank, Side, Square};

/// The default names of the two files.
pub(crate) const SCRIPT_FILE: &str = "checkers_in.dat";
pub(crate) const OUTPUT_FILE: &str = "checkers_out.dat";
pub(crate) const FILES: [&str; 2] = [SCRIPT_FILE, OUTPUT_FILE];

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

/// The text of two dark squares and the light one between them. It is indexed by two bits each
/// of the first side, the second side and the kings, because a branch on what stands where could not be predicted.
const PAIRS: [[u8; 8]; 64] = {
    const fn letters(bits: usize) -> &'static [u8] {
        let side = if bits & 1 == 0 { Side::Second } else { Side::First };
        let rank = if bits & 0b1_0000 == 0 { Rank::Pawn } else { Rank::King };
        cell(if bits & 0b101 == 0 { None } else { Some(Piece { side, rank }) }).as_bytes()
    }
    let mut pairs = [[0; 8]; 64];
    let mut index = 0;
    while index < pairs.len() {
        let (left, right) = (letters(index), letters(index >> 1));
        pairs[index] = [left[0], left[1], b' ', b'b', b'l', b' ', right[0], right[1]];
        index += 1;
    }
    pairs
};

/// Turns the text of any board into that of `position`. Only the dark squares can differ.
pub(super) fn redraw(text: &mut [u8; BOARD_LEN], position: &Position) {
    let sets = [position.pieces(Side::First), position.pieces(Side::Second), position.kings()];
    for &[left, _] in Square::ALL.as_chunks().0 {
        let [first, second, kings] = sets.map(|set| set.pair_at(left));
        let offset = 3 * left.reading_order();
        text[offset..offset + 8].copy_from_slice(&PAIRS[first | second << 2 | kings << 4]);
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
