//! `checkers-batch completions` and `checkers-batch man`, both made from the definition of the command line.

use std::fs;
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure, Status, console};
use crate::text::printable_path;

/// Write a tab-completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch completions bash > ~/.local/share/bash-completion/completions/checkers-batch
  checkers-batch completions fish > ~/.config/fish/completions/checkers-batch.fish")]
pub(super) struct CompletionsArgs {
    /// The shell to write it for
    shell: Shell,
}

/// Write the man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch man | man -l -
  checkers-batch man ~/.local/share/man/man1")]
pub(super) struct ManArgs {
    /// Write a page for every command into this folder, instead of the main page to standard output
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn completions(args: &CompletionsArgs) -> Result<Status, Failure> {
    // Into memory first, because the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    console::print(String::from_utf8_lossy(&script))?;
    Ok(Status::Fine)
}

pub(super) fn man(args: &ManArgs) -> Result<Status, Failure> {
    match &args.folder {
        Some(folder) => fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .map_err(|error| Failure::writing(&printable_path(folder), &error))?,
        None => console::with_stdout(|out| clap_mangen::Man::new(Cli::command()).render(out).map_err(Failure::stdout))?,
    }
    Ok(Status::Fine)
}
