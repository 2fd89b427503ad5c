//! The options for a game against the computer.

use crate::cli::values::seed_or_fresh;
use crate::play::{Computer, Opponent, Strength};
use crate::rules::Side;
use crate::scenario::Seed;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum GridSide {
    Red,
    White,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum XoSide {
    X,
    O,
}

impl From<GridSide> for Side {
    fn from(side: GridSide) -> Self {
        match side {
            GridSide::Red => Self::First,
            GridSide::White => Self::Second,
        }
    }
}

impl From<XoSide> for Side {
    fn from(side: XoSide) -> Self {
        match side {
            XoSide::X => Self::First,
            XoSide::O => Self::Second,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Skill {
    /// How well the computer plays, from 1 to 5 [default: 3]
    #[arg(long, value_name = "N", requires = "computer", value_parser = strength)]
    strength: Option<Strength>,
    /// The same seed and moves get the same replies [default: a new one, shown on standard error]
    #[arg(long, value_name = "N", requires = "computer")]
    seed: Option<Seed>,
}

impl Skill {
    pub(super) fn opponent(&self, side: Side) -> Opponent {
        let computer = Computer { strength: self.strength.unwrap_or_default(), seed: seed_or_fresh(self.seed).0 };
        Opponent { side, computer }
    }
}

fn strength(text: &str) -> Result<Strength, &'static str> {
    text.parse().ok().and_then(Strength::new).ok_or("expected a whole number from 1 to 5")
}
