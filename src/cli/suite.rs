//! `checkers-batch suite`: the built-in suite as files.

use std::path::{Path, PathBuf};

use super::{Failure, Status, console};
use crate::check::Case;
use crate::check::fixtures::Fixture;
use crate::text::{counted, printable_path};

/// Write the built-in suite as scripts and golden files
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch suite cases    writes cases/GROUP/NAME.dat and NAME.out")]
pub(super) struct Args {
    /// The folder to write to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let cases = Case::built_in()?;
    let mut fixtures = Vec::new();
    for case in &cases {
        let below = Path::new(&case.name.full).with_extension("dat");
        let fixture = Fixture::new(&args.folder.join(&below), &below)?;
        if let Some(path) = fixture.in_the_way_of(case) {
            let failure = Failure::new(format!("{} is there already, with other content", printable_path(&path)));
            return Err(failure.help("name another folder, or remove that file; nothing was written"));
        }
        fixtures.push(fixture);
    }
    fixtures.iter().zip(&cases).try_for_each(|(fixture, case)| fixture.save(case))?;
    console::remark(format_args!("Wrote {} to {}.", counted(cases.len(), "case"), printable_path(&args.folder)));
    Ok(Status::Fine)
}
