//! Running cases on another program.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;

use super::compare::Strictness;
use super::finding::Finding;
use super::locate::locate;
use super::outcome::PROGRAM_SIDES;
use super::patience::Patience;
use super::program::Run;
use super::{Case, CaseName, Error, Fault, Outcome, Verdict};
use crate::process::{Limits, Program, quote};
use crate::script::Options;
use crate::script::output::{OUTPUT_FILE, SCRIPT_FILE};

/// The cases that are also run with something in the output file. If there are none, the first case is.
const APPENDING_GROUP: &str = "appending";
const EARLIER_OUTPUT: &[u8] = b"The output of an earlier run.\n\n";
/// How many cases are tried before a program that finishes none is given up.
const SAMPLES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub(crate) timeout: Duration,
    pub(crate) strictness: Strictness,
}

pub(crate) struct Examiner {
    program: Program,
    strictness: Strictness,
    patience: Patience,
    keep_in: Option<PathBuf>,
}

impl Examiner {
    pub(crate) fn new(program: Program, terms: Terms) -> Self {
        Self { program, strictness: terms.strictness, patience: Patience::new(terms.timeout), keep_in: None }
    }

    /// Saves the files of each failing case below `folder`.
    pub(crate) fn keeping_in(self, folder: Option<PathBuf>) -> Self {
        Self { keep_in: folder, ..self }
    }

    /// The outcomes in the order of `cases`, without departures. `done` is called after each case.
    pub(crate) fn examine_all(&self, cases: &[Case], done: impl Fn() + Sync) -> Result<Vec<Outcome>, Error> {
        let has_appending_group = cases.iter().any(|case| case.name.group == APPENDING_GROUP);
        let examine = |index: usize| {
            let case = &cases[index];
            let must_append = if has_appending_group { case.name.group == APPENDING_GROUP } else { index == 0 };
            let fault = self.examine(case, must_append)?;
            done();
            Ok((index, fault))
        };
        let stride = if cases.len() > 2 * SAMPLES { cases.len().div_ceil(SAMPLES) } else { 1 };
        let (samples, rest): (Vec<_>, Vec<_>) = (0..cases.len()).partition(|index| index % stride == 0);

        let mut faults = samples.into_par_iter().map(examine).collect::<Result<Vec<_>, Error>>()?;
        if self.patience.unbroken_timeouts().is_some() {
            faults.extend(rest.into_iter().map(|index| (index, Some(Fault::bare(Finding::Skipped)))));
        } else {
            faults.extend(rest.into_par_iter().with_max_len(1).map(examine).collect::<Result<Vec<_>, _>>()?);
        }
        faults.sort_by_key(|(index, _)| *index);
        Ok(faults.into_iter().map(|(index, fault)| Outcome { name: cases[index].name.clone(), fault }).collect())
    }

    pub(super) fn examine(&self, case: &Case, must_append: bool) -> Result<Option<Fault>, Error> {
        let (mut run, mut finding) = self.try_once(case)?;
        // A program that reopens the file for each board leaves only the end of its output.
        let is_suspect = finding.as_ref().and_then(Finding::difference).is_some_and(|found| found.is_cut_short);
        let is_right = finding.as_ref().is_none_or(|finding| finding.verdict() == Verdict::FormatOnly);
        if is_suspect || (must_append && is_right) {
            let second = self.run(case, Some(EARLIER_OUTPUT))?;
            if second.output.as_ref().is_some_and(|output| !output.starts_with(EARLIER_OUTPUT)) {
                (run, finding) = (second, Some(Finding::Overwrote));
            }
        }
        let Some(finding) = finding else {
            return Ok(None);
        };
        self.keep(case, &run)?;
        let mut fault = Fault::new(finding, case, PROGRAM_SIDES);
        if fault.finding.difference().is_none() && !run.process.stderr.trim_ascii().is_empty() {
            fault.remarks = format!("the end of its standard error:\n{}", quote(&run.process.stderr, 8));
        }
        Ok(Some(fault))
    }

    /// Adds the departure to each failing outcome that is `wanted`, by its index. That takes several runs each.
    pub(crate) fn locate_all(
        &self,
        cases: &[Case],
        outcomes: &mut [Outcome],
        wanted: impl Fn(usize) -> bool + Sync,
    ) -> Result<(), Error> {
        let pairs = cases.par_iter().zip(outcomes).with_max_len(1).enumerate().filter(|(index, _)| wanted(*index));
        pairs.try_for_each(|(_, (case, outcome))| {
            outcome.fault.as_mut().map_or(Ok(()), |fault| self.locate(case, fault))
        })
    }

    pub(super) fn locate(&self, case: &Case, fault: &mut Fault) -> Result<(), Error> {
        if !fault.verdict().has_a_place() || (fault.verdict() == Verdict::TimedOut && !self.can_finish()?) {
            return Ok(());
        }
        fault.departure = locate(case, |probe| {
            Ok(self.try_once(probe)?.1.filter(|finding| finding.verdict() != Verdict::FormatOnly))
        })?;
        // Each prefix is held against the interpreter and ends in a line break, so these show in none.
        match case.caveat {
            _ if fault.departure.is_some() => {}
            Some(caveat) => fault.remarks.extend(["note: ", &caveat.to_string(), "\n"]),
            None if !case.script.ends_with(b"\n") => {
                fault.remarks += "note: the script's last line has no line break\n";
            }
            None => {}
        }
        Ok(())
    }

    /// Whether a program that has hung finishes any script. If so, it is not waited for in full again.
    fn can_finish(&self) -> Result<bool, Error> {
        if self.patience.unbroken_timeouts().is_some_and(|count| count < SAMPLES) {
            self.run(&Case::new(CaseName::default(), b"load 1\nquit\n".into(), Options::default())?, None)?;
        }
        self.patience.lose();
        Ok(self.patience.unbroken_timeouts().is_none())
    }

    fn try_once(&self, case: &Case) -> Result<(Run, Option<Finding>), Error> {
        let run = self.run(case, None)?;
        let finding = Finding::of(&run, case, self.strictness);
        Ok((run, finding))
    }

    fn run(&self, case: &Case, earlier_output: Option<&[u8]>) -> Result<Run, Error> {
        let limits = Limits { time: self.patience.limit_for(&case.script), bytes: case.output_cap() };
        let run = super::program::run(&self.program, &case.script, earlier_output, limits)?;
        self.patience.note(run.process.ending, run.process.elapsed);
        Ok(run)
    }

    fn keep(&self, case: &Case, run: &Run) -> Result<(), Error> {
        let Some(root) = &self.keep_in else {
            return Ok(());
        };
        let name = Path::new(case.name.full.strip_suffix(".dat").unwrap_or(&case.name.full));
        let folder =
            root.join(name.components().filter(|part| matches!(part, Component::Normal(_))).collect::<PathBuf>());
        fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
        let files = [
            (SCRIPT_FILE, &case.script[..]),
            (OUTPUT_FILE, run.output.as_deref().unwrap_or_default()),
            ("expected.txt", &case.expected),
            ("stdout.txt", &run.process.stdout),
            ("stderr.txt", &run.process.stderr),
        ];
        files
            .into_iter()
            .try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes).map_err(Error::writing(&folder)))
    }
}
