//! `grade` into a folder that holds marks already.

use std::fs;

use crate::folder::{Folder, assert_contains, fixture};
use crate::grade::{course, sheet, with_submission};

const OPTIONS: &str = "--cases cases --out marks -- sh source.sh";
const HEADER: &str = "submission,status,score,max_score,jumps,steps,format,note";

fn class(names: &[&str]) -> Folder {
    names.iter().fold(course(), |folder, name| with_submission(folder, name, "Plain"))
}

fn scores(folder: &Folder) -> String {
    sheet(folder).iter().map(|(name, row)| format!("{name}={}", row["score"])).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sheet_from_a_spreadsheet_keeps_all_but_the_new_marks() {
    let saved = |bob: &str| -> Vec<u8> {
        let header = HEADER.replace(',', ";");
        let text = format!(
            "late;{header};student;id\r\n;José;tested;2,5;3;0,5;1;1;\r\n2 days;bob;{bob};;Bob B;7\r\n;mean;;=D2\r\n"
        );
        text.chars().map(|letter| letter as u8).collect()
    };
    let folder = class(&["bob"]).with("marks/grades.csv", saved("build-failed;0;3;0;0;0"));
    let _ = folder.run(&format!("grade class/bob {OPTIONS}")).fine();
    assert_eq!(fs::read(folder.path("marks/grades.csv")).unwrap(), saved("tested;3,00;3,00;1,00;1,00;1,00"));
}

#[test]
fn a_name_that_the_encoding_lacks_is_not_garbled() {
    let old = [HEADER.as_bytes(), b"\nJos\xE9,tested,2.50,3.00,0.50,1.00,1.00,\n"].concat();
    let folder = class(&["Łucja"]).with("marks/grades.csv", &old);
    assert_contains(&folder.run(&format!("grade class/Łucja {OPTIONS}")).warned(), "now in UTF-8");
    assert_eq!(scores(&folder), "José=2.50 Łucja=3.00");
    assert_eq!(fs::read(folder.path("marks/grades-old-1.csv")).unwrap(), old);
}

#[test]
fn a_sheet_that_cannot_be_merged_is_kept_whole() {
    let mut folder = class(&["bob"]);
    let olds = ["submission,status,score,kings\nann,tested,1,1\n", "PK\x03\x04\0"];
    for (old, kept) in olds.into_iter().zip(["marks/grades-old-1.csv", "marks/grades-old-2.csv"]) {
        folder = folder.with("marks/grades.csv", old);
        assert_contains(&folder.run(&format!("grade class/bob {OPTIONS}")).warned(), kept);
        assert_eq!([folder.read(kept), scores(&folder)], [old, "bob=3.00"]);
    }
}

#[test]
fn a_repeated_row_is_pointed_out() {
    let folder = class(&["bob"]).with("marks/grades.csv", format!("{HEADER},student,id\nbob\nbob,first try\n"));
    assert_contains(&folder.run(&format!("grade class/bob {OPTIONS}")).warned(), "more than one row for bob");
    assert!(folder.read("marks/grades.csv").ends_with("\nbob,tested,3.00,3.00,1.00,1.00,1.00,,bob,\nbob,first try\n"));
}

#[test]
fn runs_at_once_lose_no_row() {
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    // A long sheet takes long enough to save for the runs to meet.
    let folder = class(&names).with("marks/grades.csv", format!("{HEADER}\n{}", "old,,,,,,,\n".repeat(20_000)));
    let _ = folder.shell(&format!("for it in class/*; do $BIN grade $it {OPTIONS} & done; wait")).fine();
    assert_eq!(sheet(&folder).len(), names.len() + 1);
}

#[test]
fn new_rows_stand_in_the_order_given_whichever_is_done_first() {
    let folder = class(&["zoe", "ann"]);
    let wait =
        format!("for n in $(seq 500); do test -f {} || sleep 0.01; done", folder.path("marks/grades.csv").display());
    let folder = folder.with("class/zoe/wait", wait).with("class/ann/wait", "");
    let _ = folder.run(&format!("grade class/zoe class/ann --jobs 4 --build 'sh wait' {OPTIONS}")).fine();
    let text = folder.read("marks/grades.csv");
    assert_eq!(text.lines().map(|line| &line[..3]).collect::<Vec<_>>(), ["sub", "zoe", "ann"]);
}

#[test]
fn rows_that_are_done_outlive_a_signal() {
    let folder = class(&["ann"]).with("class/bob/source.sh", "kill -TERM $PPID; sleep 600");
    assert_eq!(folder.run(&format!("grade class/ann class/bob --jobs 1 {OPTIONS}")).code, None);
    assert_eq!(scores(&folder), "ann=3.00");
}

#[test]
fn a_name_is_the_same_whoever_is_marked_with_it() {
    for (inner, runs) in [("src", ["*", "bob"]), ("src", ["bob", "*"]), ("week3", ["*", "bob"])] {
        let folder = class(&[&format!("ann/{inner}"), &format!("bob/{inner}")]);
        for who in runs {
            let _ = folder.shell(&format!("$BIN grade class/{who}/{inner} {OPTIONS}")).fine();
        }
        assert_eq!(scores(&folder), format!("ann/{inner}=3.00 bob/{inner}=3.00"));
    }
}

#[test]
fn a_namesake_gets_a_row_of_its_own() {
    let register = fs::read(fixture("released/2/marks/.submissions.csv")).unwrap();
    let folder = class(&["monday/ann", "friday/ann"])
        .with("marks/.submissions.csv", register)
        .with("marks/grades.csv", format!("{HEADER}\nann,tested,2.50,3.00,0.50,1.00,1.00,\n"));
    let _ = folder.run(&format!("grade class/friday/ann {OPTIONS}")).fine();
    assert_eq!(scores(&folder), "ann=2.50 friday/ann=3.00");
}

#[test]
fn a_moved_folder_keeps_its_row() {
    let folder = class(&["ann", "bob"]).with("class/ann/source.sh", "exit 1");
    let _ = folder.shell(&format!("$BIN grade class/* {OPTIONS}; mv class moved")).fine();
    let _ = folder.shell(&format!("cp moved/bob/* moved/ann; $BIN grade moved/ann {OPTIONS}")).fine();
    assert_eq!(scores(&folder), "ann=3.00 bob=3.00");
}

#[test]
fn a_fault_of_the_machine_leaves_the_row_and_its_feedback() {
    let marks = |folder: &Folder| {
        ["grades.csv", "ann/feedback.txt", "ann/results.json"].map(|it| folder.read(&format!("marks/{it}")))
    };
    let folder = with_submission(course(), "ann", "JumpsOwnPawn");
    let _ = folder.run(&format!("grade class/ann {OPTIONS}")).fine();
    let before = marks(&folder);
    let folder = with_submission(folder, "ann", "Plain").with("class/ann/notes", [0; 5000]);
    for (line, cause) in [
        (format!("ulimit -f 4; $BIN grade class/ann {OPTIONS}"), "ulimit -f"),
        (format!("ulimit -f 16; $BIN grade class/ann --build 'cat notes notes > both' {OPTIONS}"), "ulimit -f"),
        (format!("ulimit -n 12; $BIN grade class/ann {OPTIONS}"), "ulimit -n"),
        (format!("$BIN grade class/ann --build 'no-such-cc *.c' {OPTIONS}"), "`no-such-cc`: it is not installed"),
        ("$BIN grade class/ann --cases cases --out marks -- no-such-python source.sh".into(), "not installed"),
    ] {
        let error = folder.shell(&line).refused();
        assert_contains(&error, "cannot mark ann: ");
        assert_contains(&error, cause);
        assert_eq!(marks(&folder), before, "{line}");
    }
}

#[test]
fn the_others_are_marked_after_a_fault_of_the_machine() {
    let folder =
        class(&["bob"]).with("class/ann/source.sh", "python3.999 game.py").with("class/cy/source.sh", "pyhton");
    assert_contains(&folder.shell(&format!("$BIN grade class/* {OPTIONS}")).refused(), "cannot mark ann: ");
    assert_eq!(scores(&folder), "bob=3.00 cy=0.00");
    assert!(!folder.path("marks/ann").exists());
}

#[test]
fn a_folder_that_every_student_has_is_no_name_even_at_first() {
    let folder = class(&["ann/hw3", "bob/hw3"]);
    let _ = folder.run(&format!("grade class/bob/hw3 {OPTIONS}")).fine();
    let _ = folder.run(&format!("grade class/ann/hw3 class/bob/hw3 {OPTIONS}")).fine();
    assert_eq!(scores(&folder), "ann/hw3=3.00 bob/hw3=3.00");
}
