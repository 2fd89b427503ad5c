//! Spellings of moves, results and tags.

use super::assert_told;

#[test]
fn every_spelling_of_three_moves_is_those_three_moves() {
    for text in [
        "1.11-15 22-18 2.15x22",
        "11 - 15 22\n-\r\n18 15X22",
        "1 11-15 22-18 2) 15:22",
        "1 . 11-15 1... 22-18 2. ... 15-22",
        "11-15,22-18;15x22.",
        "11-15!!22-18?$2(22-17){}15x22+",
        "11-15* 22-18* 15x22*",
        "11\u{2013}15\u{A0}1\u{2026} 22\u{2212}18 15\u{D7}22",
        "f6-e5,c3-d4 E5xC3",
        "; 9-13\n1. 11-15 ; 2nd to none\n22-18; better is 24-20\n(24-20\n; :)\n) 15x22",
        "11-15; 22-18; {a comment} 15x22",
        "11-15 % a\u{2028}\u{200E}22-18 ; b\x0B15x22",
        "1. 1115 2218! 2. 1522",
        "[Event \"\"] 1115 22-18 1522 *",
        "11-15 % 9-13\n22-18 (50% of games\n% )\n) 15x22",
        "11-15\n[Black [Red] leads 1-0]\n22-18 15x22",
        "11-15 (9-13 % bad :)\n) 22-18 (%)\n) (won 50 % of 40-50%) [a % b] 15x22",
        "11-15 +- 22-18 -+ +/- -/+ = += --+ 15x22+/-",
        "11-15Redlostafter60minutes. 22-18the14thTry15x22l",
        "11-15 [the \"Old 14th\" opening] 22-18\n[See \"A\" and \"B\"\ntoo] (as\n[in \"Lees\"]) 15x22",
        "11-15 {as in [Event \"x\"]\n9-13} 22-18 { a { b } 15x22",
        "11-15 22-18 15x22resigns\u{1A}\0\0",
    ] {
        assert_told(text, &["legal 3"]);
    }
    assert_told(b"11\x9615\xA022-18 15\xD722 \xBD-\xBD", &["legal 3"]);
}

#[test]
fn every_result_ends_a_game_and_no_move_does() {
    for result in [
        "1-0",
        "0-1",
        "1/2-1/2",
        "1/2 - 1/2",
        "½-½",
        "1/2",
        "0.5-0.5",
        "0,5-0,5",
        "2-0",
        "1-1",
        "0-2",
        "0-0",
        "*",
        "1-0 * {won}",
    ] {
        assert_told(format!("11-15 {result} 9-13 22-18 {result}"), &["legal 1", "legal 2"]);
    }
    for result in ["- 1-0", "-0-1", "-- 1-1", "- 1/2-1/2", "\u{2013} ½-½"] {
        assert_told(format!("11-15 {result} [FEN \"W:W19:B6,15,9\"] 19x10x1 {result}"), &["legal 1", "legal 1"]);
    }
    assert_told("[FEN \"B:W6,32:B1\"] 1-10 32-28", &["legal 2"]);
}

#[test]
fn an_untidy_tag_does_not_hide_the_next() {
    for tag in [r#"[A "x\"]"#, r#"[A "x\"] y"]"#, r#"[A "a "b" [c"]"#, "[ A\n\"x\ny\" ]", "[A \"x\"\n", "[A\"\"]"] {
        assert_told(format!("{tag}[FEN \"W:W22:B9\"] 22-18"), &["legal 1"]);
    }
    for fen in ["[fen \"W:W22:\nB9\"]", "[FEN W:W22:B9]", "[FEN “W:W22:B9”]", "[FEN \"?:W22:B9\"]"] {
        assert_told(format!("{fen} 22-18"), &["legal 1"]);
    }
    assert_told("[FEN \"\"] 11-15", &["legal 1"]);
}

#[test]
fn only_game_type_21_is_played() {
    for value in ["21", "", " 21,B,8,8,N1,0"] {
        assert_told(format!("[GameType \"{value}\"] 11-15"), &["legal 1"]);
    }
    for value in ["20", "210"] {
        let message = format!("2: its GameType is `{value}`, and only 21, English checkers, is read");
        assert_told(format!("[FEN \"W:W50:B1\"]\n[GameType \"{value}\"] e4"), &["unsupported 0", &message]);
    }
}

#[test]
fn a_game_type_that_names_the_squares_otherwise_is_unsupported() {
    for value in ["21,W,10,10,N2,0", "21,W,8,8,A0,0", "21,B,8,8,N2,0", "21,B,8,8,N1,1", "21,W,8,8,N1,0"] {
        let message =
            format!("1: its GameType is `{value}`, and only 21, English checkers, is read, as `21,B,8,8,N1,0`");
        assert_told(format!("[GameType \"{value}\"] [FEN \"W:W22:B9\"] 22-18"), &["unsupported 0", &message]);
    }
    assert_told("[GameType \"21,B,8,8,A3\"] f6-e5", &["legal 1"]);
}

#[test]
fn a_move_may_lack_its_separator_and_its_zeros() {
    assert_told("1. 913 2218 2. 59 2420 3. 0105 *", &["legal 5"]);
    assert_told("[FEN \"B:W6,15,32:B1\"] 011019 3227 * [FEN \"W:W11:B1\"] 117", &["legal 2", "legal 1"]);
    assert_told(
        "1. 1115 1511",
        &["illegal 1", "1: move 1, `1511`: that piece belongs to the opponent, and White is to move"],
    );
    for word in ["1946", "1922", "59", "22180"] {
        let message = format!("1: `{word}` is not a move, a move number or a result");
        assert_told(format!("1. 11-15 {word}"), &["unreadable 1", &message]);
    }
}

#[test]
fn counters_after_a_fen_are_skipped() {
    for end in [":H0:F1", ":H12", " 0 1", ":H0:F1.", ", 10 0 1", ", 10, 11"] {
        assert_told(format!("[FEN \"W:W22:B9{end}\"] 22-18 9-13"), &["legal 2"]);
    }
}

#[test]
fn the_start_colour_of_a_game_type_only_names_the_pieces() {
    let message =
        "1: ply 1, `22-18`: Black, on 1 to 12, moves first in English checkers, and no FEN tag says otherwise";
    assert_told("[GameType \"21,W,8,8,N1,0\"] 11-15 *", &["legal 1"]);
    assert_told("[GameType \"21,W,8,8,N1,0\"] 22-18 *", &["illegal 0", message]);
}

#[test]
fn a_letter_for_a_digit_is_not_glued_prose() {
    let king = "[FEN \"W:WK6:B20\"]";
    for word in ["6-1O", "6-1l!", "6-2o", "1x1Ox19"] {
        let message = format!("1: `{word}` is not a move, a move number or a result");
        assert_told(format!("{king} {word} 20-24"), &["unreadable 0", &message]);
    }
    for word in ["6-1Only", "6-1a", "6-10l"] {
        assert_told(format!("{king} {word} 20-24"), &["legal 2"]);
    }
    assert_told("11-15then22xl8", &["unreadable 1", "1: `22xl8` is not a move, a move number or a result"]);
}

#[test]
fn what_may_be_a_mistyped_move_is_never_skipped() {
    for word in ["22", "22-", "22-l8", "z2-18", "2218", "22-180", "-", "e4", "1x2x3x4x5x6x7x8x9x10x11"] {
        let message = format!("2: `{word}` is not a move, a move number or a result");
        assert_told(format!("11-15\n{word} {{}} 9-13 * 9-13"), &["unreadable 1", &message, "legal 1"]);
    }
}

#[test]
fn prose_is_skipped_with_a_warning() {
    let warning = "1: text outside a comment is skipped, starting with `and`";
    assert_told("11-15 and then 22-18", &["legal 2", warning]);
    let [before, after] = [2, 4].map(|line| format!("{line}: text that belongs to no game is skipped"));
    assert_told("\nGames of 1946-47 (part 1\n===\n[A \"\"] 11-15 1-0 in 20", &[&before, "legal 1", &after]);
}

#[test]
fn what_is_left_open_costs_only_its_own_game() {
    let next = "\n\n[Event \"\"]\n9-13 {a} (b) 22-18";
    for (text, message) in [
        ("{ 22-18", "the comment that begins with `{` is not closed"),
        ("(( 22-18 )", "the bracket `(` is not closed"),
        ("( { )", "the comment that begins with `{` is not closed"),
        ("[ 22-18", "the bracket `[` is not closed"),
        ("{ { } }", "`}` closes nothing; comments do not nest"),
        (") 22-18", "`)` closes nothing"),
    ] {
        let message = format!("1: {message}");
        assert_told(format!("11-15 {text}{next}"), &["unreadable 1", &message, "legal 2"]);
        assert_told(format!("11-15 {text}"), &["unreadable 1", &message]);
    }
    let expected = ["unreadable 0", "1: the value of a tag is not closed", "legal 2"];
    assert_told(format!("[Event \"x]\n[Site \"y\"]\n11-15{next}"), &expected);
    assert_told(format!("[Event \"x]\n11-15{next}"), &expected);
}

#[test]
fn a_move_is_named_by_its_written_number_or_else_its_ply() {
    for (text, name) in [("7. 11-15 22-13", "move 7"), ("11-15 9. 22-13", "move 9"), ("11-15 22-13", "ply 2")] {
        assert_told(text, &["illegal 1", &format!("1: {name}, `22-13`: there is no piece to jump over")]);
    }
    assert_told("1. 11-15 24-20 15-33", &["illegal 2", "1: ply 3, `15-33`: the squares run from 1 to 32"]);
}
