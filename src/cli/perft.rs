//! `checkers-batch perft`: count the leaves of the game tree.

use std::fmt::Write;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use super::values::thread_pool;
use super::{Failure, Status, console};
use crate::rules::{Position, RuleSet};

/// From the start, this many plies take days.
const MOST_PLIES: u8 = 20;
/// A tree this deep is one thread's task: long enough to be worth handing out, short enough to share evenly.
const TASK_PLIES: u8 = 7;

/// Count the ways to play a number of moves, to test a move generator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch perft 10                                  prints 18391564
  checkers-batch perft 4 --fen B:W26,27:B22 --divide       a count for each first move")]
pub(super) struct Args {
    /// How many moves to play, counting both sides: 0 to 20
    #[arg(allow_negative_numbers = true, value_parser = depth)]
    depth: u8,
    /// Start from this position
    #[arg(long, default_value = "B:W21-32:B1-12", value_parser = str::parse::<Position>)]
    fen: Position,
    /// The rules to play by
    #[arg(long, value_name = "NAME", default_value = "english")]
    rules: RuleSet,
    /// List each first move with its count, before the total
    #[arg(long)]
    divide: bool,
    /// How many threads to count on
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
}

fn depth(text: &str) -> Result<u8, String> {
    let depth = text.parse().ok().filter(|depth| *depth <= MOST_PLIES);
    depth.ok_or_else(|| format!("the depth is a whole number from 0 to {MOST_PLIES}"))
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let threads = thread_pool(Some(args.jobs))?;
    let style = ProgressStyle::with_template("{human_pos} so far, after {elapsed}");
    let progress = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    let count = |position: Position, depth| threads.install(|| leaves(&position, args.rules, depth, &progress));

    let mut listing = String::new();
    let mut total = 0;
    if args.divide && args.depth > 0 {
        let mut moves = args.fen.moves(args.rules.rules());
        moves.sort_by(|one, other| one.path().cmp(other.path()));
        for first in moves {
            let below = count(args.fen.after(first), args.depth - 1);
            let _ = writeln!(listing, "{first} {below}");
            total += below;
        }
    } else {
        total = count(args.fen, args.depth);
    }
    progress.finish_and_clear();
    console::print(format_args!("{listing}{total}\n"))?;
    Ok(Status::Fine)
}

fn leaves(position: &Position, set: RuleSet, depth: u8, progress: &ProgressBar) -> u64 {
    if depth <= TASK_PLIES {
        let count = position.perft(set.rules(), depth);
        progress.inc(count);
        return count;
    }
    let moves = position.moves(set.rules()).into_par_iter();
    moves.map(|played| leaves(&position.after(played), set, depth - 1, progress)).sum()
}
