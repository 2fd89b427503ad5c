//! The first line on which two outputs differ, with what cannot be seen spelt out.

use std::fmt::Write;

use super::{Pair, Strictness};
use crate::script::output::TOTAL_LABELS;
use crate::text::{LineNumber, lines};

/// Eight rows and an empty line.
const LINES_PER_BOARD: usize = 9;
const MOST_SHOWN: usize = 72;

#[derive(Clone, Debug)]
pub(super) struct TextDifference {
    pub(super) block: usize,
    /// None where that output has ended.
    lines: Pair<Option<(LineNumber, Vec<u8>)>>,
    strictness: Strictness,
}

/// A line as it is compared, and as it was written.
struct Line<'a> {
    words: Vec<&'a [u8]>,
    number: LineNumber,
    text: &'a [u8],
}

impl TextDifference {
    pub(super) fn first(outputs: Pair<&[u8]>, strictness: Strictness) -> Option<Self> {
        if !outputs.differs() {
            return None;
        }
        let both = outputs.map(if strictness == Strictness::Words { by_words } else { by_bytes });
        let Pair { expected, found } = Pair { expected: &both.expected, found: &both.found };
        let index = (0..expected.len().max(found.len()))
            .find(|index| expected.get(*index).map(|line| &line.words) != found.get(*index).map(|line| &line.words))?;
        let lines =
            Pair { expected, found }.map(|lines| lines.get(index).map(|line| (line.number, line.text.to_vec())));
        Some(Self { block: index / LINES_PER_BOARD, lines, strictness })
    }

    pub(super) fn cause(&self, sides: Pair<&str>) -> String {
        let (Some((_, expected)), Some((_, found))) = (&self.lines.expected, &self.lines.found) else {
            let (longer, line) = match &self.lines.expected {
                Some(line) => (sides.expected, Some(line)),
                None => (sides.found, self.lines.found.as_ref()),
            };
            let is_empty = line.is_some_and(|(_, text)| text.trim_ascii().is_empty());
            return format!("{} at the end ({longer})", if is_empty { "an extra empty line" } else { "more lines" });
        };
        let marks = INVISIBLE.iter().chain(if self.strictness == Strictness::Bytes { &SPACING[..] } else { &[] });
        marks
            .filter(|(_, has)| has(expected) != has(found))
            .map(|(what, has)| {
                let (with, without) =
                    if has(expected) { (sides.expected, sides.found) } else { (sides.found, sides.expected) };
                format!("{what} ({with}: yes, {without}: no)")
            })
            .next()
            .unwrap_or_else(|| "the boards and numbers agree, but the text differs".to_owned())
    }

    pub(super) fn details(&self, sides: Pair<&str>) -> String {
        let width = sides.expected.len().max(sides.found.len()) + 1;
        let mut text = String::new();
        for (side, line) in [(sides.expected, &self.lines.expected), (sides.found, &self.lines.found)] {
            let _ = write!(text, "{:<width$} ", format!("{side},"));
            let _ = match line {
                Some((number, line)) => {
                    let more = if line.len() > MOST_SHOWN { "..." } else { "" };
                    writeln!(
                        text,
                        "output line {number}: \"{}\"{more}",
                        line[..line.len().min(MOST_SHOWN)].escape_ascii()
                    )
                }
                None => writeln!(text, "the output has ended"),
            };
        }
        text
    }
}

/// A name for something in a line, and the test for it.
pub(in crate::check) type Mark = (&'static str, fn(&[u8]) -> bool);

pub(in crate::check) const TAB: Mark = ("a tab", |line| line.contains(&b'\t'));
pub(in crate::check) const RUN_OF_SPACES: Mark =
    ("several spaces in a row", |line| line.windows(2).any(|pair| pair == b"  "));

const INVISIBLE: [Mark; 5] = [
    ("UTF-16 or a NUL byte", |line| line.contains(&0)),
    ("a byte order mark", |line| line.starts_with(b"\xEF\xBB\xBF")),
    ("a no-break space", |line| line.contains(&0xA0)),
    ("a Ctrl-Z", |line| line.contains(&0x1A)),
    ("an empty line", |line| line.trim_ascii().is_empty()),
];

const SPACING: [Mark; 7] = [
    ("CRLF line endings", |line| line.ends_with(b"\r\n")),
    ("CR line endings", |line| line.contains(&b'\r')),
    ("a newline at the end of the file", |line| line.ends_with(b"\n")),
    TAB,
    ("a trailing space", |line| line.ends_with(b" \n") || line.ends_with(b" ")),
    ("a leading space", |line| line.starts_with(b" ")),
    RUN_OF_SPACES,
];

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
