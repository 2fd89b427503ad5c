//! Holding back a run's output until the whole script is known to be good.

use std::io::{self, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::{Error, Event, Options, Summary, Totals, interpret, output};
use crate::rules::Position;

/// Beyond this, the boards go to a temporary file that has no name and so cannot be left behind.
const MEMORY_LIMIT: usize = 256 * 1024;
/// The boards in one write. Their text is a whole number of 4 KiB pages.
const BATCH: usize = 4096;

/// What a script printed. Boards are kept packed, at a twelfth of the size of their text.
pub(crate) struct PendingOutput {
    boards: SpooledTempFile,
    board_count: u64,
    totals: Option<Totals>,
}

impl PendingOutput {
    /// Runs a script. [`Error::Write`] is about the temporary file.
    pub(crate) fn record(script: impl Read, options: Options) -> Result<(Self, Summary), Error> {
        let mut boards = BufWriter::with_capacity(BATCH * 16, SpooledTempFile::new(MEMORY_LIMIT));
        let (mut board_count, mut totals) = (0, None);
        let summary = interpret(
            script,
            options,
            #[inline(always)]
            |step| {
                match step.event {
                    Event::Printed(position) => {
                        board_count += 1;
                        boards.write_all(&position.pack())?;
                    }
                    Event::Quit => totals = Some(step.interpreter.totals()),
                    _ => {}
                }
                Ok(())
            },
        )?;
        let boards = boards.into_inner().map_err(|error| Error::Write(error.into_error()))?;
        Ok((Self { boards, board_count, totals }, summary))
    }

    pub(crate) const fn board_count(&self) -> u64 {
        self.board_count
    }

    pub(crate) const fn has_totals(&self) -> bool {
        self.totals.is_some()
    }

    pub(crate) fn write_to(mut self, output: &mut dyn Write) -> io::Result<()> {
        self.boards.rewind()?;
        let mut left = self.board_count;
        let batch = |left: u64| usize::try_from(left).map_or(BATCH, |left| left.min(BATCH));
        let mut packed = vec![[0; 16]; batch(left)];
        let mut texts = vec![output::EMPTY_BOARD; batch(left)];
        while left > 0 {
            let (packed, texts) = (&mut packed[..batch(left)], &mut texts[..batch(left)]);
            self.boards.read_exact(packed.as_flattened_mut())?;
            for (text, packed) in texts.iter_mut().zip(packed) {
                output::redraw(text, &Position::unpack(*packed));
            }
            output.write_all(texts.as_flattened())?;
            left -= texts.len() as u64;
        }
        output.write_all(self.totals.map(output::totals).unwrap_or_default().as_bytes())?;
        output.flush()
    }
}
