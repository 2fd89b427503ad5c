//! Lines, which end in LF, CRLF, CR or one of the breaks of a word processor.

use std::fmt::{self, Display, Formatter};
use std::iter;

const WORD_LINE_BREAK: u8 = 0x0B;
const PAGE_BREAK: u8 = 0x0C;

/// A line of a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub(crate) struct LineNumber(pub(crate) u64);

impl LineNumber {
    pub(crate) const FIRST: Self = Self(1);

    #[must_use]
    pub(crate) const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Display for LineNumber {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The length of the line break that `text` starts with, or 0.
pub(crate) const fn break_len(text: &[u8]) -> usize {
    match text {
        // An editor counts no line for a page break beside another break. U+2028 and U+2029 are three bytes too.
        [PAGE_BREAK, b'\r', b'\n', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..] => 3,
        [b'\r', b'\n', ..] | [PAGE_BREAK, b'\n' | b'\r', ..] | [0xC2, 0x85, ..] => 2,
        [b'\n' | b'\r' | WORD_LINE_BREAK | PAGE_BREAK, ..] => 1,
        _ => 0,
    }
}

/// Splits off the first line: its text without the line break, and what follows the break.
/// A page break at its start is part of it.
pub(crate) fn line_end(text: &[u8]) -> (&[u8], &[u8]) {
    let mut end = usize::from(text.first() == Some(&PAGE_BREAK));
    while end < text.len() {
        end += printable_run(&text[end..]);
        if let length @ 1.. = break_len(&text[end..]) {
            return (&text[..end], &text[end + length..]);
        }
        end += 1;
    }
    (text, &[])
}

/// How many bytes at the start can surely begin no break. They are tested eight at a time.
fn printable_run(text: &[u8]) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let mut length = 0;
    for chunk in text.as_chunks().0 {
        let word = u64::from_le_bytes(*chunk);
        // The top bit is set in a byte that is not ASCII, and by the borrow in one up to CR.
        let suspects = (word | word.wrapping_sub(0x0E * EACH)) & (0x80 * EACH);
        if suspects != 0 {
            return length + suspects.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length
}

/// The last line of a text, without its break.
pub(crate) fn last_line(text: &[u8]) -> &[u8] {
    let ([body @ .., b'\r', b'\n'] | [body @ .., b'\r' | b'\n'] | body) = text;
    lines(&text[memchr::memrchr2(b'\n', b'\r', body).map_or(0, |at| at + 1)..]).last().unwrap_or_default()
}

/// The lines of a text, without their breaks.
pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        (!text.is_empty()).then(|| {
            let (line, rest) = line_end(text);
            text = rest;
            line
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_break_ends_one_line_wherever_it_stands() {
        for end in ["\n", "\r", "\r\n", "\x0B", "\x0C", "\x0C\n", "\x0C\r\n", "\u{85}", "\u{2028}", "\u{2029}"] {
            for width in 0..20 {
                let line = format!("\x0C\t\u{2026}é{}", "x".repeat(width));
                let text = format!("{line}{end}last{end}");
                assert_eq!(lines(text.as_bytes()).collect::<Vec<_>>(), [line.as_bytes(), b"last"], "{text:?}");
                assert_eq!(last_line(text.as_bytes()), b"last");
            }
        }
    }
}
