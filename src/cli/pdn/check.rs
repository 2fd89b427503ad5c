//! `checkers-batch pdn check`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Games, show_warnings, warn};
use crate::cli::console;
use crate::cli::input::Input;
use crate::cli::{Failure, Status};
use crate::pdn::{self, Entry, Game};
use crate::report::text::{BAD, GOOD};
use crate::rules::Reason;
use crate::text::{LineNumber, counted};

/// Replay every game under English rules, and report those that are not legal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch pdn check *.pdn               the bad games, then the counts
  checkers-batch pdn check games.pdn --json    each game's status and last position

Exit codes: 0 every game is legal, 1 some game is not, 2 a file cannot be read.")]
pub(super) struct Args {
    /// The PDN files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Write one JSON object for each game
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut counts = Counts::default();
    let mut has_failed = false;
    console::print_verdict(|out| {
        let out = &mut UntilClosed(Some(out));
        for path in &args.files {
            if let Some(failure) = check_file(path, args.json, &mut counts, out)? {
                out.flush()?;
                failure.report();
                has_failed = true;
            }
        }
        if args.json || counts.games() == 0 { Ok(()) } else { counts.write(out) }
    })?;
    if has_failed {
        return Err(Failure::Reported);
    }
    Ok(Status::of_check(counts.of(pdn::Status::Legal) == counts.games()))
}

/// Drops the report once its reader has gone, so that the check goes on and the exit code speaks for every game.
struct UntilClosed<'a>(Option<&'a mut dyn Write>);

impl UntilClosed<'_> {
    fn attempt(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), |out| action(out)) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.0 = None,
            result => result?,
        }
        Ok(())
    }
}

impl Write for UntilClosed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// A file that cannot be read gives its failure, and does not stop the other files as an error in writing does.
fn check_file(path: &Path, json: bool, counts: &mut Counts, out: &mut dyn Write) -> io::Result<Option<Failure>> {
    let opened = Input::open(path).and_then(|input| input.guard_stdout().and_then(|()| Games::open(input)));
    let mut games = match opened {
        Ok(games) => games,
        Err(failure) => return Ok(Some(failure)),
    };
    loop {
        match games.next() {
            Ok(Some((name, Entry::Game(game)))) => {
                counts.add(&game);
                if !game.replayed.warnings.is_empty() {
                    // This keeps the two streams in order on a terminal.
                    out.flush()?;
                    show_warnings(name, &game);
                }
                if json { write_json(out, name, &game) } else { write_problem(out, name, &game) }?;
            }
            Ok(Some((name, Entry::Skipped(line, warning)))) => {
                out.flush()?;
                warn(name, line, warning);
            }
            ended => return Ok(ended.err()),
        }
    }
}

fn write_problem(out: &mut dyn Write, name: &str, game: &Game<'_>) -> io::Result<()> {
    let Some(problem) = &game.replayed.problem else {
        return Ok(());
    };
    let (line, status) = (game.line_of(problem), game.status().code());
    writeln!(out, "{name}:{line}: game {} is {BAD}{status}{BAD:#}: {}", game.number, problem.what)
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    line: LineNumber,
    game: u64,
    status: &'static str,
    plies: u32,
    last_position: Option<String>,
    reason: Option<&'static str>,
    message: Option<String>,
}

fn write_json(out: &mut dyn Write, file: &str, game: &Game<'_>) -> io::Result<()> {
    let problem = game.replayed.problem.as_ref();
    let report = Report {
        file,
        line: problem.map_or(game.line, |problem| game.line_of(problem)),
        game: game.number,
        status: game.status().code(),
        plies: game.replayed.plies,
        last_position: game.replayed.last_position.map(|position| position.to_string()),
        reason: problem.and_then(|problem| problem.what.reason()).map(Reason::code),
        message: problem.map(|problem| problem.what.to_string()),
    };
    console::write_json(out, &report)
}

#[derive(Default)]
struct Counts {
    by_status: [u64; pdn::Status::ALL.len()],
    plies: u64,
}

impl Counts {
    fn add(&mut self, game: &Game<'_>) {
        self.by_status[game.status() as usize] += 1;
        self.plies += u64::from(game.replayed.plies);
    }

    const fn of(&self, status: pdn::Status) -> u64 {
        self.by_status[status as usize]
    }

    fn games(&self) -> u64 {
        self.by_status.iter().sum()
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let parts = pdn::Status::ALL.into_iter().filter(|status| self.of(*status) > 0).map(|status| {
            let style = if status == pdn::Status::Legal { GOOD } else { BAD };
            format!("{style}{} {}{style:#}", self.of(status), status.code())
        });
        let parts = parts.collect::<Vec<_>>().join(", ");
        writeln!(out, "{}, {} played: {parts}", counted(self.games(), "game"), counted(self.plies, "move"))
    }
}
