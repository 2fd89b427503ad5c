//! Marking a class: each submission is copied, built, tested and scored.

mod book;
mod error;
mod marks;
mod naming;
mod register;
mod sheet;
mod submission;

use std::ffi::OsString;

pub(crate) use self::book::Book;
pub(crate) use self::error::Error;
pub(crate) use self::marks::{Marks, Part, Points};
use self::sheet::Row;
pub(crate) use self::submission::{Obstacle, Status, Submission};
use crate::check::{self, Cases, Examiner, Results, by_group};
use crate::host::{self, interrupt};
use crate::process::{self, Program, quote};
use crate::protocol::{self, Choice};
use crate::script::output::FILES;

/// What is the same for every submission.
pub(crate) struct Assignment<'a> {
    cases: &'a Cases,
    groups: Vec<String>,
    build: Option<&'a str>,
    program: &'a [OsString],
    choice: Choice,
}

pub(crate) struct Grade {
    pub(crate) name: String,
    pub(crate) marks: Marks,
    pub(crate) tested: Result<Results, Obstacle>,
}

impl Grade {
    pub(crate) fn status(&self) -> Status {
        self.tested.as_ref().map_or_else(|obstacle| obstacle.status, |_| Status::Tested)
    }

    /// What we could not follow is for a person to mark, and is no zero.
    pub(crate) fn is_marked(&self) -> bool {
        self.status() != Status::NotUnderstood
    }

    /// Enters its row, with a `note`, and the `files` of its feedback. After an error, both are as they were.
    pub(crate) fn enter(
        &self,
        book: &Book,
        submission: &Submission,
        note: &str,
        files: &[(&'static str, String)],
    ) -> Result<(), Error> {
        let cell = |points: Points| if self.is_marked() { points.to_string() } else { String::new() };
        let row = Row::new(&self.name)
            .text("status", self.status().code())
            .score(cell(self.marks.score()), self.marks.max_score());
        let row = self.marks.parts.iter().fold(row, |row, part| row.group(part.name(), cell(part.points)));
        book.enter(submission, files, row.text("note", note))
    }
}

impl<'a> Assignment<'a> {
    pub(crate) fn new(
        cases: &'a Cases,
        build: Option<&'a str>,
        program: &'a [OsString],
        choice: Choice,
    ) -> Result<Self, Error> {
        let names = Examiner::new(choice.connect(Program::new(program, ".".as_ref(), &FILES))).names(cases)?;
        let groups = by_group(&names, |name| name).into_iter().map(|(group, _)| group.to_owned()).collect();
        Ok(Self { cases, groups, build, program, choice })
    }

    pub(crate) fn grade(&self, submission: &Submission) -> Result<Grade, Error> {
        let tested = self.test(submission)?;
        let marks = Marks::new(&self.groups, tested.as_ref().map_or(&[], |results| &results.outcomes));
        Ok(Grade { name: submission.name(), marks, tested })
    }

    fn test(&self, submission: &Submission) -> Result<Result<Results, Obstacle>, Error> {
        let deferral = interrupt::defer();
        let copy = process::scratch_folder()?;
        if let Err(obstacle) = submission.prepare(copy.path(), self.build, self.choice.timeout, &deferral)? {
            return Ok(Err(obstacle));
        }
        let mut examiner = Examiner::new(self.choice.connect(Program::new(self.program, copy.path(), &FILES)));
        examiner.strictness = self.choice.strictness;
        match examiner.examine(self.cases) {
            Err(check::Error::Protocol(protocol::Error::Process(process::Error::Start { cause, .. }))) => {
                let name =
                    self.program.first().map(|name| crate::text::printable_path(name.as_ref())).unwrap_or_default();
                let cause = format!("cannot start `{name}`: {}", host::cause(&cause));
                Ok(Err(Obstacle { status: Status::CannotStart, cause, log: String::new() }))
            }
            Err(check::Error::Protocol(ref error @ protocol::Error::NotUnderstood { ref dialogue, .. })) => {
                Ok(Err(Obstacle { status: Status::NotUnderstood, cause: error.to_string(), log: quote(dialogue, 60) }))
            }
            tested => Ok(Ok(tested?)),
        }
    }
}
