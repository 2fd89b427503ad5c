//! The rules of checkers: geometry, positions, judging and listing moves, turns and endings. No I/O.

mod blame;
mod direction;
mod fen;
mod game;
mod judge;
mod jump_in_progress;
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
mod tuned_perft;

pub(crate) use blame::Blame;
pub(crate) use direction::Direction;
pub use fen::FenError;
pub(crate) use game::{Game, GameResult, Played};
pub use moves::Move;
pub use piece::{Piece, Rank, Side};
pub use point::Point;
pub use position::Position;
pub use reason::Reason;
pub(crate) use rule_set::{Captures, Jumps};
pub use rule_set::{RuleSet, Rules};
pub use square::Square;
pub(crate) use squares::Squares;
