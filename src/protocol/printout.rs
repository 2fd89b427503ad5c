//! What an output says, however it is laid out. This tells a wrong format from a wrong result.

use crate::rules::Piece;
use crate::script::diagram::{Cell, Cells};
use crate::script::output::cell;
use crate::text::{decoded, lines};

pub(crate) struct Printout {
    pub(crate) boards: Vec<Cells>,
    /// Whether the cells do not come out as whole rows and boards.
    pub(crate) is_ragged: bool,
    pub(crate) totals: Option<[u64; 4]>,
}

/// Any one of these marks a label, so that it survives a misspelling.
const LABEL_WORDS: [&str; 6] = ["total", "valid", "invalid", "moves", "pawns", "kings"];

/// The numbers after the last row of a board.
#[derive(Default)]
struct Numbers {
    /// The first after each label.
    labelled: Vec<u64>,
    is_after_label: bool,
    /// Those that end a line and are alone on it, for an output whose labels are not recognised.
    lone: Vec<u64>,
}

impl Printout {
    pub(crate) fn read(output: &[u8]) -> Self {
        let (mut cells, mut numbers, mut is_ragged) = (Vec::new(), Numbers::default(), false);
        for line in lines(&decoded(output)) {
            if let Some(row) = tidy_row(line).filter(|_| !is_ragged) {
                cells.extend(row);
                numbers = Numbers::default();
                continue;
            }
            match row(line) {
                Some(row) if row.len() % 8 == 0 && !is_ragged => {
                    cells.extend(row);
                    numbers = Numbers::default();
                }
                Some(_) => is_ragged = true,
                None => numbers.read(line),
            }
        }
        let (boards, rest) = cells.as_chunks();
        let totals = numbers.labelled.last_chunk().or(numbers.lone.first_chunk()).copied();
        Self { boards: boards.to_vec(), is_ragged: is_ragged || !rest.is_empty(), totals }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.boards.is_empty() && self.totals.is_none()
    }
}

impl Numbers {
    fn read(&mut self, line: &[u8]) {
        let words: Vec<_> =
            line.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'-').filter(|word| !word.is_empty()).collect();
        for word in &words {
            match number(word) {
                Some(number) if std::mem::take(&mut self.is_after_label) => self.labelled.push(number),
                _ => self.is_after_label |= LABEL_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes())),
            }
        }
        if let Some((last, others)) = words.split_last() {
            self.lone.extend(number(last).filter(|_| others.iter().all(|word| number(word).is_none())));
        }
    }
}

/// A negative total is kept as a huge one, which no script expects.
fn number(word: &[u8]) -> Option<u64> {
    str::from_utf8(word).ok()?.parse().ok().map(i64::cast_unsigned)
}

/// Nearly every row is like this, and is spared the work of [`row`].
fn tidy_row(line: &[u8]) -> Option<[Cell; 8]> {
    let line = line.trim_ascii_end();
    let mut cells = [Cell::Unknown; 8];
    for (cell, letters) in cells.iter_mut().zip(line.chunks(3)) {
        *cell = known(letters.strip_suffix(b" ").unwrap_or(letters))?;
    }
    (line.len() == 23).then_some(cells)
}

/// The cells on a line, if it is a row of a board. Frames and row numbers are ignored.
fn row(line: &[u8]) -> Option<Vec<Cell>> {
    let words: Vec<_> = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    if words.len() == 8 && words.iter().all(|word| word.len() == 2) {
        return Some(words.into_iter().map(|word| known(word).unwrap_or(Cell::Unknown)).collect());
    }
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
