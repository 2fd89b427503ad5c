//! The ways of cutting a line into a row of eight squares.

use super::screen::{self, Mark};

/// What is drawn on a square, without its padding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Glyph {
    pub(super) text: String,
    pub(super) colour: u32,
}

pub(super) struct Row {
    pub(super) glyphs: Vec<Glyph>,
    /// The nearest word to the left of the squares, and that to the right.
    pub(super) labels: [String; 2],
    /// What stands between the squares, where the cut has not looked at that itself.
    pub(super) frame: Vec<char>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cut {
    Bars { skip: usize },
    Spaces { skip: usize },
    Columns { start: usize, pitch: usize },
}

impl Cut {
    /// Those that bear squares of changing width come first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let columns = (1..=8).flat_map(|pitch| (0..40).map(move |start| Self::Columns { start, pitch }));
        (0..3).map(|skip| Self::Bars { skip }).chain((0..4).map(|skip| Self::Spaces { skip })).chain(columns)
    }

    pub(super) fn row(self, line: &[Mark]) -> Option<Row> {
        let (parts, skip): (Vec<_>, _) = match self {
            Self::Bars { skip } => (line.split(|mark| "|│┃║¦".contains(mark.letter)).collect(), skip),
            Self::Spaces { skip } => {
                (line.split(|mark| mark.letter.is_whitespace()).filter(|part| !part.is_empty()).collect(), skip)
            }
            Self::Columns { start, pitch } => return Some(by_columns(line, start, pitch)),
        };
        let glyphs = parts.get(skip..skip + 8)?.iter().map(|part| glyph(part)).collect();
        let margin = |parts: &[&[Mark]]| parts.iter().map(|part| screen::text(part) + " ").collect::<String>();
        Some(Row { glyphs, labels: labels(&margin(&parts[..skip]), &margin(&parts[skip + 8..])), frame: Vec::new() })
    }
}

fn by_columns(line: &[Mark], start: usize, pitch: usize) -> Row {
    let end = start + 7 * pitch + 1;
    let part = |from: usize, to: usize| &line[from.min(line.len())..to.min(line.len())];
    let between = (start..end).filter(|column| !(column - start).is_multiple_of(pitch));
    Row {
        glyphs: (start..end).step_by(pitch).map(|column| glyph(part(column, column + 1))).collect(),
        labels: labels(&screen::text(part(0, start)), &screen::text(part(end, line.len()))),
        frame: between.map(|column| line.get(column).map_or(' ', |mark| mark.letter)).collect(),
    }
}

fn labels(left: &str, right: &str) -> [String; 2] {
    [screen::tokens(left).next_back(), screen::tokens(right).next()].map(|word| word.unwrap_or("").to_owned())
}

/// Brackets and stars may mark the last move, and `_x_` is a piece.
fn glyph(part: &[Mark]) -> Glyph {
    let has_letters = part.iter().any(|mark| mark.letter.is_alphanumeric());
    let is_kept = |letter: char| {
        if has_letters { letter.is_alphanumeric() } else { !letter.is_whitespace() && !"[]()".contains(letter) }
    };
    let kept: Vec<_> = part.iter().copied().filter(|mark| is_kept(mark.letter)).collect();
    Glyph { text: screen::text(&kept), colour: kept.first().map_or(0, |mark| mark.colour) }
}
