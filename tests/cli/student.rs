//! The program with switchable mistakes, as a model and as a binary.

#[path = "../student/game.rs"]
mod game;
#[path = "../student/moves.rs"]
mod moves;
#[path = "../student/quirk.rs"]
mod quirk;

pub use game::Game;
pub use quirk::Quirk;
