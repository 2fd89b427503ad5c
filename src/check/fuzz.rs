//! Running generated scripts until a program disagrees, then making that script short.

use std::time::{Duration, Instant};

use super::departure::Departure;
use super::{Case, CaseName, Error, Examiner, Fault, Verdict, summary};
use crate::scenario::{Generator, Judge, Line, Pace, Seed, script_text, shrink};
use crate::script::{Command, Options, interpret};

/// Shrinking stops at the best script so far after this long. Only a slow program gets there.
const SHRINKING_TIME: Duration = Duration::from_mins(1);
/// For each script that is shrunk. Most take under 200; one that needs all of its many moves would take thousands.
const SHRINKING_RUNS: u32 = 600;
/// A shrunk script with more moves than this is worth a second attempt, from this many cases of the suite.
const LONG_SCRIPT: usize = 30;
const SUITE_STARTS: usize = 3;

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
    let mut generator = Generator::new(seed, Pace::Thorough);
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
    found: Disagreement,
    progress: &dyn Fn(Progress),
) -> Result<Disagreement, Error> {
    let moves_before_shrinking = found.moves;
    let mut judge = Rerun { examiner, verdict: found.fault.verdict(), start: Instant::now(), runs: 0, progress };
    let mut best = judge.shrunk(lines, found)?;
    // A mistake that depends on a game's past defeats the shortcuts, but a case of the suite may show it sooner.
    if best.moves > LONG_SCRIPT && judge.start.elapsed() < SHRINKING_TIME {
        let cases = Case::built_in()?;
        let outcomes = examiner.examine_all(&cases, || ())?;
        let mut starts = summary::representatives(&cases, &outcomes);
        starts.retain(|index| judge.is_same(outcomes[*index].verdict()));
        starts.sort_by_key(|index| cases[*index].script.len());
        for lines in starts.into_iter().take(SUITE_STARTS).map(|index| lines_of(&cases[index])) {
            if let Some(other) = disagreement(examiner, &lines, false)? {
                best = std::cmp::min_by_key(best, judge.shrunk(&lines, other)?, |found| found.moves);
            }
        }
    }
    Ok(Disagreement { moves_before_shrinking, ..best })
}

fn lines_of(case: &Case) -> Vec<Line> {
    let mut lines = Vec::new();
    // The script has been run before, so this cannot fail.
    let _ = interpret(case.script.as_slice(), case.options, |step| {
        lines.push(Line::from(step.command.clone()));
        Ok(())
    });
    lines
}

/// The script up to the departure, and then a `print` if the damage is on a level that the command does not name.
fn cut_at(lines: &[Line], departure: &Departure) -> Vec<Line> {
    let mut next_line = 1;
    let is_needed = |line: &&Line| {
        let is_in_time = next_line <= departure.line.0;
        next_line += line.to_string().lines().count() as u64;
        is_in_time
    };
    let mut cut: Vec<_> = lines.iter().take_while(is_needed).cloned().collect();
    let unnamed =
        departure.wrong_level.filter(|level| cut.last().is_some_and(|last| last.command.level() != Some(*level)));
    cut.extend(unnamed.map(|level| Line::from(Command::Print(level))));
    cut
}

struct Rerun<'a> {
    examiner: &'a Examiner,
    verdict: Verdict,
    start: Instant,
    runs: u32,
    progress: &'a dyn Fn(Progress),
}

impl Rerun<'_> {
    /// One mistake may show on the board in one script and in the totals in another.
    fn is_same(&self, verdict: Verdict) -> bool {
        verdict == self.verdict || (verdict.has_a_place() && self.verdict.has_a_place())
    }

    /// `found` is what is wrong with `lines`. It is kept if nothing shorter fails, as with a program that fails at random.
    fn shrunk(&mut self, lines: &[Line], mut found: Disagreement) -> Result<Disagreement, Error> {
        self.runs = 0;
        self.examiner.locate(&found.case, &mut found.fault)?;
        let cut = found.fault.departure.as_ref().map(|departure| cut_at(lines, departure));
        for start in cut.into_iter().chain([lines.to_vec()]) {
            if let Some(short) = shrink(start, self)?
                && let Some(mut shrunk) = disagreement(self.examiner, &short, self.verdict == Verdict::Overwrote)?
            {
                self.examiner.locate(&shrunk.case, &mut shrunk.fault)?;
                return Ok(shrunk);
            }
        }
        Ok(found)
    }
}

impl Judge for Rerun<'_> {
    type Error = Error;

    fn still_fails(&mut self, script: &[Line]) -> Result<bool, Error> {
        self.runs += 1;
        let found = disagreement(self.examiner, script, self.verdict == Verdict::Overwrote)?;
        let found = found.filter(|found| self.is_same(found.fault.verdict()));
        Ok(found.inspect(|found| (self.progress)(Progress::Shrinking { moves: found.moves })).is_some())
    }

    fn has_had_enough(&self) -> bool {
        self.runs >= SHRINKING_RUNS || self.start.elapsed() > SHRINKING_TIME
    }
}
