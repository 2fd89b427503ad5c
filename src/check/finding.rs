//! What is wrong with one run.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use super::compare::{Difference, Pair, Printout, Strictness, compare};
use super::program::Run;
use super::{Case, Verdict};
use crate::process::Ending;
use crate::script::output::OUTPUT_FILE;
use crate::text::printable_path;

#[derive(Clone, Debug)]
pub(super) enum Finding {
    Differs(Box<Difference>),
    WroteToStdout,
    NoOutput {
        stray_file: Option<String>,
    },
    Overwrote,
    Crashed(ExitStatus),
    TimedOut(Duration),
    TooMuchOutput(u64),
    Skipped,
    NoGoldenFile(PathBuf),
    /// Why the case could not be run.
    BadCase(String),
}

impl Finding {
    /// The exercise does not ask for an exit code, so one that is not 0 is a crash only if the output is unfinished.
    pub(super) fn of(run: &Run, case: &Case, strictness: Strictness) -> Option<Self> {
        let status = match run.process.ending {
            Ending::TimedOut(limit) => return Some(Self::TimedOut(limit)),
            Ending::TooMuchOutput(limit) => return Some(Self::TooMuchOutput(limit)),
            Ending::Exited(status) if status.code().is_none() => return Some(Self::Crashed(status)),
            Ending::Exited(status) => status,
        };
        let found = run.output.as_deref().unwrap_or_default();
        let readings = [&case.expected].into_iter().chain(&case.alternative);
        let differences = readings.map(|expected| compare(Pair { expected, found }, strictness));
        let difference = differences.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(Difference::distance)?;

        Some(if found.is_empty() && !Printout::read(&run.process.stdout).is_empty() {
            Self::WroteToStdout
        } else if !status.success() && difference.is_cut_short {
            Self::Crashed(status)
        } else if run.output.is_none() {
            Self::NoOutput { stray_file: run.stray_file.clone() }
        } else {
            Self::Differs(Box::new(difference))
        })
    }

    pub(super) fn difference(&self) -> Option<&Difference> {
        if let Self::Differs(difference) = self { Some(difference) } else { None }
    }

    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Differs(difference) => difference.verdict,
            Self::WroteToStdout | Self::NoOutput { .. } => Verdict::NoOutputFile,
            Self::Overwrote => Verdict::Overwrote,
            Self::Crashed(_) => Verdict::Crashed,
            Self::TimedOut(_) => Verdict::TimedOut,
            Self::TooMuchOutput(_) => Verdict::TooMuchOutput,
            Self::Skipped => Verdict::Skipped,
            Self::NoGoldenFile(_) => Verdict::NoGoldenFile,
            Self::BadCase(_) => Verdict::BadCase,
        }
    }

    pub(super) fn headline(&self, sides: Pair<&str>) -> String {
        match self {
            Self::Differs(difference) => difference.headline(sides),
            Self::WroteToStdout => format!("your program wrote to standard output instead of {OUTPUT_FILE}"),
            Self::NoOutput { stray_file: Some(name) } => format!("your program wrote {name} instead of {OUTPUT_FILE}"),
            Self::NoOutput { .. } => format!("your program wrote no {OUTPUT_FILE} in the folder that it was run in"),
            Self::Overwrote => format!("your program lost what {OUTPUT_FILE} held; open the file in append mode"),
            Self::Crashed(status) => format!("your program crashed ({status})"),
            Self::TimedOut(limit) => format!("your program was still running after {:.2} s", limit.as_secs_f64()),
            Self::TooMuchOutput(limit) => format!("your program wrote more than the {} KiB allowed", limit >> 10),
            Self::Skipped => "not run, because every case that was tried timed out".to_owned(),
            Self::NoGoldenFile(path) => format!("{} is missing; --bless writes it", printable_path(path)),
            Self::BadCase(cause) => cause.clone(),
        }
    }
}
