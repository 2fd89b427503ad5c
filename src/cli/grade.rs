//! `checkers-batch grade`: a whole class.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::running::{self, Running, WHAT_A_CASE_IS};
use super::values::Jobs;
use super::{Failure, Status, console, progress};
use crate::check::Case;
use crate::grade::{self, Assignment, Grade, Submission, write_sheet};
use crate::host;
use crate::script::Options;
use crate::text::{counted, printable_path};

/// Build, test and mark a folder of submissions
#[derive(clap::Args)]
#[command(mut_arg("program", |program| program.required(true).help("The program to run, relative to each submission")))]
#[command(after_help = "\
Examples:
  checkers-batch grade class/* --build 'g++ *.cpp' --out marks -- ./a.out
  checkers-batch grade class/* --cases my-cases --out marks -- python3 checkers.py")]
pub(super) struct Args {
    /// One folder for each student; it is copied, never changed
    #[arg(value_name = "SUBMISSION_DIR", required = true)]
    submissions: Vec<PathBuf>,
    /// A shell command that builds a submission
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// Your own cases instead of the built-in suite; each subfolder is a group
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    /// The folder for grades.csv and each submission's feedback
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    running: Running,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let cases = match &args.cases {
        Some(path) => running::load(
            &running::find(std::slice::from_ref(path), Options::default())?,
            Options::default(),
            &args.running,
        )?,
        None => Case::built_in()?,
    };
    if cases.is_empty() {
        return Err(Failure::new("no case found").help(WHAT_A_CASE_IS));
    }
    let submissions = Submission::list(&args.submissions, &args.out)?;
    if Submission::would_be_written_to(&submissions, &args.out) {
        return Err(Failure::new("the feedback would be written into the submissions").help("give --out a new folder"));
    }
    fs::create_dir_all(&args.out).map_err(|error| Failure::writing(&printable_path(&args.out), &error))?;

    let Running { program, .. } = &args.running;
    let assignment = Assignment { cases: &cases, build: args.build.as_deref(), program, terms: args.running.terms() };
    let grades = args.jobs.run(|| {
        let bar = progress::bar(submissions.len(), "submissions");
        let graded = submissions.par_iter().with_max_len(1).map(|submission| assignment.grade(submission, &args.out));
        graded.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>, _>>()
    })??;

    let sheet = args.out.join("grades.csv");
    let old = fs::read(&sheet).unwrap_or_default();
    host::replace(&sheet, |file| write_sheet(file, &grades, &old))
        .map_err(|error| Failure::writing(&printable_path(&sheet), &error))?;
    console::with_stdout(|out| write_overview(out, &grades, &sheet).map_err(Failure::stdout))?;
    if grades.iter().all(|grade| grade.status != grade::Status::Tested) {
        console::warn("no submission could be tested; check the folders, --build and the program's name");
    }
    Ok(Status::Fine)
}

fn write_overview(out: &mut dyn Write, grades: &[Grade], sheet: &Path) -> io::Result<()> {
    let width = grades.iter().map(|grade| grade.name.chars().count()).max().unwrap_or(0);
    for Grade { name, marks, note, .. } in grades {
        writeln!(out, "{}", format!("{name:<width$}  {:>5}/{}  {note}", marks.score(), marks.max_score()).trim_end())?;
    }
    writeln!(
        out,
        "\nMarked {}: see {} and the feedback beside it.",
        counted(grades.len(), "submission"),
        printable_path(sheet)
    )
}
