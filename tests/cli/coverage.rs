//! `coverage`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::folder::{Folder, assert_contains};

fn covered(script: &str) -> Value {
    let outcome = Folder::new().run_with_input("coverage - --json", script);
    serde_json::from_str::<Value>(&outcome.stdout).unwrap()["covered"].take()
}

#[test]
fn a_situation_counts_only_if_a_later_print_or_quit_could_reveal_it() {
    let moves = "load 2\nmove 1 red 2 6 3 5\n";
    for end in ["print 1\n", "quit\n", "load 2\nquit\n"] {
        assert_eq!(covered(&format!("{moves}{end}")), json!(["step/red-pawn-down-right"]), "{end}");
    }
    for end in ["", "print 2\n", "load 2\nprint 1\n"] {
        assert_eq!(covered(&format!("{moves}{end}")), json!([]), "{end}");
    }
}

#[test]
fn the_table_shows_what_is_missed() {
    let script = "load 2\nmove 2 black 1 3 2 4\nmove 1 red 3 7 5 5\nmove 1 red 2 6 1 5\nquit\n";
    assert_snapshot!(Folder::with_script(script).run("coverage .").fine());
}

#[test]
fn only_the_whole_suite_reaches_a_hundred_percent() {
    let folder = Folder::new();
    assert_eq!(folder.run("suite .").fine(), "");
    assert_contains(&folder.run("coverage . --fail-under 100").fine(), "(100%)");
    assert_contains(&folder.run("coverage step capture --fail-under 100").different(), "under the 100% asked for");
}

#[test]
fn a_bad_script_or_none_is_an_error() {
    assert_contains(&Folder::with_script("load 1\nprint\n").run("coverage .").refused(), "checkers_in.dat:2");
    assert_contains(&Folder::new().run("coverage .").refused(), "no script found");
}

#[test]
fn the_rules_decide_what_a_move_tests() {
    let script = "load 1\nmove 1 red 2 6 3 5\nmove 1 black 5 3 4 4\nmove 1 red 3 5 2 4\nquit\n";
    let json = |rules| Folder::new().run_with_input(&format!("coverage - --json --rules {rules}"), script).fine();
    let covers = |rules, name: &str| {
        serde_json::from_str::<Value>(&json(rules)).unwrap()["covered"].as_array().unwrap().contains(&name.into())
    };
    assert!(covers("english", "capture-required/same/red-pawn-down-left"));
    assert!(!covers("english", "step/red-pawn-down-left"));
    assert!(covers("english --optional-captures", "turns/red-declines-capture"));
    assert!(!json("kingless").contains("king"));
}
