//! The command line: the only place for clap, colour, the standard streams and exit codes.

mod console;
mod draw;
mod explain;
mod failure;
mod input;
mod pdn;
mod perft;
mod play;
mod run;
mod values;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::failure::Failure;
use crate::host::interrupt;
use crate::text::closest;

/// Plays a checkers command file and appends its boards and totals to the output file.
#[derive(Parser)]
#[command(
    name = "checkers-batch",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    override_usage = "checkers-batch [OPTIONS] [SCRIPT]\n       checkers-batch <COMMAND> ...",
    help_template = "{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}",
    after_help = EXAMPLES
)]
struct Cli {
    #[command(flatten)]
    run: run::Args,
    #[command(subcommand)]
    tool: Option<Tool>,
}

const EXAMPLES: &str = "\
Examples:
  checkers-batch checkers_in.dat          append to checkers_out.dat
  checkers-batch game.dat -o -            show the output instead
  checkers-batch explain game.dat         say why each invalid move is invalid

Exit codes: 0 fine, 1 a check found a difference, 2 bad input, usage or I/O.";

#[derive(Subcommand)]
enum Tool {
    Explain(explain::Args),
    Play(play::Args),
    Pdn(pdn::Args),
    Perft(perft::Args),
}

/// How a command ended that was able to do its work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Fine,
    /// A check found a difference.
    Different,
}

impl Status {
    const fn of_check(passed: bool) -> Self {
        if passed { Self::Fine } else { Self::Different }
    }
}

/// The whole of the `checkers-batch` binary. It is public only so that the binary can call it.
#[must_use]
pub fn main() -> ExitCode {
    interrupt::survive_file_size_limit();
    let result = match Cli::try_parse() {
        Ok(cli) => dispatch(cli),
        Err(error) => Err(mistyped_tool(std::env::args_os().nth(1)).unwrap_or(Failure::Usage(error))),
    };
    match result {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::Different) => ExitCode::from(1),
        Err(failure) => failure.report(),
    }
}

fn dispatch(cli: Cli) -> Result<Status, Failure> {
    match cli.tool {
        None => run::run(&cli.run),
        Some(Tool::Explain(args)) => explain::run(&args),
        Some(Tool::Play(args)) => play::run(&args),
        Some(Tool::Pdn(args)) => pdn::run(&args),
        Some(Tool::Perft(args)) => perft::run(&args),
    }
}

/// A first word that is no subcommand is taken for a script, so clap cannot make this suggestion.
fn mistyped_tool(word: Option<OsString>) -> Option<Failure> {
    let word = word?.into_string().ok().filter(|word| !word.starts_with('-') && !Path::new(word).exists())?;
    let cli = Cli::command();
    let meant = closest(&word, cli.get_subcommands().map(clap::Command::get_name)).filter(|name| *name != word)?;
    let message = format!("`{word}` is neither a file nor a command");
    Some(Failure::new(message).help(format!("did you mean `checkers-batch {meant}`?")))
}
