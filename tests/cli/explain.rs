//! `explain`, as text and as JSON.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::folder::{Folder, assert_contains, fixture, json_lines};

fn folder(name: &str) -> Folder {
    Folder::with_script(fs::read(fixture(name)).unwrap())
}

#[test]
fn every_reason_has_its_words() {
    let names = ["steps", "pieces", "turns", "jumps", "one-jump-a-turn", "multiple-jumps"];
    assert_snapshot!(names.map(|name| folder(&format!("rules/{name}.dat")).run("explain --invalid").fine()).join("\n"));
}

#[test]
fn captures_crownings_and_wins_are_told_and_no_file_is_written() {
    let folder = folder("rules/multiple-jumps.dat");
    assert_snapshot!(folder.run("explain").fine());
    assert_eq!(folder.names(), ["checkers_in.dat"]);
}

#[test]
fn one_level_has_its_own_lines_and_totals() {
    assert_snapshot!(folder("levels/own-turns.dat").run("explain --level 2").fine());
}

#[test]
fn the_board_at_a_line() {
    let folder = folder("rules/red-king.dat");
    let views = ["--line 11", "--line 14", "--line 12", "--line 1", "--line 3 --level 2"];
    assert_snapshot!(views.map(|view| folder.run(&format!("explain {view}")).fine()).join("\n"));
    assert_contains(&folder.run("explain --line 99").refused(), "past the last command, on line 20");
}

#[test]
fn json_has_an_object_for_each_command() {
    let script = "rules casual\nload 2\n\nsetup 2 B:W26:B22\nmove 2 red 3 3 5 1\nmove 3 red 2 6 3 5\nprint 2\nquit\n";
    let mut records = json_lines(&Folder::with_script(script).run("explain --json").stdout);
    for record in &mut records {
        assert!(record.as_object_mut().unwrap().remove("message").unwrap().is_string());
    }
    assert_eq!(
        records,
        [
            json!({"line": 1, "command": "rules", "rules": "casual"}),
            json!({"line": 2, "command": "load", "levels": 2}),
            json!({"line": 4, "command": "setup", "level": 2, "position": "B:W26:B22"}),
            json!({"line": 5, "command": "move", "level": 2, "colour": "red", "path": [[3, 3], [5, 1]], "valid": true,
               "reason": null, "captured": [[4, 2]], "crowned": true, "winner": "red"}),
            json!({"line": 6, "command": "move", "level": 3, "colour": "red", "path": [[2, 6], [3, 5]], "valid": false,
               "reason": "no-such-level", "captured": [], "crowned": false, "winner": null}),
            json!({"line": 7, "command": "print", "level": 2, "position": "W:W:BK31"}),
            json!({"line": 8, "command": "quit", "valid_moves": 1, "invalid_moves": 1, "pawns": 24, "kings": 1}),
        ]
    );
}

#[test]
fn no_verdict_is_given_after_a_malformed_line() {
    let outcome = Folder::with_script("load 1\nmvoe 1 red 2 6 3 5\nmove 1 black 1 3 2 4\nquit\n").run("explain");
    assert!(!outcome.stdout.contains("black"));
    assert_contains(&outcome.refused(), "did you mean `move`?");
}

#[test]
fn a_level_that_is_never_loaded_is_said_to_be() {
    let says_so = |level| {
        Folder::with_script("load 2\nload 1\nquit\n")
            .run(&format!("explain --level {level}"))
            .fine()
            .contains("never loaded")
    };
    assert_eq!([2, 3].map(says_so), [false, true]);
}

#[test]
fn the_square_at_fault_is_named_and_captures_come_in_the_order_jumped() {
    for (fen, order, message) in [
        (
            "B:W6,15,24:B1",
            "red 2 8 4 6 2 4 4 2",
            "in hop 2, from (4,6) to (2,4), there is no piece on (3,5) to jump over",
        ),
        ("B:W6,15,24:B1", "red 2 8 4 6", "the piece can jump again and must go on, from (4,6) to (6,4)"),
        ("B:W6,15,24:B1", "red 2 8 4 7 9 4 8 2", "(9,4) is off the board; x and y run from 1 to 8"),
        ("B:W6,15,24:B1", "red 2 8 2 8", "the piece is already on (2,8)"),
        ("B:W6,15,19:B1", "red 2 8 4 6 6 4", "in hop 2, from (4,6) to (6,4), (6,4) holds a black pawn"),
        ("B:W9:B1", "red 2 8 1 7 3 5", "in hop 1, from (2,8) to (1,7), every part of a multiple jump must be a jump"),
        (
            "W:W28:B4,6,15,24",
            "black 8 2 6 4 4 6 2 8",
            "black pawn jumps to (2,8), captures the red pawns on (7,3), (5,5) and (3,7), is crowned",
        ),
    ] {
        let folder = Folder::with_script(format!("rules english\nload 1\nsetup 1 {fen}\nmove 1 {order}\nquit\n"));
        assert_eq!(json_lines(&folder.run("explain --json").fine())[3]["message"], message);
    }
}
