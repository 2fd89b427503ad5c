//! Comparing two outputs, and telling wrong results from wrong formats.

use super::verdict::Verdict;
use crate::protocol::{Misprint, Pair, Printout, Strictness};
use crate::script::diagram::Cells;

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    pub(crate) verdict: Verdict,
    /// The block that differs first. Each board is one, and the totals are the last.
    pub(crate) block: usize,
    pub(crate) board: Option<Pair<Cells>>,
    /// Equal or not, if both outputs have them.
    pub(crate) totals: Option<Pair<[u64; 4]>>,
    pub(crate) board_count: Pair<usize>,
    /// Whether what was found ends before its last board or its totals.
    pub(crate) is_cut_short: bool,
    pub(crate) misprint: Misprint,
}

pub(crate) fn compare(outputs: Pair<&[u8]>, strictness: Strictness) -> Option<Difference> {
    if !outputs.differs() {
        return None;
    }
    let Pair { expected, found } = outputs.map(Printout::read);
    let misprint = Misprint::find(outputs, expected.boards.len(), strictness).into_iter().next()?;
    let board_count = Pair { expected: expected.boards.len(), found: found.boards.len() };
    let boards = expected.boards.iter().zip(&found.boards).map(|(&expected, &found)| Pair { expected, found });
    let board = boards.enumerate().find(|(_, pair)| pair.differs());

    let (verdict, block) = match board {
        Some((index, _)) => (Verdict::WrongBoard, index),
        None if board_count.differs() || expected.is_ragged != found.is_ragged => {
            (Verdict::WrongBoard, board_count.expected.min(board_count.found))
        }
        None if expected.totals != found.totals => (Verdict::WrongTotals, board_count.expected),
        None => (Verdict::FormatOnly, misprint.block),
    };
    Some(Difference {
        verdict,
        block,
        board: board.map(|(_, pair)| pair),
        totals: expected.totals.zip(found.totals).map(|(expected, found)| Pair { expected, found }),
        board_count,
        is_cut_short: board_count.found < board_count.expected || (found.totals.is_none() && expected.totals.is_some()),
        misprint,
    })
}

impl Difference {
    /// How far the totals are apart, to choose between two readings that both fail.
    pub(crate) fn distance(&self) -> u64 {
        let gaps =
            |Pair { expected, found }: Pair<[u64; 4]>| expected.into_iter().zip(found).map(|(a, b)| a.abs_diff(b));
        self.totals.into_iter().flat_map(gaps).fold(0, u64::saturating_add)
    }
}
