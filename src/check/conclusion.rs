//! Turning trials into outcomes, and naming the mistake behind each that is not right.

use std::sync::Arc;

use rayon::prelude::*;

use super::checker::Error;
use super::diagnosis::{Cluster, Effort};
use super::evidence::moves_beside;
use super::mismatch::{Mismatch, Source};
use super::mistake::{self, Mistake, MistakeKind};
use super::outcome::{Outcome, Results, Showing, Unshown, Wrong};
use super::run::TestRun;
use super::runner::{Job, Watch};
use super::symptom::{Symptom, TotalSet};
use super::trial::Trial;
use super::verdict::Verdict;
use crate::protocol::{Convention, Misprint, Note};
use crate::scenario::{Action, Feature, Referee, Scenario};

/// Only the first `count` trials are of cases that were asked for.
pub(super) fn conclude(run: &TestRun<'_>, count: usize, effort: Effort) -> Result<Results, Error> {
    let trials = &run.trials[..count];
    let groups = run.diagnosis.mistakes();
    let judge = Judge { run, groups: &groups };
    // So far, an outcome's mistake is the index of a group.
    let mut outcomes: Vec<_> = trials.par_iter().map(|trial| judge.outcome(trial)).collect();
    (0..groups.len()).for_each(|group| judge.charge_once(group, trials, &mut outcomes));
    let named: Vec<_> = (0..groups.len()).filter(|group| judge.is_met(*group, trials, &outcomes)).collect();
    let known = run.known(0);
    let example = |group: &usize| Ok((run.diagnosis.example(run.runner, &known, &groups[*group], effort)?, *group));
    let mut examples = named.par_iter().map(example).collect::<Result<Vec<_>, Error>>()?;
    // Of two mistakes of a kind, the one with the shorter example is shown first, and so gets the plain code.
    examples.sort_by_key(|(example, _)| example.step);
    for outcome in &mut outcomes {
        outcome.mistake = examples.iter().position(|(_, group)| Some(*group) == outcome.mistake);
    }
    let (mut mistakes, mut notes) = (Vec::new(), run.dialect.notes.clone());
    notes.extend((run.has_read_winner == Some(false)).then_some(Note::WinnerUnread));
    for (example, group) in examples {
        // Positions share a start, so a mistake may depend on the positions before it. The example is played alone to
        // find out. A hang needs no such test, since it is only blamed on a position that hangs alone.
        let may_need_others = example.scenario.is_listing() && example.symptom != Symptom::Hangs;
        let needs_others =
            may_need_others && run.runner.mismatch(example.prefix(), Watch::Ends, TotalSet::ALL)?.is_none();
        let index = mistake::add(&mut mistakes, run.diagnosis.describe(&groups[group]), Some(example));
        notes.extend(needs_others.then(|| Note::NeedsEarlierLines(mistakes[index].code.clone())));
    }
    let mut results = Results { outcomes, mistakes, notation: run.dialect.notation.clone(), notes };
    add_conventions(&mut results, &run.dialect.conventions, trials);
    type_examples(&mut results, run)?;
    add_layouts(&mut results, run, trials)?;
    Ok(results)
}

struct Judge<'a> {
    run: &'a TestRun<'a>,
    groups: &'a [Vec<usize>],
}

impl Judge<'_> {
    fn group_of_cluster(&self, cluster: usize) -> Option<usize> {
        self.groups.iter().position(|group| group.contains(&cluster))
    }

    fn group_of(&self, clue: usize) -> Option<usize> {
        self.group_of_cluster(self.run.diagnosis.cluster_of(clue)?)
    }

    fn group_with(&self, symptoms: &[Symptom]) -> Option<usize> {
        self.group_of_cluster(self.run.diagnosis.clusters.iter().position(|it| symptoms.contains(&it.symptom))?)
    }

    fn is_met(&self, group: usize, trials: &[Trial], outcomes: &[Outcome]) -> bool {
        outcomes.iter().any(|it| it.mistake == Some(group))
            || trials.iter().flat_map(|trial| &trial.clues).any(|clue| self.group_of(*clue) == Some(group))
    }

    fn outcome(&self, trial: &Trial) -> Outcome {
        let bare = |showing, mistake| Outcome {
            skill: trial.case.purpose.map(|it| it.skill),
            layout: trial.layout.clone(),
            elapsed: trial.elapsed,
            mistake,
            ..Outcome::new(trial.case.name.clone(), showing)
        };
        let not_shown = |why, mistake| bare(Showing::NotShown(why), mistake);
        let is_earned =
            || moves_beside(&trial.case.scenario, trial.case.topic()).iter().all(|it| it.meets(self.run.played));
        let unearned = || {
            let refusal = self.group_with(&[Symptom::Refuses, Symptom::Omits]);
            not_shown(
                Unshown::NoValidMoveBeside,
                refusal.or_else(|| {
                    self.group_of_cluster(self.run.diagnosis.clusters.iter().position(spoils_valid_moves)?)
                }),
            )
        };
        let failure = trial.failed.iter().find(|(point, _)| trial.open.contains(point)).map(|(_, clue)| *clue);
        match (&trial.settled, &trial.hindrance, failure) {
            (Some(settled), ..) if settled.is_right() && settled.unfairness.is_none() && !is_earned() => unearned(),
            (Some(settled), ..) => match trial.clues.first() {
                Some(clue) => Outcome { line: settled.line, ..self.at(trial, *clue, settled.clone()) },
                None => settled.clone(),
            },
            // If a mistake kept the house rules from being learnt, the case is blocked. Leaving it out would reward the
            // mistake.
            (_, Some(Unshown::LeftOut), _) => {
                match trial.uncut.as_ref().and_then(|it| self.first_ahead(it, spoils_valid_moves)) {
                    Some(group) => not_shown(Unshown::Blocked, Some(group)),
                    None => not_shown(Unshown::LeftOut, None),
                }
            }
            // If a known mistake stops the program before a capture, that is why no way to type the rest was found.
            (_, Some(Unshown::OutOfReach), _) => {
                match self.first_ahead(trial.uncut.as_ref().unwrap_or(&trial.case.scenario), spoils_valid_moves) {
                    Some(group) => not_shown(Unshown::Blocked, Some(group)),
                    None => not_shown(Unshown::OutOfReach, None),
                }
            }
            _ if trial.open.is_empty() => {
                if is_earned() {
                    bare(Showing::Right, None)
                } else {
                    unearned()
                }
            }
            (_, _, Some(clue)) => self.wrong(trial, clue, bare(Showing::Right, None)),
            (_, Some(Unshown::Skipped), _) => not_shown(Unshown::Skipped, self.group_with(&[Symptom::Hangs])),
            // A reply is hard to read once a known mistake has spoilt the board, or has ended the program.
            (_, Some(Unshown::LostTrack { game, reply: last_words, .. }), _)
                if let Some(group) =
                    self.first_ahead(game, spoils_valid_moves).or_else(|| self.ending_with(last_words)) =>
            {
                not_shown(Unshown::Blocked, Some(group))
            }
            (_, Some(lost), _) if trial.clues.is_empty() => not_shown(lost.clone(), None),
            _ if let Some(clue) = trial.clues.first() => self.at(trial, *clue, not_shown(Unshown::Blocked, None)),
            _ => not_shown(Unshown::Blocked, self.first_ahead(&trial.case.scenario, |it| it.symptom.is_breakdown())),
        }
    }

    /// The first mistake of this kind that a scenario would meet.
    fn first_ahead(&self, scenario: &Scenario, counts: impl Fn(&Cluster) -> bool) -> Option<usize> {
        self.group_of_cluster(self.run.known(0).first_in(scenario, counts)?.1)
    }

    /// The mistake that makes the program break down with these last words.
    fn ending_with(&self, last_words: &[u8]) -> Option<usize> {
        let is_alike =
            |it: &Mismatch| it.symptom.is_breakdown() && !last_words.is_empty() && it.error_tail == last_words;
        self.group_of(self.run.diagnosis.clues.iter().position(|clue| is_alike(&clue.in_case))?)
    }

    /// Every mistake must cost something. One that fails no case at a point therefore fails the shortest case that met
    /// it.
    fn charge_once(&self, group: usize, trials: &[Trial], outcomes: &mut [Outcome]) {
        if outcomes.iter().any(|it| it.mistake == Some(group) && it.is_wrong()) {
            return;
        }
        let open = trials.iter().zip(outcomes).filter(|(_, it)| !it.is_wrong());
        let met = open.filter_map(|(trial, it)| {
            Some((*trial.clues.iter().find(|clue| self.group_of(**clue) == Some(group))?, trial, it))
        });
        if let Some((clue, trial, outcome)) = met.min_by_key(|(clue, ..)| self.run.diagnosis.clues[*clue].in_case.step)
        {
            *outcome = self.wrong(trial, clue, outcome.clone());
        }
    }

    fn wrong(&self, trial: &Trial, clue: usize, outcome: Outcome) -> Outcome {
        let symptom = self.run.diagnosis.clues[clue].in_case.symptom;
        self.at(trial, clue, Outcome { showing: Showing::Wrong(Wrong::Step(symptom)), ..outcome })
    }

    /// The outcome with the place and the mistake of a clue.
    fn at(&self, trial: &Trial, clue: usize, outcome: Outcome) -> Outcome {
        let mut found = self.run.diagnosis.clues[clue].in_case.clone();
        let (own, notation) = (&trial.case.lines, &self.run.dialect.notation);
        let is_own_route = found.source != Source::Detour;
        if let (Some(step), Some(blamed), true) = (own.get(found.step), own.get(found.blamed), is_own_route) {
            found.source = Source::File([*step, *blamed]);
        }
        let (steps, look) = (&found.scenario.steps, Action::Look(found.action().level()));
        let printer = (found.step..steps.len())
            .find(|it| steps[*it].action == look && found.symptom.verdict() == Verdict::WrongBoard);
        let has_printer = is_own_route && !found.symptom.is_breakdown() && self.run.dialect.abilities.has_levels;
        let lines =
            has_printer.then(|| if own.is_empty() { notation.line_numbers(&found.scenario) } else { own.clone() });
        let line = lines.and_then(|lines| lines.get(printer.unwrap_or(steps.len())).copied());
        Outcome { line, mistake: self.group_of(clue), mismatch: Some(found), ..outcome }
    }
}

fn spoils_valid_moves(cluster: &Cluster) -> bool {
    cluster.failures.iter().any(|it| it.has(Feature::Valid))
}

/// Each convention fails the cases that are about it, or else the first, and explains the failures that nothing else does.
fn add_conventions(results: &mut Results, conventions: &[Convention], trials: &[Trial]) {
    let Results { outcomes, mistakes, .. } = results;
    let mut index_of = |convention: &Convention| {
        let known =
            mistakes.iter().position(|it| matches!(&it.kind, MistakeKind::Convention(known) if known == convention));
        known.unwrap_or_else(|| {
            mistake::add(mistakes, MistakeKind::Convention(convention.clone()), example_of(convention))
        })
    };
    let played: Vec<_> =
        (0..trials.len()).filter(|it| trials[*it].settled.is_none() && !outcomes[*it].is_left_out()).collect();
    for convention in conventions {
        let about: Vec<_> =
            played.iter().copied().filter(|it| outcomes[*it].name.topic() == Some(convention.topic())).collect();
        for index in if about.is_empty() { played.iter().take(1) } else { about.iter().take(usize::MAX) } {
            let (outcome, mistake) = (&mut outcomes[*index], Some(index_of(convention)));
            if !outcome.is_wrong() {
                let showing = Showing::Wrong(Wrong::Convention(convention.clone()));
                *outcome = Outcome { showing, mistake, mismatch: None, line: None, ..outcome.clone() };
            }
        }
    }
    for outcome in outcomes.iter_mut().filter(|it| it.mistake.is_none() && it.unfairness.is_none()) {
        let verdict = outcome.verdict();
        let cause = match &outcome.showing {
            Showing::Wrong(Wrong::Convention(convention)) => Some(convention),
            Showing::Wrong(_) if verdict != Verdict::FormatOnly => {
                conventions.iter().min_by_key(|it| mistake::names(it).1 != verdict)
            }
            Showing::NotShown(Unshown::Blocked) => conventions.iter().find(|it| it.hides_output()),
            _ => None,
        };
        outcome.mistake = cause.map(&mut index_of);
    }
}

/// Most conventions show in every game, and need no example.
fn example_of(convention: &Convention) -> Option<Mismatch> {
    let Convention::NoMultipleJumps(game) = convention else { return None };
    let ruling = Referee::last_ruling(game.rules, &game.steps)?;
    Some(Mismatch::new(game, game.steps.len() - 1, ruling, Symptom::StopsJump))
}

/// The example of a convention is played to see what has to be typed for it.
fn type_examples(results: &mut Results, run: &TestRun<'_>) -> Result<(), Error> {
    let of_conventions = results.mistakes.iter_mut().filter(|it| matches!(it.kind, MistakeKind::Convention(_)));
    for example in of_conventions.filter_map(|it| it.example.as_mut()) {
        example.typed = run.runner.play(&example.prefix(), Watch::Ends)?.typed_up_to(example.step);
    }
    Ok(())
}

/// A misprint fails every case that is judged as it is written. In a suite it fails only the shortest case that shows
/// it.
fn add_layouts(results: &mut Results, run: &TestRun<'_>, trials: &[Trial]) -> Result<(), Error> {
    let Results { outcomes, mistakes, .. } = results;
    for is_in_totals in [false, true] {
        let has_it = |it: &Outcome| it.layout.misprints().iter().find(|it| it.is_in_totals == is_in_totals).cloned();
        let is_open = |it: &Outcome| it.mistake.is_none() && (it.is_right() || it.verdict() == Verdict::FormatOnly);
        let open = (0..trials.len()).filter(|it| has_it(&outcomes[*it]).is_some() && is_open(&outcomes[*it]));
        let (of_suite, own): (Vec<_>, Vec<_>) = open.partition(|it| trials[*it].case.purpose.is_some());
        let own = own.into_iter().filter_map(|index| Some((index, has_it(&outcomes[index])?)));
        let failing: Vec<_> = misprinted_alone(run, trials, of_suite, is_in_totals)?.into_iter().chain(own).collect();
        for (index, misprint) in failing {
            let outcome = &mut outcomes[index];
            outcome.mistake = outcome.unfairness.is_none().then(|| layout_mistake(mistakes, &misprint));
            if outcome.is_right() {
                outcome.showing = Showing::Wrong(Wrong::Layout(misprint));
            }
        }
    }
    Ok(())
}

/// The index of the mistake in that part of the output, which is added if it is new. A stray line may stand in both.
fn layout_mistake(mistakes: &mut Vec<Mistake>, misprint: &Misprint) -> usize {
    let line = |it: &Misprint| it.lines.found.clone().map(|(_, text)| text);
    let is_same = |it: &Mistake| matches!(&it.kind, MistakeKind::Layout(known) if known.is_in_totals == misprint.is_in_totals || line(known) == line(misprint));
    mistakes
        .iter()
        .position(is_same)
        .unwrap_or_else(|| mistake::add(mistakes, MistakeKind::Layout(misprint.clone()), None))
}

/// Cases share their starts, so the one that has the misprint is found by halving.
fn misprinted_alone(
    run: &TestRun<'_>,
    trials: &[Trial],
    mut suspects: Vec<usize>,
    is_in_totals: bool,
) -> Result<Option<(usize, Misprint)>, Error> {
    suspects.sort_by_key(|index| trials[*index].case.scenario.steps.len());
    let (mut left, mut count) = (suspects.as_slice(), 1);
    while !left.is_empty() {
        let (some, rest) = left.split_at(count);
        let job = |index: &usize| Job { scenario: Arc::clone(&trials[*index].case.scenario), needs_own_start: false };
        let runs = run.runner.play_all(&some.iter().map(job).collect::<Vec<_>>(), Watch::Ends)?;
        match (runs.iter().flat_map(|it| it.layout.misprints()).find(|it| it.is_in_totals == is_in_totals), some) {
            (Some(misprint), [only]) => return Ok(Some((*only, misprint.clone()))),
            (found, _) => left = if found.is_some() { some } else { rest },
        }
        count = left.len().div_ceil(2);
    }
    Ok(None)
}
