//! The first line on which two outputs differ.

use crate::script::output::TOTAL_LABELS;
use crate::text::{LineNumber, lines};

/// Eight rows and an empty line.
const LINES_PER_BOARD: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// Words within lines: the exercise makes horizontal white space irrelevant.
    Words,
    Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pair<T> {
    pub(crate) expected: T,
    pub(crate) found: T,
}

impl<T> Pair<T> {
    pub(crate) fn map<U>(self, mut change: impl FnMut(T) -> U) -> Pair<U> {
        Pair { expected: change(self.expected), found: change(self.found) }
    }
}

impl<T: PartialEq> Pair<T> {
    pub(crate) fn differs(&self) -> bool {
        self.expected != self.found
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Misprint {
    /// Each board is one block, and the totals are the last.
    pub(crate) block: usize,
    pub(crate) is_in_totals: bool,
    /// None where that output has ended.
    pub(crate) lines: Pair<Option<(LineNumber, Vec<u8>)>>,
    pub(crate) strictness: Strictness,
}

/// A line as it is compared, and as it was written.
struct Line<'a> {
    words: Vec<&'a [u8]>,
    number: LineNumber,
    text: &'a [u8],
}

impl Misprint {
    /// The first misprint, and if that is among the `boards`, also one in the totals that has another cause.
    pub(crate) fn find(outputs: Pair<&[u8]>, boards: usize, strictness: Strictness) -> Vec<Self> {
        if !outputs.differs() || (strictness == Strictness::Words && same_words(outputs)) {
            return Vec::new();
        }
        let both = outputs.map(if strictness == Strictness::Words { by_words } else { by_bytes });
        let differs = |at: &Pair<usize>| {
            both.expected.get(at.expected).map(|line| &line.words) != both.found.get(at.found).map(|line| &line.words)
        };
        let misprint = |at: Pair<usize>| Self {
            block: at.expected / LINES_PER_BOARD,
            is_in_totals: at.expected >= boards * LINES_PER_BOARD,
            lines: Pair { expected: both.expected.get(at.expected), found: both.found.get(at.found) }
                .map(|line| line.map(|line| (line.number, line.text.to_vec()))),
            strictness,
        };
        let lengths = Pair { expected: both.expected.len(), found: both.found.len() };
        let from_start = (0..lengths.expected.max(lengths.found)).map(|index| Pair { expected: index, found: index });
        let first = from_start.into_iter().find(differs).map(misprint);
        let from_end = (1..=lengths.expected.saturating_sub(boards * LINES_PER_BOARD).min(lengths.found))
            .map(|back| lengths.map(|length| length - back));
        let may_be_apart = strictness == Strictness::Words && first.as_ref().is_some_and(|first| !first.is_in_totals);
        first.into_iter().chain(from_end.into_iter().find(differs).filter(|_| may_be_apart).map(misprint)).collect()
    }
}

/// Settles the usual case, a space at the end of each row, without holding any words.
fn same_words(outputs: Pair<&[u8]>) -> bool {
    let Pair { expected, found } = outputs.map(|output| lines(output).map(<[u8]>::trim_ascii_end));
    expected.eq(found) && !outputs.found.contains(&b'\x0C')
}

fn by_bytes(output: &[u8]) -> Vec<Line<'_>> {
    let lines = output.split_inclusive(|byte| *byte == b'\n');
    (1..).zip(lines).map(|(number, text)| Line { words: vec![text], number: LineNumber(number), text }).collect()
}

/// Gives a total's number a line of its own, and drops the empty lines at the end that no board needs.
fn by_words(output: &[u8]) -> Vec<Line<'_>> {
    let mut all = Vec::new();
    for (number, text) in (1..).zip(lines(output)) {
        let after_label = text.iter().position(|byte| *byte == b':').map_or(text.len(), |colon| colon + 1);
        let (label, rest) = text.split_at(after_label);
        let is_total =
            !words(rest).is_empty() && TOTAL_LABELS.iter().any(|known| words(known.as_bytes()) == words(label));
        let parts = if is_total { vec![label, rest] } else { vec![text] };
        all.extend(parts.into_iter().map(|part| Line { words: words(part), number: LineNumber(number), text }));
    }
    let last = all.iter().rposition(|line| !line.words.is_empty());
    all.truncate(last.map_or(0, |last| last + 1 + usize::from(all[last].words.len() == 8)));
    all
}

fn words(line: &[u8]) -> Vec<&[u8]> {
    line.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty()).collect()
}
