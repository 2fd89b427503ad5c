//! The grid game. The exercise grades it in versions from C- to A+, and each has a transcript here.

use insta::assert_snapshot;

use super::{condensed, outline, transcript};
use crate::folder::{Folder, assert_contains};

/// Red on (1,2) can jump to (3,4), and on to (5,2) or (5,6).
const DOUBLE_JUMP: &str = " r\n  w\n\n  w w\n\n\n\nw";

/// White takes the last red piece with a king's double jump.
pub const WHOLE_GAME: &str = "\
    m|3 2|4 1|m|6 7|5 6|m|3 4|4 3|m|5 6|4 5|m|3 6|5 4|m|6 3|4 5|m|4 3|5 2|m|6 1|4 3|m|2 7|3 6|m|4 5|2 7|\
    m|1 8|3 6|m|7 2|6 3|m|2 1|3 2|m|4 3|2 1|m|2 3|3 2|m|6 5|5 4|m|1 2|2 3|m|2 1|1 2|m|4 1|5 2|m|6 3|4 1|\
    m|1 6|2 7|m|1 2|0 0|3 4|1 6|0 0|m|1 4|2 5|m|4 1|2 3|m|3 8|4 7|m|1 6|0 0|3 8|5 6|0 0|m|3 6|4 5|\
    m|5 6|0 0|3 4|1 6|0 0";

fn play(args: &str, answers: &str) -> String {
    condensed(&transcript(&Folder::new(), &format!("grid {args}"), answers))
}

fn play_on(board: &str, args: &str, answers: &str) -> String {
    condensed(&transcript(&Folder::new().with("board", board), &format!("grid board {args}"), answers))
}

#[test]
fn c_minus_one_piece_stays_in_bounds() {
    assert_snapshot!(transcript(&Folder::new(), "grid board1", "M|3 4|9 5|4 0|4 5|m|4 5|5 6|Q"));
}

#[test]
fn c_moves_are_diagonal() {
    assert_snapshot!(play("board1", "m|3 4|4 4|3 5|3 4|5 5|6 7|4 3|q"));
}

#[test]
fn c_plus_moves_are_forward() {
    assert_snapshot!(play("board1", "m|3 4|2 3|2 5|4 3|q"));
}

#[test]
fn b_minus_a_king_moves_both_ways() {
    assert_snapshot!(play_on("\n\n\n\n\n\n r", "", "m|7 2|8 3|m|8 3|7 4|q"));
}

#[test]
fn b_red_and_white_take_turns() {
    assert_snapshot!(play("board2", "m|6 1|3 2|4 1|m|4 1|6 1|5 2|q"));
}

#[test]
fn b_plus_a_jump_must_capture() {
    assert_snapshot!(play_on("\n\n   r\n  r w\n\n      w", "", "m|3 4|5 2|4 5|5 6|m|6 7|4 9|4 5|m|4 3|6 1|5 2|q"));
}

#[test]
fn a_minus_a_path_is_played_whole_or_not_at_all() {
    let wrong = "0 0|3 4|5 6|7 8|0 0|0 0|3 4|4 4|0 0|0 0|2 1|0 0|0 0|3 4|9 9|0 0|0 0|0 0";
    assert_snapshot!(play_on(DOUBLE_JUMP, "", &format!("m|1 2|{wrong}|0 0|3 4|5 6|0 0|q")));
}

#[test]
fn a_taking_the_last_piece_wins() {
    assert_snapshot!(outline(&transcript(&Folder::new(), "grid", WHOLE_GAME)));
}

#[test]
fn a_plus_a_saved_game_goes_on_after_a_load() {
    let folder = Folder::new();
    assert_snapshot!(condensed(&transcript(&folder, "grid", "m|3 2|4 1|s|saved|m|6 7|5 8|l|saved|m|6 1|5 2|q")));
    let rows = [" r r r r", "r r r r ", "   r r r", "r       ", "        ", "w w w w ", " w w w w", "w w w w "];
    assert_eq!(folder.read("saved"), rows.join("\n") + "\nturn: white\n");
}

#[test]
fn no_prompt_is_a_trap() {
    assert_snapshot!(play("", "x||?|m|1 2|4 4|0 0|three|3 2|?|0 0|5 4||||l||s||q"));
}

#[test]
fn captures_are_optional_and_a_jump_may_stop_early() {
    assert_contains(&play_on(DOUBLE_JUMP, "", "m|1 2|2 1"), "Red moved (1,2) to (2,1).\nWhite, your");
    assert_contains(&play_on(DOUBLE_JUMP, "", "m|1 2|3 4"), "Red moved (1,2) to (3,4) and captured 1 piece.\nWhite,");
}

#[test]
fn other_rules_list_the_captures_that_they_demand() {
    let board = DOUBLE_JUMP.replacen(" r", " r     r", 1);
    assert_snapshot!(play_on(&board, "--rules english", "m|1 8|1 2|2 1|3 4|0 0|3 4|0 0|0 0|3 4|5 2|0 0|q"));
}

#[test]
fn a_blocked_player_passes_unless_the_rules_make_it_a_loss() {
    let (board, answers) = (" r     r\nw", "m|1 8|2 7");
    assert_contains(&play_on(board, "", answers), "White is blocked and passes.\nRed, your choice:");
    assert!(play_on(board, "--rules english", answers).ends_with("Red has won the game.\n"));
}

#[test]
fn two_blocked_players_draw() {
    assert!(play_on(" w\n\n\n\n\n\n\nr", "", "q").ends_with("Both players are blocked. The game is a draw.\n"));
}

#[test]
fn a_single_player_may_be_white_and_stops_when_blocked() {
    let shown = play_on("\nw", "--rules kingless", "m|2 1|1 2");
    assert!(shown.ends_with("White moved (2,1) to (1,2).\nWhite has no move left. The game is over.\n"), "{shown}");
}
