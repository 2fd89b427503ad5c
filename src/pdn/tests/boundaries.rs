//! Where one game ends and the next begins.

use super::assert_told;

const HIDDEN: &str = "a comment holds tags; if its `}` is missing, games are skipped with it";

#[test]
fn a_tag_after_moves_begins_a_game() {
    for tag in [" [A \"\"]", "\n\u{FEFF}[A \"\"]", " [event \"\"]", "\n [Opening \"\"]", "\n\n[id \"\"]"] {
        assert_told(format!("[A \"\"] 11-15{tag} 9-13"), &["legal 1", "legal 1"]);
    }
    assert_told("[id \"1\"]\n[event \"\"]\n[note \"]\"]\n[fen \"W:W22:B9\"]\n22-18", &["legal 1"]);
}

#[test]
fn prose_that_looks_like_a_tag_begins_no_game() {
    for (before, prose) in [(" ", "[see \"Lees\"]"), (" ", "[See \"Lees\"]"), ("\n", "[see \"Lees\"]")] {
        let line = 1 + usize::from(before == "\n");
        let warning = format!("{line}: text outside a comment is skipped, starting with `{prose}`");
        assert_told(format!("[Event \"\"] 11-15{before}{prose} 23-19 1-0"), &["legal 2", &warning]);
        assert_told(format!("[Event \"\"] 11-15 1-0{before}{prose}"), &["legal 1"]);
    }
}

#[test]
fn a_game_without_moves_ends_where_a_tag_repeats() {
    assert_told("[A \"\"]\n[B \"\"]\n\n[A \"\"]\n11-15", &["legal 0", "legal 1"]);
    assert_told("[Event \"\"]\n{lost}\n[Event \"\"]\n11-15", &["legal 0", "legal 1"]);
    assert_told("[FEN \"B:W22:B9\"]\n[FEN \"W:W22:B9\"] 22-18", &["legal 0", "legal 1"]);
    let problem = "[Event \"a\"]\n[FEN \"W:W21:B1\"]";
    for between in ["\n\n{a problem}\n", "\n", ""] {
        assert_told(format!("{problem}{between}[Event \"b\"]\n1. 11-15 *"), &["legal 0", "legal 1"]);
    }
    let other = "4: its GameType is `20`, and only 21, English checkers, is read";
    let text = format!("{problem}\n[Event \"b\"]\n[GameType \"20\"]\n[FEN \"W:W21:B1\"]\n1. 21-17 *");
    assert_told(text, &["legal 0", "unsupported 0", other]);
}

#[test]
fn a_header_may_repeat_a_tag_with_a_warning() {
    let warning = "3: the tag `Event` comes again, and is taken to be of the same game; \
        a blank line before it would begin another";
    assert_told(
        "[Event \"\"]\n[Black \"\"]\n[Event \"\"] {note}\n\n[FEN \"W:W22:B9\"]\n\n22-18",
        &["legal 1", warning],
    );
    assert_told("[FEN \"W:W22:B9\"]\n[Event \"\"]\n[Event \"\"]\n22-18", &["legal 1", warning]);
}

#[test]
fn a_glued_star_ends_a_game_only_if_the_numbers_begin_again() {
    for between in [" 1.", "\n{second game} 1. ", " % next\n1) "] {
        assert_told(format!("1. 11-15 23-19*{between}9-13 22-18*"), &["legal 2", "legal 2"]);
    }
    let title = "2: text that belongs to no game is skipped";
    assert_told("1. 11-15*\nGame 2\n1. 9-13*", &["legal 1", title, "legal 1"]);
    for between in ["1...", "1. ...", "1\u{2026}", "{forced} 1..", "!"] {
        assert_told(format!("1. 11-15* {between} 23-19 *"), &["legal 2"]);
    }
}

#[test]
fn a_comment_that_may_have_swallowed_games_gets_a_warning() {
    let swallowed = "{open *\n\n[Event \"b\"]\n1. 11-15 15-11 *\n\n[Event \"c\"]\n1. 11-15 (typo}";
    let warning = format!("1: {HIDDEN}");
    assert_told(format!("11-15 {swallowed} 23-19 *"), &["legal 2", &warning]);
    assert_told(format!("11-15 ({swallowed}) 23-19 *"), &["legal 2", &warning]);
    assert_told(format!("11-15 1-0 {swallowed} 9-13 *"), &["legal 1", &warning, "legal 1"]);
}

#[test]
fn what_is_left_open_after_a_result_is_no_game_unless_it_swallows_one() {
    for (text, opening) in [
        ("{open", "the comment that begins with `{`"),
        ("(see 9-13 in game 2", "the bracket `(`"),
        ("[see \"Lees", "the value of a tag"),
    ] {
        let warning = format!("1: {opening} is not closed; it belongs to no game and is skipped");
        assert_told(format!("11-15 1-0 {text}\n\n[Event \"b\"]\n11-15 *"), &["legal 1", &warning, "legal 1"]);
        assert_told(format!("11-15 1-0 {text}"), &["legal 1", &warning]);
        let problem = format!("1: {opening} is not closed");
        assert_told(format!("11-15 1-0 {text}\n1. 9-13 *"), &["legal 1", "unreadable 0", &problem]);
    }
}
