//! Loading and saving the grid game's boards.

use std::fs;

use insta::assert_snapshot;

use super::{last_board, transcript};
use crate::folder::{Folder, assert_contains, fixture};

#[test]
fn the_built_in_boards_need_no_files_but_give_way_to_them() {
    let empty = Folder::new();
    assert_eq!(transcript(&empty, "grid board2", "q"), transcript(&empty, "grid", "q"));
    assert_eq!(last_board(&transcript(&empty, "grid", "l|board1")), format!("{:.<19}r{:.<44}", "", ""));
    assert_eq!(last_board(&transcript(&empty.with("board1", " W"), "grid board1", "q")), format!("{:.<64}", ".W"));
}

#[test]
fn a_board_is_read_as_editors_save_it() {
    let clean = fs::read_to_string(fixture("boards/board2")).unwrap();
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let trimmed = clean.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let expected = transcript(&Folder::new(), "grid", "q");
    for file in [utf16, windows.into_bytes(), trimmed.into(), clean.replace(' ', ".").into()] {
        assert_eq!(transcript(&Folder::new().with("board", file), "grid board", "q"), expected);
    }
}

#[test]
fn a_bad_board_is_refused_with_its_row_and_column() {
    let huge = " ".repeat(64 * 1024 + 1);
    let files = [" r\n\n   rw", " r b", " r\n\tw", " r\nturn: blue", "\n\n", "{\\rtf1 r r}", &huge];
    assert_snapshot!(files.map(|file| Folder::new().with("board", file).run("play grid board").refused()).concat());
}

#[test]
fn a_pawn_on_its_crowning_row_is_kept_with_a_warning() {
    let outcome = Folder::new().with("board", " w r\nw").run("play grid board");
    assert!(last_board(&outcome.stdout).starts_with(".w.r....w."));
    assert_contains(&outcome.warned(), "row 1, column 2: this piece is on its crowning row");
}

#[test]
fn a_failed_load_or_save_leaves_the_game_going() {
    let folder = Folder::new().with("bad", "r");
    let shown = transcript(&folder, "grid", "m|3 2|4 1|l|missing|l|bad|l|.|s|no/folder|s|.|m|6 1|5 2");
    for part in ["cannot read missing", "on a light square", "cannot read .", "cannot write no/", "cannot write ."] {
        assert_contains(&shown, part);
    }
    assert_eq!(shown.matches("The game goes on.").count(), 5);
    assert_eq!(&last_board(&shown)[24..40], "r........w......");
    assert_eq!(folder.names(), ["bad"]);
}

#[test]
fn a_save_asks_before_it_replaces_a_file() {
    let folder = Folder::new().with("old", " W");
    assert_contains(&transcript(&folder, "grid", "s|old|q|n|s|old|"), "old exists. Replace it? (y/N): q\nType Y or N.");
    assert_eq!(folder.read("old"), " W");
    transcript(&folder, "grid", "s|old|Y");
    assert_eq!(folder.read("old"), fs::read_to_string(fixture("boards/board2")).unwrap() + "turn: red\n");
}

#[test]
fn a_typed_tilde_is_the_home_folder() {
    let folder = Folder::new().with("home/old", " W");
    folder.shell("printf 'l\\n~/old\\ns\\n~/new\\n' | HOME=$PWD/home $BIN play grid").fine();
    assert!(folder.read("home/new").starts_with(" W      \n"));
}
