//! Options and values that several subcommands share.

use clap::builder::PossibleValue;

use crate::rules::RuleSet;
use crate::script::{Options, Tolerance, TotalsSpan};

#[derive(clap::Args)]
pub(super) struct Reading {
    /// Accept only the plain language that every conforming program reads; warnings become errors
    #[arg(long, conflicts_with = "keep_going")]
    strict: bool,
    /// Skip malformed lines with a warning
    #[arg(long)]
    keep_going: bool,
    /// Count only the moves since the last `load`
    #[arg(long)]
    reset_totals_on_load: bool,
}

impl Reading {
    pub(super) const fn options(&self) -> Options {
        Options {
            tolerance: match (self.strict, self.keep_going) {
                (true, _) => Tolerance::Strict,
                (_, true) => Tolerance::KeepGoing,
                _ => Tolerance::Normal,
            },
            totals: if self.reset_totals_on_load { TotalsSpan::SinceLoad } else { TotalsSpan::WholeRun },
            interactive: false,
        }
    }
}

impl clap::ValueEnum for RuleSet {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
