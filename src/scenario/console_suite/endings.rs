//! Games to their end, and to where they only look ended.

use super::offer::{STRICT, has_fork};
use super::tour::{Tour, is_blocked, is_plain};
use crate::rules::{Captures, Move, Position, Side};
use crate::scenario::{Role, Search};

/// A search may run into a dead end, and another salt then finds another way.
const SALTS: u64 = 30;

/// What becomes of the weaker side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Captured,
    Blocked,
    /// It has as many pieces as the winner, so that counting them names no winner.
    BlockedWithAsMany,
    OnlyCapture,
    /// From the second or the seventh column, where a test for the edge tends to cut off the jump.
    OnlyCaptureBesideEdge,
    LastPieceAtEdge,
    /// It could not move now, but it is not its turn, and the next move frees it.
    BlockedOutOfTurn,
}

impl Goal {
    pub(super) const ALL: [Self; 7] = [
        Self::Captured,
        Self::Blocked,
        Self::BlockedWithAsMany,
        Self::OnlyCapture,
        Self::OnlyCaptureBesideEdge,
        Self::LastPieceAtEdge,
        Self::BlockedOutOfTurn,
    ];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Captured => "endings/*-captured",
            Self::Blocked => "endings/*-blocked",
            Self::BlockedWithAsMany => "endings/*-blocked-with-as-many",
            Self::OnlyCapture => "endings/*-can-only-capture",
            Self::OnlyCaptureBesideEdge => "endings/*-can-only-capture-beside-edge",
            Self::LastPieceAtEdge => "endings/*-has-one-piece-at-edge",
            Self::BlockedOutOfTurn => "endings/*-blocked-out-of-turn",
        }
    }

    pub(super) fn reach(self, mut tour: Tour, side: Side) -> Option<Tour> {
        let turn = if self == Self::BlockedOutOfTurn { side.opponent() } else { side };
        // Whether the side is to be hemmed in, or worn down.
        let per_step = if matches!(self, Self::Blocked | Self::OnlyCapture) { 4 } else { 1 };
        let distance = |position: &Position| {
            if position.turn() == turn && self.is_met(position, side) {
                return Some(0);
            }
            let is_open = !is_blocked(position, side) && !is_blocked(position, side.opponent());
            is_open.then(|| {
                let (own, others) = (position.pieces(side).len(), position.pieces(side.opponent()).len());
                let material =
                    if self == Self::BlockedWithAsMany { own.abs_diff(others) } else { 12 + 3 * own - others };
                1 + material + per_step * steps(position, side)
            })
        };
        // Pieces that are stuck on the far row are a last resort, since a program may crown them.
        let is_single = |_: &Position, played: Move| played.captured().len() <= 1;
        let search = |salt| {
            let allows: &(dyn Fn(&Position, Move) -> bool + Sync) = if salt < 4 { &is_plain } else { &is_single };
            Search { width: 100, most_moves: 80, salt, allows, rules: STRICT }
        };
        let route = (0..SALTS).find_map(|salt| search(salt).route(&Position::START, turn, distance))?;
        let (last, lead) = route.split_last()?;
        tour.play_all(lead, Role::Lead);
        tour.play(*last, Role::Point);
        if self == Self::BlockedOutOfTurn {
            tour.play(freeing(&tour.position)?, Role::Point);
        }
        tour.move_on(Role::Point);
        Some(tour)
    }

    fn is_met(self, position: &Position, side: Side) -> bool {
        let pieces = position.pieces(side);
        let jumpers = || position.jumpers().iter().map(|square| square.point().x);
        let has_only_one_capture = || steps(position, side) == 0 && position.count_moves(STRICT) == 1;
        !is_blocked(position, side.opponent())
            && match self {
                Self::Captured => pieces.is_empty(),
                Self::Blocked => pieces.len() > 1 && is_blocked(position, side),
                Self::BlockedWithAsMany => {
                    pieces.len() == position.pieces(side.opponent()).len() && is_blocked(position, side)
                }
                Self::OnlyCapture => has_only_one_capture() && jumpers().all(|x| (3..=6).contains(&x)),
                Self::OnlyCaptureBesideEdge => has_only_one_capture() && jumpers().all(|x| x == 2 || x == 7),
                Self::LastPieceAtEdge => {
                    pieces.len() == 1
                        && steps(position, side) == 1
                        && pieces.iter().all(|it| matches!(it.point().x, 1 | 8))
                }
                Self::BlockedOutOfTurn => is_blocked(position, side) && freeing(position).is_some(),
            }
    }
}

fn steps(position: &Position, side: Side) -> u32 {
    let (mut rules, mut count) = (STRICT, 0);
    rules.captures = Captures::Optional;
    position.with_turn(side).for_each_move(rules, |played| count += u32::from(!played.is_jump()));
    count
}

/// A move after which both sides can move.
fn freeing(position: &Position) -> Option<Move> {
    let is_freeing = |played: Move| !Side::ALL.into_iter().any(|side| is_blocked(&position.after(played), side));
    position.moves(STRICT).into_iter().find(|&played| is_plain(position, played) && is_freeing(played))
}

/// A game of aimless moves under the tour's own rules. The sides lose in turn.
pub(super) fn whole_game(mut tour: Tour, number: u64) -> Option<Tour> {
    let loser = if number.is_multiple_of(2) { Side::First } else { Side::Second };
    let distance = |position: &Position| match (is_blocked(position, loser), position.turn() == loser) {
        _ if is_blocked(position, loser.opponent()) => None,
        (true, is_its_turn) => is_its_turn.then_some(0),
        (false, _) => Some(1),
    };
    let allows = |position: &Position, played| !has_fork(position, played);
    let search =
        |salt| Search { width: 4, most_moves: 150, salt: number * SALTS + salt, allows: &allows, rules: tour.rules };
    let route = (0..SALTS).find_map(|salt| search(salt).route(&Position::START, loser, distance))?;
    tour.play_all(&route, Role::Point);
    Some(tour)
}
