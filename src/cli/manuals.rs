//! `checkers-batch completions` and `checkers-batch man`, both made from the definition of the command line.

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Failure, Status, console, output};
use crate::host::{self, Kind};
use crate::text::{lines, printable_path};

const MAN_PAGE: Kind = Kind::new("man page", |old| lines(old.head).any(|line| line.starts_with(b".TH ")));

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
        Some(folder) => write_pages(&cli, folder)?,
        None => console::print(page(&cli).map_err(Failure::stdout)?.1)?,
    }
    Ok(Status::Fine)
}

fn write_pages(cli: &Command, folder: &Path) -> Result<(), Failure> {
    let failure = |error| Failure::writing(&printable_path(folder), &error);
    let pages: Vec<_> = with_all_below(cli).into_iter().map(page).collect::<Result<_, _>>().map_err(failure)?;
    pages.iter().try_for_each(|(name, _)| output::guard(&folder.join(name), MAN_PAGE, &[]))?;
    fs::create_dir_all(folder).map_err(failure)?;
    pages.iter().try_for_each(|(name, text)| host::write(&folder.join(name), text)).map_err(failure)
}

fn with_all_below(command: &Command) -> Vec<&Command> {
    iter::once(command).chain(command.get_subcommands().flat_map(with_all_below)).collect()
}

/// The file name and the text. The examples get a heading of their own, and keep their columns.
fn page(command: &Command) -> io::Result<(String, String)> {
    let (man, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
    man.render(&mut roff)?;
    let text = String::from_utf8_lossy(&roff).replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n");
    Ok((man.get_filename(), text))
}
