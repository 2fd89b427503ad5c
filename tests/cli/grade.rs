//! `grade`.

mod archives;
mod downloads;
#[cfg(target_os = "linux")]
mod guards;
mod languages;
mod pages;
mod rubric;

use std::collections::BTreeMap;

use insta::assert_snapshot;
use serde_json::Value;

use crate::folder::{Folder, assert_contains};

type Row = BTreeMap<String, String>;

pub fn sheet(folder: &Folder) -> BTreeMap<String, Row> {
    let rows = csv::Reader::from_path(folder.path("marks/grades.csv")).unwrap().into_deserialize::<Row>();
    rows.map(Result::unwrap).map(|row| (row["submission"].clone(), row)).collect()
}

/// Two groups of two cases. Only one case jumps a piece of its own side.
pub fn course() -> Folder {
    Folder::new()
        .with_student()
        .with("cases/jumps/own.dat", "load 1\nmove 1 red 3 7 5 5\nprint 1\nquit\n")
        .with("cases/jumps/nothing.dat", "load 1\nmove 1 red 2 6 4 4\nprint 1\nquit\n")
        .with("cases/steps/left.dat", "load 1\nmove 1 red 2 6 1 5\nprint 1\nquit\n")
        .with("cases/steps/right.dat", "load 1\nmove 1 red 2 6 3 5\nprint 1\nquit\n")
}

pub fn with_submission(folder: Folder, name: &str, quirk: &str) -> Folder {
    let source = format!("exec '{}' {quirk}", folder.path("student").display());
    folder.with(&format!("class/{name}/source.sh"), source)
}

const GRADE: &str = "$BIN grade class/* --cases cases --build 'cp source.sh built.sh' --out marks";

#[test]
fn every_submission_gets_a_row_and_feedback() {
    let students = [("ann", "CrLf"), ("bob", "JumpsOwnPawn"), ("cy", "MisspellsLabel"), ("=cmd()", "Plain")];
    let folder = students.into_iter().fold(course(), |folder, (name, quirk)| with_submission(folder, name, quirk));
    let folder = folder.with("class/dee/other.sh", "").with("class/eve/source.sh", "exit 7").with("class/flo.zip", "");
    assert_contains(&folder.shell(&format!("{GRADE} -- sh built.sh")).fine(), "Marked 7 submissions");

    let rows = sheet(&folder);
    for (name, expected) in [
        ("'=cmd()", ["tested", "3.00", "1.00", "1.00", "1.00"]),
        ("ann", ["tested", "3.00", "1.00", "1.00", "1.00"]),
        ("bob", ["tested", "2.50", "0.50", "1.00", "1.00"]),
        ("cy", ["tested", "2.00", "1.00", "1.00", "0.00"]),
        ("dee", ["build-failed", "0.00", "0.00", "0.00", "0.00"]),
        ("eve", ["tested", "0.00", "0.00", "0.00", "0.00"]),
        ("flo.zip", ["unreadable", "0.00", "0.00", "0.00", "0.00"]),
    ] {
        assert_eq!(
            ["status", "score", "jumps", "steps", "format"].map(|column| &rows[name][column]),
            expected,
            "{name}"
        );
    }
    assert!(!folder.path("class/ann/built.sh").exists());
    assert_contains(&folder.read("marks/dee/feedback.txt"), "source.sh");
    assert_snapshot!(folder.read("marks/bob/feedback.txt"));

    let results: Value = serde_json::from_str(&folder.read("marks/bob/results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let scores: Vec<_> =
        tests.iter().map(|test| (test["name"].as_str().unwrap(), test["score"].as_f64().unwrap())).collect();
    assert_eq!((results["score"].as_f64(), scores), (Some(2.5), vec![("jumps", 0.5), ("steps", 1.0), ("format", 1.0)]));
    assert_eq!([&results["output_format"], &tests[0]["output_format"]], ["text", "text"]);
    assert_contains(tests[0]["output"].as_str().unwrap(), "jumps-own-piece");
}

#[test]
fn a_hang_is_a_row() {
    let folder = course().with("class/ann/source.sh", "sleep 600").with("class/bob/hang", "");
    let build = "--build 'test ! -f hang || sleep 600'";
    let _ = folder
        .shell(&format!("$BIN grade class/* --cases cases {build} --timeout 0.2 --out marks -- sh source.sh"))
        .fine();
    let rows = sheet(&folder);
    assert_contains(&rows["ann"]["note"], "hangs on a game without a move");
    assert_contains(&rows["bob"]["note"], "the build was still running");
}

#[test]
fn a_build_that_is_slow_only_once_is_not_charged() {
    let folder = course().with_student_as("ann/a.out");
    let build = "--build 'test -f tried || { touch tried; sleep 600; }'";
    let _ = folder.run(&format!("grade ann --cases cases {build} --timeout 0.2 --out marks -- ./a.out")).fine();
    assert_eq!(sheet(&folder)["ann"]["status"], "tested");
}

#[test]
fn on_the_built_in_suite_a_slip_costs_only_its_own_marks() {
    let folder = Folder::new().with_student_as("ann/src/a.out");
    for (quirk, lost) in [("MisspellsLabel", "format"), ("Overwrites", "appending")] {
        let _ = folder.run(&format!("grade ann/src --out marks -- ./a.out {quirk}")).fine();
        let row = &sheet(&folder)["ann/src"];
        assert_eq!([&row[lost], &row["score"], &row["max_score"]], ["0.00", "23.00", "24.00"]);
    }
}

#[test]
fn folders_of_one_name_stay_apart_and_a_missing_program_is_a_row() {
    let folder = course().with_student_as("ann/src/a.out").with("bob/src/b.out", "");
    let _ = folder.run("grade ann/src bob/src --cases cases --out marks -- ./a.out").fine();
    let rows = sheet(&folder);
    assert_eq!([&rows["ann/src"]["score"], &rows["bob/src"]["status"]], ["3.00", "cannot-start"]);
}

#[test]
fn mistakes_in_the_command_are_refused_before_anything_is_marked() {
    let folder = with_submission(course(), "ann", "Plain");
    for (args, cause) in [
        ("class/ann class/absent --out marks -- sh", "cannot read class/absent"),
        ("class/ann --out class -- sh", "written into the submissions"),
        ("class/ann cases --out class/ann/marks -- sh", "written into the submissions"),
        ("class/ann --cases class --out marks -- sh", "no case found"),
        ("class/ann --build make --out marks", "PROGRAM"),
    ] {
        assert_contains(&folder.run(&format!("grade {args}")).refused(), cause);
    }
    assert!(!folder.path("marks").exists() && !folder.path("class/.submissions.csv").exists());
}
