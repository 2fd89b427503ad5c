//! `checkers-batch grade`: a whole class.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::running::{self, Running, WHAT_A_CASE_IS};
use super::values::Jobs;
use super::{Failure, Status, console, progress};
use crate::check::{Cases, Caveat, Script};
use crate::grade::{self, Assignment, Book, Points, Submission};
use crate::protocol::Strictness;
use crate::report::{self, feedback, gradescope};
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
    let choice = args.running.choice()?;
    let options = Options { rules: choice.rules, ..Options::default() };
    let cases = match &args.cases {
        Some(path) => Cases::Scripts(own_cases(path, options, choice.strictness)?),
        None => Cases::BuiltIn,
    };
    let assignment = Assignment::new(&cases, args.build.as_deref(), &args.running.program, choice)?;
    let (book, submissions) = Book::open(&args.out, &args.submissions)?;
    let results: Vec<_> = args.jobs.run(|| {
        let bar = progress::bar(submissions.len(), "submissions");
        let graded = submissions.par_iter().with_max_len(1).map(|submission| mark(&assignment, submission, &book));
        graded.inspect(|_| bar.inc(1)).collect()
    })?;
    let sheet = book.sheet();
    let (warnings, saved) = book.close();
    for warning in warnings {
        console::warn(&warning.to_string());
    }

    let (mut grades, mut unmarked) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (submission, result) in submissions.iter().zip(results) {
        match result {
            Ok(grade) => grades.push(grade),
            Err(error) => unmarked.entry(error.to_string()).or_default().push(submission.name()),
        }
    }
    if saved.is_ok() && !grades.is_empty() {
        console::print_verdict(|out| write_overview(out, &grades, &sheet))?;
    }
    for (cause, names) in &unmarked {
        let help = "this is not held against them: their rows and feedback are as they were";
        let _ = Failure::new(format!("cannot mark {}: {cause}", names.join(", "))).help(help).report();
    }
    saved?;
    if !unmarked.is_empty() {
        return Err(Failure::Reported);
    }
    if grades.iter().all(|grade| grade.status != grade::Status::Tested) {
        console::warn("no submission could be tested; check the folders, --build and the program's name");
    }
    Ok(Status::Fine)
}

impl From<grade::Error> for Failure {
    fn from(error: grade::Error) -> Self {
        let failure = Self::new(error.to_string());
        if matches!(error, grade::Error::IntoSubmissions) { failure.help("give --out a new folder") } else { failure }
    }
}

fn own_cases(path: &PathBuf, options: Options, strictness: Strictness) -> Result<Vec<Script>, Failure> {
    let scripts = running::load(&running::find(std::slice::from_ref(path), options)?, options, strictness)?;
    let unusual: Vec<_> = scripts.iter().filter(|script| script.caveat == Some(Caveat::NoPlainForm)).collect();
    if let Some(first) = unusual.first() {
        let (cases, cause) = (counted(unusual.len(), "case"), report::caveat(Caveat::NoPlainForm));
        console::warn(&format!(
            "{cases} will be run as written, which a right program may fail; in {}, {cause}",
            first.name.full
        ));
    }
    if scripts.is_empty() { Err(Failure::new("no case found").help(WHAT_A_CASE_IS)) } else { Ok(scripts) }
}

/// What is shown of a grade. The rest is too much to keep for a whole class.
struct Line {
    name: String,
    status: grade::Status,
    /// `None` if a person must mark it.
    score: Option<Points>,
    most: Points,
    note: String,
}

fn mark(assignment: &Assignment<'_>, submission: &Submission, book: &Book) -> Result<Line, grade::Error> {
    let grade = assignment.grade(submission)?;
    let files = [("feedback.txt", feedback::page(&grade)), ("results.json", gradescope::results(&grade))];
    let note = feedback::note(&grade);
    grade.enter(book, submission, &note, &files)?;
    Ok(Line {
        status: grade.status(),
        score: grade.is_marked().then(|| grade.marks.score()),
        most: grade.marks.max_score(),
        name: grade.name,
        note,
    })
}

fn write_overview(out: &mut dyn Write, grades: &[Line], sheet: &Path) -> io::Result<()> {
    let width = grades.iter().map(|grade| grade.name.chars().count()).max().unwrap_or(0);
    for Line { name, score, most, note, .. } in grades {
        let score = score.map_or("?".to_owned(), |score| score.to_string());
        writeln!(out, "{}", format!("{name:<width$}  {score:>5}/{most}  {note}").trim_end())?;
    }
    writeln!(
        out,
        "\nMarked {}: see {} and the feedback beside it.",
        counted(grades.len(), "submission"),
        printable_path(sheet)
    )
}
