//! The readable scripts in `fixtures/`. A comment after each move gives the verdict that the rules call for.

use std::fs;
use std::path::PathBuf;

use crate::folder::{Folder, fixture, fixtures_in, json_lines};

fn commented() -> Vec<PathBuf> {
    [fixtures_in("rules", "dat"), fixtures_in("levels", "dat")].concat()
}

#[test]
fn each_script_gives_its_golden_file_byte_for_byte() {
    for path in commented().into_iter().chain([fixture("checkers_in.dat")]) {
        let folder = Folder::with_script(fs::read(&path).unwrap());
        assert_eq!(folder.run("").fine(), "");
        assert_eq!(
            folder.read("checkers_out.dat"),
            fs::read_to_string(path.with_extension("out")).unwrap(),
            "{path:?}"
        );
    }
}

#[test]
fn each_move_gets_the_verdict_in_its_comment() {
    for path in commented() {
        let script = fs::read_to_string(&path).unwrap();
        let moves = script.lines().filter(|line| line.starts_with("move"));
        let commented: Vec<_> = moves.map(|line| line.split_once("# ").unwrap().1).collect();

        let records = json_lines(&Folder::with_script(&script).run("explain --json").fine());
        let moves = records.iter().filter(|record| record["command"] == "move");
        let judged: Vec<_> = moves.map(|record| record["reason"].as_str().unwrap_or("valid")).collect();
        assert_eq!(judged, commented, "{path:?}");
    }
}
