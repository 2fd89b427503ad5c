//! Choosing moves that lead to situations not yet met.

use super::attempt::{Attempt, SHAPES};
use super::random::Random;
use super::rule::Rule;
use super::situation::Situation;
use crate::rules::{Direction, Jumps, Move, Point, Position, Rank, Rules, Square};
use crate::script::LevelNumber;

/// How often each situation has come up, on each square and in each band of levels.
pub(super) struct Steering {
    met: Vec<u16>,
    pace: Pace,
    pub(super) rules: Rules,
}

/// How many near misses are compared for each invalid move. Finding them is half of all the work.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    Quick = 2,
    Thorough = 12,
}

/// Bands of levels, so that rare situations are sought on high levels as well as on low ones.
const BANDS: usize = 6;
const NEAR_MISS_DRAWS: usize = 12;

impl Steering {
    pub(super) fn new(pace: Pace) -> Self {
        Self { met: vec![0; Situation::INDEX_LIMIT * Square::ALL.len() * BANDS], pace, rules: Rules::default() }
    }

    fn slot(situation: Situation, from: Square, level: LevelNumber) -> usize {
        let band = ((level.index() + 1) / 10).min(BANDS - 1);
        (band * Situation::INDEX_LIMIT + situation.index()) * Square::ALL.len() + from.number() as usize - 1
    }

    fn note(&mut self, slot: usize) {
        self.met[slot] = self.met[slot].saturating_add(1);
    }

    /// A legal move, if there is one. A `peaceful` game spares pawns, so that both sides get many kings.
    pub(super) fn legal_move(
        &mut self,
        random: &mut Random,
        position: &Position,
        level: LevelNumber,
        peaceful: bool,
    ) -> Option<Attempt> {
        let mut best: Option<(u32, Move, usize)> = None;
        position.for_each_move(self.rules, |played| {
            let situation = Situation::of_legal(self.rules, position, played);
            let slot = Self::slot(situation, played.from(), level);
            let appeal = match (situation.rule, situation.rank) {
                _ if played.crowns() => 90,
                (Rule::MultipleJump, _) => 90,
                (Rule::CapturePawn, _) if peaceful => 0,
                (Rule::Step, Rank::King) => 40,
                (Rule::Step, Rank::Pawn) => 50,
                _ => 70,
            };
            let novelty = 64_u32.checked_shr(self.met[slot].into()).unwrap_or(0);
            let score = appeal + novelty + random.below(64);
            if best.is_none_or(|(best, ..)| score > best) {
                best = Some((score, played, slot));
            }
        });
        let (_, played, slot) = best?;
        self.note(slot);
        Some(Attempt::playing(position.turn(), played))
    }

    /// An invalid move: of a few drawn at random, the near miss that has been met least.
    pub(super) fn near_miss(&mut self, random: &mut Random, position: &Position, level: LevelNumber) -> Attempt {
        let best = (0..NEAR_MISS_DRAWS)
            .filter_map(|_| {
                let wants_path = self.rules.jumps != Jumps::One && random.one_in(3);
                let (from, attempt) =
                    if wants_path { draw_path(random, self.rules, position) } else { draw(random, position) }?;
                let situation = Situation::of(self.rules, position, attempt)?;
                (!situation.rule.is_legal()).then(|| (Self::slot(situation, from, level), attempt))
            })
            .take(self.pace as usize)
            .min_by_key(|(slot, _)| self.met[*slot]);
        match best {
            Some((slot, attempt)) if !random.one_in(32) => {
                self.note(slot);
                attempt
            }
            _ => self.misread(random, position, level),
        }
    }

    /// A move that is off the board, but legal to a program that misreads or wraps one of its numbers.
    fn misread(&mut self, random: &mut Random, position: &Position, level: LevelNumber) -> Attempt {
        let corner = Attempt::new(position.turn(), Point::new(1, 1), Point::new(2, 2));
        let attempt = self.legal_move(random, position, level, true).unwrap_or(corner);
        random.pick(&misreadings(attempt)).unwrap_or(attempt)
    }
}

/// `attempt` with one of its numbers negated, given a second digit, or moved by a board or a byte.
pub(super) fn misreadings(attempt: Attempt) -> [Attempt; 20] {
    const DISTORTIONS: [fn(i32) -> i32; 5] = [|n| -n, |n| n + 8, |n| n + 10, |n| n * 10, |n| n + 256];
    std::array::from_fn(|index| {
        let mut distorted = attempt;
        let Attempt { from, to, .. } = &mut distorted;
        if let Some(number) = [&mut from.x, &mut from.y, &mut to.x, &mut to.y].into_iter().nth(index % 4) {
            *number = DISTORTIONS[index / 4](*number);
        }
        distorted
    })
}

/// Any move near a piece. Most are jumps by the side to move, which can go wrong in the most ways.
fn draw(random: &mut Random, position: &Position) -> Option<(Square, Attempt)> {
    let turn = position.turn();
    let (side, starts) = match random.below(16) {
        0 => (turn, !position.occupied()),
        1 => (turn, position.pieces(turn.opponent())),
        2 | 3 => (turn.opponent(), position.pieces(turn.opponent())),
        4..8 if position.kings().meets(position.pieces(turn)) => (turn, position.kings() & position.pieces(turn)),
        _ => (turn, position.pieces(turn)),
    };
    let from = starts.iter().nth(random.below(starts.len()) as usize)?;
    let (across, along) = match random.below(16) {
        0 => random.pick(&SHAPES[2..])?,
        1..6 => (1, 1),
        _ => (2, 2),
    };
    let (dx, dy) = random.pick(&Direction::ALL)?.offset();
    Some((from, Attempt::new(side, from.point(), from.point().offset(dx * across, dy * along))))
}

/// A legal move, a jump if there is one, with a hop too few or too many.
fn draw_path(random: &mut Random, rules: Rules, position: &Position) -> Option<(Square, Attempt)> {
    let mut moves = position.moves(rules);
    moves.retain(|played| played.is_jump() || position.jumpers().is_empty());
    let played = random.pick(&moves)?;
    let whole = Attempt::playing(position.turn(), played);
    if let Some((head, _)) = whole.split_last().filter(|_| random.one_in(2)) {
        return Some((played.from(), head));
    }
    let (dx, dy) = random.pick(&Direction::ALL)?.offset();
    let length = if random.one_in(4) { 1 } else { 2 };
    Some((played.from(), whole.then(whole.end().offset(dx * length, dy * length))))
}
