//! The computer player. It counts positions and never reads a clock, so a seed repeats a game on any machine.

mod evaluate;
mod search;
#[cfg(test)]
mod tests;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::rules::{Game, Move, Point, Position};

/// From 1 to 5. Each step looks at ten times as many positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(u8);

impl Strength {
    pub(crate) fn new(step: u8) -> Option<Self> {
        (1..=5).contains(&step).then_some(Self(step))
    }

    fn nodes(self) -> u32 {
        20 * 10_u32.pow(self.0.into())
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self(3)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Computer {
    pub(crate) strength: Strength,
    /// Chooses among moves that look about equally good.
    pub(crate) seed: u64,
}

impl Computer {
    /// Its choice of the moves that go on from `begun`, in a game that has passed through the `earlier` positions.
    pub(super) fn choose(self, game: &Game, begun: &[Point], earlier: &[Position]) -> Option<Move> {
        // Each turn has its own stream, so that a hint or an undo does not change the rest of the game.
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(earlier.len() as u64);
        let mut moves = game.continuations(begun);
        // Some rules let a multiple jump stop where it stands.
        moves.extend(game.judge(begun));
        moves.sort_by_cached_key(|_| random.next_u32());
        let taste = std::array::from_fn(|_| (random.next_u32() % 8).cast_signed());
        search::best(game, moves, earlier, self.strength.nodes(), taste)
    }
}
