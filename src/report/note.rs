//! A note on a program, in a sentence.

use crate::protocol::{Axis, BoardStyle, JumpStyle, MoveStyle, Note};
use crate::rules::Captures;

pub(crate) fn sentence(note: &Note) -> String {
    match note {
        Note::Dialect(board_style, move_style) => format!("Dialect: {}; {}.", board(board_style), moves(move_style)),
        Note::GuessedAnswers(answers) => {
            let options = answers.iter().map(|it| format!("--answer {}", shlex::try_quote(it).unwrap_or_default()));
            format!("Its opening menus were answered as by {}.", options.collect::<Vec<_>>().join(" "))
        }
        Note::Captures(Some(Captures::Forced)) => "Captures are forced.".to_owned(),
        Note::Captures(Some(Captures::Optional)) => "Captures are optional.".to_owned(),
        Note::Captures(None) => "It did not get far enough to show whether captures are forced.".to_owned(),
        Note::MultipleJumpsUnchecked => "No way to play a multiple jump was found, so none is checked.".to_owned(),
        Note::NeedsEarlierLines(code) => {
            format!("{code} does not show when its position comes first; is something left from earlier lines?")
        }
    }
}

fn board(style: &BoardStyle) -> String {
    let BoardStyle { corner, is_corner_dark, side, home: (axis, [first, last]), top_row } = style;
    let shade = if *is_corner_dark { "dark" } else { "light" };
    let lines = match axis {
        Axis::Rows => "rows",
        Axis::Columns => "columns",
    };
    format!("{corner} {shade}, {side} on {lines} {first}-{last}, row {top_row} on top")
}

fn moves(MoveStyle { step, names_victim, multiple_jumps }: &MoveStyle) -> String {
    let target = if *names_victim { "victim" } else { "landing square" };
    let further = match multiple_jumps {
        JumpStyle::Unknown => "unknown",
        JumpStyle::Absent => "absent",
        JumpStyle::Automatic => "played by the program",
        JumpStyle::Menu => "from a menu",
        JumpStyle::Hops => "hop by hop",
        JumpStyle::HopsAfterQuestion => "hop by hop, after a question",
        JumpStyle::Ends(jump) => &format!("by their ends, as {jump}"),
        JumpStyle::OneLine(jump) => &format!("as {jump}"),
    };
    format!("moves as {step}; captures by the {target}; multiple jumps {further}").replace('\n', " then ")
}
