//! Positions in which to ask an engine for its moves: a suite of small ones, and seeded games.

mod games;
mod jumps;
mod neighbours;
mod sketch;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

pub(crate) use self::games::game;
pub(crate) use self::sketch::{is_fair, oddity};
use super::case::{Case, CaseName};
use super::random::Seed;
use super::step::{Action, Scenario, Step};
use crate::rules::{Piece, Position, Rank, Rules, Side};

/// Two from the opening and two crowded ones.
const GAMES: u64 = 4;

pub(crate) fn scenario(rules: Rules, positions: impl IntoIterator<Item = Position>) -> Scenario {
    Scenario { rules, steps: positions.into_iter().map(|position| Step::point(Action::List(position))).collect() }
}

/// A case is one situation for one kind of piece, on every square where it can arise.
pub(crate) fn suite(rules: Rules) -> Vec<Case> {
    let (mut groups, mut cases) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    let mut seen = HashSet::new();
    let mut add = |group: &'static str, name: String, position: Position| {
        if is_fair(&position) && (rules.crowning || position.kings().is_empty()) && seen.insert(position) {
            groups.extend((!groups.contains(&group)).then_some(group));
            cases
                .entry((groups.iter().position(|it| *it == group), format!("{group}/{name}")))
                .or_default()
                .push(position);
        }
    };
    for situations in [neighbours::situations, jumps::situations] {
        for piece in Piece::ALL {
            let side = if piece.side == Side::First { "black" } else { "white" };
            let rank = if piece.rank == Rank::King { "king" } else { "pawn" };
            situations(piece, &mut |group, name, position| add(group, format!("{side}-{rank}-{name}"), position));
        }
    }
    for number in 0..GAMES {
        for position in game(rules, Seed(number)) {
            add("whole-games", format!("game-{}", number + 1), position);
        }
    }
    let case = |((_, name), positions)| Case::new(CaseName::in_suite(name), scenario(rules, positions));
    cases.into_iter().map(case).collect()
}
