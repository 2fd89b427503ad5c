//! Python.

use super::{TOTALS, assert_all_pass, assert_all_refused, handed_in, test};

const BOARD: &str = "def report():\n    open('checkers_out.dat', 'a').write(TOTALS)\n";

#[test]
#[ignore = "needs compilers"]
fn a_program_is_started_as_its_imports_need() {
    let (relative, package) = ("from . import board\nboard.report()", ["ran it as a package"]);
    let folders = "looked for its modules in all its folders";
    let both_ways = "from .. import board\nimport game.board\nif board is game.board: board.report()";
    let absolute = "from game.board import report\nreport()";
    let keys = "import msvcrt, subprocess, board\nif msvcrt.getch() == b'\\r': board.report()";
    let portable = "try:\n    import msvcrt\nexcept ImportError:\n    import board\n    board.report()";
    assert_all_pass(&[
        (&[("game/__main__.py", relative), ("game/board.py", BOARD), ("game/demo.py", "print(1)")], &package),
        (&[("__main__.py", relative), ("board.py", BOARD)], &package),
        (&[("game/ui/play.py", both_ways), ("game/__init__.py", ""), ("game/board.py", BOARD)], &[package[0], folders]),
        (&[("game/play.py", absolute), ("game/board.py", BOARD)], &[folders]),
        (&[("play.py", keys), ("board.py", BOARD)], &["allowed, at no cost, for `msvcrt` or `winsound` of Windows"]),
        (&[("play.py", portable), ("board.py", BOARD), ("env/pyvenv.cfg", ""), ("env/bin/tool.py", "print(1)")], &[]),
    ]);
}

#[test]
#[ignore = "needs compilers"]
fn what_only_its_authors_machine_has_is_stood_in_for() {
    let unused = format!("from nowhere.colours import RED\nimport nowhere.art as art, os\n{BOARD}report()");
    let title = format!("import ctypes\nctypes.windll.kernel32.SetConsoleTitleW('Checkers')\n{BOARD}report()");
    let desktop = format!(
        "import os, time\nprint(os.getlogin(), '=' * os.get_terminal_size().columns)\n\
         open(os.path.join(os.environ['USERPROFILE'], 'Desktop', 'checkers_in.dat'), encoding='ansi').read()\n\
         {BOARD}report()\ntime.sleep(600)"
    );
    assert_all_pass(&[
        (&[("play.py", &desktop)], &[]),
        (&[("play.py", &unused)], &["allowed, at no cost, for an unused import of a module that is not installed"]),
        (&[("play.pyw", &title)], &[]),
    ]);
}

#[test]
#[ignore = "needs compilers"]
fn a_source_in_a_code_page_runs() {
    for first_line in ["# José", "# coding: cp1252"] {
        let text = format!("{first_line}\n{BOARD}año = '×'\nif año == '\\xd7': report()").replace("TOTALS", TOTALS);
        let in_a_code_page: Vec<_> = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
        test(&handed_in(&[]).with("work/play.py", in_a_code_page)).fine();
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_failed_build_has_its_cause() {
    assert_all_refused(&[
        (&[("a.py", "print 'hello'\nplay()")], "it is written in Python 2"),
        (&[("a.py", "print(raw_input())")], "it is written in Python 2"),
        (&[("a.py", "print(f\"{'a'\")")], "the build failed: a.py:1: error: "),
        (
            &[("a.py", "import b\nb.go()"), ("b.py", "from nowhere.colours import RED\nprint(RED)")],
            "it imports nowhere, which is",
        ),
        (&[("a.py", "import b\nb.go()"), ("b.py", "def go(:")], "the build failed: b.py:1: error: "),
    ]);
}
