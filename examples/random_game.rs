//! Plays a random game of English checkers: `cargo run --example random_game [SEED]`.

use std::hash::{DefaultHasher, Hash, Hasher};

use checkers_batch::{Move, Position, RuleSet};

/// Two kings can chase each other for ever, and the rules know no draw.
const MOST_PLIES: u32 = 300;

fn main() {
    let seed = std::env::args().nth(1).unwrap_or_default();
    let mut dice = DefaultHasher::new();
    let rules = RuleSet::English.rules();
    let mut position = Position::START;
    for ply in 1..=MOST_PLIES {
        let pick = |played: &Move| {
            (&seed, played).hash(&mut dice);
            dice.finish()
        };
        let Some(played) = position.moves(rules).into_iter().max_by_key(pick) else {
            break;
        };
        println!("{ply:>3}. {played}");
        position = position.after(played);
    }
    match position.winner(rules) {
        Some(side) => println!("{side:?} side wins: {position}"),
        None => println!("No winner after {MOST_PLIES} plies: {position}"),
    }
}
