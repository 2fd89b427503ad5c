//! Running generated scripts until a program disagrees, then making that script short.

use std::time::{Duration, Instant};

use super::{Case, CaseName, Error, Examiner, Fault, Verdict};
use crate::generate::{Generator, Judge, Line, Seed, script_text, shrink};
use crate::script::{Command, Options};

/// Shrinking stops at the best script so far after this long. Only a slow program gets there.
const SHRINKING_TIME: Duration = Duration::from_mins(1);

#[derive(Clone, Copy)]
pub(crate) enum Progress {
    Ran,
    Shrinking { moves: usize },
}

pub(crate) struct Campaign {
    pub(crate) runs: u32,
    pub(crate) moves: usize,
    pub(crate) disagreement: Option<Disagreement>,
}

pub(crate) struct Disagreement {
    pub(crate) case: Case,
    pub(crate) fault: Fault,
    pub(crate) moves: usize,
    pub(crate) moves_before_shrinking: usize,
}

pub(crate) fn fuzz(examiner: &Examiner, seed: Seed, runs: u32, progress: &dyn Fn(Progress)) -> Result<Campaign, Error> {
    let mut generator = Generator::new(seed);
    let mut campaign = Campaign { runs: 0, moves: 0, disagreement: None };
    while campaign.runs < runs && campaign.disagreement.is_none() {
        let lines = generator.trial(campaign.runs);
        if let Some(found) = disagreement(examiner, &lines, campaign.runs == 0)? {
            campaign.disagreement = Some(shorten(examiner, &lines, found, progress)?);
        }
        campaign.runs += 1;
        campaign.moves += moves_in(&lines);
        progress(Progress::Ran);
    }
    Ok(campaign)
}

fn moves_in(lines: &[Line]) -> usize {
    lines.iter().filter(|line| matches!(line.command, Command::Move(_))).count()
}

fn disagreement(examiner: &Examiner, lines: &[Line], must_append: bool) -> Result<Option<Disagreement>, Error> {
    let case = Case::new(CaseName::default(), script_text(lines).into(), Options::default())?;
    let moves = moves_in(lines);
    let fault = examiner.examine(&case, must_append)?;
    Ok(fault.map(|fault| Disagreement { case, fault, moves, moves_before_shrinking: moves }))
}

fn shorten(
    examiner: &Examiner,
    lines: &[Line],
    mut found: Disagreement,
    progress: &dyn Fn(Progress),
) -> Result<Disagreement, Error> {
    examiner.locate(&found.case, &mut found.fault)?;
    let departure = found.fault.departure.as_ref();
    let last_line = departure.map_or(u64::MAX, |departure| departure.line.0);
    let mut next_line = 1;
    let is_needed = |line: &&Line| {
        let is_in_time = next_line <= last_line;
        next_line += line.to_string().lines().count() as u64;
        is_in_time && line.command != Command::Quit
    };
    let mut failing: Vec<_> = lines.iter().take_while(is_needed).cloned().collect();
    // The damage may be on a level that no command names.
    let wrong_level = departure.and_then(|departure| departure.wrong_level);
    let unnamed = wrong_level.filter(|level| failing.last().is_some_and(|last| last.command.level() != Some(*level)));
    failing.extend(unnamed.map(|level| Line::from(Command::Print(level))));

    let mut judge = Rerun { examiner, verdict: found.fault.verdict(), start: Instant::now(), progress };
    let Some(short) = shrink(failing, &mut judge)? else {
        return Ok(found);
    };
    // A program that fails only now and then may pass this time.
    let Some(mut shrunk) = disagreement(examiner, &short, judge.verdict == Verdict::Overwrote)? else {
        return Ok(found);
    };
    examiner.locate(&shrunk.case, &mut shrunk.fault)?;
    Ok(Disagreement { moves_before_shrinking: found.moves, ..shrunk })
}

struct Rerun<'a> {
    examiner: &'a Examiner,
    verdict: Verdict,
    start: Instant,
    progress: &'a dyn Fn(Progress),
}

impl Judge for Rerun<'_> {
    type Error = Error;

    /// One mistake may show on the board in one script and in the totals in another.
    fn still_fails(&mut self, script: &[Line]) -> Result<bool, Error> {
        let found = disagreement(self.examiner, script, self.verdict == Verdict::Overwrote)?;
        let is_same =
            |verdict: Verdict| verdict == self.verdict || (verdict.has_a_place() && self.verdict.has_a_place());
        let found = found.filter(|found| is_same(found.fault.verdict()));
        Ok(found.inspect(|found| (self.progress)(Progress::Shrinking { moves: found.moves })).is_some())
    }

    fn has_had_enough(&self) -> bool {
        self.start.elapsed() > SHRINKING_TIME
    }
}
