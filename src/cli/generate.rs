//! `checkers-batch gen`: a seeded script.

use std::io::{self, BufWriter, Write};

use super::values::{RuleChoice, Seeding};
use super::{Failure, Status};
use crate::scenario::{Generator, Pace, Percent, Plan};
use crate::script::LevelCount;

/// Write a random script of real games and near misses
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch gen --seed 7 > game.dat
  checkers-batch gen --seed 7 --moves 5000 --levels 50 --invalid 30")]
pub(super) struct Args {
    #[command(flatten)]
    seeding: Seeding,
    /// How many moves to write, valid or not
    #[arg(long, value_name = "N", default_value_t = 200)]
    moves: u64,
    /// How many levels to play on
    #[arg(long, value_name = "N", default_value = "1", value_parser = level_count)]
    levels: LevelCount,
    /// The share of invalid moves
    #[arg(long, value_name = "PERCENT", default_value = "20")]
    invalid: Percent,
    #[command(flatten)]
    choice: RuleChoice,
}

fn level_count(text: &str) -> Result<LevelCount, &'static str> {
    text.parse().ok().and_then(LevelCount::new).ok_or("expected a whole number from 1 to 50")
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let plan = Plan { moves: args.moves, levels: args.levels, invalid: args.invalid };
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    Generator::new(args.seeding.seed(), Pace::Quick)
        .with_rules(args.choice.rules())
        .script(plan, |command| writeln!(out, "{command}"))
        .and_then(|()| out.flush())
        .map_err(Failure::stdout)?;
    Ok(Status::Fine)
}
