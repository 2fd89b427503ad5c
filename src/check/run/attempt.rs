//! Playing a batch of routes, and entering what each has shown in its trial.

use std::sync::Arc;

use rayon::prelude::*;

use super::TestRun;
use super::steadiness::Doubt;
use crate::check::checker::Error;
use crate::check::diagnosis::Circumstance;
use crate::check::evidence::Evidence;
use crate::check::mismatch::{Mismatch, Source};
use crate::check::outcome::Unshown;
use crate::check::route::Route;
use crate::check::runner::{Job, Played};
use crate::check::symptom::{Symptom, TotalSet};
use crate::protocol::{Breakdown, Layout, Standing};
use crate::scenario::{Referee, Topic};

/// A route that has been played, and the index of its trial.
pub(super) struct Attempt {
    trial: usize,
    route: Route,
    played: Played,
    pub(super) mismatches: Vec<Mismatch>,
}

impl TestRun<'_> {
    /// Plays a batch of routes. A route that was not played because another broke down stays in the queue.
    pub(super) fn attempt(&mut self, batch: Vec<(usize, Route)>) -> Result<Vec<Attempt>, Error> {
        let job = |(_, route): &(_, Route)| Job {
            scenario: Arc::clone(&route.scenario),
            needs_own_start: route.needs_totals,
        };
        let all = self.runner.play_some(&batch.iter().map(job).collect::<Vec<_>>(), self.watch)?;
        let (mut attempts, mut has_waited) = (Vec::new(), false);
        for ((trial, route), played) in batch.into_iter().zip(all) {
            let is_timeout = played.as_ref().is_some_and(|it| matches!(it.run.breakdown, Some(Breakdown::TimedOut(_))));
            match played.filter(|_| !is_timeout || !std::mem::replace(&mut has_waited, true)) {
                Some(mut played) => {
                    if is_timeout {
                        played.run = self.runner.play_undisturbed(&route.scenario)?;
                    }
                    attempts.push(Attempt { trial, route, played, mismatches: Vec::new() });
                }
                None => self.trials[trial].waiting.push(route),
            }
        }
        let abilities = self.runner.abilities;
        attempts
            .par_iter_mut()
            .for_each(|it| it.mismatches = Mismatch::all(&it.route.scenario, &it.played.run, abilities, TotalSet::ALL));
        Ok(attempts)
    }

    pub(super) fn judge(&mut self, mut attempts: Vec<Attempt>) -> Result<(), Error> {
        if let Some(has_broken_down) =
            attempts.iter().flat_map(|it| &it.mismatches).map(|it| it.symptom.is_breakdown()).max()
        {
            self.ensure_steady(if has_broken_down { Doubt::Strong } else { Doubt::Slight })?;
        }
        let packed = attempts.iter().filter(|it| it.played.was_packed).flat_map(|it| &it.mismatches);
        if !self.diagnosis.show_alone_too(self.runner, packed, self.watch)? {
            self.ensure_steady(Doubt::Strong)?;
            self.diagnosis.is_packing_unsafe = true;
            for Attempt { trial, route, .. } in attempts {
                self.trials[trial].waiting.push(route);
            }
            return Ok(());
        }
        for attempt in &attempts {
            self.credit(attempt);
        }
        // Locating a wrong count takes many runs, so they are taken one at a time: an earlier one may explain the next.
        let is_miscount = |it: &mut Attempt| it.mismatches.iter().any(|it| matches!(it.symptom, Symptom::Miscounts(_)));
        let miscounts: Vec<_> = attempts.extract_if(.., is_miscount).collect();
        for attempts in [attempts].into_iter().chain(miscounts.into_iter().map(|it| vec![it])) {
            let runs: Vec<_> =
                attempts.iter().map(|it| (&*it.route.scenario, &it.played.run, &it.mismatches[..])).collect();
            let clues = self.diagnosis.add(self.runner, self.dialect, &runs)?;
            attempts.iter().zip(clues).for_each(|(attempt, clues)| self.blame(attempt, clues));
        }
        Ok(())
    }

    /// Closes the points that the run has shown right.
    pub(super) fn credit(&mut self, Attempt { trial, route, played, mismatches }: &Attempt) {
        let (trial, run) = (&mut self.trials[*trial], &played.run);
        let evidence = Evidence::of(&route.scenario, run, mismatches, trial.case.topic());
        self.played = self.played | evidence.played;
        let ends = run.observations.iter().filter_map(|seen| seen.standing).filter(|it| *it != Standing::GoesOn);
        self.has_read_winner = self.has_read_winner.max(ends.map(|it| matches!(it, Standing::Won(_))).max());
        let is_shown = |point: &mut usize| route.step_of(*point).is_some_and(|step| evidence.shown[step]);
        trial.has_shown |= trial.open.extract_if(.., is_shown).count() > 0;
        trial.open.retain(|point| route.step_of(*point).is_none_or(|step| !run.left_out.contains(&step)));
        if trial.open.is_empty() && !trial.has_shown {
            trial.hindrance = Some(Unshown::LeftOut);
        }
        trial.tried.push(Arc::clone(&route.scenario));
        trial.elapsed += played.elapsed;
        if !matches!((&trial.layout, &run.layout), (Layout::Wrong(_), _) | (_, Layout::Unseen)) {
            trial.layout = run.layout.clone();
        }
        let first_open = trial.open.iter().find_map(|point| route.step_of(*point));
        // Where a program answers each step, a point can stay open without a mismatch only if we did not understand.
        if let Some(point) = first_open.filter(|_| mismatches.is_empty() && self.runner.answers_each_step()) {
            let scenario = route.scenario.prefix(if run.lost_track { run.observations.len() } else { point } + 1);
            let last = Referee::last_ruling(scenario.rules, &scenario.steps);
            self.lost.extend(last.filter(|it| it.before != it.after).map(|it| it.after));
            let typed = run.typed_up_to(scenario.steps.len() - 1);
            trial.hindrance =
                Some(Unshown::LostTrack { game: Arc::new(scenario), typed, reply: run.error_tail.clone() });
        } else if first_open.is_some() {
            trial.hindrance = None;
        }
    }

    /// Notes the open point that each clue is at, if it is at one.
    fn blame(&mut self, Attempt { trial, route, .. }: &Attempt, clues: Vec<usize>) {
        let trial = &mut self.trials[*trial];
        for index in clues {
            let clue = &mut self.diagnosis.clues[index];
            clue.in_case.source = if route.is_detour() { Source::Detour } else { Source::Typed };
            let (found, topic) = (&clue.in_case, trial.case.topic());
            let is_about_whole =
                topic.is_none() || clue.circumstance.map(Circumstance::topic) == topic || topic == Some(Topic::Totals);
            let is_only_turn = found.symptom.is_about_turn() && topic.is_some_and(Topic::has_separate_points);
            let is_at = |point: &&usize| {
                route.step_of(**point).is_some_and(|it| [found.blamed, found.step].contains(&it) && !is_only_turn)
            };
            let is_miscount = topic != Some(Topic::Totals) || matches!(found.symptom, Symptom::Miscounts(_));
            let point = trial.open.iter().find(is_at).or(trial.open.first().filter(|_| is_about_whole && is_miscount));
            trial.failed.extend(point.map(|point| (*point, index)));
            trial.clues.push(index);
        }
    }
}
