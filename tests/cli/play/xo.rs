//! The X/O game.

use insta::assert_snapshot;

use super::{condensed, last_board, outline, transcript};
use crate::folder::{Folder, assert_contains};

pub const X_CAPTURES_ALL: &str = "\
    3g-4f|6b-5c|2h-3g|6d-5e|4f-6d|7c-5e|3c-4b|5c-4d|3e-5c|5e-4f|3g-5e|6f-4d|2d-3c|7e-6d|5c-7e|8f-6d|3c-5e-7c|8d-6b|\
    4b-5a|7g-6f|5a-7c|8b-6d|1e-2d|6f-5g|2d-3c|5g-4f|3c-4d|6h-5g|4d-5c|6d-4b|3a-5c|4f-3g|2f-4h-6f|8h-7g|6f-8h|7a-6b|5c-7a";

const O_BLOCKS_X: &str = "\
    3e-4d|6d-5c|3g-4h|5c-3e|2d-4f|6b-5c|3a-4b|5c-3a|3c-4d|7c-6b|1c-2d|3a-1c|2h-3g|8d-7c|4h-5g|6f-4h|1g-2h|6b-5a|\
    4d-5c|7c-6b|2d-3c|6b-4d-2b|1a-3c|7a-6b|4f-5e|7e-6f|3c-4b|6f-4d|1e-2d|5a-3c-1e|2f-3e|4d-2f|3g-4f|6h-5g|4f-6h|\
    2f-1g|2h-3g|4h-2f";

/// After these, O can play 6f-4h-2f.
const DOUBLE_JUMP: &str = "3e-4f|6b-5c|2f-3e|7c-6b|4f-5e|6d-4f|3e-5g";

fn play(args: &str, answers: &str) -> String {
    transcript(&Folder::new(), &format!("xo {args}"), answers)
}

/// What is shown from the first `start` on.
fn from(start: &str, shown: &str) -> String {
    condensed(&shown[shown.find(start).unwrap()..])
}

#[test]
fn the_opening_of_the_exercise() {
    assert_snapshot!(play("", "3g-4h|6f-5e|q"));
}

#[test]
fn a_whole_game_won_by_capture() {
    assert_snapshot!(outline(&play("", X_CAPTURES_ALL)));
}

#[test]
fn a_whole_game_won_by_blocking() {
    assert_snapshot!(outline(&play("", O_BLOCKS_X)));
}

#[test]
fn each_refusal_has_its_reason() {
    let answers = "?|hello|3a||3a-4i|4b-5c|6b-5a|3a-4a|3a-6d|2b-3a|3a-5c|2b-4d|3a-4b-5c|\
                   A3 B4|6h-5g|4b-3a|4b-5c|5g-4h|6b-5a|6bx4d|QUIT";
    assert_snapshot!(outline(&play("", answers)));
}

#[test]
fn a_multiple_jump_is_typed_whole_or_hop_by_hop() {
    let whole = play("", &format!("{DOUBLE_JUMP}|6f-4h-2f"));
    let hops = play("", &format!("{DOUBLE_JUMP}|6f-4h||6h-4f|4h-3g|?|4h-2f|q"));
    assert_snapshot!(from("6f-4h", &hops));
    assert_eq!(last_board(&hops), last_board(&whole));
    assert_eq!(last_board(&play("", &format!("{DOUBLE_JUMP}|6f-4h|6f-4h-2f"))), last_board(&whole));
}

#[test]
fn under_casual_rules_an_empty_line_stops_a_jump() {
    let shown = from("6f-4h", &play("--rules casual", &format!("{DOUBLE_JUMP}|6f-4h|")));
    assert_contains(&shown, "Player O – the piece on 4h may jump again: 4h-2f. An empty line stops here.");
    assert!(shown.ends_with("Player X – your turn.\nEnd of input. Goodbye.\n"), "{shown}");
}

#[test]
fn a_capture_may_be_declined_only_with_the_option() {
    let answers = "3a-4b|6d-5c|3g-4h";
    assert_contains(&play("", answers), "a capture is on offer and must be taken. Captures: 4b-6d\n");
    assert_eq!(&last_board(&play("--optional-captures", answers))[32..40], ".x.....x");
}

#[test]
fn other_rules_crown_kings_as_capitals() {
    let answers = O_BLOCKS_X.split_inclusive('|').take(12).collect::<String>();
    assert_eq!(&last_board(&play("", &answers))[56..], "x.o.x.x.");
    assert_eq!(&last_board(&play("--rules english", &answers))[56..], "x.O.x.x.");
}
