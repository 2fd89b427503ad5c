//! A note on a program, in a sentence.

use crate::protocol::{BoardStyle, CaptureRule, JumpStyle, MoveStyle, Note};
use crate::rules::{Captures, Jumps, Rules};

pub(crate) fn sentence(note: &Note) -> String {
    match note {
        Note::Found(kind, rules) => format!("This is {}. It is held to {}.", kind.description(), self::rules(*rules)),
        Note::FoundGame { kind, has_kings } => {
            let kings = if *has_kings { "with kings and" } else { "without kings, with" };
            format!(
                "This is {}. It is held to checkers {kings} multiple jumps, under its own house rules.",
                kind.description()
            )
        }
        Note::Dialect(BoardStyle { side, edge }, style) => {
            format!("The first move is made by {side}, at the {edge} of the board. {}", moves(style))
        }
        Note::GuessedAnswers(answers) => {
            let typed = answers.iter().map(|it| if it.is_empty() { "Enter".to_owned() } else { format!("`{it}`") });
            let typed = typed.collect::<Vec<_>>().join(", then ");
            format!("To start a game, the tester typed {typed}. Use --answer to give other answers.")
        }
        Note::Captures(rule) => captures(*rule).to_owned(),
        Note::HiddenCrowns => {
            "Kings look the same as pawns, so the tester recognises a king only by how it moves.".to_owned()
        }
        Note::WinnerUnread => {
            "The tester could not read who won a game, so it did not check that the right player is named.".to_owned()
        }
        Note::MultipleJumpsUnchecked => {
            "The tester found no way to type a multiple jump, so it did not test any.".to_owned()
        }
        Note::NeedsEarlierLines(code) => {
            format!(
                "The mistake {code} goes away when its position is the first one asked. Does your program keep something from earlier lines?"
            )
        }
    }
}

fn rules(rules: Rules) -> String {
    let kings = if rules.crowning { "with kings" } else { "without kings" };
    let captures = if rules.captures == Captures::Forced { "forced" } else { "optional" };
    let jumps = match rules.jumps {
        Jumps::One => "one jump in a turn",
        Jumps::MayStop => "multiple jumps that may stop early",
        Jumps::MustFinish => "multiple jumps that must be finished",
    };
    format!("checkers {kings}, {captures} captures and {jumps}")
}

const fn captures(rule: Option<CaptureRule>) -> &'static str {
    match rule {
        Some(CaptureRule::Optional) => "Captures are optional.",
        Some(CaptureRule::ByPiece) => "If the player chooses a piece that can capture, that piece must capture.",
        Some(CaptureRule::Forced) => "Captures are forced.",
        Some(CaptureRule::Huffed) => "A piece that fails to capture is taken off the board.",
        Some(CaptureRule::Automatic) => "Captures are forced: when one is possible, the game offers no other move.",
        None => "The game did not get far enough to show whether captures are forced.",
    }
}

fn moves(MoveStyle { step, capture, names_victim, multiple_jumps, may_stop }: &MoveStyle) -> String {
    let typed = |text: &str| format!("`{}`", text.replace('\n', "` then `"));
    let victim = if *names_victim { ", which names the captured piece" } else { "" };
    let capture = capture.as_ref().map(|it| format!(" A capture is typed as {}{victim}.", typed(it)));
    let further = multiple_jumps.as_ref().map(|style| match style {
        JumpStyle::Automatic => "is finished by the program".to_owned(),
        JumpStyle::Menu => "is continued from a menu".to_owned(),
        JumpStyle::Hops => "is typed one jump at a time".to_owned(),
        JumpStyle::HopsAfterQuestion => "is typed one jump at a time, after the game asks whether to go on".to_owned(),
        JumpStyle::Destinations => "is continued by typing only the next square".to_owned(),
        JumpStyle::Ends(jump) => format!("is typed as its first and last square, as in {}", typed(jump)),
        JumpStyle::Whole(jump) => format!("is typed as {}", typed(jump)),
    });
    let further =
        further.map(|how| format!(" A multiple jump {how}{}.", if *may_stop { ", and may stop early" } else { "" }));
    format!("A move is typed as {}.{}{}", typed(step), capture.unwrap_or_default(), further.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guessed_answers_are_told_as_what_was_typed() {
        assert_eq!(
            sentence(&Note::GuessedAnswers(vec!["2".to_owned(), String::new()])),
            "To start a game, the tester typed `2`, then Enter. Use --answer to give other answers."
        );
    }
}
