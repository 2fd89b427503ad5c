//! Each dialect of the test game, with no option: first as it is, and then with one mistake.

use super::folder;
use crate::folder::{assert_contains, codes};
use crate::sample::sample;

/// The switches of a right game, what the notes must say of it, a mistake to add, and the code of that.
type Row = (&'static str, &'static str, &'static str, &'static str);

fn check(rows: &[Row]) {
    let folder = folder();
    for (dialect, note, mistake, code) in rows {
        let run = |switches: &str| folder.run(&format!("test --timeout 60 -- ./game {switches}"));
        assert_contains(&run(dialect).fine(), note);
        let report = run(&format!("{dialect} {mistake}")).different();
        assert_eq!(codes(&report), [*code], "{dialect} {mistake}\n{report}");
        assert!(!report.contains("UNKNOWN"), "{dialect} {mistake}\n{report}");
    }
}

#[test]
fn moves_are_typed_in_any_template() {
    check(&[
        ("Crowns Redraws Coloured LetterFirst Verb Spaced", "`move a3 b4`", "KingLosesCrown", "loses-crown"),
        ("Crowns Numbers32 CaptureSign WholePath BlockedPasses", "`9x18x27`", "NoCrownByJump", "does-not-crown"),
        ("Crowns Numbers64 TwoPrompts NoFirstBoard", "`17` then `26`", "CrownsEarly", "crowns-wrongly"),
        ("Crowns TwoLetters FromZero Spaced Huffs Congratulates", "taken off", "JumpsBackOn", "accepts-backward"),
    ]);
}

#[test]
fn boards_are_read_however_they_are_drawn() {
    check(&[
        (
            "Crowns LateCrowns Emoji LetterFirst Capitals Spaced Clears",
            "`A3 B4`",
            "AnotherCapturesOn",
            "accepts-jump-unfinished",
        ),
        (
            "Crowns Tall FromZero ColumnFirst TwoPrompts Destinations AsksSize",
            "the tester typed `8`.",
            "StepsOn",
            "accepts-jump-unfinished",
        ),
        (
            "Crowns Lists FromOne FourPrompts RowOneOnTop Portuguese",
            "`3` then `1`",
            "KingCannotStepBack",
            "refuses-valid-move",
        ),
        ("Crowns Coloured TurnsBoard JumpMenu", "from a menu", "KingsCannotBeCaptured", "refuses-valid-move"),
    ]);
}

#[test]
fn multiple_jumps_are_played_in_the_programs_own_way() {
    check(&[
        (
            "TwoPrompts KeepsPiece OptionalCaptures AsksToJump",
            "asks whether to go on",
            "AnyPieceGoesOn",
            "accepts-jump-unfinished",
        ),
        (
            "Crowns HidesCrowns EndSquares OptionalCaptures",
            "its first and last square",
            "OtherCaptureKeepsTurn",
            "keeps-turn",
        ),
        ("Victim Automatic CapturesByItself", "offers no other move", "MissesBlock", "misses-end"),
        (
            "Crowns TwoPrompts CapturesOnChoice Automatic OptionalCaptures",
            "that piece must capture",
            "ONeverCrowned",
            "does-not-crown",
        ),
    ]);
}

#[test]
fn menus_pauses_and_questions_are_answered() {
    check(&[
        ("Crowns ComputerEntry Confirms DrawsWhenQuiet", "the tester typed `2`.", "JumpsOnAsNewKing", "keeps-turn"),
        ("Menus AsksNames Grid PausesInSpanish HopList PlaysAgain", "`3a-5c,5c-7e`", "BlockIsDraw", "wrong-result"),
        (
            "Bare Silent OptionalCaptures RemovesVictimsLast",
            "Captures are optional",
            "AnotherCapturesOn",
            "accepts-jump-unfinished",
        ),
        ("GridExercise Saves", "the grid console game", "SavesNoKings", "shows-wrong-board"),
    ]);
}

#[test]
fn the_rarer_dialects_are_followed_too() {
    check(&sample(&[
        ("AsksToRetry EnterQuits LightCorner NamesLoser", "one jump at a time", "WrongWinner", "wrong-result"),
        ("PausesAfterRefusal HandsOver BoardAfterRefusal", "one jump at a time", "OverlooksLastCapture", "ends-early"),
        ("PausesAfterTypo Numbered LetterFirst", "player 1", "JumpsNothingOn", "accepts-nothing-to-jump"),
        ("Victim Automatic JumpMenu", "names the captured piece", "NamesNoWinner", "quits"),
        ("Pauses WholePath NoLastBoard", "`3a-5c-7e`", "RemovesWrongPiece", "removes-wrong-piece"),
        ("TwoPrompts NoTurnWords", "`3a` then `4b`", "RefusalPassesTurn", "passes-turn"),
        ("GridExercise", "`0 0`", "NoMultipleJumps", "no-multiple-jumps"),
        ("AsksAfterEachCapture Destinations", "asks whether to go on", "StepsOn", "accepts-jump-unfinished"),
        ("StopsAtMinusOne", "only the next square", "JumpsBackOn", "accepts-backward"),
        ("WaitsUnasked", "`p`. Use --answer", "KeepsVictim", "keeps-captured-piece"),
        ("AsksNames Crowns", "`Ann`, then `Bob`", "WrongWinner", "wrong-result"),
        ("Portuguese Crowns", "player um", "WrongWinner", "wrong-result"),
        ("Crowns TossesCoin", "one jump at a time", "MovesEitherKing", "accepts-opponents-piece"),
        ("Crowns Numbers32 NumberedSquares", "`9-13`", "StepsBack", "accepts-backward"),
        ("OptionalCaptures AsksToJump AsksInTurkish", "asks whether to go on", "StoppingKeepsTurn", "keeps-turn"),
        ("Sleeps", "one jump at a time", "FloodsOnTypo", "floods-output"),
    ]));
}

#[test]
fn a_pause_that_takes_any_line_is_not_taken_for_a_question_about_the_next_square() {
    let game = "./game Pauses Automatic PausesBetweenJumps TakesMoreAfterLastJump";
    let report = folder().run(&format!("test --timeout 60 -- {game}")).different();
    assert_contains(&report, "is finished by the program");
    assert_eq!(codes(&report), ["misplays-move"], "{report}");
}

#[test]
fn a_template_that_is_not_guessed_can_be_given() {
    let folder = folder();
    assert_contains(&folder.run("test --timeout 60 -- ./game OddSyntax").refused(), "--move");
    let report = folder.run("test --timeout 60 --filter step/ --move '#go:{from}~{to}' -- ./game OddSyntax").fine();
    assert_contains(&report, "`#go:3a~4b`");
}

#[test]
fn a_game_that_two_people_cannot_play_by_squares_gets_no_verdict() {
    for (switch, cause) in [("OnlyComputer", "the computer plays one side"), ("ListsMoves", "from a numbered list")] {
        assert_contains(&folder().run(&format!("test --timeout 60 -- ./game {switch}")).refused(), cause);
    }
}
