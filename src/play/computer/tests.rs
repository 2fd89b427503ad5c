use proptest::proptest;
use proptest::sample::select;

use super::*;
use crate::rules::testing::{any_position, fen, seeded};
use crate::rules::{GameResult, RuleSet, Side};

const WEAKEST: Computer = Computer { strength: Strength(1), seed: 0 };

fn game(set: RuleSet, position: Position) -> Game {
    let mut game = Game::new(set.rules());
    game.load(position);
    game
}

/// Plays up to `plies` moves, the first side by `players[0]`.
fn result(mut game: Game, players: [Computer; 2], plies: usize) -> Option<GameResult> {
    let mut earlier = Vec::new();
    while game.result().is_none() && earlier.len() < plies {
        let legal = players[usize::from(game.turn() == Side::Second)].choose(&game, &[], &earlier)?;
        earlier.push(game.position());
        game.play(legal);
    }
    game.result()
}

#[test]
fn it_gives_a_piece_to_win() {
    // 11-15 forces 18x11, and 7x16x23 takes that piece and the last one.
    let shot = game(RuleSet::English, fen("B:W18,19:B2,7,10,11"));
    assert_eq!(result(shot, [Computer::default(); 2], 3), Some(GameResult::Won(Side::First)));
}

#[test]
fn a_lead_in_kings_is_turned_into_a_win() {
    for set in [RuleSet::English, RuleSet::Casual, RuleSet::SingleJump] {
        // The lone king starts in a double corner, its best refuge.
        for position in ["B:WK32:BK1,K2", "B:WK28:BK3,K4,K5"] {
            let ended = result(game(set, fen(position)), [Computer::default(); 2], 120);
            assert_eq!(ended, Some(GameResult::Won(Side::First)), "{position} under {set:?}");
        }
    }
}

#[test]
fn more_strength_wins_under_every_rule_set() {
    for set in RuleSet::ALL {
        let ended = result(Game::new(set.rules()), [WEAKEST, Computer::default()], 300);
        assert_eq!(ended, Some(GameResult::Won(Side::Second)), "{set:?}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn its_move_is_legal_and_wins_at_once_if_any_does(set in select(&RuleSet::ALL), position in any_position()) {
        let game = game(set, position);
        let wins = |legal: &Move| {
            let mut next = game;
            next.play(*legal);
            next.result() == Some(GameResult::Won(game.turn()))
        };
        let (moves, chosen) = (game.continuations(&[]), WEAKEST.choose(&game, &[], &[]));
        assert_eq!(chosen.is_some_and(|legal| moves.contains(&legal)), !moves.is_empty(), "{position}");
        assert_eq!(chosen.iter().any(wins), moves.iter().any(wins), "{position}");
    }
}
