//! Finding a short game to a goal, with both sides helping.

use super::attempt::{Attempt, PLAIN};
use super::scene::{Scene, king_moves};
use super::search::Search;
use crate::rules::{Position, Side};

/// How hard to search.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The positions kept after each move.
    pub(super) width: usize,
    pub(super) most_moves: usize,
}

pub(super) fn to_scene(start: &Position, scene: &Scene, effort: Effort) -> Option<Vec<Attempt>> {
    search(start, scene.turn, effort, |position| scene.distance(position))
}

/// A game in which `loser` loses every piece.
pub(super) fn to_wipeout(start: &Position, loser: Side, effort: Effort) -> Option<Vec<Attempt>> {
    search(start, loser, effort, |position| {
        let hunters = position.pieces(loser.opponent());
        let gaps = position
            .pieces(loser)
            .iter()
            .map(|prey| hunters.iter().map(|hunter| king_moves(hunter.point(), prey.point())).min());
        let is_quiet = position.with_turn(loser.opponent()).jumpers().is_empty() && !position.pieces(loser).is_empty();
        Some(gaps.map(|gap| Some(8 + gap?)).sum::<Option<u32>>()? + 3 * u32::from(is_quiet))
    })
}

/// A game that leaves `loser` with pieces, but with no move.
pub(super) fn to_block(start: &Position, loser: Side, effort: Effort) -> Option<Vec<Attempt>> {
    search(start, loser, effort, |position| {
        let pieces = position.pieces(loser).len();
        let moves = position.with_turn(loser).count_moves(PLAIN);
        (pieces > 0).then_some(if moves == 0 { 0 } else { moves + 2 * pieces })
    })
}

fn search(
    start: &Position,
    turn: Side,
    Effort { width, most_moves }: Effort,
    distance: impl Fn(&Position) -> Option<u32>,
) -> Option<Vec<Attempt>> {
    let route = Search { width, most_moves, ..Search::new(PLAIN) }.route(start, turn, distance)?;
    let sides = [start.turn(), start.turn().opponent()].into_iter().cycle();
    Some(sides.zip(route).map(|(side, played)| Attempt::playing(side, played)).collect())
}
