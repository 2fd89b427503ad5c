//! `--computer`, `hint` and `undo`.

use super::{last_board, transcript};
use crate::folder::{Folder, assert_contains};

/// Red's pawn on (1,2) can take both white pawns.
const DOUBLE_JUMP: &str = " r\n  w\n\n    w";

#[test]
fn the_computer_says_its_move_in_the_notation_of_the_game() {
    let folder = Folder::new().with("board", DOUBLE_JUMP);
    for rules in ["casual", "kingless", "english"] {
        let shown = transcript(&folder, &format!("grid board --computer red --seed 1 --rules {rules}"), "");
        assert_contains(&shown, "Red moved (1,2) to (3,4) to (5,6) and captured 2 pieces.\nRed has won the game.");
    }
    // What it says can be typed, and gives the same board.
    let shown = transcript(&folder, "xo --computer X --seed 1", "q");
    let said = shown.lines().find_map(|line| line.strip_prefix("The computer plays ")?.strip_suffix('.')).unwrap();
    assert_eq!(last_board(&transcript(&folder, "xo", said)), last_board(&shown));
}

#[test]
fn a_seed_repeats_and_a_fresh_one_is_shown() {
    let folder = Folder::new();
    let fresh = folder.run("play xo --computer x --strength 1");
    let seed = fresh.stderr.trim().strip_prefix("using ").unwrap();
    assert_eq!(folder.run(&format!("play xo --computer x --strength 1 {seed}")).fine(), fresh.stdout);
    let opening = |seed| folder.run(&format!("play xo --computer x --strength 1 --rules english --seed {seed}")).fine();
    assert!((1..10).any(|seed| opening(seed) != opening(0)));
}

#[test]
fn undo_takes_back_the_reply_too_and_the_record_follows() {
    let folder = Folder::new();
    let record = |args: &str, answers| {
        transcript(&folder, &format!("{args} --record game.dat"), answers);
        folder.read("game.dat")
    };
    let xo = "xo --computer o --seed 1";
    assert_eq!(record(xo, "3a-4b|undo"), "rules kingless\nload 1\nprint 1\nquit\n");
    assert_eq!(record(xo, "3a-4b|hint|undo|3g-4h"), record(xo, "3g-4h"));
    let grid = "grid --computer white --seed 1";
    for answers in ["m|3 2|4 1|u|m|3 8|4 7", "m|3 2|4 1|m|3 8|UNDO|m|3 8|4 7"] {
        assert_eq!(record(grid, answers), record(grid, "m|3 8|4 7"));
    }
    assert_eq!(record("xo", "3a-4b|6h-5g|undo"), record("xo", "3a-4b"), "between two people, one move");
}

#[test]
fn undo_stops_at_the_start_and_at_a_load() {
    for (args, answers) in [("xo", "undo"), ("xo --computer x --seed 1", "undo"), ("grid", "m|3 2|4 1|l|board2|undo")] {
        assert_contains(&transcript(&Folder::new(), args, answers), "There is no move to take back.");
    }
}

#[test]
fn a_hint_names_a_good_move_and_plays_nothing() {
    let folder = Folder::new().with("board", DOUBLE_JUMP);
    let shown = transcript(&folder, "grid board", "hint|m|hint|1 2|h");
    assert_eq!(shown.matches("Hint: (1,2) to (3,4) to (5,6)\n").count(), 3, "{shown}");
    assert!(!shown.contains("moved"));
    assert_contains(&transcript(&folder, "xo", "3a-4b|6d-5c|hint"), "Hint: 4b-6d\n");
}

#[test]
fn the_computer_never_plays_on_alone() {
    // White can never move, and cannot be captured on the edge.
    let folder = Folder::new().with("stuck", " w\n\n\n\n   R").with("alone", " R");
    assert_contains(&transcript(&folder, "grid stuck --computer red --seed 1 --strength 1", ""), "The game is a draw.");
    let alone = transcript(&folder, "grid alone --computer red --seed 1", "q");
    assert_contains(&alone, "Red, your choice: q");
    assert_contains(&alone, "so the computer does not play");
}

#[test]
fn bad_options_are_refused() {
    for (args, cause) in [
        ("xo --computer red", "x, o"),
        ("grid --computer red --strength 6", "from 1 to 5"),
        ("xo --seed 1", "--computer"),
    ] {
        assert_contains(&Folder::new().run(&format!("play {args}")).refused(), cause);
    }
}
