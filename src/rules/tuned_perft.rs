//! Perft for speed. It gives what the plain one in `perft.rs` gives, and a property test there holds it to that.

use super::{Position, RuleSet, Rules, Side};

/// The count, if the rules are among those that this is compiled for.
pub(super) fn perft(position: &Position, rules: Rules, depth: u8) -> Option<u64> {
    let compiled = [leaves::<0>, leaves::<1>, leaves::<2>, leaves::<3>];
    let (_, count) = RuleSet::ALL.into_iter().zip(compiled).find(|(set, _)| set.rules() == rules)?;
    Some(count(position, depth))
}

/// The rules are a constant here, so that the move generator is compiled for each set.
fn leaves<const SET: usize>(position: &Position, depth: u8) -> u64 {
    let rules = RuleSet::ALL[SET].rules();
    match (depth, position.turn) {
        (0, _) => 1,
        (1, _) => position.count_moves(rules).into(),
        (2, Side::First) => last_two_plies::<SET, { Side::First as usize }>(position),
        (2, Side::Second) => last_two_plies::<SET, { Side::Second as usize }>(position),
        _ => {
            let mut sum = 0;
            position.for_each_move(rules, |played| sum += leaves::<SET>(&position.after(played), depth - 1));
            sum
        }
    }
}

/// Nearly all the time goes here. With the side to move a constant too, so is every shift.
#[inline(never)]
fn last_two_plies<const SET: usize, const TURN: usize>(position: &Position) -> u64 {
    // Closures, because the compiler loses sight of a constant that the visitor holds by reference.
    let rules = || RuleSet::ALL[SET].rules();
    let position = || Position { turn: Side::ALL[TURN], ..*position };
    let mut sum = 0;
    position().for_each_move(
        rules(),
        #[inline(always)]
        |played| sum += u64::from(position().after(played).count_moves(rules())),
    );
    sum
}
