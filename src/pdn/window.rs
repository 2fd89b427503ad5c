//! A view that slides over a stream, through one fixed buffer.

use std::io::{self, ErrorKind, Read};

use super::GAME_LIMIT;
use crate::text::LineNumber;

/// One byte more than a game may have, so that reaching the edge means that the game is too long.
const WIDTH: usize = GAME_LIMIT + 1;

pub(super) struct Window<R> {
    source: R,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    source_has_ended: bool,
    line: LineNumber,
    /// The byte before `start` is a CR, so an LF at `start` begins no new line.
    after_cr: bool,
}

impl<R: Read> Window<R> {
    pub(super) fn new(source: R) -> Self {
        let buffer = vec![0; 2 * WIDTH].into();
        Self { source, buffer, start: 0, end: 0, source_has_ended: false, line: LineNumber::FIRST, after_cr: false }
    }

    /// What is in view: more than a game's worth, or else all that is left.
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.start..self.end.min(self.start + WIDTH)]
    }

    /// The line on which the view begins.
    pub(super) const fn line(&self) -> LineNumber {
        self.line
    }

    /// Moves the view on by `length` of its bytes, and fills it.
    pub(super) fn advance(&mut self, length: usize) -> io::Result<()> {
        let passed = &self.buffer[self.start..self.start + length];
        if let (Some(first), Some(last)) = (passed.first(), passed.last()) {
            self.line.0 += line_breaks(passed) - u64::from(self.after_cr && *first == b'\n');
            self.after_cr = *last == b'\r';
        }
        self.start += length;
        while self.end - self.start < WIDTH && !self.source_has_ended {
            if self.end == self.buffer.len() {
                self.buffer.copy_within(self.start.., 0);
                (self.start, self.end) = (0, self.end - self.start);
            }
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.source_has_ended = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// Counts each LF, CRLF and CR once.
pub(super) fn line_breaks(text: &[u8]) -> u64 {
    // Sums that fit a byte let the compiler use vector instructions.
    const CHUNK: usize = 224;
    let [first, later @ ..] = text else {
        return 0;
    };
    let in_chunk = |(before, chunk): (&[u8], &[u8])| {
        let begins_break =
            |(&before, &byte)| u8::from(byte == b'\r') | (u8::from(byte == b'\n') & u8::from(before != b'\r'));
        u64::from(before.iter().zip(chunk).map(begins_break).sum::<u8>())
    };
    u64::from(matches!(first, b'\r' | b'\n')) + text.chunks(CHUNK).zip(later.chunks(CHUNK)).map(in_chunk).sum::<u64>()
}

pub(super) fn ends_in_blank_line(text: &[u8]) -> bool {
    line_breaks(&text[text.trim_ascii_end().len()..]) >= 2
}
