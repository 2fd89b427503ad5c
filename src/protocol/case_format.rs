//! How cases are stored for a kind of program that scripts do not suit.

use crate::host;
use crate::rules::Rules;
use crate::scenario::{Case, CaseName, Scenario};
use crate::text::LineNumber;

pub(crate) trait CaseFormat: Sync {
    fn extension(&self) -> &'static str;

    /// Recognises a file of cases, so that nothing else is written to.
    fn kind(&self) -> host::Kind;

    fn read(&self, name: CaseName, text: &[u8], rules: Rules) -> Result<Case, BadLine>;

    /// Whole lines, which may be added to an earlier file.
    fn write(&self, scenario: &Scenario, comment: &str) -> String;
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct BadLine {
    pub(crate) line: LineNumber,
    pub(crate) cause: String,
}
