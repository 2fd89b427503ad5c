//! What a release wrote, in `fixtures/released`, holds for every later build.

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, assert_contains, fixture, json_lines};

/// A copy of format version 1, with the test program beside it.
fn released() -> Folder {
    let root = fixture("released/1");
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    files.fold(Folder::new().with_student(), |folder, file| {
        folder.with(file.path().strip_prefix(&root).unwrap().to_str().unwrap(), fs::read(file.path()).unwrap())
    })
}

/// Each stored file with the arguments that wrote it.
fn listed(folder: &Folder, table: &str) -> Vec<(String, String)> {
    let rows = folder.read(table);
    assert!(!rows.is_empty());
    rows.lines().map(|row| row.split_once('\t').unwrap()).map(|(file, args)| (file.into(), args.into())).collect()
}

/// Fields may be added, and words for people may change. All else stays.
#[track_caller]
fn assert_still_holds(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (field, value) in old {
                let now = new.get(field).unwrap_or_else(|| panic!("{place} has lost `{field}`"));
                if matches!(field.as_str(), "message" | "output") {
                    assert_eq!(value.is_string(), now.is_string(), "{place}.{field}");
                } else {
                    assert_still_holds(value, now, &format!("{place}.{field}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{place}");
            old.iter().zip(new).for_each(|(old, new)| assert_still_holds(old, new, place));
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn each_seed_gives_the_same_bytes() {
    let folder = released();
    for (file, options) in listed(&folder, "gen/options.tsv") {
        assert!(folder.run(&format!("gen {options}")).fine() == folder.read(&format!("gen/{file}")), "{options}");
    }
}

#[test]
fn every_case_name_is_still_there() {
    let folder = released();
    let records = json_lines(&folder.run("test --json -- ./student").fine());
    for name in folder.read("case-names.txt").lines() {
        assert!(records.iter().any(|record| record["case"] == name), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn every_json_field_is_still_there() {
    let folder = released();
    for (file, args) in listed(&folder, "json/commands.tsv") {
        let [old, new] = [folder.read(&format!("json/{file}")), folder.run(&args).stdout].map(|text| json_lines(&text));
        assert_still_holds(&old.into(), &new.into(), &file);
    }
}

#[test]
fn scripts_and_golden_files_still_agree() {
    assert_eq!(released().run("test .").fine(), "6 of 6 cases passed\n");
}

#[test]
fn the_other_reading_of_the_totals_still_passes() {
    assert_eq!(released().run("test cases -- ./student ResetsTotalsOnLoad").fine(), "4 of 4 cases passed\n");
}

#[test]
fn a_saved_board_still_opens() {
    let dialogue = released().run_with_input("play grid saved-board.txt", "q\n").fine();
    for shown in ["3 | | | |r| |r| |r|", "4 |r| | | | | | | |", "White, your choice"] {
        assert_contains(&dialogue, shown);
    }
}

#[cfg(unix)]
#[test]
fn a_marks_folder_still_takes_new_marks() {
    let folder = released().with_student_as("class/ann/a.out").with_student_as("class/bob/a.out");
    let rows = || -> Vec<Vec<(String, String)>> {
        let mut sheet = csv::Reader::from_path(folder.path("marks/grades.csv")).unwrap();
        let header = sheet.headers().unwrap().clone();
        let cells = |row: csv::StringRecord| header.iter().zip(&row).map(|(a, b)| (a.into(), b.into())).collect();
        sheet.records().map(Result::unwrap).map(cells).collect()
    };
    let results = || serde_json::from_str::<Value>(&folder.read("marks/ann/results.json")).unwrap();
    let (old_rows, old_results, old_feedback) = (rows(), results(), folder.read("marks/José/feedback.txt"));

    let _ = folder.run("grade class/ann class/bob --out marks -- ./a.out").fine();
    let new_rows = rows();
    assert_eq!(new_rows.len(), 3);
    for (old, new) in old_rows.iter().zip(&new_rows).take(2) {
        assert!(old.iter().all(|cell| new.contains(cell)), "{old:?} became {new:?}");
    }
    assert!(new_rows[2].contains(&("score".into(), "24.00".into())), "{new_rows:?}");
    assert_still_holds(&old_results, &results(), "results.json");
    assert_eq!(folder.read("marks/José/feedback.txt"), old_feedback);
}
