//! The page as a browser shows it. Run with `cargo test --test cli page::browser -- --ignored`.

use std::fs;

use serde_json::{Value, json};

use super::chromium::visit;
use crate::folder::{Folder, fixture};

fn page(script: impl AsRef<[u8]>, options: &str) -> String {
    let outcome = Folder::with_script(script).run(&format!("explain --html - {options}"));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    outcome.stdout
}

fn page_of(name: &str, options: &str) -> String {
    page(fs::read(fixture(name)).unwrap(), options)
}

/// Compares the fields that `expected` has.
#[track_caller]
#[expect(clippy::needless_pass_by_value, reason = "every caller has a literal")]
fn assert_shows(view: &Value, expected: Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&view[field], value, "{field} in {view:#}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn stepping_shows_each_board_and_reason() {
    let actions = ["key ArrowDown", "key n", "click #row-8", "click #row-12", "key p", "click #row-17", "key End"];
    let (setup, [refused, unfinished, jumped, crowned, back, reloaded, end]) =
        visit(&page_of("rules/multiple-jumps.dat", ""), "#L4", actions);

    let pieces = json!(["red-pawn 2,8", "black-pawn 3,7", "black-pawn 5,5"]);
    assert_shows(
        &setup,
        json!({"line": 4, "level": "Level 1 red to move · english rules", "pieces": pieces, "arrows": []}),
    );
    assert_shows(&setup, json!({"spoken": "red pawn on (2,8); black pawns on (3,7) (5,5)", "levels": 2}));
    assert_shows(
        &refused,
        json!({"address": "#L5", "outcome": "Invalid move", "reason": "capture-required", "pieces": pieces,
            "effect": "A capture is on offer and must be taken, from (2,8).",
            "path": ["2,8", "1,7"], "arrows": ["arrow refused"], "totals": "0 1 27 0"}),
    );
    assert_shows(&unfinished, json!({"address": "#L6", "reason": "jump-unfinished"}));
    assert_shows(
        &jumped,
        json!({"address": "#L8", "outcome": "Valid move", "reason": "", "level": "Level 1 red has won · english rules",
            "pieces": ["red-pawn 6,4"], "captured": ["black-pawn 3,7", "black-pawn 5,5"], "crowned": [],
            "path": ["2,8", "4,6", "6,4"], "arrows": ["arrow", "arrow"], "totals": "1 3 25 0"}),
    );
    assert_shows(
        &crowned,
        json!({"pieces": ["black-pawn 6,2", "red-king 5,1"], "crowned": ["5,1"], "totals": "2 4 2 1"}),
    );
    assert_shows(&back, json!({"line": 11, "pieces": ["red-pawn 3,3", "black-pawn 4,2", "black-pawn 6,2"]}));
    assert_shows(&reloaded, json!({"level": "Level 1 red to move · casual rules", "levels": 1}));
    assert_shows(&end, json!({"text": "quit", "pieces": ["red-king 6,8", "black-pawn 4,6", "black-pawn 6,6"]}));
}

#[test]
#[ignore = "needs Chromium"]
fn every_key_and_button_goes_where_the_manual_says() {
    let steps = [
        ("key ArrowUp", 1, 1),
        ("click #next-invalid", 5, 1),
        ("key ArrowRight", 7, 1),
        ("click #back", 6, 2),
        ("key n", 5, 1),
        ("key ]", 5, 2),
        ("key [", 5, 1),
        ("click #levels [value='2']", 5, 2),
        ("key ArrowLeft", 1, 2),
        ("click #forward", 2, 1),
        ("key P", 6, 2),
        ("key PageDown", 8, 2),
        ("key Home", 1, 1),
        ("address #L6", 6, 2),
        ("key PageUp", 1, 1),
        ("address #L999", 8, 2),
    ];
    let script = fs::read_to_string(fixture("checkers_in.dat")).unwrap().replace("print 1\nquit", "print 1\nprint 2");
    let (_, views) = visit(&page(script, ""), "", steps.map(|(action, ..)| action));
    for ((action, line, level), view) in steps.into_iter().zip(views) {
        let heading = view["level"].as_str().unwrap();
        assert!(view["line"] == line && heading.starts_with(&format!("Level {level} ")), "after {action}: {view:#}");
    }
}

#[test]
#[ignore = "needs Chromium"]
#[cfg(unix)]
fn markup_in_a_comment_or_a_file_name_stays_text() {
    let lines = ["load 1 # </script><b>bold</b> &lt;", "// <!--<script><img src=x onerror=document.title=1>", "quit"];
    let name = "<b>&amp;<img src=x>.dat";
    let page = Folder::new().with(name, lines.join("\n")).run(&format!("explain '{name}' --html -")).fine();
    let (first, [second]) = visit(&page, "", ["key ArrowDown"]);
    assert_shows(&first, json!({"text": lines[0], "name": name, "injected": 0}));
    assert_shows(&second, json!({"text": lines[1], "title": format!("{name} · checkers replay"), "injected": 0}));
}

#[test]
#[ignore = "needs Chromium"]
fn moves_off_the_board_and_on_missing_levels_are_drawn() {
    let huge = "9".repeat(30);
    let script = format!(
        "load 1\nmove 1 red 8 6 9 5\nmove 1 red -{huge} 0 {huge} {huge}\nmove 1 red 2 6 2 6\n\
         move 3 red 2 6 3 5\nprint {huge}\nquit\n"
    );
    let (_, [near, far, nowhere, missing, unnamed]) = visit(&page(script, ""), "", ["key ArrowDown"; 5]);
    assert_shows(
        &near,
        json!({"reason": "off-board", "path": ["8,6"], "arrows": ["arrow refused"], "marks_in_view": true}),
    );
    assert_shows(&far, json!({"reason": "off-board", "path": [], "arrows": ["arrow refused"], "marks_in_view": true}));
    assert_shows(&nowhere, json!({"reason": "not-diagonal", "arrows": [], "marks_in_view": true}));
    assert_shows(&missing, json!({"reason": "no-such-level", "spoken": "Level 3 is not loaded", "pieces": []}));
    assert_shows(&unnamed, json!({"spoken": "That level is not loaded", "levels": 1}));
}

#[test]
#[ignore = "needs Chromium"]
fn a_long_script_keeps_its_line_in_view() {
    let filler = format!("print 1 # {}\n", "wraps ".repeat(20)).repeat(10_000);
    let script = format!("load 1\nsetup 1 B:WK1:B32\n{filler}move 1 black 2 8 1 7\n{filler}quit\n");
    let (opened, [invalid, end]) = visit(&page(&script, ""), "#L15000", ["key n", "key End"]);
    for (view, line) in [(opened, 15_000), (invalid, 10_003), (end, 20_004)] {
        assert_shows(&view, json!({"line": line, "line_in_view": true}));
    }
    let (opened, [first]) = visit(&page(&script, "--line 15000"), "", ["key Home"]);
    assert_shows(&opened, json!({"line": 15_000, "line_in_view": true}));
    assert_shows(&first, json!({"line": 14_000, "pieces": ["black-king 2,8", "red-pawn 7,1"], "totals": "0 1 1 1"}));
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_without_lines_says_why() {
    let (view, []) = visit(&page("load 1\nquit\n", "--invalid"), "", []);
    assert_shows(&view, json!({"spoken": "No move is invalid"}));
}
