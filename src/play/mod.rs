//! The two console games, over any reader and writer. Each is a notation and a dialogue around one [`Game`].

mod console;
mod game;
pub(crate) mod grid;
mod record;
mod table;
pub(crate) mod xo;

pub(crate) use console::{Console, Medium, Shown, Stop};
pub(crate) use game::Game;
pub(crate) use record::Record;
pub(crate) use table::Table;
