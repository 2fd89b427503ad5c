//! Experiments that tell what a departure is due to.
//!
//! A mistake in reading, in levels or in reloading shows as one about the rules, and so does a lost turn. Each is
//! found by playing the same game again with that one thing changed.

use std::sync::Arc;

use super::departure::{Departure, was_played, wrong_turn};
use super::describer::Describer;
use super::feature::{Feature, Features};
use super::locate::locate;
use super::runner::{Job, LONGEST_TRACE, Runner, Watch};
use super::setting::{Setting, Simplification};
use super::symptom::{Symptom, TotalSet};
use crate::protocol::{Error, Run};
use crate::rules::{Move, Position, Reason, Rules, Side};
use crate::scenario::{Action, Referee, Ruling, Scenario, Step};
use crate::script::{LevelCount, LevelNumber, MoveCommand};

/// No game of the suite is as long, so a program that gets this far may have run out of room.
const LONG: usize = 200;

/// One time that a program went wrong.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    /// In the case.
    pub(super) departure: Departure,
    /// The same, in the plainest setting that still shows it.
    pub(super) plainest: Departure,
    /// What it does not show without.
    pub(super) setting: Option<Setting>,
    pub(super) symptom: Symptom,
    /// How many moves before the departure the step to blame is, on the same level.
    pub(super) steps_back: usize,
    /// Of the step to blame.
    pub(super) features: Features,
}

/// The index of the step so many before the departure on its level, where `Look`s do not count.
pub(super) fn blamed_step(departure: &Departure, steps_back: usize) -> usize {
    earlier_steps(departure).take(steps_back).last().unwrap_or(departure.step)
}

/// The steps before the departure on its level, the nearest first.
fn earlier_steps(departure: &Departure) -> impl Iterator<Item = usize> {
    let level = departure.action().level();
    (0..departure.step).rev().filter(move |index| match &departure.scenario.steps[*index].action {
        Action::Load(_) => true,
        Action::Look(_) => false,
        action => action.level() == level,
    })
}

pub(super) fn investigate(runner: &Runner<'_>, departures: Vec<Departure>) -> Result<Vec<Sighting>, Error> {
    let sighting = |departure: Departure| Sighting {
        plainest: departure.clone(),
        symptom: departure.symptom,
        departure,
        setting: None,
        steps_back: 0,
        features: Features::NONE,
    };
    let mut sightings: Vec<_> = departures.into_iter().map(sighting).collect();
    for sighting in &mut sightings {
        sighting.setting = size_to_blame(runner, &sighting.departure)?;
    }
    for simplify in Setting::SIMPLIFICATIONS {
        try_without(runner, &mut sightings, simplify)?;
    }
    find_lost_turns(runner, &mut sightings)?;
    for sighting in &mut sightings {
        let step = blamed_step(&sighting.plainest, sighting.steps_back);
        sighting.features = Describer::all(&sighting.plainest.scenario).nth(step).unwrap_or_default();
        find_unseen_acceptance(runner, sighting)?;
    }
    Ok(sightings)
}

/// Playing some invalid moves leaves their own squares as they were. The turn or a jumped piece is then lost with them,
/// and the totals show why.
fn find_unseen_acceptance(runner: &Runner<'_>, sighting: &mut Sighting) -> Result<(), Error> {
    let is_unseen = sighting.features.has(Feature::Still) || sighting.features.reason() == Some(Reason::EmptySquare);
    let may_be_that = matches!(sighting.symptom, Symptom::PassesTurn | Symptom::ChangesBoard);
    if !may_be_that || !is_unseen || runner.abilities.answers_each_step {
        return Ok(());
    }
    let counted = |seen: &Departure| -> Result<_, Error> {
        let blamed = seen.scenario.prefix(blamed_step(seen, sighting.steps_back) + 1);
        let found = runner.departure(blamed, Watch::Ends, TotalSet::MOVES)?;
        Ok(found.map(|it| Departure { scenario: Arc::clone(&seen.scenario), ..it.located() }))
    };
    // In the case itself, other levels may have added to the count.
    let Some(plainest) = counted(&sighting.plainest)?.filter(|it| matches!(it.symptom, Symptom::Accepts(_))) else {
        return Ok(());
    };
    if let Some(departure) = counted(&sighting.departure)? {
        (sighting.symptom, sighting.steps_back) = (plainest.symptom, 0);
        (sighting.departure, sighting.plainest) = (Departure { symptom: plainest.symptom, ..departure }, plainest);
    }
    Ok(())
}

fn size_to_blame(runner: &Runner<'_>, departure: &Departure) -> Result<Option<Setting>, Error> {
    if departure.step < LONG && departure.totals.is_none_or(|totals| totals.expected[2] < 128) {
        return Ok(None);
    }
    if let (Symptom::Miscounts(_), Some(totals)) = (departure.symptom, departure.totals) {
        let wraps = |(expected, found): (u64, u64)| expected != found && expected.wrapping_sub(found) % 256 == 0;
        if totals.expected.into_iter().zip(totals.found).any(wraps) {
            return Ok(Some(Setting::Overflow));
        }
    } else if !departure.symptom.is_breakdown() {
        return Ok(None);
    }
    if departure.step > LONGEST_TRACE {
        return Ok(Some(Setting::Length));
    }
    if departure.step < LONG || !runner.abilities.shows_every_look || runner.abilities.answers_each_step {
        return Ok(None);
    }
    let looks = std::iter::repeat_n(Action::Look(LevelNumber::FIRST), 2 * departure.step);
    let steps = [Action::Load(LevelCount::ONE)].into_iter().chain(looks).map(Step::lead).collect();
    let idle = runner.play(&Scenario { rules: departure.scenario.rules, steps }, Watch::Ends)?;
    Ok(idle.breakdown.map(|_| Setting::Length))
}

/// Blames a setting where the game goes right without it, and goes on with the plainer game elsewhere.
fn try_without(runner: &Runner<'_>, sightings: &mut [Sighting], simplify: Simplification) -> Result<(), Error> {
    let open = sightings.iter_mut().filter(|sighting| sighting.setting.is_none());
    let (asked, jobs): (Vec<_>, Vec<_>) = open
        .filter_map(|sighting| {
            let (setting, plainer) = simplify(&sighting.plainest.prefix())?;
            let needs_own_start = sighting.symptom.is_breakdown() || !judged(sighting).is_empty();
            Some(((sighting, setting), Job { scenario: Arc::new(plainer), needs_own_start }))
        })
        .unzip();
    let runs = runner.play_all(&jobs, Watch::EachStep)?;
    for (((sighting, setting), job), run) in asked.into_iter().zip(jobs).zip(runs) {
        let judged = judged(sighting);
        match Departure::first(&job.scenario, &run, runner.abilities, judged) {
            Some(departure) => {
                sighting.plainest = locate(runner, departure, job.scenario.steps.len().checked_sub(1), judged)?;
                sighting.symptom = sighting.plainest.symptom;
            }
            None => sighting.setting = Some(setting),
        }
    }
    Ok(())
}

/// The totals that show this departure, if nothing else does.
pub(super) fn judged(sighting: &Sighting) -> TotalSet {
    let plainest = &sighting.plainest;
    match (plainest.symptom, plainest.totals) {
        (Symptom::Miscounts(wrong), _) => wrong,
        (_, Some(_))
            if was_played(&plainest.ruling, &plainest.seen) != Some(true) && plainest.symptom != Symptom::Refuses =>
        {
            TotalSet::MOVES
        }
        (Symptom::Refuses, Some(_)) if plainest.seen.board.is_none() => TotalSet::MOVES,
        _ => TotalSet::default(),
    }
}

/// Where a program does not say whose turn it is, a lost turn shows only at the next move.
fn find_lost_turns(runner: &Runner<'_>, sightings: &mut [Sighting]) -> Result<(), Error> {
    let may_be_turn = |sighting: &&mut Sighting| {
        let shown_by_the_other_side =
            matches!(sighting.symptom, Symptom::Accepts(Reason::WrongTurn | Reason::OpponentsPiece));
        sighting.setting.is_none() && (sighting.symptom == Symptom::Refuses || shown_by_the_other_side)
    };
    let mut open: Vec<_> = sightings.iter_mut().filter(may_be_turn).collect();
    // Each round asks one step further back, for as long as the turn was already lost there.
    while !open.is_empty() {
        let (mut asked, mut jobs) = (Vec::new(), Vec::new());
        for sighting in open {
            let Some(step) = earlier_steps(&sighting.plainest).nth(sighting.steps_back) else { continue };
            let Some((ruling, probes)) = turn_probes(&sighting.plainest, step) else { continue };
            jobs.extend(probes.map(|scenario| Job { scenario: Arc::new(scenario), needs_own_start: false }));
            asked.push((sighting, ruling));
        }
        let runs = runner.play_all(&jobs, Watch::Ends)?;
        open = Vec::new();
        for ((sighting, ruling), [right, wrong]) in asked.into_iter().zip(runs.as_chunks().0) {
            let probe = Ruling { before: ruling.after, ..ruling };
            let played = |run: &Run| run.observations.last().and_then(|seen| was_played(&probe, seen));
            let are_whole = [right, wrong].iter().all(|run| run.breakdown.is_none() && !run.undecided);
            let has_no_move = ruling.after.is_blocked(ruling.rules, ruling.after.turn());
            let was_accepted = ruling.verdict.is_some_and(|verdict| verdict.is_ok());
            if !are_whole || played(wrong) != Some(true) || (!has_no_move && played(right) == Some(true)) {
                continue;
            }
            if has_no_move && was_accepted {
                // Nothing shows that the turn was ever right here, so it may never be checked at all.
                (sighting.symptom, sighting.steps_back) = (sighting.plainest.symptom, 0);
                continue;
            }
            (sighting.symptom, sighting.steps_back) = (wrong_turn(&ruling), sighting.steps_back + 1);
            // An accepted move shows that the turn was right before it.
            if !was_accepted {
                open.push(sighting);
            }
        }
    }
    Ok(())
}

/// The game up to `step` and then a move of the side that has the turn if it has one, and the same with a move of the other.
fn turn_probes(departure: &Departure, step: usize) -> Option<(Ruling, [Scenario; 2])> {
    let mut start = departure.scenario.prefix(step + 1);
    start.steps.retain(|step| !matches!(step.action, Action::Look(_)));
    let ruling = Referee::last_ruling(start.rules, &start.steps)?;
    let probe = |side| {
        let mut probe = start.clone();
        probe.steps.push(Step::lead(Action::Move(plain_move(ruling.rules, &ruling.after, side, departure)?)));
        Some(probe)
    };
    let turn = ruling.after.turn();
    Some((ruling, [probe(turn).unwrap_or_else(|| start.clone()), probe(turn.opponent())?]))
}

/// The move of `side` that a program is least likely to have another quarrel with.
fn plain_move(rules: Rules, position: &Position, side: Side, departure: &Departure) -> Option<MoveCommand> {
    let (level, failed) = (departure.action().level(), departure.action().attempt());
    let moves = position.with_turn(side).moves(rules).into_iter().map(|it| (it, MoveCommand::playing(level, side, it)));
    let oddness = |(played, attempt): &(Move, MoveCommand)| {
        let is_at_rim = attempt.path().any(|at| [at.x, at.y].iter().any(|n| *n == 1 || *n == 8));
        let is_king = position.kings().contains(played.from());
        (Some(attempt) == failed, played.is_jump(), is_king, is_at_rim)
    };
    moves.min_by_key(oddness).map(|(_, attempt)| attempt)
}
