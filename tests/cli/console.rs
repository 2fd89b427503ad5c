//! Console games: our own two, and the one in `tests/console` with its switchable dialects and mistakes.

mod dialects;
mod kinds;

use insta::assert_snapshot;

use crate::folder::{Folder, assert_contains, codes, json_lines};
use crate::sample::sample;

fn folder() -> Folder {
    Folder::new().with_program("console", "game")
}

#[test]
fn our_own_games_pass_under_every_rule_set() {
    let rules = ["", "--rules single-jump", "--rules casual", "--rules kingless", "--rules english"];
    for (game, rules) in sample(&["xo", "grid"].map(|game| rules.map(|rules| (game, rules))).concat()) {
        let report = Folder::new().shell(&format!("$BIN test --timeout 60 {rules} -- $BIN play {game} {rules}")).fine();
        assert!(report.starts_with("note: This is "), "{game} {rules}\n{report}");
    }
}

#[test]
fn named_rules_bind_where_a_house_rule_would_be_allowed() {
    let folder = folder();
    for (rules, switches, code) in [
        ("kingless", "OptionalCaptures", "accepts-capture-required"),
        ("kingless", "Crowns", "crowns-wrongly"),
        ("english", "Crowns BlockedPasses", "misses-end"),
        ("english", "Crowns AsksToJump", "accepts-jump-unfinished"),
    ] {
        let report = folder.run(&format!("test --timeout 60 --rules {rules} -- ./game {switches}")).different();
        assert_eq!(codes(&report), [code], "{switches}\n{report}");
    }
}

#[test]
fn who_starts_is_a_mistake_only_in_an_exercise() {
    let folder = folder();
    let _ = folder.run("test --timeout 60 --filter step/ -- ./game OStarts Crowns").fine();
    assert_contains(&folder.run("test --timeout 60 --filter step/ -- ./game OStarts").different(), "wrong-side-starts");
}

/// The numbered lines of the first example in a report.
fn listing(report: &str) -> Vec<&str> {
    let lines = report.lines().skip_while(|line| !line.starts_with("   1  ")).take_while(|line| !line.is_empty());
    lines
        .map(|line| line[6..].split("  <- ").next().unwrap().trim_end())
        .map(|line| if line == "(Enter)" { "" } else { line })
        .collect()
}

#[test]
fn a_report_lists_every_line_so_that_typing_them_shows_the_mistake() {
    let (folder, game) = (folder(), "./game Menus Pauses Crowns AsksToJump TwoPrompts WrongWinner");
    let report = folder.run(&format!("test --timeout 60 -- {game}")).different();
    let lines = listing(&report);
    assert!(lines.len() > 80, "{report}");
    let said = folder.with("typed", lines.join("\n") + "\n").shell(&format!("{game} < typed")).fine();
    assert!(!said.contains("Invalid"), "{said}");
    let named = said.strip_suffix(" Won the Game\n").unwrap().chars().last().unwrap();
    assert_contains(&report, &format!("your program declared {named} the winner"));
}

#[test]
fn a_mistake_is_shown_with_the_moves_to_type_and_both_boards() {
    assert_snapshot!(folder().run("test --protocol xo --timeout 60 -- ./game Menus KeepsVictim").different());
}

#[test]
fn each_mistake_is_named_once_past_the_others() {
    let report = folder()
        .run("test --protocol xo --timeout 60 -- ./game OStarts StepsBack CrashesOffBoard MissesBlock")
        .different();
    // It crashes on squares off the board, and on text that it reads as such squares.
    assert_eq!(
        codes(&report),
        ["accepts-backward", "crashes", "crashes/2", "misses-end", "wrong-side-starts"],
        "{report}"
    );
}

#[test]
fn what_only_follows_from_a_mistake_is_not_named_beside_it() {
    for (switches, code) in [
        ("StepsBack", "accepts-backward"),
        ("JumpsBack", "accepts-backward"),
        ("JumpsOwn OptionalCaptures", "accepts-jumps-own-piece"),
        ("OKeepsVictim", "keeps-captured-piece"),
        ("KeepsLaterVictims AsksToJump", "keeps-captured-piece"),
        ("Crowns KingCannotJumpBack", "refuses-valid-move"),
        ("WholePath OptionalCaptures BoardAfterRefusal KeepsFirstJumpOfRefusedPath", "refusal-changes-board"),
    ] {
        let report = folder().run(&format!("test --timeout 60 -- ./game {switches}")).different();
        assert_eq!(codes(&report), [code], "{switches}\n{report}");
    }
}

#[test]
fn of_a_script_with_several_levels_only_the_first_is_played() {
    let script = "load 2\nmove 2 red 2 6 3 5\nmove 1 red 8 6 7 5\nmove 1 black 1 3 2 4\nmove 1 red 7 5 8 6\nquit\n";
    let folder = folder().with("two.dat", script).with("two.out", "not used");
    assert_contains(&folder.run("test two.dat --protocol xo --timeout 60 -- ./game").fine(), "1 of 1 case passed");
    let report = folder.run("test two.dat --protocol xo --timeout 60 -- ./game StepsBack").different();
    assert_contains(&report, "line 5: your program accepted this move, which is invalid because it goes backward");
}

#[test]
fn a_lost_turn_is_found_where_the_program_does_not_say_whose_it_is() {
    let report = folder().run("test --protocol xo --timeout 60 -- ./game NoTurnWords RefusalPassesTurn").different();
    assert_eq!(codes(&report), ["passes-turn"], "{report}");
    assert_contains(&report, "<- refused\n");
    assert_contains(&report, "<- accepted, though it is not this side's turn\n");
}

#[test]
fn json_junit_and_the_kept_dialogue_are_about_single_cases() {
    let folder = folder();
    let args = "test --protocol xo --timeout 60 --filter backward/ --json --junit out/report.xml --keep kept -- ./game StepsBack";
    let records = json_lines(&folder.run(args).different());
    let failed = records.iter().find(|record| record["verdict"] == "wrong-board").unwrap();
    assert_eq!([&failed["mistake"], &failed["departure"]["reason"]], ["accepts-backward", "backward"]);
    let dialogue = folder.read(&format!("kept/{}/dialogue.txt", failed["case"].as_str().unwrap()));
    assert_contains(&dialogue, failed["departure"]["text"].as_str().unwrap());
    assert_contains(&folder.read("out/report.xml"), "<failure");
}

#[test]
fn fuzz_saves_a_game_that_tells_the_wrong_program_from_a_right_one() {
    let folder = folder();
    let fuzz = "fuzz --protocol xo --timeout 60 --seed 1 --runs 16 --save bug.dat -- ./game";
    assert_contains(&folder.run(fuzz).fine(), "No disagreement in 16 games");
    assert_eq!(codes(&folder.run(&format!("{fuzz} StepsBack")).different()), ["accepts-backward"]);
    let _ = folder.run("test bug.dat --protocol xo --timeout 60 -- ./game StepsBack").different();
    let _ = folder.run("test bug.dat --protocol xo --timeout 60 -- ./game").fine();
}

#[test]
fn a_program_that_cannot_be_followed_is_not_accused() {
    let chatter = "echo 'What is the password?'; while read line; do echo No; done";
    let folder = folder().with("class/ann/run.sh", chatter);
    let error = folder.run("test --protocol xo --answer P -- sh class/ann/run.sh").refused();
    assert_contains(&error, "| What is the password?");
    assert_contains(&error, "cannot follow the program: expected");

    let game = format!("exec '{}' StepsBack", folder.path("game").display());
    let folder = folder.with("class/bob/run.sh", game);
    let _ = folder.shell("$BIN grade class/* --no-sandbox --protocol xo --timeout 60 --out marks -- sh run.sh").fine();
    let sheet = folder.read("marks/grades.csv");
    assert_contains(&sheet, "\nann,ann,ann,not-understood,,");
    assert_contains(&sheet, "\nbob,bob,bob,tested,");
    assert_contains(&folder.read("marks/bob/feedback.txt"), "FAIL accepts-backward");

    let by_hand = sheet.replace("not-understood,,", "not-understood,15,");
    let folder = folder.with("marks/grades.csv", &by_hand);
    let _ = folder.run("grade class/ann --no-sandbox --protocol xo --timeout 60 --out marks -- sh run.sh").warned();
    assert_eq!(folder.read("marks/grades.csv"), by_hand);
}

#[test]
fn options_for_another_kind_of_program_are_refused() {
    assert_contains(&Folder::new().run("test --protocol file --answer P -- true").refused(), "for console games");
    assert_contains(&Folder::new().run("test --move a3-b4 -- true").refused(), "{from}");
}
