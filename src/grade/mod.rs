//! Marking a class: each submission is copied, built, tested and scored.

mod book;
mod error;
mod feedback;
mod marks;
mod naming;
mod register;
mod sheet;
mod submission;

use std::ffi::OsString;

pub(crate) use self::book::Book;
pub(crate) use self::error::Error;
pub(crate) use self::marks::Marks;
use self::sheet::Row;
pub(crate) use self::submission::{Status, Submission};
use crate::check::{self, Case, Examiner, Outcome, Terms, summary};
use crate::host::{self, interrupt};
use crate::process::{self, Program};
use crate::script::output::FILES;

/// What is the same for every submission.
pub(crate) struct Assignment<'a> {
    pub(crate) cases: &'a [Case],
    pub(crate) build: Option<&'a str>,
    pub(crate) program: &'a [OsString],
    pub(crate) terms: Terms,
}

/// One row of the sheet.
pub(crate) struct Grade {
    pub(crate) name: String,
    pub(crate) status: Status,
    pub(crate) marks: Marks,
    /// The first thing to look at, in one line.
    pub(crate) note: String,
}

/// Why a submission could not be tested.
struct Obstacle {
    status: Status,
    cause: String,
    log: String,
}

impl Assignment<'_> {
    /// Enters the submission's row and feedback in `book`. After an error, both are as they were.
    pub(crate) fn grade(&self, submission: &Submission, book: &Book) -> Result<Grade, Error> {
        let tested = self.test(submission)?;
        let outcomes = tested.as_deref().unwrap_or_default();
        let note = match &tested {
            Ok(outcomes) => {
                summary::causes(outcomes).first().map(|(it, fault)| format!("{}: {}", it.name.full, fault.message()))
            }
            Err(obstacle) => Some(obstacle.cause.clone()),
        };
        let grade = Grade {
            name: submission.name(),
            status: tested.as_ref().map_or_else(|obstacle| obstacle.status, |_| Status::Tested),
            marks: Marks::new(self.cases, outcomes),
            note: note.unwrap_or_default(),
        };
        let Grade { name, status, marks, note } = &grade;
        let row = Row::new(name).text("status", status.code()).score(marks.score(), marks.max_score());
        let row = marks.0.iter().fold(row, |row, (topic, points)| row.group(topic.name(), points)).text("note", note);
        book.enter(submission, &feedback::files(&grade, self.cases, &tested), row)?;
        Ok(grade)
    }

    fn test(&self, submission: &Submission) -> Result<Result<Vec<Outcome>, Obstacle>, Error> {
        let deferral = interrupt::defer();
        let copy = process::scratch_folder()?;
        if let Err(obstacle) = submission.prepare(copy.path(), self.build, self.terms.timeout, &deferral)? {
            return Ok(Err(obstacle));
        }
        let examiner = Examiner::new(Program::new(self.program, copy.path(), &FILES), self.terms);
        let tested = examiner.examine_all(self.cases, || ()).and_then(|mut outcomes| {
            let wanted = summary::representatives(self.cases, &outcomes);
            examiner.locate_all(self.cases, &mut outcomes, |index| wanted.contains(&index))?;
            Ok(outcomes)
        });
        match tested {
            Err(check::Error::Process(process::Error::Start { cause, .. })) => {
                let name =
                    self.program.first().map(|name| crate::text::printable_path(name.as_ref())).unwrap_or_default();
                let cause = format!("cannot start `{name}`: {}", host::cause(&cause));
                Ok(Err(Obstacle { status: Status::CannotStart, cause, log: String::new() }))
            }
            tested => Ok(Ok(tested?)),
        }
    }
}
