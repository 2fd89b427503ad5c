//! The ways in which a script can be read.

use super::TotalsSpan;
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) tolerance: Tolerance,
    pub(crate) totals: TotalsSpan,
    /// The rules until a `rules` command chooses others.
    pub(crate) rules: Rules,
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
