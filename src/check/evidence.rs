//! Which steps of a scenario a run has shown right. Nothing here is a guess.

use std::collections::BTreeSet;

use super::listing::Comparison;
use super::mismatch::{Mismatch, was_played};
use super::symptom::Symptom;
use crate::protocol::{Run, Standing};
use crate::rules::Reason;
use crate::scenario::{Action, MoveKinds, Role, Ruling, Scenario, Topic};
use crate::script::LevelCount;

pub(super) struct Evidence {
    /// Whether each step was shown right. One more entry at the end is for the totals.
    pub(super) shown: Vec<bool>,
    /// The valid moves that the program was seen to accept.
    pub(super) played: MoveKinds,
}

/// What comes after a step on its level, within its game.
#[derive(Clone, Copy, Default)]
struct Later {
    right_board: bool,
    /// Whether the next valid move was played. If it was, the turn was right up to there. If it was refused, the turn
    /// may have been lost.
    is_next_move_played: Option<bool>,
}

impl Evidence {
    /// `mismatches` are all that the run has.
    pub(super) fn of(scenario: &Scenario, run: &Run, mismatches: &[Mismatch], topic: Option<Topic>) -> Self {
        let mut evidence = Self { shown: vec![false; scenario.steps.len() + 1], played: MoveKinds::default() };
        if scenario.is_listing() {
            evidence.add_lists(scenario, run, mismatches);
        } else {
            evidence.add_game(scenario, run, mismatches.first(), topic);
        }
        evidence
    }

    fn add_lists(&mut self, scenario: &Scenario, run: &Run, mismatches: &[Mismatch]) {
        for (index, (position, seen)) in scenario.positions().zip(&run.observations).enumerate() {
            let Some(Ok(listed)) = &seen.moves else { continue };
            // The case is about the moves, so naming the wrong side to move after them does not fail it.
            self.shown[index] = mismatches.iter().all(|it| it.step != index || it.symptom.is_about_turn());
            let found = Comparison::new(scenario.rules, &position, listed).found;
            self.played = found.iter().fold(self.played, |all, (it, _)| all | MoveKinds::of(&position, *it));
        }
    }

    fn add_game(&mut self, scenario: &Scenario, run: &Run, mismatch: Option<&Mismatch>, topic: Option<Topic>) {
        let are_totals_right = run.totals.is_some() && mismatch.is_none();
        self.shown[scenario.steps.len()] = are_totals_right;
        if topic == Some(Topic::Totals) && are_totals_right {
            // The totals are its only point, and it may have very many steps.
            let kinds = scenario.rulings().filter_map(|(_, it)| Some(MoveKinds::of(&it.before, it.verdict?.ok()?)));
            self.played = kinds.fold(self.played, |all, kind| all | kind);
            return;
        }
        let mismatch = mismatch.filter(|it| !matches!(it.symptom, Symptom::Miscounts(_)));
        // The case is about one rule, so a right board is enough, even if the turn after it is wrong.
        let is_board_enough = topic.is_some_and(Topic::has_separate_points);
        let end = mismatch
            .map_or(usize::MAX, |it| it.step + usize::from(is_board_enough && it.symptom.is_beside_the_board()));
        let mut later = [Later::default(); LevelCount::MAX.get()];
        if let Some(it) = mismatch.filter(|it| it.is_located)
            && let (Some(Ok(played)), Some(later)) = (it.ruling.verdict, later.get_mut(it.action().level().index()))
        {
            match was_played(&it.ruling, &it.seen) {
                Some(true) => self.played = MoveKinds::of(&it.ruling.before, played),
                Some(false) => later.is_next_move_played = Some(false),
                None => {}
            }
        }
        // Right totals show that a move was judged rightly, unless a later move could have cancelled out a wrong count.
        let mut is_counted = are_totals_right;
        let is_about_verdicts = matches!(topic, Some(Topic::Turns | Topic::OptionalCaptures));
        let steps: Vec<_> = scenario.rulings().zip(&run.observations).take(end).collect();
        for (index, ((step, ruling), seen)) in steps.into_iter().enumerate().rev() {
            let mut nowhere = Later::default();
            let here = later.get_mut(step.action.level().index()).unwrap_or(&mut nowhere);
            here.right_board |= seen.board.is_some();
            self.shown[index] = match (&step.action, ruling.verdict) {
                _ if run.left_out.contains(&index) => false,
                (_, Some(Ok(played))) => {
                    // A program need not show the board that ends its game, but it must show that the game is over.
                    let has_ended = seen.standing.is_some_and(|it| it != Standing::GoesOn);
                    let is_seen = if ruling.after.winner(ruling.rules).is_some() && seen.accepted.is_some() {
                        has_ended
                    } else {
                        here.right_board || has_ended
                    };
                    here.is_next_move_played = is_seen.then_some(true);
                    if is_seen || are_totals_right {
                        self.played = self.played | MoveKinds::of(&ruling.before, played);
                    }
                    (std::mem::take(&mut is_counted) && is_about_verdicts) || is_seen
                }
                (Action::Move(_) | Action::Interrupt { .. } | Action::Typo(_) | Action::Resume, _) => {
                    // After a lost turn a program refuses everything, whatever it thinks of the rule.
                    let is_on_board = here.right_board && would_show(&step.action, &ruling);
                    is_counted || seen.accepted == Some(false) || here.is_next_move_played.unwrap_or(is_on_board)
                }
                (Action::Look(_), _) => seen.board.is_some(),
                _ => true,
            };
            if step.action.is_load() {
                later.fill(Later::default());
            }
        }
    }
}

/// Whether playing an invalid move would change the board.
pub(super) fn would_show(action: &Action, ruling: &Ruling) -> bool {
    action.attempt().is_some_and(|attempt| ruling.before.piece_at(attempt.from).is_some() && attempt.from != attempt.to)
}

/// The valid moves among the points of a scenario.
pub(super) fn valid_moves(scenario: &Scenario) -> MoveKinds {
    let kinds = scenario.rulings().filter(|(step, _)| step.role == Role::Point).flat_map(|(step, ruling)| {
        let listed = step.action.asked().map(|position| position.moves(ruling.rules)).unwrap_or_default();
        listed.into_iter().chain(ruling.verdict.and_then(Result::ok)).map(move |it| MoveKinds::of(&ruling.before, it))
    });
    kinds.fold(MoveKinds::default(), |all, kind| all | kind)
}

/// A refusal counts only from a program that plays the valid move beside it, since one that refuses everything
/// refuses that too. Of each of these sets, it must play one move.
pub(super) fn moves_beside(scenario: &Scenario, topic: Option<Topic>) -> BTreeSet<MoveKinds> {
    let points = scenario.rulings().filter(|(step, _)| step.role == Role::Point);
    let beside = points.filter_map(|(step, ruling)| {
        let of_mover = |is_jump| Some(MoveKinds::of_side(ruling.before.turn(), is_jump));
        match (&step.action, ruling.verdict, topic) {
            (_, Some(Err(Reason::NoSuchLevel)), _) => None,
            (action, Some(Err(reason)), _) => Some(MoveKinds::beside(&ruling, action.attempt()?, reason)),
            (_, _, Some(Topic::OptionalCaptures)) | (Action::List(_), _, Some(Topic::Rule(_))) => of_mover(true),
            (Action::List(position), ..) if position.is_blocked(ruling.rules, position.turn()) => of_mover(false),
            (Action::Typo(_), ..) => of_mover(false),
            _ => None,
        }
    });
    // Collecting would first sort them all, though few differ.
    let mut all = BTreeSet::new();
    all.extend(beside);
    all
}
