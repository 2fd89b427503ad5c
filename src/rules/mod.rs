//! The rules of checkers: geometry, positions, judging and listing moves. No I/O.

mod direction;
mod fen;
mod judge;
mod movegen;
mod moves;
mod perft;
mod piece;
mod point;
mod position;
mod reason;
mod rule_set;
mod square;
mod squares;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use direction::Direction;
pub(crate) use fen::FenError;
pub(crate) use moves::Move;
pub(crate) use piece::{Piece, Rank, Side};
pub(crate) use point::Point;
pub(crate) use position::Position;
pub(crate) use reason::Reason;
pub(crate) use rule_set::{Captures, Jumps, RuleSet, Rules};
pub(crate) use square::Square;
pub(crate) use squares::Squares;
