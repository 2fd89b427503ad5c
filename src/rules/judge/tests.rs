use std::collections::HashSet;

use proptest::proptest;

use crate::rules::RuleSet::{Casual, English, Kingless, SingleJump};
use crate::rules::testing::{any_position, fen, seeded};
use crate::rules::{Direction, Move, Point, Position, Reason, RuleSet, Rules, Side, Square, Squares};

/// Plays a path of PDN squares and gives the FEN after it.
fn play(set: RuleSet, position: &str, path: &[u32]) -> Result<String, Reason> {
    let points: Vec<_> = path.iter().filter_map(|&number| Square::from_number(number)).map(Square::point).collect();
    let position = fen(position);
    position.judge_path(set.rules(), &points).map(|played| position.after(played).to_string())
}

#[test]
fn the_first_broken_rule_is_the_reason() {
    // Each move also breaks the next rule in the order, where a move can.
    let position = fen("B:W21-32:B1-12");
    for (side, [x1, y1, x2, y2], reason) in [
        (Side::Second, [0, 0, 9, 9], Reason::WrongTurn),
        (Side::First, [1, 5, 0, 4], Reason::OffBoard),
        (Side::First, [9, 7, 8, 6], Reason::OffBoard),
        (Side::First, [1, 5, 1, 4], Reason::EmptySquare),
        (Side::First, [1, 6, 2, 5], Reason::EmptySquare),
        (Side::First, [1, 3, 1, 4], Reason::OpponentsPiece),
        (Side::First, [2, 6, 2, 2], Reason::NotDiagonal),
        (Side::First, [2, 6, 2, 6], Reason::NotDiagonal),
        (Side::First, [2, 6, 5, 3], Reason::TooFar),
        (Side::First, [2, 6, 3, 7], Reason::Backward),
        (Side::First, [2, 8, 4, 6], Reason::Occupied),
        (Side::First, [2, 6, 4, 4], Reason::NothingToJump),
        (Side::First, [1, 7, 3, 5], Reason::JumpsOwnPiece),
    ] {
        let verdict = position.judge(SingleJump.rules(), side, Point::new(x1, y1), Point::new(x2, y2), &[]);
        assert_eq!(verdict, Err(reason), "{x1} {y1} {x2} {y2}");
    }
}

#[test]
fn a_double_jump_under_each_rule_set() {
    let outcomes = |path: &[u32]| RuleSet::ALL.map(|set| play(set, "B:W6,15,32:B1", path));
    let whole = || Ok("W:W32:B19".to_owned());
    let half = || Ok("W:W15,32:B10".to_owned());
    let step = || Ok("W:W6,15,32:B5".to_owned());
    assert_eq!(outcomes(&[1, 10, 19]), [Err(Reason::OneJumpOnly), whole(), whole(), whole()]);
    assert_eq!(outcomes(&[1, 10]), [half(), half(), Err(Reason::JumpUnfinished), Err(Reason::JumpUnfinished)]);
    assert_eq!(outcomes(&[1, 5]), [step(), step(), Err(Reason::CaptureRequired), Err(Reason::CaptureRequired)]);
}

#[test]
fn a_king_may_jump_round_to_its_own_square() {
    assert_eq!(play(English, "B:W10,11,18,19:BK7", &[7, 14, 23, 16, 7]).as_deref(), Ok("W:W:BK7"));
}

#[test]
fn no_piece_is_jumped_twice() {
    assert_eq!(play(Casual, "B:W10:BK7", &[7, 14, 7]), Err(Reason::AlreadyJumped));
    assert_eq!(play(English, "B:W10,11,18,19:BK7", &[7, 14, 23, 16, 7, 14]), Err(Reason::AlreadyJumped));
}

#[test]
fn crowning_ends_a_jump() {
    assert_eq!(play(English, "B:W26,27:B22", &[22, 31]).as_deref(), Ok("W:W27:BK31"));
    assert_eq!(play(English, "B:W26,27:B22", &[22, 31, 24]), Err(Reason::CrowningEndsMove));
    assert_eq!(play(English, "B:W26,27:BK22", &[22, 31, 24]).as_deref(), Ok("W:W:BK24"));
}

#[test]
fn only_a_pawn_that_reaches_the_far_row_is_crowned() {
    let crowns = |text| fen(text).moves(RuleSet::English.rules()).into_iter().any(Move::crowns);
    assert_eq!(["B:W:B27", "B:W:BK27", "B:W:B23", "W:W5:B"].map(crowns), [true, false, false, true]);
}

#[test]
fn nothing_is_crowned_in_a_kingless_game() {
    assert_eq!(play(Kingless, "B:W26,27:B22", &[22, 31]).as_deref(), Ok("W:W27:B31"));
    assert_eq!(play(Kingless, "B:W26,27:B22", &[22, 31, 24]), Err(Reason::Backward));
}

#[test]
fn a_path_holds_jumps_only() {
    assert_eq!(play(Casual, "B:W6,32:B1", &[1, 10, 15]), Err(Reason::StepInPath));
    assert_eq!(play(Casual, "B:W9,32:B1", &[1, 5, 14]), Err(Reason::StepInPath));
    assert_eq!(play(Casual, "B:W6,32:B1", &[1, 10, 19]), Err(Reason::NothingToJump));
    assert_eq!(play(Casual, "B:W6,32:B1", &[1]), Err(Reason::NotDiagonal));
}

#[test]
fn a_later_point_off_the_board_is_off_board() {
    let path = [Point::new(2, 8), Point::new(4, 6), Point::new(i32::MIN, 4)];
    assert_eq!(fen("B:W6:B1").judge_path(Casual.rules(), &path), Err(Reason::OffBoard));
}

/// Collects what the judge accepts of `path` and of every way to jump on from it.
fn accepted(position: &Position, rules: Rules, path: &mut Vec<Point>, found: &mut HashSet<Move>) {
    if let Ok(played) = position.judge_path(rules, path) {
        assert!(played.path().map(Square::point).eq(path.iter().copied()));
        found.insert(played);
    }
    if position.judge_path(Casual.rules(), path).is_ok() {
        for (dx, dy) in Direction::ALL.map(Direction::offset) {
            for distance in [1, 2] {
                path.push(path[path.len() - 1].offset(dx * distance, dy * distance));
                accepted(position, rules, path, found);
                path.pop();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_judge_and_the_move_list_agree(position in any_position()) {
        let points = || (0..100).map(|index| Point::new(index % 10, index / 10));
        for rules in RuleSet::ALL.map(RuleSet::rules) {
            let mut judged = HashSet::new();
            for from in points() {
                for to in points() {
                    accepted(&position, rules, &mut vec![from, to], &mut judged);
                }
            }
            let listed = position.moves(rules);
            assert_eq!(listed.len(), judged.len(), "{position}");
            assert_eq!(position.count_moves(rules) as usize, listed.len(), "{position}");
            let jumpers: Squares = listed.iter().filter(|legal| legal.is_jump()).map(|legal| legal.from()).collect();
            assert_eq!(position.jumpers(), jumpers, "{position}");
            assert_eq!(listed.into_iter().collect::<HashSet<_>>(), judged, "{position}");
        }
    }
}
