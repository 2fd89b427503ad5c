//! `checkers-batch fuzz`: search for a short script on which a program goes wrong.

use std::io::{self, Write};
use std::path::PathBuf;

use super::console::GOOD;
use super::running::Running;
use super::test::write_failure;
use super::values::{Seeding, from_one};
use super::{Failure, Status, console, progress};
use crate::check::fixtures::Fixture;
use crate::check::fuzz::{Campaign, Disagreement, Progress, fuzz};
use crate::text::{counted, printable_path};

/// Run random scripts on a program until it goes wrong, then shrink that script
#[derive(clap::Args)]
#[command(mut_arg("program", |program| program.required(true)))]
#[command(after_help = "\
Examples:
  checkers-batch fuzz -- ./a.out
  checkers-batch fuzz --seed 7 --save bug.dat -- python3 sol.py")]
pub(super) struct Args {
    #[command(flatten)]
    seeding: Seeding,
    /// How many scripts to try
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = from_one::<u32>)]
    runs: u32,
    /// Save the shrunk script here, with its golden file beside it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let fixture = args.save.as_ref().map(|path| Fixture::new(path, path)).transpose()?;
    fixture.iter().try_for_each(Fixture::ensure_replaceable)?;
    let seed = args.seeding.seed();
    let bar = progress::bar(args.runs as usize, "scripts");
    let campaign = fuzz(&args.running.examiner(), seed, args.runs, &|progress| match progress {
        Progress::Ran => bar.inc(1),
        Progress::Shrinking { moves } => {
            bar.set_message(format!("scripts; shrinking, now at {}", counted(moves, "move")));
        }
    })?;
    drop(bar);

    let Campaign { runs, moves, disagreement } = campaign;
    let Some(found) = disagreement else {
        let tried = format!("{} with {}", counted(runs, "script"), counted(moves, "move"));
        console::print(format_args!("{GOOD}No disagreement{GOOD:#} in {tried} (seed {seed}).\n"))?;
        return Ok(Status::Fine);
    };
    console::print_verdict(|out| {
        let lengths = format!("from {} to {}", found.moves_before_shrinking, counted(found.moves, "move"));
        writeln!(out, "Script {runs} of seed {seed} went wrong. Shrunk {lengths}:\n")?;
        write_disagreement(out, &found, fixture.as_ref().map_or("script", |fixture| &fixture.name.full))
    })?;
    let last_words = match &fixture {
        Some(fixture) => {
            fixture.save(&found.case)?;
            let (script, golden) = (&fixture.name.full, printable_path(&fixture.golden_path()));
            format!("Saved as {script}, with its golden file {golden}.\nrerun: {}", args.running.rerun(&[script]))
        }
        None => "Add --save FILE before the -- to keep the script as a test case.".to_owned(),
    };
    console::print_verdict(|out| writeln!(out, "{last_words}"))?;
    Ok(Status::Different)
}

fn write_disagreement(out: &mut dyn Write, found: &Disagreement, name: &str) -> io::Result<()> {
    const MOST_LINES: usize = 60;
    let script = String::from_utf8_lossy(&found.case.script);
    for (number, line) in (1..).zip(script.lines().take(MOST_LINES)) {
        writeln!(out, "{number:>4}  {line}")?;
    }
    if let more @ 1.. = script.lines().count().saturating_sub(MOST_LINES) {
        writeln!(out, "      and {}", counted(more, "more line"))?;
    }
    writeln!(out)?;
    write_failure(out, name, &found.fault)
}
