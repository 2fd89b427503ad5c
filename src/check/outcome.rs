//! What became of a case, in full.

use std::fmt::Write;

use super::compare::Pair;
use super::departure::Departure;
use super::finding::Finding;
use super::{Case, CaseName, Error, Verdict};
use crate::text::{LineNumber, printable};

pub(super) const PROGRAM_SIDES: Pair<&str> = Pair { expected: "expected", found: "your program" };
pub(super) const GOLDEN_SIDES: Pair<&str> = Pair { expected: "golden file", found: "checkers-batch" };

pub(crate) struct Outcome {
    pub(crate) name: CaseName,
    pub(crate) fault: Option<Fault>,
}

impl Outcome {
    pub(crate) fn bad_case(name: CaseName, error: &Error) -> Self {
        let cause = printable(error.to_string().lines().next().unwrap_or_default());
        Self { name, fault: Some(Fault::bare(Finding::BadCase(cause))) }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Passed, Fault::verdict)
    }
}

pub(crate) struct Fault {
    pub(super) finding: Finding,
    sides: Pair<&'static str>,
    /// The `print` or `quit` that wrote the first difference.
    pub(crate) line: Option<LineNumber>,
    pub(crate) departure: Option<Departure>,
    /// Further lines, such as what the program wrote to standard error.
    pub(super) remarks: String,
}

impl Fault {
    pub(super) const fn bare(finding: Finding) -> Self {
        Self { finding, sides: PROGRAM_SIDES, line: None, departure: None, remarks: String::new() }
    }

    pub(super) fn new(finding: Finding, case: &Case, sides: Pair<&'static str>) -> Self {
        let printer = finding.difference().and_then(|difference| case.printer(difference.block));
        Self { line: printer.map(|printer| printer.line), sides, ..Self::bare(finding) }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.finding.verdict()
    }

    /// The most telling single line.
    pub(crate) fn message(&self) -> String {
        self.departure.as_ref().map_or_else(|| self.finding.headline(self.sides), Departure::headline)
    }

    /// Whole lines, about the script `name`.
    pub(crate) fn report(&self, name: &str) -> String {
        let mut text = self.line.map(|line| format!("{name}:{line}: ")).unwrap_or_default();
        // A departure repeats a headline that has no line of its own.
        if self.line.is_some() || self.departure.is_none() {
            let _ = writeln!(text, "{}", self.finding.headline(self.sides));
        }
        text += &self.remarks;
        let _ = match (&self.departure, self.finding.difference()) {
            (Some(departure), _) => write!(text, "\n{departure}"),
            (None, Some(difference)) => write!(text, "\n{}", difference.details(self.sides)),
            (None, None) => Ok(()),
        };
        text
    }
}
