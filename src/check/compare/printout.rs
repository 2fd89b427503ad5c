//! What an output says, however it is laid out. This tells a wrong format from a wrong result.

use crate::rules::Piece;
use crate::script::diagram::{Cell, Cells};
use crate::script::output::cell;
use crate::text::{decoded, lines};

pub(in crate::check) struct Printout {
    pub(in crate::check) boards: Vec<Cells>,
    /// Whether the cells do not come out as whole rows and boards.
    pub(super) is_ragged: bool,
    /// The last four numbers after the last row.
    pub(in crate::check) totals: Option<[u64; 4]>,
}

impl Printout {
    pub(in crate::check) fn read(output: &[u8]) -> Self {
        let (mut cells, mut numbers, mut is_ragged) = (Vec::new(), Vec::new(), false);
        for line in lines(&decoded(output)) {
            match row(line) {
                Some(row) if row.len() % 8 == 0 && !is_ragged => {
                    cells.extend(row);
                    numbers.clear();
                }
                Some(_) => is_ragged = true,
                None => numbers.extend(line.split(|byte| !byte.is_ascii_digit() && *byte != b'-').filter_map(number)),
            }
        }
        let (boards, rest) = cells.as_chunks();
        Self {
            boards: boards.to_vec(),
            is_ragged: is_ragged || !rest.is_empty(),
            totals: numbers.last_chunk().copied(),
        }
    }
}

/// A negative total is kept as a huge one, which no script expects.
fn number(word: &[u8]) -> Option<u64> {
    str::from_utf8(word).ok()?.parse().ok().map(i64::cast_unsigned)
}

/// The cells on a line, if it is a row of a board. Frames and row numbers are ignored.
fn row(line: &[u8]) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for word in line.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty()) {
        match word.chunks(2).map(known).collect::<Option<Vec<_>>>() {
            Some(glued) => cells.extend(glued),
            None => cells.push(Cell::Unknown),
        }
    }
    cells.iter().any(|cell| *cell != Cell::Unknown).then_some(cells).filter(|cells| cells.len() >= 4)
}

fn known(letters: &[u8]) -> Option<Cell> {
    let mut contents = [None].into_iter().chain(Piece::ALL.map(Some));
    contents.find(|content| letters.eq_ignore_ascii_case(cell(*content).as_bytes())).map(Cell::Known)
}
