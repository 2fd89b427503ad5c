//! Helpers for the unit tests of every module.

#![allow(clippy::unwrap_used)]

use proptest::prelude::{ProptestConfig, Strategy, any};
use proptest::test_runner::RngSeed;

use super::{Piece, Position, Side, Squares};

/// Property tests try the same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1704), failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn fen(text: &str) -> Position {
    text.parse().unwrap()
}

/// Boards from nearly empty to crowded, whether or not a game could reach them.
pub(crate) fn any_position() -> impl Strategy<Value = Position> {
    (any::<[u8; 32]>(), 5..24_u8, 0..2_usize).prop_map(|(draws, sparseness, turn)| {
        Squares::ALL.iter().zip(draws).fold(Position::EMPTY.with_turn(Side::ALL[turn]), |position, (square, draw)| {
            position.with(square, Piece::ALL.get(usize::from(draw % sparseness)).copied())
        })
    })
}
