//! Counting the leaves of the game tree, which is how move generators are compared.

use super::{Position, Rules, tuned_perft};

impl Position {
    /// How many ways there are to play `depth` moves from here. Each path of a capture counts.
    ///
    /// ```
    /// use checkers_batch::{Position, RuleSet};
    ///
    /// assert_eq!(Position::START.perft(RuleSet::English.rules(), 6), 36_768);
    /// ```
    #[must_use]
    pub fn perft(&self, rules: Rules, depth: u8) -> u64 {
        tuned_perft::perft(self, rules, depth).unwrap_or_else(|| plain_perft(self, rules, depth))
    }
}

/// The definition.
fn plain_perft(position: &Position, rules: Rules, depth: u8) -> u64 {
    if depth == 0 {
        return 1;
    }
    position.moves(rules).into_iter().map(|played| plain_perft(&position.after(played), rules, depth - 1)).sum()
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;
    use crate::rules::RuleSet;
    use crate::rules::testing::{any_position, seeded};

    #[test]
    fn the_plain_count_from_the_start_is_the_published_one() {
        let counts = [0, 1, 2, 3, 4, 5].map(|depth| plain_perft(&Position::START, RuleSet::English.rules(), depth));
        assert_eq!(counts, [1, 7, 49, 302, 1469, 7361]);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_tuned_count_is_the_plain_one(position in any_position(), depth in 0..5_u8) {
            for rules in RuleSet::ALL.map(RuleSet::rules) {
                let plain = plain_perft(&position, rules, depth);
                assert_eq!(tuned_perft::perft(&position, rules, depth), Some(plain), "{position}");
            }
        }
    }
}
