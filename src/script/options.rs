//! The ways in which a script can be read.

use super::TotalsSpan;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) tolerance: Tolerance,
    pub(crate) totals: TotalsSpan,
    /// Someone is typing the script, so nothing is waited for after `quit`.
    pub(crate) interactive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tolerance {
    /// Only the plain language, and warnings are errors.
    Strict,
    #[default]
    Normal,
    /// A malformed line is skipped with a warning.
    KeepGoing,
}
