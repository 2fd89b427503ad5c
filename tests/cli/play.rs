//! `play`, driven by piped answers.

mod board_files;
mod computer;
mod grid;
mod records;
mod xo;

use crate::folder::{Folder, assert_contains};

/// Plays with answers that are written between bars, and gives both output streams as a terminal would show them.
#[track_caller]
fn transcript(folder: &Folder, args: &str, answers: &str) -> String {
    folder.shell(&format!("printf '%s\\n' '{}' | $BIN play {args} 2>&1", answers.replace('|', "' '"))).fine()
}

/// A transcript without the lines that never change: menus, dashes, instructions and gaps.
fn condensed(transcript: &str) -> String {
    let is_furniture = |line: &str| {
        line.is_empty() || ["   - ", "(", "Checker game", "Choose a cell"].iter().any(|start| line.starts_with(start))
    };
    transcript.lines().filter(|line| !is_furniture(line)).flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn is_board_row(line: &str) -> bool {
    line.get(1..3) == Some(" |")
}

/// A long transcript, condensed, with only its last board.
fn outline(transcript: &str) -> String {
    let is_board = |line: &str| is_board_row(line) || line.starts_with("   ");
    let condensed = condensed(transcript);
    let lines: Vec<_> = condensed.lines().collect();
    let (earlier, last) = lines.split_at(lines.iter().rposition(|line| is_board(line)).unwrap() - 8);
    earlier.iter().filter(|line| !is_board(line)).chain(last).flat_map(|line| [line, "\n"]).collect()
}

/// The 64 squares of the last board, from the top left, with a dot for an empty one.
fn last_board(transcript: &str) -> String {
    let rows: Vec<_> = transcript.lines().filter(|line| is_board_row(line)).collect();
    let squares = rows[rows.len() - 8..].iter().flat_map(|row| row.split('|').skip(1).take(8));
    squares.map(|square| square.chars().find(char::is_ascii_alphabetic).unwrap_or('.')).collect()
}

#[test]
fn the_input_may_end_at_any_prompt() {
    let folder = Folder::new().with("old", " W");
    for answers in ["", "m\n", "m\n3 2\n", "m\n3 2\n0 0\n", "l\n", "s\n", "s\nold\n"] {
        assert!(folder.run_with_input("play grid", answers).fine().ends_with(": \nEnd of input. Goodbye.\n"));
    }
    assert!(folder.run("play xo").fine().ends_with("3a-4b\n\nEnd of input. Goodbye.\n"));
    assert_eq!((folder.names(), folder.read("old")), (vec!["old".to_owned()], " W".to_owned()));
}

#[test]
fn answers_are_read_as_editors_save_them() {
    let clean = transcript(&Folder::new(), "xo", "3a-4b|6h-5g");
    let utf16 = "\u{FEFF}3a-4b\r\n6h-5g\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for answers in [b"3a-4b\r6h-5g".to_vec(), "\u{FEFF} 3a-4b \r\n6h-5g\x1A".into(), utf16] {
        assert_eq!(Folder::new().with("answers", answers).shell("$BIN play xo < answers").fine(), clean);
    }
}

#[test]
fn an_answer_cannot_steer_the_terminal() {
    let shown = Folder::new().run_with_input("play grid", b"s\n\x1B[2J\xFF\n").fine();
    assert_contains(&shown, "File to save to: \u{241B}[2J\u{FFFD}\nSaved to \u{241B}[2J\u{FFFD}.");
}

#[test]
fn an_endless_line_is_refused() {
    assert_contains(&Folder::new().run_with_input("play xo", [b'a'; 4097]).refused(), "longer than 4096 bytes");
}

#[test]
fn colour_shows_the_sides_and_marks_the_last_move() {
    let row = |environment: &str, start: &str| {
        let shown = Folder::new().shell(&format!("echo 3a-4b | env {environment} $BIN play xo")).fine();
        shown.lines().rfind(|line| line.starts_with(start)).unwrap().replace('\x1B', "^")
    };
    let forced = "-u NO_COLOR CLICOLOR_FORCE=1";
    assert!(row(forced, "6 |").starts_with("6 | _ | ^[1m^[36mo^[0m | _ |"));
    assert!(row(forced, "4 |").starts_with("4 | _ | ^[1m^[7m^[31mx^[0m | _ |"));
    assert!(row(forced, "3 |").starts_with("3 | ^[7m_^[0m | _ | ^[1m^[31mx^[0m |"));
    assert_eq!(row("NO_COLOR=1 CLICOLOR_FORCE=1", "4 |"), "4 | _ | x | _ | _ | _ | _ | _ | _ |");
}
