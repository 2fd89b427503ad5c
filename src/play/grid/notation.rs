//! The grid's names for squares, pieces and players. Row 1 is at the top and column 1 on the left.

use nom::branch::alt;
use nom::bytes::complete::is_a;
use nom::character::complete::{char, digit1, i32 as small_number};
use nom::combinator::{all_consuming, opt, value};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use crate::rules::{Piece, Point, Rank, Side};

/// `0 0`, which opens and closes a multiple jump.
pub(super) const JUMP_MARK: Point = point(0, 0);

pub(super) const fn point(row: i32, column: i32) -> Point {
    Point::new(column, 9_i32.saturating_sub(row))
}

pub(super) fn name(point: Point) -> String {
    format!("({},{})", 9_i32.saturating_sub(point.y), point.x)
}

pub(super) fn path(points: &[Point]) -> String {
    points.iter().copied().map(name).collect::<Vec<_>>().join(" to ")
}

pub(super) const fn player(side: Side) -> &'static str {
    match side {
        Side::First => "Red",
        Side::Second => "White",
    }
}

pub(super) fn colour(side: Side) -> String {
    player(side).to_lowercase()
}

pub(super) const fn letter(piece: Option<Piece>) -> char {
    match piece {
        None => ' ',
        Some(Piece { side: Side::First, rank: Rank::Pawn }) => 'r',
        Some(Piece { side: Side::First, rank: Rank::King }) => 'R',
        Some(Piece { side: Side::Second, rank: Rank::Pawn }) => 'w',
        Some(Piece { side: Side::Second, rank: Rank::King }) => 'W',
    }
}

/// Reads `3 2`, `3,2` or `(3,2)`, on the board or off it.
pub(super) fn parse(answer: &str) -> Option<Point> {
    let pair = answer.trim_start_matches('(').trim_end_matches(')').trim();
    let (_, (row, column)) = all_consuming(separated_pair(number, is_a(" \t\u{A0},"), number)).parse(pair).ok()?;
    Some(point(row, column))
}

/// A number too large to hold is off the board like any other.
fn number(input: &str) -> IResult<&str, i32, ()> {
    alt((small_number, value(i32::MAX, (opt(char('-')), digit1)))).parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn row_one_is_the_top_of_a_command_file() {
        assert_eq!([point(1, 8), point(8, 1)], [Point::new(8, 8), Point::new(1, 1)]);
        assert_eq!(path(&[Point::new(2, 6), Point::new(1, 5)]), "(3,2) to (4,1)");
    }

    #[test]
    fn a_square_is_two_numbers() {
        for answer in ["3 2", "3,2", "3 ,\t2", "(3,2)", "( 03, 2 )"] {
            assert_eq!(parse(answer), Some(point(3, 2)), "{answer}");
        }
        for answer in ["32", "3 2 1", "3 b", "3.5 2", "q"] {
            assert_eq!(parse(answer), None, "{answer}");
        }
        for answer in ["0 1", "-3 2", "3 99999999999", "-2147483648 2", "-99999999999 2"] {
            assert!(parse(answer).is_some_and(|point| !point.is_on_board() && point != JUMP_MARK), "{answer}");
        }
    }
}
