//! The X/O game's names. X moves first from the bottom, so the board is a command file's turned half round.

use nom::branch::alt;
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::all_consuming;
use nom::multi::{many0_count, many1};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use crate::rules::{Piece, Point, Rank, Side};

/// Rows count from 1 at the bottom, and columns from 1 at `a`.
pub(super) const fn point(row: i32, column: i32) -> Point {
    Point::new(9_i32.saturating_sub(column), 9_i32.saturating_sub(row))
}

pub(super) fn name(point: Point) -> String {
    let column = ('a'..='h').rev().zip(1..).find_map(|(letter, x)| (x == point.x).then_some(letter));
    format!("{}{}", 9_i32.saturating_sub(point.y), column.unwrap_or('?'))
}

pub(super) fn path(points: &[Point]) -> String {
    points.iter().copied().map(name).collect::<Vec<_>>().join("-")
}

pub(super) const fn player(side: Side) -> &'static str {
    match side {
        Side::First => "Player X",
        Side::Second => "Player O",
    }
}

pub(super) const fn letter(piece: Option<Piece>) -> char {
    match piece {
        None => '_',
        Some(Piece { side: Side::First, rank: Rank::Pawn }) => 'x',
        Some(Piece { side: Side::First, rank: Rank::King }) => 'X',
        Some(Piece { side: Side::Second, rank: Rank::Pawn }) => 'o',
        Some(Piece { side: Side::Second, rank: Rank::King }) => 'O',
    }
}

/// Reads two or more squares, on the board or off it: `3a-4b`, `A3 B4`, `3ax5cx7e`.
pub(super) fn parse(answer: &str) -> Option<Vec<Point>> {
    let answer = answer.to_lowercase();
    let (_, path) = all_consuming(many1(terminated(square, gap))).parse(&answer).ok()?;
    (path.len() >= 2).then_some(path)
}

fn square(input: &str) -> IResult<&str, Point, ()> {
    let column_first = separated_pair(column, gap, row).map(|(column, row)| (row, column));
    alt((separated_pair(row, gap, column), column_first)).map(|(row, column)| point(row, column)).parse(input)
}

fn row(input: &str) -> IResult<&str, i32, ()> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(i32::MAX)).parse(input)
}

fn column(input: &str) -> IResult<&str, i32, ()> {
    satisfy(|letter| letter.is_ascii_lowercase()).map(|letter| letter as i32 - 'a' as i32 + 1).parse(input)
}

/// Word processors turn a hyphen into a dash.
fn gap(input: &str) -> IResult<&str, usize, ()> {
    many0_count(one_of(" \t\u{A0},x-\u{2013}")).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_movers_corner_is_1a() {
        let corners = [Point::new(8, 8), Point::new(1, 1)];
        assert_eq!(parse("1a-8h"), Some(corners.to_vec()));
        assert_eq!(path(&corners), "1a-8h");
    }

    #[test]
    fn every_spelling_gives_the_same_move() {
        for answer in ["3a-4b", "a3-b4", "3A-4B", "3a 4b", "3 a - 4 b", "3ax4b", "A3XB4", "a3b4", "3a\u{2013}b4"] {
            assert_eq!(parse(answer), Some(vec![point(3, 1), point(4, 2)]), "{answer}");
        }
    }

    #[test]
    fn half_a_move_is_not_read_but_a_square_off_the_board_is() {
        for answer in ["", "3a", "3a-", "3a-4", "3-4", "ab-cd", "3a to 4b", "3a-4b!"] {
            assert_eq!(parse(answer), None, "{answer}");
        }
        for answer in ["3a-9b", "3a-4i", "3a-0b", "3a-99999999999b"] {
            assert!(parse(answer).is_some_and(|path| !path[1].is_on_board()), "{answer}");
        }
    }
}
