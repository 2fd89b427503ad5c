//! The explanation as text: a line for each command, then the totals by reason.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::cli::console::FAINT;
use crate::report::text::{BAD, GOOD};
use crate::rules::Reason;
use crate::script::{Event, Step, narrate};
use crate::text::counted;

#[derive(Default)]
pub(super) struct Listing {
    valid: u64,
    invalid: BTreeMap<Reason, u64>,
}

impl Listing {
    pub(super) fn count(&mut self, step: &Step<'_>) {
        match step.event {
            Event::Moved { .. } => self.valid += 1,
            Event::Refused(reason) => *self.invalid.entry(reason).or_default() += 1,
            _ => {}
        }
    }

    pub(super) fn write_totals(&self, out: &mut dyn Write) -> io::Result<()> {
        let invalid: u64 = self.invalid.values().sum();
        writeln!(out, "\n{}, {invalid} invalid", counted(self.valid, "valid move"))?;
        self.invalid.iter().try_for_each(|(reason, count)| writeln!(out, "{count:>5}  {}", reason.code()))
    }
}

pub(super) fn write_step(out: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
    write!(out, "{FAINT}{:>5}{FAINT:#}  {:<22}  ", step.line, narrate::command(step))?;
    match step.event {
        Event::Moved { .. } => write!(out, "{GOOD}valid{GOOD:#}: ")?,
        Event::Refused(reason) => write!(out, "{BAD}invalid{BAD:#}, {}: ", reason.code())?,
        _ => {}
    }
    writeln!(out, "{}", narrate::effect(step))
}
