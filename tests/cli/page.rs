//! The replay page: what is written, and what is refused.

mod browser;
pub mod chromium;
mod headless;

use std::fs;

use serde_json::{Value, json};

use crate::folder::{Folder, assert_contains, fixture, fixtures_in, json_lines};

const SCRIPT: &str = "load 2\n# Two boards\nmove 1 red 2 6 3 5\nmove 2 black 1 3 2 4\nmove 2 red 8 6 7 5\nquit\n";

/// The JSON in one of a page's `<script>` elements, which a browser ends at the first `</script`.
fn data(page: &str, id: &str) -> Value {
    let (_, start) = page.split_once(&format!("<script type=\"application/json\" id=\"{id}\">")).unwrap();
    serde_json::from_str(start.split_once("</script").unwrap().0).unwrap()
}

fn column(page: &str, field: &str) -> Value {
    data(page, "rows").as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_page_replaces_its_file_or_goes_to_standard_output() {
    let folder = Folder::with_script(SCRIPT);
    folder.run("explain --invalid --html game.html").fine();
    assert_eq!(folder.run("explain --html game.html").fine(), "");
    let page = folder.read("game.html");
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert_eq!(folder.run("explain --html -").fine(), page);
    assert_eq!(folder.names(), ["checkers_in.dat", "game.html"]);
    assert_eq!(column(&page, "text"), json!(SCRIPT.lines().collect::<Vec<_>>()));
    assert_eq!(data(&folder.run_with_input("explain - --html -", SCRIPT).fine(), "rows"), data(&page, "rows"));
}

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    let folder = Folder::with_script(SCRIPT)
        .with("bad.dat", "load 1\nmvoe 1\nquit\n")
        .with("game.html", "")
        .with("notes.txt", SCRIPT);
    for (args, cause) in [
        ("bad.dat --html game.html", "did you mean `move`?"),
        ("--strict --html new.html", "a comment is not part of the plain language"),
        ("game.html --html ./game.html", "both the input and the output file"),
        ("--html notes.txt", "notes.txt: it exists, and is no replay page"),
        ("--html new.dat", "`--html` names the page to write"),
        ("--html game.html --line 7", "line 7 is past the end of checkers_in.dat, which has 6 lines"),
        ("--html game.html --json", "cannot be used with"),
        ("--html missing/game.html", "cannot write missing/game.html"),
    ] {
        assert_contains(&folder.run(&format!("explain {args}")).refused(), cause);
    }
    assert_eq!(folder.run("explain bad.dat --html -").stdout, "");
    assert_eq!(folder.names(), ["bad.dat", "checkers_in.dat", "game.html", "notes.txt"]);
    assert_eq!([folder.read("checkers_in.dat"), folder.read("game.html")], [SCRIPT, ""]);
}

#[test]
fn markup_and_control_characters_stay_text() {
    let script = b"load 1 # </SCRIPT><!-- <script> {rows} &amp; \\\"\n# \x1B[2J \0 \xE2\x80\xAE \xFF\nquit\n";
    let page = Folder::with_script(script).run("explain --html -").fine();
    let texts = ["load 1 # </SCRIPT><!-- <script> {rows} &amp; \\\"", "# ␛[2J ␀ \u{FFFD} \u{FFFD}", "quit"];
    assert_eq!(column(&page, "text"), json!(texts));
    assert!(!page.contains("</SCRIPT") && !page.contains("<!--"));
}

#[test]
fn each_verdict_stands_at_its_own_line_however_the_file_was_saved() {
    for path in fixtures_in("saved/same", "txt") {
        let folder = Folder::with_script(fs::read(&path).unwrap());
        let rows = data(&folder.run("explain --html -").fine(), "rows");
        let commands = rows.as_array().unwrap().iter().filter(|row| row["effect"].is_string());
        let records = json_lines(&folder.run("explain --json").fine());
        assert_eq!(commands.clone().count(), records.len(), "{}", path.display());
        for (row, record) in commands.zip(records) {
            assert_eq!((&row["line"], &row["effect"]), (&record["line"], &record["message"]));
            assert_contains(&row["text"].as_str().unwrap().to_lowercase(), record["command"].as_str().unwrap());
        }
    }
}

#[test]
fn lines_that_are_not_run_are_shown_with_their_warnings() {
    let outcome =
        Folder::with_script("Week 2\nload 1\nmvoe\nquit\nprint 1\nprint 2").run("explain --keep-going --html -");
    assert_eq!(column(&outcome.stdout, "text"), json!(["Week 2", "load 1", "mvoe", "quit", "print 1", "print 2"]));
    let effects = json!([null, "sets up 1 fresh board", null, "writes the totals", null, null]);
    assert_eq!(column(&outcome.stdout, "effect"), effects);
    assert_eq!(data(&outcome.stdout, "about")["warnings"][2], json!([5, "nothing after `quit` is run"]));
    assert_contains(&outcome.warned(), "the line is skipped");
}

#[test]
fn a_filtered_page_has_the_boards_and_totals_of_the_whole_run() {
    let folder = Folder::with_script(SCRIPT);
    assert_eq!(column(&folder.run("explain --html - --level 2").fine(), "line"), json!([1, 4, 5, 6]));
    let page = folder.run("explain --html - --invalid").fine();
    assert_eq!(column(&page, "totals"), json!([[1, 1, 48, 0]]));
    let cells = |runs: &[(&str, usize)]| runs.iter().map(|(cell, count)| cell.repeat(*count)).collect::<String>();
    let moved = cells(&[("rp", 8), ("bl", 1), ("rp", 3), ("bl", 1), ("rp", 1), ("bl", 6), ("bp", 12)]);
    let fresh = cells(&[("rp", 12), ("bl", 8), ("bp", 12)]);
    let boards = json!([[1, moved, "black to move"], [2, fresh, "red to move"]]);
    assert_eq!(column(&page, "boards")[0], boards);
}

#[test]
fn a_page_holds_100_000_lines() {
    let script = |lines: usize| format!("load 1\nquit\n{}", "\n".repeat(lines - 2));
    Folder::with_script(script(100_000)).run("explain --html game.html").fine();
    assert_contains(&Folder::with_script(script(100_001)).run("explain --html -").refused(), "more than 100000 lines");
}

#[test]
fn each_way_of_narrowing_that_the_refusal_names_works() {
    let sample = fs::read_to_string(fixture("checkers_in.dat")).unwrap();
    let folder = Folder::with_script(sample.replace("print 1\n", &"print 1\n".repeat(100_000)));
    let refusal = folder.run("explain --html game.html").refused();
    insta::assert_snapshot!(refusal);
    assert_eq!(folder.names(), ["checkers_in.dat"]);

    let lines = |filter| column(&folder.run(&format!("explain --html - {filter}")).fine(), "line");
    assert_eq!(lines("--level 2"), json!([1, 6, 100_007]));
    assert_eq!(lines("--invalid"), json!([5, 6]));
    assert_eq!(lines("--line 50000"), json!((49_000..=51_000).collect::<Vec<_>>()));
}

#[test]
fn a_page_of_long_lines_is_refused_by_its_size() {
    // Each `<` takes six bytes in the page.
    let script = format!("load 1\n{}quit\n", format!("#{}\n", "<".repeat(60_000)).repeat(200));
    assert_contains(&Folder::with_script(script).run("explain --html -").refused(), "larger than 64 MiB");
}

#[test]
#[cfg(unix)]
fn an_endless_script_is_refused() {
    assert_contains(&Folder::new().shell("yes 'load 1' | $BIN explain - --html -").refused(), "larger than 256 MiB");
}

#[test]
fn the_page_has_the_name_of_its_script_and_not_the_folders() {
    let folder = Folder::with_script(SCRIPT);
    let page = folder.run(&format!("explain '{}' --html -", folder.path("checkers_in.dat").display())).fine();
    assert_eq!(data(&page, "about")["name"], "checkers_in.dat");
}

#[test]
fn a_level_that_is_never_loaded_gets_a_warning() {
    for form in ["--html -", "--json"] {
        let outcome = Folder::with_script(SCRIPT).run(&format!("explain --level 20 {form}"));
        assert_contains(&outcome.warned(), "level 20 is never loaded");
    }
}
