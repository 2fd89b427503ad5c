//! Experiments that tell what a mismatch is due to.
//!
//! A mistake in reading, in levels or in reloading shows as one about the rules, and so does a lost turn. Each is
//! found by playing the same game again with that one thing changed.

use std::sync::Arc;

use super::Clue;
use super::circumstance::{Circumstance, Simplification};
use super::locate::locate;
use crate::check::mismatch::{Mismatch, was_played, wrong_turn};
use crate::check::runner::{Job, LONGEST_TRACE, Runner, Watch};
use crate::check::symptom::{Symptom, TotalSet};
use crate::protocol::{Answers, Error, Run};
use crate::rules::{Move, Position, Reason, Rules, Side};
use crate::scenario::{Action, Describer, Feature, Referee, Ruling, Scenario, Step};
use crate::script::{LevelNumber, MoveCommand};

/// No game of the suite is as long, so a program that gets this far may have run out of room.
const LONG: usize = 200;

/// The steps before the mismatch on its level, the nearest first. `Look`s do not count.
fn earlier_steps(mismatch: &Mismatch, before: usize) -> impl Iterator<Item = usize> {
    let level = mismatch.action().level();
    (0..before).rev().filter(move |index| match &mismatch.scenario.steps[*index].action {
        Action::Load(_) => true,
        Action::Look(_) => false,
        action => action.level() == level,
    })
}

pub(super) fn investigate(runner: &Runner<'_>, mut clues: Vec<&mut Clue>) -> Result<(), Error> {
    // A position stands alone, and its list says what is wrong with it.
    for clue in clues.extract_if(.., |clue| clue.in_case.scenario.is_listing()).filter(|it| it.symptom.is_breakdown()) {
        clue.plainest.features = Describer::all(&clue.in_case.prefix()).last().unwrap_or_default();
    }
    for clue in &mut clues {
        clue.circumstance = size_to_blame(runner, &clue.in_case)?;
    }
    for simplify in Circumstance::SIMPLIFICATIONS {
        try_without(runner, &mut clues, simplify)?;
    }
    find_lost_turns(runner, &mut clues)?;
    for clue in clues {
        clue.plainest.features = Describer::all(&clue.plainest.scenario).nth(clue.plainest.blamed).unwrap_or_default();
        find_unseen_acceptance(runner, clue)?;
    }
    Ok(())
}

/// Some invalid moves leave their own squares as they were, even if the program plays them. All that shows is a lost
/// turn or a missing piece, so the totals are used to find out that the move was accepted.
fn find_unseen_acceptance(runner: &Runner<'_>, clue: &mut Clue) -> Result<(), Error> {
    let features = clue.plainest.features;
    let is_unseen = features.has(Feature::Still) || features.reason() == Some(Reason::EmptySquare);
    if !is_unseen || !matches!(clue.symptom, Symptom::PassesTurn | Symptom::ChangesBoard) || runner.answers_each_step()
    {
        return Ok(());
    }
    let counted = |seen: &Mismatch| -> Result<_, Error> {
        let found = runner.mismatch(seen.scenario.prefix(seen.blamed + 1), Watch::Ends, TotalSet::MOVES)?;
        Ok(found.map(|it| Mismatch { scenario: Arc::clone(&seen.scenario), features, ..it.located() }))
    };
    let Some(plainest) = counted(&clue.plainest)?.filter(|it| matches!(it.symptom, Symptom::Accepts(_))) else {
        return Ok(());
    };
    let is_plainest = Arc::ptr_eq(&clue.in_case.scenario, &clue.plainest.scenario);
    // In the case itself, other levels may have added to the count.
    if let Some(in_case) = if is_plainest { Some(plainest.clone()) } else { counted(&clue.in_case)? } {
        (clue.symptom, clue.in_case) = (plainest.symptom, Mismatch { symptom: plainest.symptom, ..in_case });
        clue.plainest = plainest;
    }
    Ok(())
}

fn size_to_blame(runner: &Runner<'_>, mismatch: &Mismatch) -> Result<Option<Circumstance>, Error> {
    if mismatch.step < LONG && mismatch.totals.is_none_or(|totals| totals.expected[2] < 128) {
        return Ok(None);
    }
    if let (Symptom::Miscounts(_), Some(totals)) = (mismatch.symptom, mismatch.totals) {
        let wraps = |(expected, found): (u64, u64)| expected != found && expected.wrapping_sub(found) % 256 == 0;
        if totals.expected.into_iter().zip(totals.found).any(wraps) {
            return Ok(Some(Circumstance::Overflow));
        }
    } else if !mismatch.symptom.is_breakdown() {
        return Ok(None);
    }
    if mismatch.step > LONGEST_TRACE {
        return Ok(Some(Circumstance::Length));
    }
    if mismatch.step < LONG || runner.abilities.answers != Answers::EachLook {
        return Ok(None);
    }
    let looks = std::iter::repeat_n(Action::Look(LevelNumber::FIRST), 2 * mismatch.step);
    let idle = runner.play(&Scenario::on_one_board(mismatch.scenario.rules, looks), Watch::Ends)?;
    Ok(idle.breakdown.map(|_| Circumstance::Length))
}

/// Plays each game again without one circumstance. The circumstance is blamed if the game then goes right, and ordinary
/// moves go wrong with it. If the game still goes wrong, the diagnosis goes on with the plainer game.
fn try_without(runner: &Runner<'_>, clues: &mut [&mut Clue], simplify: Simplification) -> Result<(), Error> {
    let job = |clue: &Clue, scenario| Job { scenario: Arc::new(scenario), needs_own_start: needs_own_start(clue) };
    let open = clues.iter_mut().filter(|clue| clue.circumstance.is_none());
    let simplified = open.filter_map(|clue| {
        let (circumstance, plainer) = simplify(&clue.plainest.prefix())?;
        Some((job(clue, plainer), (clue, circumstance)))
    });
    let (jobs, asked): (Vec<_>, Vec<_>) = simplified.unzip();
    let runs = runner.play_all(&jobs, Watch::EachStep)?;
    for (((clue, circumstance), job), run) in asked.into_iter().zip(jobs).zip(runs) {
        let judged = judged(clue);
        if let Some(found) = Mismatch::all(&job.scenario, &run, runner.abilities, judged).into_iter().next() {
            clue.plainest = locate(runner, found, job.scenario.steps.len().checked_sub(1), judged)?;
            clue.symptom = clue.plainest.symptom;
        } else if let Some(ordinary) = with_ordinary_moves(&clue.plainest) {
            clue.circumstance = runner.mismatch(ordinary, Watch::EachStep, judged)?.map(|_| circumstance);
        } else {
            clue.circumstance = Some(circumstance);
        }
    }
    Ok(())
}

/// The game with no move off the board, if it has one. A program that does not check for those reads whatever lies
/// beside its board, which is another level or is left from an earlier game, though it handles both rightly.
fn with_ordinary_moves(mismatch: &Mismatch) -> Option<Scenario> {
    let game = mismatch.prefix();
    let is_astray = |step: &Step| step.action.attempt().is_some_and(|it| it.path().any(|at| !at.is_on_board()));
    let mut steps: Vec<_> = game.steps.iter().filter(|step| !is_astray(step)).cloned().collect();
    let has_any = steps.len() < game.steps.len();
    if let Some(last) = game.steps.last().filter(|last| is_astray(last)) {
        let (rules, position) = (mismatch.ruling.rules, mismatch.ruling.before);
        let plain = plain_move(rules, &position, position.turn(), mismatch);
        steps.extend(plain.map(|it| Step { action: Action::Move(it), ..last.clone() }));
    }
    has_any.then_some(Scenario { rules: game.rules, steps })
}

pub(super) fn needs_own_start(clue: &Clue) -> bool {
    clue.symptom.is_breakdown() || !judged(clue).is_empty()
}

/// The totals that have to be compared to see this clue, if no board shows it.
pub(super) fn judged(Clue { plainest, .. }: &Clue) -> TotalSet {
    match (plainest.symptom, plainest.totals) {
        (Symptom::Miscounts(wrong), _) => wrong,
        (Symptom::Refuses, Some(_)) if plainest.seen.board.is_none() => TotalSet::MOVES,
        (Symptom::Refuses, _) => TotalSet::default(),
        (_, Some(_)) if was_played(&plainest.ruling, &plainest.seen) != Some(true) => TotalSet::MOVES,
        _ => TotalSet::default(),
    }
}

/// Where a program does not say whose turn it is, a lost turn shows only at the next move.
fn find_lost_turns(runner: &Runner<'_>, clues: &mut [&mut Clue]) -> Result<(), Error> {
    let may_be_turn = |clue: &Clue| {
        let is_by_other_side = matches!(clue.symptom, Symptom::Accepts(Reason::WrongTurn | Reason::OpponentsPiece));
        clue.circumstance.is_none() && (clue.symptom == Symptom::Refuses || is_by_other_side)
    };
    let mut open: Vec<_> = clues.iter_mut().filter(|clue| may_be_turn(clue)).collect();
    // Each round asks one step further back, for as long as the turn was already lost there.
    while !open.is_empty() {
        let (mut asked, mut jobs) = (Vec::new(), Vec::new());
        for clue in open {
            let Some(step) = earlier_steps(&clue.plainest, clue.plainest.blamed).next() else { continue };
            let Some((ruling, probes)) = turn_probes(&clue.plainest, step) else { continue };
            jobs.extend(probes.map(|scenario| Job { scenario: Arc::new(scenario), needs_own_start: false }));
            asked.push((clue, step, ruling));
        }
        let runs = runner.play_all(&jobs, Watch::Ends)?;
        open = Vec::new();
        let probes = jobs.iter().zip(&runs).collect::<Vec<_>>();
        for ((clue, step, ruling), [right, wrong]) in asked.into_iter().zip(probes.as_chunks().0) {
            let played = |(job, run): &(&Job, &Run)| was_last_played(job, run, &ruling);
            let are_whole = [right, wrong].iter().all(|(_, run)| run.breakdown.is_none() && !run.lost_track);
            let has_no_move = ruling.after.is_blocked(ruling.rules, ruling.after.turn());
            let was_accepted = ruling.verdict.is_some_and(|verdict| verdict.is_ok());
            if !are_whole || played(wrong) != Some(true) || (!has_no_move && played(right) == Some(true)) {
                continue;
            }
            if has_no_move && was_accepted {
                // Nothing shows that the turn was ever right here, so it may never be checked at all.
                (clue.symptom, clue.plainest.blamed, clue.in_case.blamed) =
                    (clue.plainest.symptom, clue.plainest.step, clue.in_case.step);
                continue;
            }
            let in_case = earlier_steps(&clue.in_case, clue.in_case.blamed).next().unwrap_or(0);
            (clue.symptom, clue.plainest.blamed, clue.in_case.blamed) = (wrong_turn(&ruling), step, in_case);
            // An accepted move shows that the turn was right before it.
            if !was_accepted {
                open.push(clue);
            }
        }
    }
    Ok(())
}

/// Whether the move that a probe adds after `ruling` was played, by the board or else by the count of valid moves.
fn was_last_played(probe: &Job, run: &Run, ruling: &Ruling) -> Option<bool> {
    let by_count = || {
        let earlier = probe.scenario.rulings().take(probe.scenario.steps.len() - 1);
        Some(run.totals?[0] > earlier.filter(|(_, it)| matches!(it.verdict, Some(Ok(_)))).count() as u64)
    };
    was_played(&Ruling { before: ruling.after, ..*ruling }, run.observations.last()?).or_else(by_count)
}

/// Two scenarios that find out whose turn the program thinks it is after `step`. One adds a move by the side that has
/// the turn, if it has a move, and the other adds a move by its opponent.
fn turn_probes(mismatch: &Mismatch, step: usize) -> Option<(Ruling, [Scenario; 2])> {
    let mut start = mismatch.scenario.prefix(step + 1);
    start.steps.retain(|step| !matches!(step.action, Action::Look(_)));
    let ruling = Referee::last_ruling(start.rules, &start.steps)?;
    let probe = |side| {
        let mut probe = start.clone();
        probe.steps.push(Step::lead(Action::Move(plain_move(ruling.rules, &ruling.after, side, mismatch)?)));
        Some(probe)
    };
    let turn = ruling.after.turn();
    Some((ruling, [probe(turn).unwrap_or_else(|| start.clone()), probe(turn.opponent())?]))
}

/// The move of `side` that a program is least likely to get wrong for some other reason.
fn plain_move(rules: Rules, position: &Position, side: Side, mismatch: &Mismatch) -> Option<MoveCommand> {
    let (level, failed) = (mismatch.action().level(), mismatch.action().attempt());
    let moves = position.with_turn(side).moves(rules).into_iter().map(|it| (it, MoveCommand::playing(level, side, it)));
    let oddness = |(played, attempt): &(Move, MoveCommand)| {
        let is_at_rim = attempt.path().any(|at| [at.x, at.y].iter().any(|n| *n == 1 || *n == 8));
        let is_king = position.kings().contains(played.from());
        (Some(attempt) == failed, played.is_jump(), is_king, is_at_rim)
    };
    moves.min_by_key(oddness).map(|(_, attempt)| attempt)
}
