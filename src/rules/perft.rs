//! Counting the leaves of the game tree, which is how move generators are compared.

use super::{Position, RuleSet, Side};

impl Position {
    /// How many ways there are to play `depth` moves from here. Each path of a capture counts.
    pub(crate) fn perft(&self, set: RuleSet, depth: u8) -> u64 {
        let count = match set {
            RuleSet::SingleJump => leaves::<{ RuleSet::SingleJump as usize }>,
            RuleSet::Casual => leaves::<{ RuleSet::Casual as usize }>,
            RuleSet::Kingless => leaves::<{ RuleSet::Kingless as usize }>,
            RuleSet::English => leaves::<{ RuleSet::English as usize }>,
        };
        count(self, depth)
    }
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

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;
    use crate::rules::Rules;
    use crate::rules::testing::{any_position, seeded};

    fn one_by_one(position: &Position, rules: Rules, depth: u8) -> u64 {
        let below = |played| one_by_one(&position.after(played), rules, depth - 1);
        if depth == 0 { 1 } else { position.moves(rules).into_iter().map(below).sum() }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn counting_in_bulk_gives_what_playing_every_move_gives(position in any_position(), depth in 0..5_u8) {
            for set in RuleSet::ALL {
                assert_eq!(position.perft(set, depth), one_by_one(&position, set.rules(), depth), "{position}");
            }
        }
    }
}
