//! Taking pieces away from a position for as long as it shows a mistake.

use super::cause::Cause;
use super::poll::{Reply, ask};
use crate::check::runner::Runner;
use crate::check::symptom::Symptom;
use crate::protocol::Error;
use crate::rules::{Position, Rules, Squares};
use crate::scenario::positions::is_fair;

/// Of so few pieces, every choice is tried.
const FEW: u32 = 8;
const MOST_STARTS: usize = 24;
/// Each start that succeeds costs the time limit.
const MOST_STARTS_FOR_A_HANG: usize = 4;

pub(super) fn shrink(
    runner: &Runner<'_>,
    rules: Rules,
    cause: &Cause,
    mut best: (Position, Reply),
) -> Result<(Position, Reply), Error> {
    let mut open = smaller(rules, &best.0);
    for _ in 0..if cause.symptom == Symptom::Hangs { MOST_STARTS_FOR_A_HANG } else { MOST_STARTS } {
        if open.is_empty() {
            break;
        }
        let (replies, _) = ask(runner, rules, &open)?;
        let shows =
            |(position, reply): &(Position, Reply)| reply.faults(rules, position).iter().any(|it| cause.shows_in(it));
        let tried: Vec<_> = open.drain(..replies.len().min(open.len())).zip(replies).collect();
        if let Some(found) = tried.into_iter().find(shows) {
            open = if best.0.occupied().len() <= FEW { Vec::new() } else { smaller(rules, &found.0) };
            best = found;
        }
    }
    Ok(best)
}

/// The smallest first, so that one start takes many pieces away.
fn smaller(rules: Rules, position: &Position) -> Vec<Position> {
    let all = position.occupied();
    let singles: Vec<_> = all.iter().map(Squares::of).collect();
    let mut kept = vec![Squares::NONE];
    if all.len() <= FEW {
        for single in &singles {
            kept.extend(kept.clone().into_iter().map(|set| set | *single));
        }
    } else {
        let moves = position.moves(rules).into_iter().map(|it| Squares::of(it.from()) | it.captured());
        let own = position.pieces(position.turn());
        let pieces = own.iter().map(Squares::of).flat_map(|one| [one, one | (all - own)]);
        for core in moves.chain(pieces) {
            kept.extend(singles.iter().map(|single| core | *single));
        }
        for length in [1, 2, 4, 8] {
            kept.extend(singles.windows(length).map(|gone| gone.iter().fold(all, |left, it| left - *it)));
        }
    }
    kept.sort_by_key(|set| (set.len(), *set));
    kept.dedup();
    let only = |set: Squares| (all - set).iter().fold(*position, |left, square| left.with(square, None));
    kept.into_iter().filter(|set| *set != all).map(only).filter(is_fair).collect()
}
