//! `grade --rubric`.

use serde_json::{Value, json};

use super::{course, sheet, with_submission};
use crate::folder::{Folder, Outcome, assert_contains};

const STUDENT_FILES: [&str; 3] = ["feedback.txt", "feedback.html", "results.json"];
/// It jumps a piece of its own side, in fewer lines than the open case that does.
const SECRET: &str = "load 1\nmove 1 red 7 7 5 5\nprint 1\nquit\n";

fn grade(folder: &Folder) -> Outcome {
    folder.shell("$BIN grade class/* --cases cases --rubric rubric.toml --out marks -- sh source.sh")
}

#[test]
fn points_follow_the_rubric() {
    let folder = with_submission(course(), "bob", "JumpsOwnPawn");
    let folder = folder.with("rubric.toml", "total = 100\nhidden = ['steps']\n[points]\njumps = 75\nformat = 5\n");
    let _ = grade(&folder).fine();
    let row = &sheet(&folder)["bob"];
    let columns = ["score", "max_score", "jumps", "steps", "format"].map(|column| &row[column]);
    assert_eq!(columns, ["62.50", "100.00", "37.50", "20.00", "5.00"]);
    let results: Value = serde_json::from_str(&folder.read("marks/bob/results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap().iter().map(|it| json!([it["max_score"], it["visibility"]]));
    assert_eq!(tests.collect::<Value>(), json!([[75.0, "visible"], [20.0, "after_published"], [5.0, "visible"]]));
}

#[test]
fn a_hidden_group_shows_its_mark_and_mistake_and_nothing_of_its_cases() {
    let folder = Folder::new()
        .with_student()
        .with("cases/exam/zebra.dat", SECRET)
        .with("cases/open/start.dat", "load 1\nquit\n");
    let folder = with_submission(folder, "bob", "JumpsOwnPawn")
        .with("class/echo/source.sh", "cat checkers_in.dat >&2; kill -SEGV $$")
        .with("class/copy/source.sh", "cat checkers_in.dat >> checkers_out.dat")
        .with("rubric.toml", "");
    let leaks = |folder: &Folder| {
        let files =
            ["bob", "echo", "copy"].iter().flat_map(|name| STUDENT_FILES.map(|file| format!("marks/{name}/{file}")));
        files
            .filter(|file| ["zebra", "7 7 5 5", "(7,7)"].iter().any(|it| folder.read(file).contains(it)))
            .collect::<Vec<_>>()
    };
    let _ = grade(&folder).fine();
    assert!(leaks(&folder).len() >= STUDENT_FILES.len());

    let folder = folder.with("rubric.toml", "hidden = ['exam']");
    let _ = grade(&folder).fine();
    assert_eq!(leaks(&folder), [""; 0]);
    assert_eq!(sheet(&folder)["bob"]["exam"], "0.00");
    for file in STUDENT_FILES {
        let text = folder.read(&format!("marks/bob/{file}"));
        assert_contains(&text, "accepts-jumps-own-piece");
        assert!(!text.contains("y8") && !text.contains("class=\"example\""), "{text}");
    }

    // An open case with the same mistake gives the example, though the hidden one is shorter.
    let longer = "load 1\nmove 1 red 2 6 1 5\nmove 1 black 1 3 2 4\nmove 1 red 3 7 5 5\nprint 1\nquit\n";
    let folder = folder.with("cases/open/own.dat", longer);
    let _ = grade(&folder).fine();
    assert_eq!(leaks(&folder), [""; 0]);
    assert_contains(&folder.read("marks/bob/feedback.txt"), "move 1 red 3 7 5 5");
}

#[test]
fn a_mistake_in_the_rubric_is_shown_at_its_line_before_anything_is_marked() {
    for (rubric, parts) in [
        ("total = 10\n[points]\njmups = 3\n", ["rubric.toml:3:1", "did you mean `jumps`?"]),
        ("\nhiden = []\n", ["rubric.toml:2:1", "`hidden`"]),
        ("total = 'ten'\n", ["rubric.toml:1:9", "expected a number"]),
    ] {
        let folder = with_submission(course(), "ann", "Plain").with("rubric.toml", rubric);
        let error = grade(&folder).refused();
        for part in parts {
            assert_contains(&error, part);
        }
        assert!(!folder.path("marks").exists());
    }
}
