//! Finding a short game to a goal, with both sides helping.

use super::attempt::{Attempt, PLAIN};
use super::scene::{Scene, king_moves};
use crate::rules::{Move, Position, Side};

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

struct Node {
    distance: u32,
    position: Position,
    /// The node in the layer before, and the move from there.
    came_from: Option<(usize, Move)>,
}

/// A beam search for a position at `distance` 0 with `turn` to move. A position with no distance is a dead end.
fn search(
    start: &Position,
    turn: Side,
    effort: Effort,
    distance: impl Fn(&Position) -> Option<u32>,
) -> Option<Vec<Attempt>> {
    let mut layers = vec![vec![Node { distance: distance(start)?, position: *start, came_from: None }]];
    loop {
        let layer = layers.last()?;
        let best = layer.first()?;
        if best.distance == 0 && best.position.turn() == turn {
            return Some(retrace(&layers));
        }
        if layers.len() > effort.most_moves {
            return None;
        }
        let mut reached = Vec::new();
        for (index, node) in layer.iter().enumerate() {
            node.position.for_each_move(PLAIN, |played| reached.push((node.position.after(played), index, played)));
        }
        reached.sort_by_cached_key(|(position, ..)| scramble(position));
        reached.dedup_by_key(|(position, ..)| *position);
        let mut next: Vec<_> = reached
            .into_iter()
            .filter_map(|(position, index, played)| {
                Some(Node { distance: distance(&position)?, position, came_from: Some((index, played)) })
            })
            .collect();
        next.sort_by_key(|node| node.distance);
        next.truncate(effort.width);
        layers.push(next);
    }
}

/// An order that keeps equally good positions varied, and is the same everywhere.
fn scramble(position: &Position) -> u128 {
    u128::from_le_bytes(position.pack()).wrapping_mul(0x2545_F491_4F6C_DD1D_9E37_79B9_7F4A_7C15)
}

/// The moves to the best node of the last layer.
fn retrace(layers: &[Vec<Node>]) -> Vec<Attempt> {
    let mut route = Vec::new();
    let mut index = 0;
    for layer in layers.iter().rev() {
        if let Some((parent, played)) = layer[index].came_from {
            route.push(Attempt::playing(layer[index].position.turn().opponent(), played));
            index = parent;
        }
    }
    route.reverse();
    route
}
