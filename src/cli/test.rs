//! `checkers-batch test`: golden files, or another program.

mod golden;
mod json;

use std::io::{self, Write};
use std::path::PathBuf;

use super::console::{BAD, GOOD};
use super::running::{self, Running, WHAT_A_CASE_IS};
use super::values::{Jobs, Reading};
use super::{Failure, Status, console, draw, progress};
use crate::check::fixtures::Fixture;
use crate::check::{Case, CaseName, Fault, Outcome, Verdict, junit, summary};
use crate::host;
use crate::report::kinds::JUNIT;
use crate::script::Severity;
use crate::text::printable_path;

/// With more failures than this, the built-in suite shows one for each likely cause, and at most so many.
const MOST_SHOWN: usize = 3;

/// Check scripts against their golden files, or test another program
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch test fixtures                      each NAME.dat against NAME.out
  checkers-batch test fixtures --bless              rewrite the golden files
  checkers-batch test -- ./a.out                    your program on the built-in suite
  checkers-batch test fixtures -- python3 sol.py    your program on your own scripts")]
pub(super) struct Args {
    /// Scripts, or folders to search for NAME.dat; without any, the built-in suite
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Rewrite the golden files from the interpreter's output
    #[arg(long, conflicts_with_all = ["program", "json", "junit"])]
    bless: bool,
    /// Run only the case with this name, or else those whose names contain it
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Also write the results as XML in the format of `JUnit`
    #[arg(long, value_name = "FILE", help = "Also write the results as JUnit XML")]
    junit: Option<PathBuf>,
    /// Write one JSON object for each case
    #[arg(long)]
    json: bool,
    /// Keep the files of the program's failing runs in this folder
    #[arg(long, value_name = "DIR", requires = "program")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    reading: Reading,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let has_program = !args.running.program.is_empty();
    if args.paths.is_empty() && !has_program {
        let help = "name your scripts, as in `checkers-batch test fixtures`, or your program, as in `checkers-batch test -- ./a.out`";
        return Err(Failure::new("nothing to test").help(help));
    }
    let found = running::find(&args.paths, args.reading.options())?;
    args.junit.iter().try_for_each(|path| running::guard_report(path, JUNIT, &found))?;
    let fixtures = args.selected(found, |fixture| &fixture.name);
    let outcomes = args.jobs.run(|| match (has_program, args.bless) {
        (true, _) => test_program(args, &fixtures).map(Some),
        (false, true) if !fixtures.is_empty() => golden::bless(&fixtures, args.reading.options()).map(|()| None),
        (false, _) => Ok(Some(golden::check(&fixtures, args.reading.options()))),
    })??;
    let Some(outcomes) = outcomes else {
        return Ok(Status::Fine);
    };

    if let Some(path) = &args.junit {
        host::replace(path, |file| junit::write(file, &outcomes))
            .map_err(|error| Failure::writing(&printable_path(path), &error))?;
    }
    if outcomes.is_empty() {
        let help = if args.filter.is_some() { "no name contains the text given with --filter" } else { WHAT_A_CASE_IS };
        console::eprint(draw::message(Severity::Error, "no case found", Some(help)));
        return Ok(Status::Different);
    }
    console::print_verdict(
        |out| if args.json { json::write(out, &outcomes) } else { write_report(out, args, &outcomes) },
    )?;
    if outcomes.iter().any(|outcome| outcome.verdict() == Verdict::BadCase) {
        return Err(Failure::Reported);
    }
    Ok(Status::of_check(outcomes.iter().all(|outcome| outcome.fault.is_none())))
}

impl Args {
    fn selected<T>(&self, mut all: Vec<T>, name: impl Fn(&T) -> &CaseName) -> Vec<T> {
        if let Some(filter) = &self.filter {
            let is_a_name = all.iter().any(|case| name(case).full == *filter);
            all.retain(|case| if is_a_name { name(case).full == *filter } else { name(case).full.contains(filter) });
        }
        all
    }

    /// Whether only a few of the failures are shown.
    fn abridges(&self, outcomes: &[Outcome]) -> bool {
        self.paths.is_empty() && outcomes.iter().filter(|outcome| outcome.fault.is_some()).count() > MOST_SHOWN
    }

    fn rerun(&self, name: &str) -> String {
        let path = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
        let selection = if self.paths.is_empty() { vec!["--filter", name] } else { vec![path.as_str()] };
        self.running.rerun(&[selection, self.reading.flags()].concat())
    }
}

fn test_program(args: &Args, fixtures: &[Fixture]) -> Result<Vec<Outcome>, Failure> {
    let cases = if args.paths.is_empty() {
        args.selected(Case::built_in()?, |case| &case.name)
    } else {
        running::load(fixtures, args.reading.options(), &args.running)?
    };
    let examiner = args.running.examiner().keeping_in(args.keep.clone());
    let bar = progress::bar(cases.len(), "cases");
    let mut outcomes = examiner.examine_all(&cases, || bar.inc(1))?;
    bar.set_message("cases; finding where the program departs");
    let wants_all = args.json || args.junit.is_some() || !args.abridges(&outcomes);
    let chosen = summary::representatives(&cases, &outcomes);
    examiner.locate_all(&cases, &mut outcomes, |index| wants_all || chosen.contains(&index))?;
    Ok(outcomes)
}

fn write_report(out: &mut dyn Write, args: &Args, outcomes: &[Outcome]) -> io::Result<()> {
    let has_program = !args.running.program.is_empty();
    let shown: Vec<_> = if args.abridges(outcomes) {
        summary::causes(outcomes).into_iter().take(MOST_SHOWN).collect()
    } else {
        outcomes.iter().filter_map(|outcome| Some((outcome, outcome.fault.as_ref()?))).collect()
    };
    for (outcome, fault) in shown.iter().filter(|(_, fault)| fault.verdict() != Verdict::Skipped) {
        write_failure(out, &outcome.name.full, fault)?;
        if has_program {
            writeln!(out, "rerun: {}\n", args.rerun(&outcome.name.full))?;
        }
    }
    if args.abridges(outcomes) {
        writeln!(out, "{}", summary::table(outcomes))?;
    }
    let style = if shown.is_empty() { GOOD } else { BAD };
    writeln!(out, "{style}{}{style:#}", summary::tally(outcomes))?;
    match &args.keep {
        _ if shown.is_empty() => Ok(()),
        Some(folder) => writeln!(out, "The files of each failing case are in {}.", printable_path(folder)),
        None if has_program => {
            writeln!(out, "Add --keep DIR before the -- to get each failing script with its output.")
        }
        None => writeln!(out, "If the interpreter's output is the one you want, --bless rewrites the golden files."),
    }
}

pub(super) fn write_failure(out: &mut dyn Write, name: &str, fault: &Fault) -> io::Result<()> {
    writeln!(out, "{BAD}FAIL{BAD:#} {name}: {}\n{}", fault.verdict().words(), fault.report(name))
}
