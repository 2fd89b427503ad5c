//! `checkers-batch man`, made from the definition of the command line.

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::{Cli, Failure, Status, console, output};
use crate::host::{self, Kind};
use crate::text::{lines, printable_path};

const HEADING: &str = "\n.SH ";
const MAN_PAGE: Kind = Kind::new("man page", |old| lines(old.head).any(|line| line.starts_with(b".TH ")));

/// Write the man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch man | man -l -
  checkers-batch man ~/.local/share/man/man1")]
pub(super) struct Args {
    /// Write a page for every command into this folder, instead of one page to standard output
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    match &args.folder {
        Some(folder) => write_pages(&cli, folder)?,
        None => console::print(single_page(&cli).map_err(Failure::stdout)?)?,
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
    let man = Man::new(command.clone()).source(concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION")));
    let mut roff = Vec::new();
    man.render(&mut roff)?;
    let text = String::from_utf8_lossy(&roff).replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n");
    Ok((man.get_filename(), text))
}

/// The main page with a section for each command, in place of pointers to pages that are not installed.
fn single_page(cli: &Command) -> io::Result<String> {
    let (_, main) = page(cli)?;
    let mut text = without(&main, &["SUBCOMMANDS", "VERSION"]);
    for command in with_all_below(cli).into_iter().skip(1) {
        let name = command.get_bin_name().and_then(|name| name.split_once(' ')).map_or("", |(_, words)| words);
        let own = without(&page(command)?.1, &["NAME", "SUBCOMMANDS"]);
        let sections = own.find(HEADING).map_or("", |start| &own[start..]);
        text.extend([".SH \"", &name.to_uppercase(), "\"", &sections.replace(HEADING, "\n.SS ")]);
    }
    Ok(text)
}

fn without(page: &str, headings: &[&str]) -> String {
    let is_kept = |section: &&str| !headings.iter().any(|heading| section.starts_with(heading));
    page.trim_end().split(HEADING).filter(is_kept).collect::<Vec<_>>().join(HEADING) + "\n"
}
