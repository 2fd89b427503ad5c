//! The first step at which a program and the rules part.

use std::sync::Arc;

use super::listing;
use super::symptom::{Symptom, TotalSet};
use crate::protocol::{Abilities, Answers, Breakdown, LineKind, Notation, Observation, Pair, Run, Standing, TypedLine};
use crate::rules::{Move, Piece, Point, Rank, Reason, Square, Squares};
use crate::scenario::{Action, Features, Referee, Ruling, Scenario};
use crate::script::LevelCount;
use crate::script::diagram::{Cell, Cells, cell_at, cells};
use crate::text::LineNumber;

#[derive(Clone, Debug)]
pub(crate) struct Mismatch {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) step: usize,
    /// Whether the mistake is known to be at this step. If not, it may be at any step up to this one.
    pub(crate) is_located: bool,
    /// The step that went wrong. A lost turn shows only at a later one.
    pub(crate) blamed: usize,
    /// The features of the blamed step. They are filled in by the diagnosis.
    pub(super) features: Features,
    pub(crate) symptom: Symptom,
    pub(crate) ruling: Ruling,
    pub(crate) seen: Observation,
    /// The totals, right or wrong, if the program wrote them right after this step.
    pub(crate) totals: Option<Pair<[u64; 4]>>,
    pub(crate) breakdown: Option<Breakdown>,
    pub(crate) error_tail: Vec<u8>,
    pub(crate) source: Source,
    /// What was typed to see it, for a program that is typed at.
    pub(crate) typed: Vec<TypedLine>,
}

/// Where the lines of a scenario can be found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The lines are those that a person would type for the scenario.
    Typed,
    /// The lines are those that a person would type, but the scenario is another route to the case, and not the case
    /// itself.
    Detour,
    /// The step and the blamed step are on these lines of its case's file.
    File([LineNumber; 2]),
}

impl Mismatch {
    pub(super) fn new(scenario: &Arc<Scenario>, step: usize, ruling: Ruling, symptom: Symptom) -> Self {
        Self {
            scenario: Arc::clone(scenario),
            step,
            is_located: true,
            blamed: step,
            features: Features::NONE,
            symptom,
            ruling,
            seen: Observation::default(),
            totals: None,
            breakdown: None,
            error_tail: Vec::new(),
            source: Source::Typed,
            typed: Vec::new(),
        }
    }

    /// A game has at most one, since nothing after it can be judged. A list of moves may have several.
    /// Of the totals, only those in `judged` count.
    pub(super) fn all(scenario: &Arc<Scenario>, run: &Run, abilities: Abilities, judged: TotalSet) -> Vec<Self> {
        let (mut referee, mut found, mut last) = (Referee::new(scenario.rules), Vec::new(), None);
        let answers_each_step = abilities.answers == Answers::EachStep;
        // For each level, whether a move on it has gone unseen.
        let mut is_unseen = [false; LevelCount::MAX.get()];
        let at = |step: usize, ruling, symptom: Symptom, is_located| Self {
            is_located,
            seen: run.observations.get(step).cloned().unwrap_or_default(),
            breakdown: run.breakdown.filter(|_| symptom.is_breakdown()),
            error_tail: if symptom.is_breakdown() { run.error_tail.clone() } else { Vec::new() },
            typed: run.typed_up_to(step),
            ..Self::new(scenario, step, ruling, symptom)
        };
        for (index, step) in scenario.steps.iter().enumerate() {
            let ruling = referee.apply(&step.action);
            last = Some((index, ruling));
            let Some(seen) = run.observations.get(index) else {
                if answers_each_step {
                    found.extend(run.breakdown.map(|how| at(index, ruling, Symptom::of_breakdown(how), true)));
                    return found;
                }
                continue;
            };
            if let Some(answer) = &seen.moves {
                let symptoms = listing::symptoms(ruling.rules, &ruling.before, answer).into_iter();
                found.extend(symptoms.map(|(symptom, features)| Self { features, ..at(index, ruling, symptom, true) }));
                continue;
            }
            let unseen = is_unseen.get_mut(step.action.level().index());
            if let Some(symptom) = symptom(&step.action, &ruling, seen) {
                let is_located = answers_each_step || unseen.is_none_or(|unseen| !*unseen);
                let totals = run.totals.filter(|_| is_end(scenario, index)).map(|found| nearest(&referee, found));
                let first = Self { totals, ..at(index, ruling, symptom, is_located) };
                return vec![if is_located { first.located() } else { first }];
            }
            if let Some(unseen) = unseen {
                *unseen = seen.board.is_none() && (*unseen || ruling.verdict.is_some());
            }
        }
        let Some((step, ruling)) = last else { return found };
        if let Some(breakdown) = run.breakdown {
            found.push(at(step, ruling, Symptom::of_breakdown(breakdown), step == 0));
        } else if let Some(totals) = run.totals.map(|found| nearest(&referee, found)) {
            let wrong = TotalSet(std::array::from_fn(|index| totals.expected[index] != totals.found[index]));
            let miscount = || Self { totals: Some(totals), ..at(step, ruling, Symptom::Miscounts(wrong), step == 0) };
            found.extend(wrong.meets(judged).then(miscount));
        }
        found
    }

    pub(crate) fn action(&self) -> &Action {
        &self.scenario.steps[self.step].action
    }

    /// The scenario up to this step, without the positions before it, on which nothing depends.
    pub(crate) fn prefix(&self) -> Scenario {
        match self.action().asked() {
            Some(position) => Scenario::listing(self.scenario.rules, [position]),
            None => self.scenario.prefix(self.step + 1),
        }
    }

    /// The lines of the step and of the blamed step.
    pub(crate) fn lines(&self, notation: &dyn Notation) -> [LineNumber; 2] {
        if let Source::File(lines) = self.source {
            return lines;
        }
        let is_of_move = |line: &TypedLine| matches!(line.kind, LineKind::Move | LineKind::Refused);
        let typed = |step: usize| {
            let of_step = self.typed.iter().zip(1..).filter(|(line, _)| line.step == step);
            of_step.max_by_key(|(line, _)| is_of_move(line)).map(|(_, number)| LineNumber(number))
        };
        if let [Some(step), Some(blamed)] = [self.step, self.blamed].map(typed) {
            return [step, blamed];
        }
        let lines = notation.line_numbers(&self.scenario.prefix(self.step + 1));
        [self.step, self.blamed].map(|step| lines.get(step).copied().unwrap_or(LineNumber::FIRST))
    }

    /// Marks the mismatch as located. If no board could show that the move was wrongly accepted or refused, the count
    /// of moves is used to tell that.
    pub(super) fn located(mut self) -> Self {
        self.is_located = true;
        let (Symptom::Miscounts(_) | Symptom::ChangesBoard, Some(totals), Some(attempt)) =
            (self.symptom, self.totals, self.action().attempt())
        else {
            return self;
        };
        let [valid, invalid] = [0, 1].map(|index| totals.found[index].wrapping_sub(totals.expected[index]));
        let is_invisible = self.ruling.before.piece_at(attempt.from).is_none() || attempt.from == attempt.to;
        match (self.ruling.verdict, valid, invalid) {
            (Some(Err(reason)), 1, u64::MAX) if self.seen.board.is_none() || is_invisible => {
                self.symptom = Symptom::Accepts(reason);
            }
            (Some(Ok(_)), u64::MAX, 1) if self.seen.board.is_none() => self.symptom = Symptom::Refuses,
            _ => {}
        }
        self
    }
}

fn is_end(scenario: &Scenario, index: usize) -> bool {
    scenario.steps[index + 1..].iter().all(|step| matches!(step.action, Action::Look(_)))
}

/// Pairs the totals that were found with the nearer of the two fair readings. If each reading agrees with a different
/// total, the interpreter's reading is taken.
fn nearest(referee: &Referee, found: [u64; 4]) -> Pair<[u64; 4]> {
    let [whole, since_load] = referee.totals();
    let [usual, other]: [[u64; 4]; 2] =
        [whole, since_load].map(|reading| std::array::from_fn(|index| reading[index].abs_diff(found[index])));
    let spoils_a_total = usual.into_iter().zip(other).any(|(usual, other)| usual == 0 && other > 0);
    let sum = |gaps: [u64; 4]| gaps.into_iter().fold(0, u64::saturating_add);
    let is_nearer = !spoils_a_total && sum(other) < sum(usual);
    Pair { expected: if is_nearer { since_load } else { whole }, found }
}

/// Whether the program played the move, if that can be told.
pub(super) fn was_played(ruling: &Ruling, seen: &Observation) -> Option<bool> {
    seen.board.as_ref().map(|board| **board != cells(&ruling.before)).or(seen.accepted)
}

fn symptom(action: &Action, ruling: &Ruling, seen: &Observation) -> Option<Symptom> {
    let wrong_board = seen.board.as_deref().filter(|board| **board != cells(&ruling.after));
    let of_board = match (ruling.verdict, action.attempt(), wrong_board) {
        (Some(Ok(_)), ..) if was_played(ruling, seen) == Some(false) => Some(Symptom::Refuses),
        (Some(Ok(played)), _, Some(board)) => Some(misplay(ruling, played, board)),
        (Some(Err(reason)), Some(attempt), Some(board)) => {
            let side =
                |cell| if let Some(Cell::Known(piece)) = cell { piece.map(|piece: Piece| piece.side) } else { None };
            let has_changed = |at: Point| side(cell_at(board, at)) != ruling.before.piece_at(at).map(|it| it.side);
            let is_astray = reason == Reason::OffBoard;
            // A program that asks the same side again has not taken the move, unless it waits for the next hop.
            let has_jumped =
                seen.accepted == Some(true) && attempt.from.x.abs_diff(attempt.to.x) == 2 && has_changed(attempt.to);
            let is_asked_again =
                seen.turn == Some(ruling.before.turn()) && matches!(action, Action::Move(_)) && !has_jumped;
            // A king that comes back to where it began leaves no other trace than the pieces that it took.
            let victim = Point::new(attempt.from.x.midpoint(attempt.to.x), attempt.from.y.midpoint(attempt.to.y));
            let is_round_trip = attempt.further.last() == Some(&attempt.from) && has_changed(victim);
            Some(if !is_asked_again && (is_astray || is_round_trip || attempt.path().any(has_changed)) {
                Symptom::Accepts(reason)
            } else {
                Symptom::ChangesBoard
            })
        }
        (Some(Err(reason)), ..) if was_played(ruling, seen) == Some(true) => Some(Symptom::Accepts(reason)),
        (_, _, Some(_)) if matches!(action, Action::Typo(_)) => Some(Symptom::ChangesBoard),
        (_, _, Some(_)) => Some(Symptom::WrongBoard),
        _ => None,
    };
    of_board.or_else(|| of_game(ruling, seen))
}

fn of_game(ruling: &Ruling, seen: &Observation) -> Option<Symptom> {
    let (after, mover) = (ruling.after, ruling.after.turn().opponent());
    // It is also fair to end the game once the side that has just moved is blocked. It has then lost, or has drawn if
    // both are blocked.
    let is_stuck = || after.with_turn(mover).winner(ruling.rules).is_some();
    match (after.winner(ruling.rules), seen.standing) {
        (_, Some(Standing::Won(named))) if named != mover && is_stuck() => None,
        (Some(_), Some(Standing::Drawn)) | (None, Some(Standing::Over)) if is_stuck() => None,
        (None, Some(Standing::Won(_))) if is_stuck() => Some(Symptom::WrongResult),
        (Some(_), Some(Standing::GoesOn)) => Some(Symptom::MissesEnd),
        (Some(winner), Some(Standing::Won(named))) if named != winner => Some(Symptom::WrongResult),
        (Some(_), Some(Standing::Drawn)) => Some(Symptom::WrongResult),
        (Some(_), _) => None,
        (None, Some(Standing::Won(_) | Standing::Drawn | Standing::Over)) => Some(Symptom::EndsEarly),
        (None, _) => seen.turn.filter(|turn| *turn != ruling.after.turn()).map(|_| wrong_turn(ruling)),
    }
}

/// The symptom of a program that has the wrong side to move after this step.
pub(super) const fn wrong_turn(ruling: &Ruling) -> Symptom {
    if matches!(ruling.verdict, Some(Ok(_))) { Symptom::KeepsTurn } else { Symptom::PassesTurn }
}

pub(super) fn misplay(ruling: &Ruling, played: Move, board: &Cells) -> Symptom {
    let shown = |square: Square| match cell_at(board, square.point()) {
        Some(Cell::Known(piece)) => piece,
        _ => None,
    };
    let (mover, landed) = (ruling.after.piece_on(played.to()), shown(played.to()));
    let is_own = |piece: Option<Piece>| piece.is_some_and(|piece| piece.side == ruling.before.turn());
    let stays = |victim: Square| shown(victim) == ruling.before.piece_on(victim);
    if !is_own(landed) {
        let stop = played.path().enumerate().skip(1).find(|(_, it)| *it != played.to() && is_own(shown(*it)));
        let Some((hops, stop)) = stop else { return Symptom::Misplays };
        let victims = || played.jumped().take(hops);
        return if ruling.before.kings().contains(played.from()) && shown(stop).is_some_and(|it| it.rank == Rank::Pawn) {
            Symptom::LosesCrown
        } else if victims().any(stays) && !victims().all(stays) {
            // The board was wrong before the piece stopped.
            Symptom::KeepsVictim
        } else {
            Symptom::StopsJump
        };
    }
    let bystanders = ruling.after.occupied() - Squares::of(played.to());
    let has_victim = played.captured().iter().any(stays);
    if has_victim && bystanders.iter().any(|square| shown(square).is_none()) {
        return Symptom::RemovesWrongPiece;
    }
    if has_victim {
        return Symptom::KeepsVictim;
    }
    match landed.filter(|_| landed != mover).map(|piece| piece.rank) {
        Some(Rank::King) => Symptom::CrownsWrongly,
        Some(Rank::Pawn) if played.crowns() => Symptom::DoesNotCrown,
        Some(Rank::Pawn) => Symptom::LosesCrown,
        None => Symptom::Misplays,
    }
}
