//! Properties of arbitrary input.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::proptest;
use proptest::sample::{Index, select};

use super::assert_told;
use crate::pdn::RULES;
use crate::pdn::testing::check_any_input;
use crate::rules::testing::{any_position, seeded};

const SAMPLE: &str =
    concat!(include_str!("../../../fixtures/pdn/quirks.pdn"), include_str!("../../../fixtures/pdn/standard.pdn"));

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_bytes_are_read(bytes in vec(any::<u8>(), 0..300)) {
        check_any_input(&bytes);
    }

    /// Random bytes seldom get past the first token.
    #[test]
    fn any_damage_to_real_records_is_read(damage in vec((any::<Index>(), any::<u8>(), select(&b"[]{}()\"\\/%*x-.1\r\n"[..])), 0..40)) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for (place, byte, mark) in damage {
            *place.get_mut(&mut bytes) = if byte % 3 == 0 { byte } else { mark };
        }
        check_any_input(&bytes);
    }

    #[test]
    fn any_legal_game_is_legal(start in any_position(), choices in vec(any::<Index>(), 0..60)) {
        let mut position = start.stranded_pawns().iter().fold(start, |position, square| position.with(square, None));
        let mut text = format!("[FEN \"{position}\"]");
        let mut plies = 0;
        for choice in choices {
            let moves = position.moves(RULES);
            if let Some(&played) = moves.get(choice.index(moves.len().max(1))) {
                write!(text, " {played}")?;
                (position, plies) = (position.after(played), plies + 1);
            }
        }
        assert_told(&text, &[&format!("legal {plies}")]);
        check_any_input(text.as_bytes());
    }
}
