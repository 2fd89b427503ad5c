//! `checkers-batch completions` and `checkers-batch man`, both made from the definition of the command line.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Failure, Status, console};
use crate::host;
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
    // Its Bash script spells the hyphen in our name in two ways, and then completes nothing after a subcommand.
    console::print(String::from_utf8_lossy(&script).replace("checkers__subcmd__batch", "checkers__batch"))?;
    Ok(Status::Fine)
}

pub(super) fn man(args: &ManArgs) -> Result<Status, Failure> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    match &args.folder {
        Some(folder) => fs::create_dir_all(folder)
            .and_then(|()| write_pages(&cli, folder))
            .map_err(|error| Failure::writing(&printable_path(folder), &error))?,
        None => console::print(page(&cli).map_err(Failure::stdout)?.1)?,
    }
    Ok(Status::Fine)
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let (name, text) = page(command)?;
    host::write(&folder.join(name), text)?;
    command.get_subcommands().try_for_each(|below| write_pages(below, folder))
}

/// The file name and the text. The examples get a heading of their own, and keep their columns.
fn page(command: &Command) -> io::Result<(String, String)> {
    let (man, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
    man.render(&mut roff)?;
    let text = String::from_utf8_lossy(&roff).replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n");
    Ok((man.get_filename(), text))
}
