//! Marking a class: each submission is copied, built, tested and scored.

mod class;
mod error;
pub(crate) mod exercise;
mod fingerprint;
mod identity;
mod mark;
mod marks;
mod marks_folder;
mod naming;
mod notice;
mod parts;
mod points;
mod preparation;
mod register;
mod rubric;
mod secrecy;
mod selection;
mod sheet;
mod student;
mod submission;
mod terms;
mod testing;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) use self::class::{Class, Layout};
pub(crate) use self::error::Error;
use self::mark::Computed;
pub(crate) use self::mark::Mark;
pub(crate) use self::marks::{Marks, Part};
pub(crate) use self::marks_folder::{Draft, Entry, Files, Findings, MarksFolder, Reports, SHEET};
pub(crate) use self::notice::Notice;
pub(crate) use self::parts::{Outline, outline};
pub(crate) use self::points::Points;
pub(crate) use self::preparation::Method;
pub(crate) use self::rubric::Rubric;
pub(crate) use self::sheet::as_text;
pub(crate) use self::submission::{Status, Submission, Untested};
pub(crate) use self::terms::{Difference, Terms};
use crate::check::Results;
use crate::golden::Cases;
use crate::host::interrupt;
use crate::process;
use crate::protocol::Choice;

/// What is the same for every submission.
pub(crate) struct Assignment<'a> {
    pub(crate) cases: &'a Cases,
    pub(crate) rubric: Rubric,
    pub(crate) method: Method<'a>,
    pub(crate) choice: Choice,
    pub(crate) sample: exercise::Sample,
}

/// It holds nothing of a hidden group's cases, so any report on it may go to the student.
pub(crate) struct Grade {
    pub(crate) marks: Marks,
    pub(crate) tested: Result<Results, Untested>,
    /// The indices of the mistakes that only hidden cases show.
    pub(crate) secret_mistakes: Vec<usize>,
    /// What a person should know of how it was handed in and built, a line each.
    pub(crate) remarks: Vec<String>,
}

impl Grade {
    /// Enters its row, with a `note`, and its feedback. After an error, both are as they were.
    pub(crate) fn enter(
        &self,
        folder: &MarksFolder,
        submission: &Submission,
        note: String,
        draft: Draft,
    ) -> Result<(), Error> {
        let status = self.tested.as_ref().map_or_else(|untested| untested.status, |_| Status::Tested);
        // What was not run and followed is for a person to mark, and is no zero.
        let cell = |points: Points| if self.tested.is_ok() { points.to_string() } else { String::new() };
        let (score, parts) = (cell(self.marks.score()), self.marks.parts.iter().map(|it| cell(it.points)).collect());
        folder.enter(submission, Computed { status: status.code().to_owned(), score, parts, note }, draft)
    }
}

/// The class in a `download`, or else in the `listed` folders. The teacher's `own_files` may lie among them.
pub(crate) fn class(download: Option<&Path>, listed: &[PathBuf], own_files: &[PathBuf]) -> Result<Class, Error> {
    let Some(path) = download else {
        if let [only] = listed
            && let Some(layout) = Class::download(only, own_files).ok().and_then(|it| it.course_system())
        {
            return Err(Error::WholeClass(only.clone(), layout));
        }
        return Ok(Class::listed(listed, own_files)?);
    };
    let class = Class::download(path, own_files)?;
    if class.members.is_empty() { Err(Error::EmptyClass(path.to_owned())) } else { Ok(class) }
}

/// Does `work` on each, with every thread taking the next when it is done. In a parallel iterator a thread that waits
/// for a case would take up other submissions, and leave its own half done for as long as those take.
pub(crate) fn in_turn<T: Send>(submissions: &[Submission], work: impl Fn(&Submission) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let share = |_: rayon::BroadcastContext<'_>| -> Vec<_> {
        std::iter::from_fn(|| submissions.get(next.fetch_add(1, Relaxed))).map(|it| (it.number, work(it))).collect()
    };
    let done: BTreeMap<_, _> = rayon::broadcast(share).into_iter().flatten().collect();
    done.into_values().collect()
}

impl Assignment<'_> {
    pub(crate) fn grade(&self, submission: &Submission) -> Result<Grade, Error> {
        let deferral = interrupt::defer();
        deferral.check().map_err(process::Error::Scratch)?;
        let (mut remarks, mut secret_mistakes) = (Vec::new(), Vec::new());
        remarks.extend(submission.member().is_late.then(|| "handed in late".to_owned()));
        let prepared = match self.sample.take(submission) {
            Some((prepared, more)) => {
                remarks.extend(more);
                prepared
            }
            None => self.method.prepare(submission, self.choice.timeout, &deferral, &mut remarks)?,
        };
        let tested = match prepared {
            Ok(prepared) => self.test(&prepared.program, &mut secret_mistakes)?,
            Err(untested) => Err(untested),
        };
        // What a signal has cut short may look like the submission's fault.
        deferral.check().map_err(process::Error::Scratch)?;
        let marks = Marks::new(&self.rubric, tested.as_ref().map_or(&[], |results| &results.outcomes));
        Ok(Grade { marks, tested, secret_mistakes, remarks })
    }
}
