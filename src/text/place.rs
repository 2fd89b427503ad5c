//! Where in a file something is wrong.

use std::ops::Range;

use super::{LineNumber, printable};

/// A line, safe to show, with the part that a message is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: LineNumber,
    pub(crate) text: String,
    /// Bytes of `text`. An empty span points at where something is missing.
    pub(crate) span: Range<usize>,
}

impl Place {
    /// Marks the bytes `span` of a line as it was read. A span that overruns the line is cut to fit.
    pub(crate) fn new(line: LineNumber, raw: &[u8], span: Range<usize>) -> Self {
        let (head, after) = raw.split_at(span.end.min(raw.len()));
        let (before, marked) = head.split_at(span.start.min(head.len()));
        let [before, marked, after] = [before, marked, after].map(printable);
        let span = before.len()..before.len() + marked.len();
        Self { line, text: before + &marked + &after, span }
    }

    /// The character at which the span starts, counted from 1.
    pub(crate) fn column(&self) -> usize {
        self.text.char_indices().take_while(|(offset, _)| *offset < self.span.start).count() + 1
    }
}
