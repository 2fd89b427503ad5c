//! The main job's options and open points.

use crate::folder::{Folder, assert_contains, totals};

const ONE_MOVE: &str = "load 1\nmove 1 red 2 6 3 5\nquit\n";

#[test]
fn runs_append_unless_told_to_overwrite() {
    let folder = Folder::with_script(ONE_MOVE).with("checkers_out.dat", "earlier\n");
    let output = totals([1, 0, 24, 0]);
    folder.run("").fine();
    folder.run("checkers_in.dat").fine();
    assert_eq!(folder.read("checkers_out.dat"), format!("earlier\n{output}{output}"));
    folder.run("--overwrite").fine();
    assert_eq!(folder.read("checkers_out.dat"), output);
    assert_eq!(folder.names(), ["checkers_in.dat", "checkers_out.dat"]);
}

#[test]
fn the_output_file_is_in_the_current_folder_not_beside_the_script() {
    let folder = Folder::new().with("week1/a.dat", ONE_MOVE);
    folder.run("week1/a.dat").fine();
    assert_eq!(folder.names(), ["checkers_out.dat", "week1"]);
}

#[test]
fn a_dash_is_a_standard_stream() {
    let folder = Folder::new();
    assert_eq!(folder.run_with_input("- -o -", ONE_MOVE).fine(), totals([1, 0, 24, 0]));
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn totals_cover_the_whole_run_unless_reset_on_load() {
    let folder =
        Folder::with_script("load 3\nmove 1 red 2 6 3 5\nmove 1 red 0 0 0 0\nload 2\nmove 2 red 2 6 3 5\nquit\n");
    assert_eq!(folder.run("-o -").fine(), totals([2, 1, 48, 0]));
    assert_eq!(folder.run("-o - --reset-totals-on-load").fine(), totals([1, 0, 48, 0]));
}

#[test]
fn a_smaller_load_drops_the_other_levels() {
    let script =
        "load 3\nload 2\nmove 3 red 2 6 3 5\nmove -1 red 2 6 3 5\nmove 51 red 2 6 3 5\nsetup 3 B:W:B\nprint 3\nquit\n";
    let outcome = Folder::with_script(script).run("-o -");
    assert_eq!(outcome.stdout, totals([0, 3, 48, 0]));
    assert_eq!(outcome.warned().matches("this level is not loaded").count(), 5);
}

#[test]
fn without_quit_there_are_no_totals() {
    let folder = Folder::with_script("load 1\nmove 1 red 2 6 3 5\n");
    assert_contains(&folder.run("").warned(), "checkers_in.dat:2:19");
    assert_eq!(folder.read("checkers_out.dat"), "");
}

#[test]
fn all_that_follows_quit_gets_one_warning() {
    let outcome = Folder::with_script("load 1\nquit\n# fine\nnonsense\nprint 1\nquit\n").run("-o -");
    assert_eq!(outcome.stdout, totals([0, 0, 24, 0]));
    let warning = outcome.warned();
    assert_eq!(warning.matches("warning").count(), 1);
    assert_contains(&warning, "checkers_in.dat:4:1");
}

#[test]
fn keep_going_skips_malformed_lines_and_does_not_count_them() {
    let outcome = Folder::with_script("print 1\nload 1\nmove 1 red 2 6\nload 99\nmove 1 red 2 6 3 5\nquit\n")
        .run("--keep-going -o -");
    assert_eq!(outcome.stdout, totals([1, 0, 24, 0]));
    assert_eq!(outcome.warned().matches("the line is skipped").count(), 3);
}

#[test]
fn a_long_run_keeps_every_board_in_order() {
    let script = format!("load 2\nsetup 2 B:WK5:B\n{}quit\n", "print 1\nprint 2\nprint 2\n".repeat(10_000));
    let output = Folder::with_script(script).run("-o -").fine();
    let three = Folder::with_script("load 2\nsetup 2 B:WK5:B\nprint 1\nprint 2\nprint 2\nquit\n").run("-o -").fine();
    assert!(output == three[..3 * 193].repeat(10_000) + &totals([0, 0, 24, 1]));
}
