//! One program on one set of cases: playing what can be played, and routing the rest around its mistakes.

mod attempt;
mod steadiness;

use std::collections::HashSet;

use rayon::prelude::*;

use self::steadiness::Doubt;
use super::checker::{Entry, Error};
use super::diagnosis::{Circumstance, Cluster, Diagnosis};
use super::evidence::{moves_beside, valid_moves};
use super::known::KnownMistakes;
use super::outcome::{Outcome, Unshown};
use super::route::{self, Route};
use super::runner::{Runner, Watch};
use super::symptom::Symptom;
use super::trial::Trial;
use crate::protocol::{Answers, Dialect};
use crate::rules::Position;
use crate::scenario::{Case, CaseName, MoveKinds, Topic, suite};

const MOST_ROUNDS: u64 = 6;
/// A case is given up after this many searches have found no route.
const MOST_DEAD_ENDS: u8 = 2;
/// Each hang costs the time limit several times over, so a run that is expected to hang is soon left out.
const HANGS_FOR_ONE_CAUSE: usize = 2;
const HANGS_IN_ALL: usize = 6;
const CRASHES_FOR_ONE_CAUSE: usize = 24;

pub(super) struct TestRun<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) dialect: &'a Dialect,
    /// A trial for each case, followed by the trials that were added to learn more.
    pub(super) trials: Vec<Trial>,
    pub(super) diagnosis: Diagnosis,
    pub(super) played: MoveKinds,
    /// Whether the winner of any game was read. `None` until a game has ended.
    pub(super) has_read_winner: Option<bool>,
    lost: HashSet<Position>,
    watch: Watch,
    /// How often the simplest case has come out the same.
    repeats: usize,
}

impl<'a> TestRun<'a> {
    /// Most programs that are tested are right, so all is first tried in bulk, with few boards.
    pub(super) fn of(runner: &'a Runner<'a>, dialect: &'a Dialect, entries: &[Entry]) -> Result<Self, Error> {
        let begin = |watch| Self::new(runner, dialect, entries, watch);
        let mut in_bulk = begin(Watch::Ends);
        if !dialect.conventions.is_empty() {
            in_bulk.ensure_steady(Doubt::Strong)?;
        }
        let is_bulk_of_use =
            dialect.abilities.answers == Answers::EachLook && entries.iter().any(|it| it.case.purpose.is_some());
        if !is_bulk_of_use {
            return Self { watch: Watch::EachStep, ..in_bulk }.finish();
        }
        let Some(first_trouble) = in_bulk.play_in_bulk()? else { return in_bulk.finish() };
        let traced = Self { repeats: in_bulk.repeats, ..begin(Watch::EachStep) }.finish()?;
        if !traced.diagnosis.clues.is_empty() {
            return Ok(traced);
        }
        // Asking for a board after each step may itself hide a mistake.
        let untraced = begin(Watch::Ends).finish()?;
        // Many games at one start may take a right program too long.
        if untraced.diagnosis.clues.is_empty() && first_trouble.is_some_and(|it| it != Symptom::Hangs) {
            return Err(Error::Unsteady { wrong: 1, runs: 3, error_tail: Vec::new() });
        }
        Ok(untraced)
    }

    fn new(runner: &'a Runner<'a>, dialect: &'a Dialect, entries: &[Entry], watch: Watch) -> Self {
        let trials = entries.par_iter().map(|it| Trial::new(&it.case, it.settled.as_ref(), dialect)).collect();
        let passed = entries.iter().filter(|entry| entry.settled.as_ref().is_some_and(Outcome::is_right));
        let played = passed.fold(MoveKinds::default(), |all, entry| all | valid_moves(&entry.case.scenario));
        Self {
            runner,
            dialect,
            trials,
            diagnosis: Diagnosis::default(),
            played,
            has_read_winner: None,
            lost: HashSet::new(),
            watch,
            repeats: 0,
        }
    }

    pub(super) fn known(&self, salt: u64) -> KnownMistakes<'_> {
        KnownMistakes::new(&self.diagnosis.clusters, self.dialect, &self.lost, salt)
    }

    /// Stops at the first sign of trouble, and gives its symptom if that is known.
    #[expect(clippy::option_option, reason = "no trouble, trouble of some kind, or trouble of this kind")]
    fn play_in_bulk(&mut self) -> Result<Option<Option<Symptom>>, Error> {
        self.runner.allow_packing(true);
        for stages in [0..=1, 2..=3] {
            let batch = self.take_waiting(|trial, _| stages.contains(&trial.stage()));
            let (asked, attempts) = (batch.len(), self.attempt(batch)?);
            let first = attempts.iter().find_map(|it| it.mismatches.first()).map(|it| it.symptom);
            if first.is_some() || attempts.len() < asked {
                return Ok(Some(first));
            }
            for attempt in &attempts {
                self.credit(attempt);
            }
        }
        Ok(None)
    }

    fn finish(mut self) -> Result<Self, Error> {
        self.play_rounds()?;
        if self.add_valid_moves_beside()? {
            self.play_rounds()?;
        }
        for _ in 0..2 {
            let twins = self.diagnosis.twins(&self.known(0));
            let case = |scenario| Trial::new(&Case::new(CaseName::default(), scenario), None, self.dialect);
            self.trials.extend(twins.into_iter().map(case).collect::<Vec<_>>());
            self.play_waiting()?;
        }
        Ok(self)
    }

    fn play_rounds(&mut self) -> Result<(), Error> {
        for round in 1..=MOST_ROUNDS {
            self.play_waiting()?;
            if round == MOST_ROUNDS || !self.plan_routes(round) {
                break;
            }
        }
        Ok(())
    }

    /// Cases that are no whole suite may lack the valid moves that their refusals need. Says whether any were added.
    fn add_valid_moves_beside(&mut self) -> Result<bool, Error> {
        let own = self.trials.iter().filter(|trial| trial.case.purpose.is_none());
        let mut missing: Vec<_> = own.flat_map(|trial| moves_beside(&trial.case.scenario, None)).collect();
        missing.retain(|kinds| !kinds.meets(self.played));
        if missing.is_empty() || self.trials.iter().any(|trial| trial.case.purpose.is_some()) {
            return Ok(false);
        }
        for case in suite::build(self.dialect.rules, self.dialect.medium, None)?.iter() {
            let has = matches!(case.topic(), Some(Topic::Step | Topic::Capture)).then(|| valid_moves(&case.scenario));
            if missing.extract_if(.., |kinds| has.is_some_and(|has| kinds.meets(has))).count() > 0 {
                self.trials.push(Trial::new(case, None, self.dialect));
            }
        }
        Ok(true)
    }

    fn take_waiting(&mut self, is_wanted: impl Fn(&Trial, &Route) -> bool) -> Vec<(usize, Route)> {
        let mut batch = Vec::new();
        for (index, trial) in self.trials.iter_mut().enumerate() {
            let (wanted, rest): (Vec<_>, _) =
                std::mem::take(&mut trial.waiting).into_iter().partition(|it| is_wanted(trial, it));
            trial.waiting = rest;
            batch.extend(wanted.into_iter().map(|route| (index, route)));
        }
        batch
    }

    /// Plays the waiting routes stage by stage. Routes that are known to break the program down are not played.
    fn play_waiting(&mut self) -> Result<(), Error> {
        while let Some(stage) = self.trials.iter().filter(|it| !it.waiting.is_empty()).map(Trial::stage).min() {
            let spoils_boards = |it: &Cluster| it.circumstance == Some(Circumstance::Reload) && !it.is_miscount();
            let were_reloads_tried = stage > 1 && self.trials.iter().any(|it| it.stage() == 1);
            self.runner.allow_packing(
                were_reloads_tried
                    && !self.diagnosis.is_packing_unsafe
                    && !self.diagnosis.clusters.iter().any(spoils_boards),
            );
            let mut batch = self.take_waiting(|trial, _| trial.stage() == stage);
            if self.diagnosis.clues.iter().filter(|it| it.in_case.symptom == Symptom::Hangs).count() >= HANGS_IN_ALL {
                for (index, _) in batch {
                    self.trials[index].hindrance = Some(Unshown::Skipped);
                }
                continue;
            }
            let (known, clusters) = (self.known(0), &self.diagnosis.clusters);
            let is_costly = |it: &Cluster| it.symptom.is_breakdown();
            let ahead: Vec<_> = batch.par_iter().map(|(_, route)| known.first_in(&route.scenario, is_costly)).collect();
            let (mut clear, mut risky) = (Vec::new(), Vec::new());
            for ((index, route), ahead) in batch.drain(..).zip(ahead) {
                let Some((step, cluster)) = ahead.map(|(step, cluster)| (step, &clusters[cluster])) else {
                    clear.push((index, route));
                    continue;
                };
                let most = if cluster.symptom == Symptom::Hangs { HANGS_FOR_ONE_CAUSE } else { CRASHES_FOR_ONE_CAUSE };
                let trial = &self.trials[index];
                let is_at_point = trial.open.iter().any(|point| route.step_of(*point) == Some(step));
                let is_worth_it =
                    (is_at_point && cluster.members.len() < most) || trial.settled.is_some() && most > HANGS_IN_ALL;
                risky.extend(is_worth_it.then_some((index, route)));
            }
            // The safe routes are played first, because their results may narrow down what causes a breakdown.
            if clear.is_empty() {
                clear.extend(
                    risky
                        .drain(..risky.len().min(1))
                        .map(|(index, route)| (index, Route { needs_totals: true, ..route })),
                );
            }
            for (index, route) in risky {
                self.trials[index].waiting.push(route);
            }
            let attempts = self.attempt(clear)?;
            self.judge(attempts)?;
        }
        Ok(())
    }

    /// Says whether any trial has a new route to try.
    fn plan_routes(&mut self, round: u64) -> bool {
        let known = self.known(round);
        let plan = |trial: &Trial| {
            let is_final =
                |(point, clue): (&usize, &usize)| trial.open.contains(point) && !self.diagnosis.may_be_avoided(*clue);
            // A refusal earns nothing until the program has played a similar valid move, so no route is sought before
            // then.
            let can_earn =
                || moves_beside(&trial.case.scenario, trial.case.topic()).iter().all(|it| it.meets(self.played));
            let is_worth_it = !trial.open.is_empty()
                && trial.settled.is_none()
                && trial.dead_ends < MOST_DEAD_ENDS
                && !trial.case.scenario.is_listing()
                && matches!(trial.hindrance, None | Some(Unshown::LostTrack { .. }))
                && !trial.failed.iter().any(is_final)
                && can_be_shown(trial, self.dialect)
                && can_earn();
            is_worth_it.then(|| route::routes(&known, trial, trial.tried.len() <= 1))
        };
        let plans: Vec<_> = self.trials.par_iter().with_max_len(1).map(plan).collect();
        for (trial, plan) in self.trials.iter_mut().zip(plans) {
            trial.dead_ends += u8::from(matches!(plan, Some(None)));
            let is_new = |route: &Route| {
                (route.needs_totals && !Route::own(&trial.case).needs_totals && trial.tried.len() <= 1)
                    || !trial.tried.contains(&route.scenario)
            };
            trial.waiting = plan.flatten().into_iter().flatten().filter(is_new).collect();
        }
        self.trials.iter().any(|trial| !trial.waiting.is_empty())
    }
}

/// A program that prints no boards can only show whether it accepts a move, so only cases about that can be shown
/// right.
fn can_be_shown(trial: &Trial, dialect: &Dialect) -> bool {
    let is_about_verdicts = matches!(trial.case.topic(), Some(Topic::Turns | Topic::OptionalCaptures));
    let is_verdict = |verdict: Option<Result<_, _>>| verdict.is_some_and(|it| it.is_err() || is_about_verdicts);
    let mut steps = trial.case.scenario.rulings().enumerate();
    dialect.abilities.answers != Answers::NoLook
        || steps.all(|(index, (_, ruling))| is_verdict(ruling.verdict) || trial.open.binary_search(&index).is_err())
}
