//! Whole archives, against results that another program worked out.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::folder::{Folder, assert_contains, fixture, json_lines};

#[test]
fn the_quirks_give_their_results() {
    check_archive(&fixture("pdn/quirks.pdn"));
}

#[test]
#[ignore = "set PDN_ARCHIVE to a .pdn file that has its results beside it, as fixtures/pdn/quirks.tsv does"]
fn an_outside_archive_gives_its_results() {
    check_archive(Path::new(&std::env::var_os("PDN_ARCHIVE").unwrap()));
}

fn check_archive(path: &Path) {
    let folder = Folder::new().with("games.pdn", fs::read(path).unwrap());
    let table = fs::read_to_string(path.with_extension("tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();

    let games = json_lines(&folder.run("pdn check games.pdn --json").stdout);
    assert_eq!(games.len(), rows.len());
    for (game, row) in games.iter().zip(&rows) {
        assert_eq!(["game", "status", "plies", "last_position"].map(|field| cell(&game[field])), row[..]);
    }

    let legal: Vec<_> = rows.iter().filter(|row| row[1] == "legal").collect();
    assert!(!legal.is_empty());
    let script = folder.run("pdn script games.pdn").stdout;
    let steps = json_lines(&folder.run_with_input("explain - --json", &script).stdout);
    let printed = steps.iter().filter(|step| step["command"] == "print").map(|step| cell(&step["position"]));
    assert_eq!(printed.collect::<Vec<_>>(), legal.iter().map(|row| row[3]).collect::<Vec<_>>());
    let plies: u64 = legal.iter().map(|row| row[2].parse::<u64>().unwrap()).sum();
    let quit = steps.last().unwrap();
    assert_eq!([&quit["valid_moves"], &quit["invalid_moves"]], [plies, 0]);

    let written = folder.run_with_input("pdn write -", script).stdout;
    let again = json_lines(&folder.run_with_input("pdn check - --json", written).stdout);
    let ends: Vec<_> = again.iter().map(|game| cell(&game["last_position"])).collect();
    assert_eq!(ends, legal.iter().map(|row| row[3]).collect::<Vec<_>>());

    let plain = folder.run("pdn script games.pdn --strict").stdout;
    assert_contains(&folder.run_with_input("- --strict -o -", plain).fine(), "Total Invalid Moves:\n0\n");
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
