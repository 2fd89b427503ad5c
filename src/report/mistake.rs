//! A mistake in words.

use std::fmt::Write;

use super::difference::{PROGRAM_SIDES, misprint_cause, misprint_details};
use super::{mismatch, phrase};
use crate::check::{Circumstance, Mismatch, Mistake, MistakeKind, Symptom, TotalSet};
use crate::protocol::{Breakdown, Convention, Flip, LineKind, Notation, Numbering, TypedLine, ZeroBased};
use crate::rules::Reason;
use crate::scenario::{Action, Feature, Features, Step};
use crate::script::output::{OUTPUT_FILE, SCRIPT_FILE};
use crate::text::counted;

/// A longer example is shown by its two ends.
const MOST_LINES: usize = 90;
const ENTER: &str = "(Enter)";

/// What the program does, such as "accepts a backward jump by a red pawn".
pub(super) fn title(mistake: &Mistake, notation: &dyn Notation) -> String {
    match &mistake.kind {
        MistakeKind::Convention(convention) => self::convention(convention, notation),
        MistakeKind::Layout(misprint) => {
            // The title must not quote the line, which may come from a hidden case.
            let part = if misprint.is_in_totals { "the totals" } else { "a board" };
            format!("prints {part} in the wrong format: {}", misprint_cause(misprint, PROGRAM_SIDES))
        }
        MistakeKind::Play { .. }
            if mistake.example.as_ref().is_some_and(|it| matches!(it.action(), Action::Setup(..))) =>
        {
            "does not carry out `setup`, which is not part of the exercise".to_owned()
        }
        MistakeKind::Play { symptom, features, circumstance: Some(circumstance), .. } => {
            in_circumstance(*circumstance, *symptom, *features, notation)
        }
        MistakeKind::Play { symptom: Symptom::Accepts(first), also_accepts, .. } if !also_accepts.is_empty() => {
            missing_check(*first, also_accepts, notation)
        }
        MistakeKind::Play { symptom, features, is_always, .. } => {
            format!(
                "{}{}",
                if *is_always || matches!(symptom, Symptom::Accepts(_)) { "" } else { "sometimes " },
                in_play(*symptom, *features, notation)
            )
        }
    }
}

/// One missing check, with each kind of move that it lets through.
fn missing_check(first: Reason, others: &[Reason], notation: &dyn Notation) -> String {
    let check = match first {
        Reason::EmptySquare => "whose piece is on the starting square",
        Reason::NothingToJump => "what a jump goes over",
        Reason::Occupied => "anything but the edges of the board",
        _ => "the direction and length of a move",
    };
    let moves: Vec<_> =
        [first].iter().chain(others).map(|it| phrase::step(Features::breaking(*it), notation)).collect();
    format!("does not check {check}: it accepts {}", phrase::joined(&moves))
}

fn in_circumstance(
    circumstance: Circumstance,
    symptom: Symptom,
    features: Features,
    notation: &dyn Notation,
) -> String {
    // A wrong level or a stale board makes a move look refused or accepted when it is not.
    let is_telling =
        !matches!(symptom, Symptom::Refuses | Symptom::Accepts(_) | Symptom::Misplays | Symptom::WrongBoard);
    let what = if is_telling { format!(": it {}", in_play(symptom, features, notation)) } else { String::new() };
    match circumstance {
        Circumstance::Tabs => "misreads a line that has tabs in it".to_owned(),
        Circumstance::Blanks => "misreads a line that has extra spaces in it".to_owned(),
        Circumstance::BlankLines => "does not skip blank lines".to_owned(),
        Circumstance::NoLastLineBreak => "misreads the last line of the input if no line break follows it".to_owned(),
        Circumstance::Reload if matches!(symptom, Symptom::Miscounts(TotalSet([_, _, false, false]))) => {
            "has wrong move totals after a second `load` (it must reset both totals, or neither)".to_owned()
        }
        Circumstance::Reload => format!("does not set up fresh boards at a second `load`{what}"),
        Circumstance::Levels => format!("goes wrong when a script loads or uses more levels than the first{what}"),
        Circumstance::Overflow => "keeps a total in a variable that is too small for large numbers".to_owned(),
        Circumstance::Length => format!("goes wrong when the script is long{what}"),
    }
}

fn in_play(symptom: Symptom, features: Features, notation: &dyn Notation) -> String {
    // Features that the verb implies are left out of the phrase.
    let plain = |said: &[Feature]| phrase::step(features.without(Features::of(said)), notation);
    let (step, played) = (plain(&[]), plain(&[Feature::Valid]));
    let has_any = |any: &[Feature]| any.iter().any(|it| features.has(*it));
    let when = match () {
        // Without a move, the trouble may be at the start of the program or at its end.
        () if features.has(Feature::Load) => "even when no move is made".to_owned(),
        () if features.has(Feature::Resume) => "when a game is saved and loaded".to_owned(),
        () => format!("when it is given {step}"),
    };
    match symptom {
        Symptom::Accepts(_) => format!("accepts {step}"),
        Symptom::Refuses => format!("refuses {step}"),
        Symptom::ChangesBoard => format!("changes the board {when}"),
        Symptom::KeepsVictim => format!("leaves the captured piece on the board after {played}"),
        Symptom::RemovesWrongPiece => format!("removes the wrong piece after {played}"),
        Symptom::StopsJump => format!("stops halfway through {played}"),
        Symptom::DoesNotCrown => {
            let crowning = features.without(Features::of(&[Feature::Valid])) | Features::of(&[Feature::Crowns]);
            format!("does not make a king after {}", phrase::step(crowning, notation))
        }
        Symptom::CrownsWrongly => format!("wrongly makes a king after {played}"),
        Symptom::LosesCrown => format!("turns a king back into a pawn after {played}"),
        Symptom::Misplays => format!("shows a wrong board after {played}"),
        Symptom::WrongBoard if features.has(Feature::Resume) => {
            "loads a board that differs from the one it saved".to_owned()
        }
        Symptom::WrongBoard if features.has(Feature::Load) => "sets up or shows a wrong starting board".to_owned(),
        Symptom::WrongBoard => "shows a wrong board".to_owned(),
        Symptom::KeepsTurn => format!("lets the same player move again after {played}"),
        Symptom::PassesTurn if features.has(Feature::Load) => "lets the wrong player move first".to_owned(),
        Symptom::PassesTurn if has_any(&[Feature::Invalid, Feature::Typo, Feature::Resume]) => {
            format!("gives the turn to the other player after {step}")
        }
        Symptom::PassesTurn => "gives the turn to the other player after an invalid or mistyped move".to_owned(),
        Symptom::EndsEarly => format!("ends the game too early, after {played}"),
        Symptom::MissesEnd => format!("does not notice that the game is over after {played}"),
        Symptom::WrongResult => format!("announces the wrong result after {played}"),
        Symptom::Miscounts(totals) => format!("miscounts {}", self::totals(totals)),
        Symptom::Omits => format!("does not list {played}"),
        Symptom::Lists(Reason::JumpUnfinished) if features.has(Feature::Valid) => {
            format!("ends a multiple jump too early, leaving out {}", plain(&[Feature::Valid, Feature::MultipleJump]))
        }
        Symptom::Lists(_) => format!("wrongly lists {step}"),
        Symptom::NamesWrongCaptures => format!("names the wrong captured squares for {played}"),
        Symptom::Unreadable => format!("writes something that is not a move {when}"),
        Symptom::LosesOutput if features.has(Feature::Listing) => format!("does not write exactly one line {when}"),
        Symptom::Crashes => format!("crashes {when}"),
        Symptom::Quits if has_any(&[Feature::Invalid, Feature::Typo]) => {
            format!("exits in the middle of the game {when}")
        }
        Symptom::Quits => format!("exits without announcing a result {when}"),
        Symptom::LosesOutput => {
            // A `print` may go wrong as well as a move, and then the steps have nothing in common.
            let words = "writes too few or too many boards or totals";
            if features == Features::default() { words.to_owned() } else { format!("{words} {when}") }
        }
        Symptom::Hangs => format!("gets stuck or takes too long {when}"),
        Symptom::FillsMemory => format!("uses too much memory {when}"),
        Symptom::Floods => format!("keeps printing without end {when}"),
    }
}

fn totals(TotalSet(wrong): TotalSet) -> String {
    let names = ["the valid moves", "the invalid moves", "the pawns", "the kings"].into_iter().zip(wrong);
    phrase::joined(&names.filter(|(_, is_wrong)| *is_wrong).map(|(name, _)| name.to_owned()).collect::<Vec<_>>())
}

pub(super) fn convention(convention: &Convention, notation: &dyn Notation) -> String {
    let flip = |flip: &Flip| match flip {
        Flip::UpsideDown => "upside down",
        Flip::Mirrored => "mirrored",
        Flip::HalfTurn => "upside down and mirrored",
        Flip::Swapped => "turned so that x and y are swapped",
        Flip::QuarterLeft | Flip::QuarterRight | Flip::SwappedBack => "turned so that rows and columns are swapped",
    };
    match convention {
        Convention::SecondSideStarts => format!("lets {} move first", notation.side(notation.wrong_starter())),
        Convention::NoMultipleJumps(_) => "does not let a piece jump more than once in a turn".to_owned(),
        Convention::LevelsFromZero(ZeroBased::Both) => "counts levels from 0, not from 1".to_owned(),
        Convention::LevelsFromZero(ZeroBased::Moves) => "counts the level of a `move` from 0, not from 1".to_owned(),
        Convention::LevelsFromZero(ZeroBased::Prints) => "counts the level of a `print` from 0, not from 1".to_owned(),
        Convention::LastLevelMissing => "cannot use the last level, such as level 3 after `load 3`".to_owned(),
        Convention::SquaresFromZero => "counts rows and columns from 0, not from 1".to_owned(),
        Convention::PrintsFlipped(how) => format!("prints the board {}", flip(how)),
        Convention::ReadsFlipped(how) => format!("reads the squares of a move as if the board were {}", flip(how)),
        Convention::BoardFlipped(how) => format!("sets up the board {}", flip(how)),
        Convention::CellNames(names) => {
            let names: Vec<_> = names.iter().map(|(ours, theirs)| format!("`{theirs}` instead of `{ours}`")).collect();
            format!("prints {}", phrase::joined(&names))
        }
        Convention::Numbers { how, only_in_moves } => numbering(*how, *only_in_moves),
        Convention::MovesOtherSide => "lists the moves of the player whose turn it is not".to_owned(),
        Convention::ReadsStandardInput => format!("reads standard input instead of {SCRIPT_FILE}"),
        Convention::ReadsOtherFile(name) => format!("reads {name} instead of {SCRIPT_FILE}"),
        Convention::WritesStandardOutput => format!("writes to standard output instead of {OUTPUT_FILE}"),
        Convention::ReadsFile => format!("reads {SCRIPT_FILE} instead of standard input"),
        Convention::WritesFileInstead(name) => format!("writes {name} instead of standard output"),
        Convention::WritesFile(name) => format!("writes {name} instead of {OUTPUT_FILE}"),
        Convention::Overwrites => format!("erases what was already in {OUTPUT_FILE}; open the file in append mode"),
        Convention::PrintDisturbs => {
            "plays differently after a `print`, although printing must not change the game".to_owned()
        }
        Convention::NoBoards => {
            "prints no readable board for `print 1`, so it could be tested only by its totals".to_owned()
        }
        Convention::PrintCrashes => "crashes on `print 1`, so it could be tested only by its totals".to_owned(),
        Convention::NoTotals => "does not write the four totals at `quit`".to_owned(),
        Convention::FailsToExit(Breakdown::Crashed(status)) => {
            format!("writes all of its output, and then crashes ({status})")
        }
        Convention::FailsToExit(_) => "writes all of its output, but does not exit at `quit`".to_owned(),
    }
}

fn numbering(how: Numbering, only_in_moves: bool) -> String {
    let ways = [
        (how.is_turned && only_in_moves, "from the other end of the board"),
        (how.is_turned && !only_in_moves, "from White's end, or has the colours swapped"),
        (how.is_mirrored, "from the other end of each row"),
        (how.is_from_zero, "from 0"),
    ];
    let ways: Vec<_> = ways.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect();
    let squares = if only_in_moves { "the squares of its moves" } else { "the squares" };
    format!("numbers {squares} {}; Black starts on 1 to 12, and moves from 9 to 13 or 14", ways.join(", and "))
}

/// The lines that show a mistake, and what happens at them. Empty for a mistake that every game shows.
pub(super) fn example(mistake: &Mistake, notation: &dyn Notation) -> String {
    match (&mistake.kind, &mistake.example) {
        (MistakeKind::Layout(misprint), _) => misprint_details(misprint, PROGRAM_SIDES),
        (_, Some(found)) => with_lines(found, notation),
        _ => String::new(),
    }
}

/// A mismatch after the lines that lead to it.
pub(super) fn with_lines(found: &Mismatch, notation: &dyn Notation) -> String {
    if found.action().asked().is_some() {
        return mismatch::report(found, notation);
    }
    if !found.typed.is_empty() {
        return typed_listing(&found.typed) + "\n" + &mismatch::report(found, notation);
    }
    let mut scenario = found.prefix();
    if !matches!(found.action(), Action::Look(_)) && !matches!(found.symptom, Symptom::Miscounts(_)) {
        scenario.steps.push(Step::lead(Action::Look(found.action().level())));
    }
    let lines: Vec<_> =
        notation.write(&scenario).into_iter().flatten().chain(notation.farewell().map(str::to_owned)).collect();
    listing(lines.iter().map(String::as_str)) + "\n" + &mismatch::report(found, notation)
}

/// No line is left out, so that the reader can type them all in again.
pub(super) fn typed_listing(lines: &[TypedLine]) -> String {
    let width = lines.iter().map(|line| line.text.len()).max().unwrap_or(0).max(ENTER.len());
    let numbered = |(line, number): (&TypedLine, usize)| {
        let (text, remark) = match line.kind {
            LineKind::Restart => ("(end the program, and start it again)", ""),
            _ if line.text.is_empty() => (ENTER, remark(line.kind)),
            kind => (&*line.text, remark(kind)),
        };
        format!("{number:>4}  {text:<width$}   {remark}").trim_end().to_owned() + "\n"
    };
    lines.iter().zip(1..).map(numbered).collect()
}

const fn remark(kind: LineKind) -> &'static str {
    match kind {
        LineKind::Refused => "<- refused",
        LineKind::RefusedSequel => "<- refused, though it is this side's turn",
        LineKind::OutOfTurn => "<- accepted, though it is not this side's turn",
        _ => "",
    }
}

/// Numbered lines.
fn listing<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let lines: Vec<_> = lines.collect();
    let left_out = 2 * MOST_LINES / 3..lines.len().saturating_sub(MOST_LINES / 3);
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if !left_out.contains(&index) {
            let _ = writeln!(text, "{}", format!("{:>4}  {}", index + 1, mismatch::with_visible_tabs(line)).trim_end());
        } else if index == left_out.start {
            let _ = writeln!(text, "      ({})", counted(left_out.len(), "more line"));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::ScriptNotation;

    #[test]
    fn a_breakdown_says_what_happens_and_when() {
        let words = |symptom, features| in_play(symptom, Features::of(features), &ScriptNotation);
        assert_eq!(words(Symptom::Hangs, &[Feature::Load]), "gets stuck or takes too long even when no move is made");
        assert_eq!(
            words(Symptom::Quits, &[Feature::Typo, Feature::Nonsense]),
            "exits in the middle of the game when it is given text that is not a move"
        );
    }

    #[test]
    fn a_tab_in_a_listing_can_be_seen() {
        assert_eq!(listing(["load\t1", "quit\t"].into_iter()), "   1  load<tab>1\n   2  quit<tab>\n");
    }
}
