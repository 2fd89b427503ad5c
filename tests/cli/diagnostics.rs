//! What is said about scripts that are wrong.

use insta::assert_snapshot;

use crate::folder::{Folder, assert_contains};

#[test]
fn every_error_is_reported_in_one_run() {
    let script = "laod 2\nmove 1 rde 2 6 3 5\n\tmove 1 red 2 6 3 5 4\nprint\nmove1 red\nrules englsh\n\
                  setup 1 B:W33:B1  # no such square\n\"print\",\"1\"\nprint 1 \u{1A} 2\nquit now\n";
    assert_snapshot!(Folder::with_script(script).run("").refused());
}

#[test]
fn strict_names_each_liberty() {
    let script = "rules english\nLoad 1\n print 1\nprint,1\nprint 1 # look\nprint 1\r\nprint 1\r\n\
                  setup 1 B:W6,15:B1\nmove 1 red 2 8 4 6 6 4\nprint 2\nquit\n\u{1A}";
    assert_snapshot!(Folder::with_script(script).run("--strict").refused());
}

#[test]
fn after_twenty_of_a_kind_there_is_only_a_count() {
    let script = format!("load 1\n{}{}quit\n", "print 2\n".repeat(21), "oops\n".repeat(25));
    let report = Folder::with_script(script).run("").refused();
    assert_eq!((report.matches("warning: ").count(), report.matches("error: ").count()), (20, 20));
    assert_contains(&report, "1 more warning not shown, 21 in all");
    assert_contains(&report, "5 more errors not shown, 25 in all");
}

#[test]
fn a_file_without_load_is_an_error_even_when_going_on() {
    for script in ["", "\n\n", "# nothing\n", "Dear marker,\n", "quit\n"] {
        for args in ["", "--keep-going"] {
            let folder = Folder::with_script(script);
            assert_contains(&folder.run(args).refused(), "the script has no `load` command");
            assert_eq!(folder.names(), ["checkers_in.dat"]);
        }
    }
}

#[test]
fn prose_above_load_is_a_title_but_a_botched_command_is_not() {
    let run = |first: &str| Folder::with_script(format!("{first}\nload 1\nquit\n")).run("-o -");
    for title in [
        "Move tests, week 2",
        "Load test for kings",
        "Load test",
        "Rules test",
        "Quiz 1",
        "Lab 3",
        "command,level,colour",
        "sep=,",
        "=====",
    ] {
        assert_contains(&run(title).warned(), "taken for a title");
    }
    for botched in [
        "load",
        "load 2.5",
        "load two",
        "laod 2",
        "mvoe 1 red 2 6 3 5",
        "move 1 red",
        "rules englsh",
        "load2",
        "load=2",
        "rules=english",
        "rules single jump",
        "Rules english draughts",
    ] {
        assert_eq!(run(botched).refused().matches("error: ").count(), 1, "{botched}");
    }
}

#[test]
fn a_script_cannot_steer_the_terminal() {
    let folder = Folder::with_script(b"load 1\n\x1B[2J\x07\xFF\xC2\x9B move\nquit\n");
    let mut command = folder.command(crate::folder::BINARY);
    let coloured = command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap().stderr;
    let coloured = String::from_utf8(coloured).unwrap();
    assert_contains(&coloured, "\u{241B}[2J\u{2407}\u{FFFD}\u{FFFD}");
    assert!(!coloured.contains("\x1B[2J"));
}

#[test]
fn a_file_of_another_kind_is_named() {
    assert_contains(&Folder::with_script(b"PK\x03\x04....").run("").refused(), "such as a Word or Excel file");
    assert_contains(&Folder::new().with("week1/a", "").run("week1").refused(), "cannot read week1");
}

#[test]
fn with_no_script_at_hand_it_says_how_to_begin() {
    let folder = Folder::new();
    assert_snapshot!(folder.run("").refused());
    assert_eq!(folder.run("gone.dat").refused(), "error: cannot read gone.dat: No such file or directory\n");
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_pawn_set_up_on_its_crowning_row_is_kept_with_a_warning() {
    let outcome = Folder::with_script("load 1\nsetup 1 W:W2:B9\nprint 1\nquit\n").run("-o -");
    assert!(outcome.stdout.starts_with("bl bl bl bp bl"));
    assert_contains(&outcome.warned(), "square 2 stands on its crowning row");
}

#[test]
fn a_pawn_on_its_far_row_is_odd_only_where_it_would_be_crowned() {
    let run = |rules| Folder::with_script(format!("rules {rules}\nload 1\nsetup 1 B:W9:B29\nquit\n")).run("");
    assert_contains(&run("english").warned(), "stays a pawn");
    assert_eq!(run("kingless").fine(), "");
}

#[test]
fn lines_that_are_read_but_probably_not_as_meant_get_a_warning() {
    for (line, warning) in [("rules english", "no `load` follows"), ("move;1;red;2,0;6,0;3,0;5,0", "decimal comma")] {
        assert_contains(&Folder::with_script(format!("load 1\n{line}\nquit\n")).run("").warned(), warning);
    }
    assert_eq!(Folder::with_script("load 1\nrules english\nload 1\nmove,1;red,2;0,6;0\nquit\n").run("").fine(), "");
}
