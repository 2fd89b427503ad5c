//! A script with the output that is expected of it.

use std::io;

use super::Error;
use crate::scenario::suite;
use crate::script::{Diagnostics, Event, LevelNumber, Options, Totals, interpret, output};
use crate::text::LineNumber;

/// A case is held in memory, so neither its script nor its output may be larger.
pub(super) const SIZE_LIMIT: usize = 256 << 20;

pub(super) fn too_large(what: &str) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("{what} is over the limit of {} MiB for a case", SIZE_LIMIT >> 20),
    )
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CaseName {
    /// The script's path, or its name in the built-in suite. Safe to print.
    pub(crate) full: String,
    pub(crate) group: String,
}

/// The `print` or `quit` that wrote one block of the output.
#[derive(Clone, Copy, Debug)]
pub(super) struct Printer {
    pub(super) line: LineNumber,
    pub(super) level: Option<LevelNumber>,
}

/// Why a right program might fail a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Caveat {
    #[error("the golden file is not what the interpreter writes; is it out of date?")]
    StaleGolden,
    #[error("the golden file decides whether `load` resets the totals; for both, create NAME.alt and run --bless")]
    OneReading,
}

pub(crate) struct Case {
    pub(crate) name: CaseName,
    pub(crate) script: Vec<u8>,
    pub(crate) warnings: Diagnostics,
    pub(crate) caveat: Option<Caveat>,
    pub(super) options: Options,
    pub(super) expected: Vec<u8>,
    /// What a program may write instead if its `load` resets the move totals, where that differs.
    pub(super) alternative: Option<Vec<u8>>,
    printers: Vec<Printer>,
}

impl Case {
    /// A case that expects what the interpreter writes.
    pub(crate) fn new(name: CaseName, script: Vec<u8>, options: Options) -> Result<Self, Error> {
        let (mut expected, mut alternative, mut printers) = (Vec::new(), None, Vec::new());
        let mut at_last_load = Totals::default();
        let result = interpret(script.as_slice(), options, |step| {
            match step.event {
                Event::Printed(_) if expected.len() > SIZE_LIMIT => return Err(too_large("its output")),
                Event::Printed(position) => expected.extend(output::board(&position)),
                Event::Quit => {
                    let totals = step.interpreter.totals();
                    let since_load = Totals {
                        valid_moves: totals.valid_moves - at_last_load.valid_moves,
                        invalid_moves: totals.invalid_moves - at_last_load.invalid_moves,
                        ..totals
                    };
                    alternative =
                        (since_load != totals).then(|| [&expected, output::totals(since_load).as_bytes()].concat());
                    expected.extend(output::totals(totals).bytes());
                }
                Event::Loaded(_) => {
                    at_last_load = step.interpreter.totals();
                    return Ok(());
                }
                _ => return Ok(()),
            }
            printers.push(Printer { line: step.line, level: step.command.level() });
            Ok(())
        });
        match result {
            Ok(summary) => Ok(Self {
                name,
                script,
                warnings: summary.warnings,
                caveat: None,
                options,
                expected,
                alternative,
                printers,
            }),
            Err(error) => Err(Error::Script { name: name.full, error }),
        }
    }

    pub(crate) fn built_in() -> Result<Vec<Self>, Error> {
        suite::cases()
            .map(|(name, script)| {
                let group = name.split('/').next().unwrap_or_default().to_owned();
                Self::new(CaseName { full: name, group }, script.into(), Options::default())
            })
            .collect()
    }

    /// The command that wrote a block. The last one is blamed for whatever follows it.
    pub(super) fn printer(&self, block: usize) -> Option<Printer> {
        self.printers.get(block).or(self.printers.last()).copied()
    }

    /// How much a program may write. It leaves room for a debugging message about every command.
    pub(super) fn output_cap(&self) -> u64 {
        ((1 << 20) + (64 * self.script.len() as u64).min(1 << 26)) + 4 * self.expected.len() as u64
    }
}
