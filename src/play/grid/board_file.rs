//! Board files: eight lines of `r`, `R`, `w`, `W` and spaces, then perhaps `turn: white`.

use std::ops::Range;

use super::notation::{colour, letter, point};
use crate::host::Kind;
use crate::rules::{Piece, Position, Side, Square};
use crate::text::{LineNumber, Place, decoded, lines, printable};

/// Part of the binary, so that they are at hand wherever it is installed.
pub(crate) const BUILT_IN: [(&str, &[u8]); 2] = [
    ("board1", include_bytes!("../../../fixtures/boards/board1")),
    ("board2", include_bytes!("../../../fixtures/boards/board2")),
];

pub(crate) const KIND: Kind = Kind::new("board file", |old| parse(&decoded(old.head)).is_ok());

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Problem {
    #[error("`{0}` is neither a piece nor an empty square")]
    Unknown(String),
    #[error("a tab is not a square")]
    Tab,
    #[error("this piece is on a light square")]
    LightSquare,
    #[error("a board has 8 rows and 8 columns")]
    OutOfBounds,
    #[error("the turn is neither red nor white")]
    Turn,
    #[error("nothing may follow the line for the turn")]
    AfterTurn,
    #[error("the board has no pieces")]
    NoPieces,
    #[error("this piece is on its crowning row but is no king, so it can never move")]
    Stranded,
}

/// An error or a warning.
#[derive(Debug, thiserror::Error)]
#[error("row {}, column {}: {problem}", place.line, place.column())]
pub(crate) struct Finding {
    pub(crate) place: Place,
    problem: Problem,
}

impl Finding {
    /// What to do about it.
    pub(crate) const fn help(&self) -> &'static str {
        match self.problem {
            Problem::Unknown(_) | Problem::Tab | Problem::OutOfBounds | Problem::NoPieces => {
                "a board file is eight lines with one character a square: r, R, w, W, a space or a dot"
            }
            Problem::LightSquare => "on a dark square row + column is odd; empty lines and spaces at the start count",
            Problem::Turn | Problem::AfterTurn => "the last line may be `turn: red` or `turn: white`",
            Problem::Stranded => "a king is a capital letter",
        }
    }
}

pub(crate) struct Board {
    pub(crate) position: Position,
    pub(crate) warnings: Vec<Finding>,
}

struct Line<'a> {
    number: LineNumber,
    text: &'a str,
}

impl Line<'_> {
    fn finding(&self, span: Range<usize>, problem: Problem) -> Finding {
        Finding { place: Place::new(self.number, self.text.as_bytes(), span), problem }
    }

    fn whole(&self, problem: Problem) -> Finding {
        self.finding(0..self.text.len(), problem)
    }
}

/// Short and missing lines are empty squares, because editors trim them.
pub(crate) fn parse(file: &[u8]) -> Result<Board, Finding> {
    let mut board = Board { position: Position::EMPTY, warnings: Vec::new() };
    let mut turn = None;
    let mut number = LineNumber::FIRST;
    for raw in lines(file) {
        let text = String::from_utf8_lossy(raw);
        let line = Line { number, text: text.trim_end_matches('\x1A').trim_end() };
        if turn.is_some() && !line.text.is_empty() {
            return Err(line.whole(Problem::AfterTurn));
        }
        match line.text.trim_start().to_lowercase().strip_prefix("turn") {
            Some(rest) => turn = Some(side_named(rest).ok_or_else(|| line.whole(Problem::Turn))?),
            None => place_row(&mut board, &line)?,
        }
        number = number.next();
    }
    if board.position.occupied().is_empty() {
        return Err(Line { number: LineNumber::FIRST, text: "" }.whole(Problem::NoPieces));
    }
    Ok(Board { position: board.position.with_turn(turn.unwrap_or(Side::First)), ..board })
}

fn side_named(text: &str) -> Option<Side> {
    let word = text.trim_start_matches(|character: char| character == ':' || character.is_whitespace());
    Side::ALL.into_iter().find(|&side| colour(side) == word)
}

fn place_row(board: &mut Board, line: &Line<'_>) -> Result<(), Finding> {
    let row = i32::try_from(line.number.0).unwrap_or(i32::MAX);
    for ((offset, character), column) in line.text.char_indices().zip(1..) {
        let here = |problem| line.finding(offset..offset + character.len_utf8(), problem);
        let piece = match Piece::ALL.into_iter().find(|&piece| letter(Some(piece)) == character) {
            // Text copied from a web page has no-break spaces.
            None if matches!(character, ' ' | '\u{A0}') => continue,
            None if character == '\t' => return Err(here(Problem::Tab)),
            None if character != '.' => return Err(here(Problem::Unknown(printable(character.to_string())))),
            piece => piece,
        };
        let at = point(row, column);
        if !at.is_on_board() {
            return Err(here(Problem::OutOfBounds));
        }
        if piece.is_some() {
            let square = Square::at(at).ok_or_else(|| here(Problem::LightSquare))?;
            board.position = board.position.with(square, piece);
            if board.position.stranded_pawns().contains(square) {
                board.warnings.push(here(Problem::Stranded));
            }
        }
    }
    Ok(())
}

pub(crate) fn write(position: &Position) -> String {
    let row = |row| (1..=8).map(move |column| letter(position.piece_at(point(row, column)))).chain(['\n']);
    format!("{}turn: {}\n", (1..=8).flat_map(row).collect::<String>(), colour(position.turn()))
}

#[cfg(test)]
mod tests {
    use proptest::{prop_assume, proptest};

    use super::*;
    use crate::rules::testing::{any_position, fen, seeded};

    fn read(file: impl AsRef<[u8]>) -> Result<Position, (u64, usize, Problem)> {
        let located = |found: Finding| (found.place.line.0, found.place.column(), found.problem);
        parse(file.as_ref()).map(|board| board.position).map_err(located)
    }

    #[test]
    fn the_built_in_boards_are_one_piece_and_the_usual_start() {
        assert_eq!(BUILT_IN.map(|(_, file)| read(file)), [Ok(fen("B:W:B10")), Ok(Position::START)]);
    }

    #[test]
    fn untidy_files_give_the_same_board() {
        for file in [
            "\nR\n   w",
            "........\r\nR.......\r\n...w....\r\n",
            "\rR\r\u{A0}\u{A0}\u{A0}w\r\x1A",
            " \t\nR           \n   w\n\n\n\n\n\n\n\n\n",
            "\nR\n   w\n Turn Red \n\n",
        ] {
            assert_eq!(read(file), Ok(fen("B:W10:BK5")), "{file:?}");
        }
    }

    #[test]
    fn each_fault_has_its_row_and_column() {
        for (file, fault) in [
            (" r\n r", (2, 2, Problem::LightSquare)),
            (" r\n\u{A0} é", (2, 3, Problem::Unknown("é".to_owned()))),
            (" \x1B[2J", (1, 2, Problem::Unknown("\u{241B}".to_owned()))),
            ("\tr", (1, 1, Problem::Tab)),
            (" r r r r r", (1, 10, Problem::OutOfBounds)),
            ("\n\n\n\n\n\n\n\n w", (9, 2, Problem::OutOfBounds)),
            (" r\nturn: black", (2, 1, Problem::Turn)),
            (" r\nturn: red\n\nw", (4, 1, Problem::AfterTurn)),
            ("...\nturn: red", (1, 1, Problem::NoPieces)),
        ] {
            assert_eq!(read(file), Err(fault), "{file:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn what_is_saved_loads_again(position in any_position()) {
            prop_assume!(!position.occupied().is_empty());
            assert_eq!(read(write(&position)), Ok(position));
        }
    }
}
