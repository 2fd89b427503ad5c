//! A shortcut past the grammar for tidy `move` and `print` lines, which long scripts are made of.
//!
//! It defines nothing. It reads blanks, short numbers, a `#` comment and LF or CRLF, and gives up on all else.
//! A property test holds whatever it does read to the grammar. Each parser gives the rest of the input first, as nom's do.

use super::{LevelNumber, MoveCommand};
use crate::rules::{Point, Side};
use crate::text::line_end;

/// A `move` of one hop, with its line break.
#[inline(always)]
pub(super) fn move_line(input: &[u8]) -> Option<(&[u8], MoveCommand)> {
    let input = keyword(*b"move", input).or_else(|| keyword(*b"move", gap(input)?))?;
    let (input, level) = level(input)?;
    let (input, side) = colour(input)?;
    let (input, [x1, y1, x2, y2]) = match four_digits(input) {
        Some(parsed) => parsed,
        None => four_numbers(input)?,
    };
    Some((end_of_line(input)?, MoveCommand::new(LevelNumber(level), side, Point::new(x1, y1), Point::new(x2, y2))))
}

/// A `print`, with its line break.
#[inline(always)]
pub(super) fn print_line(input: &[u8]) -> Option<(&[u8], LevelNumber)> {
    let (input, level) = level(keyword(*b"print", gap(input).unwrap_or(input))?)?;
    Some((end_of_line(input)?, LevelNumber(level)))
}

/// Setting this bit turns a capital into its small letter, and nothing else into a letter.
const LOWER_CASE: u8 = 0x20;

#[inline]
fn keyword<const N: usize>(name: [u8; N], input: &[u8]) -> Option<&[u8]> {
    let (word, rest) = input.split_first_chunk::<N>()?;
    (word.map(|byte| byte | LOWER_CASE) == name).then_some(rest)
}

/// Which colour comes cannot be predicted, so the choice is made without a branch.
#[inline]
fn colour(input: &[u8]) -> Option<(&[u8], Side)> {
    let input = gap(input)?;
    let word = u64::from_le_bytes(*input.first_chunk()?) | u64::from_le_bytes([LOWER_CASE; 8]);
    let is_red = word << 40 == u64::from_le_bytes(*b"\0\0\0\0\0red");
    let is_black = word << 24 == u64::from_le_bytes(*b"\0\0\0black");
    let rest = &input[3 + 2 * usize::from(is_black)..];
    (u8::from(is_red) + u8::from(is_black) == 1).then_some((rest, Side::ALL[usize::from(is_black)]))
}

/// A gap and one digit or two, likewise without a branch on which.
#[inline]
fn level(input: &[u8]) -> Option<(&[u8], i32)> {
    let input = gap(input)?;
    let [first @ b'0'..=b'9', second, ..] = *input else {
        return None;
    };
    let has_two = second.is_ascii_digit();
    let (first, second) = (i32::from(first - b'0'), i32::from(second) - i32::from(b'0'));
    Some((&input[1 + usize::from(has_two)..], first + i32::from(has_two) * (first * 9 + second)))
}

/// Four single digits, each after one space or tab, read as one word: the coordinates of nearly every move.
#[inline]
fn four_digits(input: &[u8]) -> Option<(&[u8], [i32; 4])> {
    const LANES: u64 = 0x0001_0001_0001_0001;
    let (fields, rest) = input.split_first_chunk()?;
    let word = u64::from_le_bytes(*fields);
    let (gaps, digits) = (word & (0xFF * LANES), (word >> 8 & (0xFF * LANES)) ^ (0x30 * LANES));
    // Adding 6 carries any value above 9 out of its four bits.
    let all_digits = (digits + 6 * LANES) & (0xFFF0 * LANES) == 0;
    if !all_digits || (gaps != 0x20 * LANES && gaps != 0x09 * LANES) || rest.first()?.is_ascii_digit() {
        return None;
    }
    let [x1, _, y1, _, x2, _, y2, _] = digits.to_le_bytes().map(i32::from);
    Some((rest, [x1, y1, x2, y2]))
}

#[inline]
fn four_numbers(input: &[u8]) -> Option<(&[u8], [i32; 4])> {
    let (input, x1) = coordinate(input)?;
    let (input, y1) = coordinate(input)?;
    let (input, x2) = coordinate(input)?;
    let (input, y2) = coordinate(input)?;
    Some((input, [x1, y1, x2, y2]))
}

/// A gap and a number from -9 to 999, which covers the usual ways to leave the board.
#[inline(always)]
fn coordinate(input: &[u8]) -> Option<(&[u8], i32)> {
    let value = |digit: &u8| i32::from(digit - b'0');
    match gap(input)? {
        [a @ b'0'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', rest @ ..] => {
            Some((rest, 100 * value(a) + 10 * value(b) + value(c)))
        }
        [a @ b'0'..=b'9', b @ b'0'..=b'9', rest @ ..] => Some((rest, 10 * value(a) + value(b))),
        [a @ b'0'..=b'9', rest @ ..] => Some((rest, value(a))),
        [b'-', a @ b'0'..=b'9', rest @ ..] => Some((rest, -value(a))),
        _ => None,
    }
}

#[inline]
fn end_of_line(input: &[u8]) -> Option<&[u8]> {
    if let [b'\n', rest @ ..] = input {
        return Some(rest);
    }
    match gap(input).unwrap_or(input) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        comment @ [b'#', ..] => Some(skip_comment(comment)),
        _ => None,
    }
}

#[cold]
#[inline(never)]
fn skip_comment(input: &[u8]) -> &[u8] {
    line_end(input).1
}

/// One blank or more. Since every field starts with this, no field can end in the middle of a word.
#[inline]
fn gap(input: &[u8]) -> Option<&[u8]> {
    let rest = blank(input)?;
    // Most gaps are one blank, and a few are two. Only longer ones pay for a loop.
    let Some(rest) = blank(rest) else { return Some(rest) };
    Some(blank(rest).map_or(rest, skip_blanks))
}

#[inline]
fn blank(input: &[u8]) -> Option<&[u8]> {
    let (first, rest) = input.split_first()?;
    IS_BLANK[usize::from(*first)].then_some(rest)
}

#[cold]
#[inline(never)]
fn skip_blanks(mut input: &[u8]) -> &[u8] {
    while let Some(rest) = blank(input) {
        input = rest;
    }
    input
}

/// A table needs one test, so there is no branch to guess whether a space or a tab came.
const IS_BLANK: [bool; 256] = {
    let mut table = [false; 256];
    (table[b' ' as usize], table[b'\t' as usize]) = (true, true);
    table
};
