//! Reading a script in blocks of whole lines, through one fixed buffer.

use std::io::{self, ErrorKind, Read};

use crate::text::last_line;

pub(super) const LINE_LIMIT_KIB: usize = 64;
/// The most bytes in a line, without its break.
pub(super) const LINE_LIMIT: usize = LINE_LIMIT_KIB * 1024;

pub(super) enum Block<'a> {
    /// Lines that each end in a break. None is over the limit.
    Lines(&'a [u8]),
    /// The start of a line that is over the limit.
    Overlong(&'a [u8]),
    End,
}

pub(super) struct Reader<R> {
    source: R,
    /// Room for the longest line and a break, so that a longer one can never be whole.
    buffer: Box<[u8]>,
    /// The bytes that were read but not yet handed out.
    start: usize,
    end: usize,
    /// The last block ended in a CR, so an LF that follows belongs to it.
    after_cr: bool,
    at_end: bool,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, buffer: vec![0; LINE_LIMIT + 1].into(), start: 0, end: 0, after_cr: false, at_end: false }
    }

    pub(super) fn next_block(&mut self) -> io::Result<Block<'_>> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        while !self.at_end {
            if self.end == self.buffer.len() {
                return Ok(self.without_plain_breaks());
            }
            let old_end = self.end;
            self.fill()?;
            if let Some(last_break) = memchr::memrchr2(b'\n', b'\r', &self.buffer[old_end..self.end]) {
                self.start = old_end + last_break + 1;
                self.after_cr = self.start == self.end && self.buffer[self.start - 1] == b'\r';
                return Ok(Block::Lines(&self.buffer[..self.start]));
            }
        }
        Ok(Block::End)
    }

    /// A full buffer with no LF or CR may still hold lines, which end in a word processor's breaks.
    #[cold]
    fn without_plain_breaks(&mut self) -> Block<'_> {
        let last = last_line(&self.buffer);
        self.start = last.as_ptr().addr() - self.buffer.as_ptr().addr();
        if self.start == 0 { Block::Overlong(&self.buffer) } else { Block::Lines(&self.buffer[..self.start]) }
    }

    /// Reads once. At the end of the source it adds the break that a last line may lack.
    fn fill(&mut self) -> io::Result<()> {
        let space = &mut self.buffer[self.end..];
        match self.source.read(space) {
            Ok(0) => {
                self.at_end = true;
                space[0] = b'\n';
                self.end += usize::from(self.end > 0);
            }
            Ok(length) => {
                let split_crlf = usize::from(std::mem::take(&mut self.after_cr) && space[0] == b'\n');
                if split_crlf == 1 {
                    space.copy_within(1..length, 0);
                }
                self.end += length - split_crlf;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
