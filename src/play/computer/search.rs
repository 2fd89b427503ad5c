//! Alpha-beta search, one ply deeper at a time until its nodes are spent. [`Game`] decides passes and endings.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::evaluate::{Score, Taste, evaluate};
use crate::rules::{Game, GameResult, Move, Position};

const DEEPEST: Score = 100;
/// Less one for each ply that it takes, so the quickest win and the slowest loss are chosen.
const WIN: Score = 1_000_000;
const DRAW: Score = 0;

/// The best of `moves`, and the earliest of those that are equally good.
pub(super) fn best(game: &Game, mut moves: Vec<Move>, earlier: &[Position], nodes: u32, taste: Taste) -> Option<Move> {
    if moves.len() < 2 {
        return moves.pop();
    }
    let earlier = earlier.iter().copied().collect();
    let mut search = Search { nodes, taste, earlier, line: vec![game.position()], known: HashMap::new() };
    // A win in one is taken, however few the nodes are.
    moves.sort_by_key(|legal| after(game, *legal).result() != Some(GameResult::Won(game.turn())));
    for depth in 1..DEEPEST {
        if search.promote_best(game, &mut moves, depth).is_none_or(|score| score.abs() >= WIN - depth) {
            break;
        }
    }
    moves.first().copied()
}

fn after(game: &Game, legal: Move) -> Game {
    let mut next = *game;
    next.play(legal);
    next
}

/// Scores at or beyond these bounds need not be exact.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

/// What an earlier visit to a position found.
#[derive(Clone, Copy)]
struct Known {
    best: Move,
    /// The score holds for this depth and ply only, since a win is counted from the root.
    depth_and_ply: (Score, Score),
    score: Score,
    window: Window,
}

impl Known {
    const fn decides(&self, window: Window) -> bool {
        let (is_at_least, is_at_most) = (self.score > self.window.alpha, self.score < self.window.beta);
        (is_at_least || self.score <= window.alpha) && (is_at_most || self.score >= window.beta)
    }
}

/// Each method gives nothing once the nodes are spent.
struct Search {
    nodes: u32,
    taste: Taste,
    earlier: HashSet<Position>,
    /// From the root to the position in hand.
    line: Vec<Position>,
    known: HashMap<Position, Known>,
}

impl Search {
    /// Brings each better move to the front as it is found, so that a search that is cut short still counts.
    fn promote_best(&mut self, game: &Game, moves: &mut [Move], depth: Score) -> Option<Score> {
        let mut window = Window { alpha: -WIN, beta: WIN };
        for index in 0..moves.len() {
            let score = self.score_move(game, moves[index], depth - 1, 1, window)?;
            if score > window.alpha {
                window.alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Some(window.alpha)
    }

    /// The worth of a move to the side that plays it.
    fn score_move(&mut self, game: &Game, legal: Move, depth: Score, ply: Score, window: Window) -> Option<Score> {
        self.nodes = self.nodes.checked_sub(1)?;
        let next = after(game, legal);
        let position = next.position();
        match next.result() {
            Some(GameResult::Won(side)) => return Some(if side == game.turn() { WIN - ply } else { ply - WIN }),
            Some(GameResult::Drawn | GameResult::Stuck(_)) => return Some(DRAW),
            None => {}
        }
        // Going round in a circle wins nothing, so the side that is ahead avoids it. Only a king's step can close one.
        let may_repeat = !legal.is_jump() && game.position().kings().contains(legal.from());
        if may_repeat && (self.line.contains(&position) || self.earlier.contains(&position)) {
            return Some(DRAW);
        }
        self.line.push(position);
        let score = if next.turn() == game.turn() {
            self.score_position(&next, depth, ply, window)
        } else {
            let window = Window { alpha: -window.beta, beta: -window.alpha };
            self.score_position(&next, depth, ply, window).map(|score| -score)
        };
        self.line.pop();
        score
    }

    /// The worth of a position to the side to move. Past its depth, it follows only captures.
    fn score_position(&mut self, game: &Game, depth: Score, ply: Score, window: Window) -> Option<Score> {
        let (position, rules) = (game.position(), game.rules());
        let is_past_depth = depth <= 0 || ply >= DEEPEST;
        let mut score =
            if is_past_depth && !game.is_capture_due() { evaluate(&position, rules, &self.taste) } else { -WIN };
        if is_past_depth && (score >= window.beta || position.jumpers().is_empty()) {
            return Some(score);
        }
        let known = self.known.get(&position).copied();
        if let Some(known) = known.filter(|known| known.depth_and_ply == (depth, ply) && known.decides(window)) {
            return Some(known.score);
        }

        let mut moves = position.moves(rules);
        moves.retain(|legal| !is_past_depth || legal.is_jump());
        let mut best = known.map(|known| known.best);
        moves.sort_by_key(|legal| (Some(*legal) != best, Reverse(legal.captured().len())));
        // A forced move costs no depth.
        let next_depth = depth - Score::from(moves.len() > 1);
        for legal in moves {
            let rest = Window { alpha: window.alpha.max(score), ..window };
            let found = self.score_move(game, legal, next_depth, ply + 1, rest)?;
            if found > score {
                (score, best) = (found, Some(legal));
            }
            if score >= window.beta {
                break;
            }
        }
        if let Some(best) = best {
            self.known.insert(position, Known { best, depth_and_ply: (depth, ply), score, window });
        }
        Some(score)
    }
}
