//! Multiple jumps with squares left out.

use super::assert_told;

/// The man on 2 reaches 18 through 9, taking 6 and 14, or through 11, taking 7 and 15.
const FORK: &str = "[FEN \"B:W6,7,14,15,32:B2,4\"]";
const UNDECIDED: &str = "1: ply 1, `2x18` can be 2x9x18 or 2x11x18, and the later moves do not decide";

#[test]
fn a_later_move_decides_however_late_it_comes() {
    let warning = |path| format!("1: ply 1, `2x18` has several paths; the later moves fit {path}");
    assert_told(format!("{FORK} 2x18 32-28 4-8 28-24 8-12 6-1"), &["legal 6", &warning("2x11x18")]);
    assert_told(format!("{FORK} 2x18 7-3"), &["legal 2", &warning("2x9x18")]);
    let mistake = "1: ply 3, `5-9`: there is no piece on 5";
    assert_told(format!("{FORK} 2x18 7-3 5-9"), &["illegal 2", mistake, &warning("2x9x18")]);
}

#[test]
fn moves_that_fit_both_paths_or_neither_decide_nothing() {
    for later in ["", "32-28 4-8", "31-27 7-3", "/FEN \"W:W7:B4\"/ 7-3"] {
        assert_told(format!("{FORK} 2x18 {later}"), &["ambiguous 0", UNDECIDED]);
    }
}

#[test]
fn a_single_jump_gives_way_to_a_longer_one_only_if_the_later_moves_need_it() {
    let start = "[FEN \"B:W10,11,18,19,22,27:BK23\"] 23x32";
    let warning = "1: ply 1, `23x32` has several paths; the later moves fit 23x14x7x16x23x32";
    assert_told(format!("{start} 22-18"), &["legal 2", warning]);
    assert_told(format!("{start} 22-17 32-27 18-15"), &["legal 4"]);
    assert_told(format!("{start} 22-17 32-27"), &["legal 3"]);
    assert_told(format!("{start} 5-1"), &["illegal 1", "1: ply 2, `5-1`: there is no piece on 5"]);
}

#[test]
fn some_of_the_squares_are_enough() {
    let position = "[FEN \"B:W6,7,14,15,23:B2\"]";
    assert_told(format!("{position} 2x9x27"), &["legal 1"]);
    assert_told(format!("{position} 2x11x18x27"), &["legal 1"]);
    let undecided = "1: ply 1, `2x18x27` can be 2x9x18x27 or 2x11x18x27, and the later moves do not decide";
    assert_told(format!("{position} 2x18x27"), &["ambiguous 0", undecided]);
}

#[test]
fn a_short_form_must_still_be_a_whole_capture() {
    let position = "[FEN \"B:W6,15,24:B1\"]";
    let unfinished = "1: ply 1, `1x19`: the piece can jump again and must go on: 1x10x19x28";
    assert_told(format!("{position} 1x19"), &["illegal 0", unfinished]);
    assert_told(format!("{position} 1x26"), &["illegal 0", "1: ply 1, `1x26`: no step or capture leads from 1 to 26"]);
}

#[test]
fn the_longest_capture_can_be_written_in_full() {
    assert_told("[FEN \"B:W6,7,8,14,15,16,22,23,24:BK4\"] 4x11x2x9x18x11x20x27x18x25", &["legal 1"]);
}

#[test]
fn a_multiple_jump_may_be_written_hop_by_hop() {
    let position = "[FEN \"B:W6,15,24,30:B1\"]";
    for hops in ["1x10 10x19 19x28", "1x10x19, 19x28", "1x10 10x28"] {
        assert_told(format!("{position} {hops} 30-26 28-32"), &["legal 3"]);
    }
    let unfinished = "1: ply 1, `1x10 10x19`: the piece can jump again and must go on: 1x10x19x28";
    assert_told(format!("{position} 1x10 10x19 30-26"), &["illegal 0", unfinished]);
    assert_told(format!("{FORK} 2x9 9x18 7-3"), &["legal 2"]);
}
