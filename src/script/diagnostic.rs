//! Errors and warnings with their places.

use std::fmt::{self, Display, Formatter};

use super::problem::Problem;
use crate::text::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// An error or a warning about one place in a script.
///
/// It displays as `line 3, column 1: ...`. The wording may change between releases.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) place: Place,
    pub(super) problem: Problem,
    /// Whether the run went on without this line, although it is malformed.
    pub(super) skipped: bool,
}

impl Diagnostic {
    /// The line, counted from 1.
    #[must_use]
    pub const fn line(&self) -> u64 {
        self.place.line.0
    }

    /// The character in the line, counted from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.place.column()
    }

    /// Whether this fails the run. If not, it is a warning.
    #[must_use]
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn message(&self) -> String {
        format!("{}{}", self.problem, if self.skipped { "; the line is skipped" } else { "" })
    }

    pub(crate) fn help(&self) -> Option<String> {
        self.problem.help()
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.message())
    }
}

/// The first 20 errors and the first 20 warnings of a run.
///
/// It displays as its first error, or else its first warning.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    errors: u64,
    warnings: u64,
}

impl Diagnostics {
    pub(crate) const KEPT: u64 = 20;

    /// The errors and warnings that were kept, in the order in which they were found.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.kept.iter()
    }

    /// How many there were, kept or not.
    pub(crate) const fn count(&self, severity: Severity) -> u64 {
        match severity {
            Severity::Error => self.errors,
            Severity::Warning => self.warnings,
        }
    }

    /// Counts one more, and builds it only if it is kept.
    pub(super) fn add(&mut self, severity: Severity, build: impl FnOnce() -> Diagnostic) {
        let count = match severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= Self::KEPT {
            self.kept.push(build());
        }
    }
}

impl Display for Diagnostics {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let first = self.iter().find(|found| found.is_error()).or(self.kept.first());
        first.map_or(Ok(()), |found| found.fmt(f))
    }
}
