//! Lines, which end in LF, CRLF or CR.

use std::fmt::{self, Display, Formatter};
use std::iter;

/// A line of a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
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

/// Splits off the first line: its text without the line break, and what follows the break.
pub(crate) fn line_end(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => (line, rest),
        [] => (line, rest),
    }
}

/// The last line of a text, without its break.
pub(crate) fn last_line(text: &[u8]) -> &[u8] {
    let ([text @ .., b'\r', b'\n'] | [text @ .., b'\r' | b'\n'] | text) = text;
    &text[memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)..]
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
