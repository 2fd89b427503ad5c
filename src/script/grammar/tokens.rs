//! The smallest parsers. Each has a short inlined path for tidy input and a general one behind it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{opt, peek};

use super::{Expected, Fault, Parsed};
use crate::text::{break_len, line_end};

/// DOS editors end a file with this.
const CTRL_Z: u8 = 0x1A;

const BLANKS: [bool; 256] = byte_set(b" \t");
const BLANKS_AND_BREAKS: [bool; 256] = byte_set(b" \t\n\r");
const STARTS_RARE_SEPARATOR: [bool; 256] = byte_set(b",;\xA0\xC2\xE2\xE3\xEF");

/// A table needs one test, so there is no branch to guess which of the bytes came.
const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        set[*byte as usize] = true;
        bytes = rest;
    }
    set
}

#[inline(always)]
const fn starts_in(set: &[bool; 256], input: &[u8]) -> bool {
    matches!(input, [first, ..] if set[*first as usize])
}

/// The length of the separator that `input` starts with, or 0.
#[inline(always)]
const fn separator_len(input: &[u8]) -> usize {
    match input {
        // 0xA0 is the no-break space of Latin-1.
        [b' ' | b'\t' | b',' | b';' | 0xA0, ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        // Typographic spaces, and the byte order mark left by joining two files.
        [0xE2, 0x80, 0x80..=0x8B | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

const fn ends_command(input: &[u8]) -> bool {
    matches!(input, [] | [b'#' | CTRL_Z, ..] | [b'/', b'/', ..]) || break_len(input) > 0
}

/// Whether a word may end here.
#[inline(always)]
fn is_boundary(input: &[u8]) -> bool {
    #[cold]
    const fn is_rare_boundary(input: &[u8]) -> bool {
        separator_len(input) > 0 || ends_command(input)
    }
    starts_in(&BLANKS_AND_BREAKS, input) || is_rare_boundary(input)
}

/// Any run of separators, possibly none.
#[inline(always)]
#[expect(clippy::unnecessary_wraps, reason = "it composes with the other parsers")]
pub(in crate::script) fn gap(mut input: &[u8]) -> Parsed<'_, ()> {
    #[cold]
    fn any_gap(mut input: &[u8]) -> &[u8] {
        while let length @ 1.. = separator_len(input) {
            input = &input[length..];
        }
        input
    }
    // The usual single blank is skipped ahead of the loop, whose branch then hardly ever repeats.
    if starts_in(&BLANKS, input) {
        input = &input[1..];
    }
    while starts_in(&BLANKS, input) {
        input = &input[1..];
    }
    Ok((if starts_in(&STARTS_RARE_SEPARATOR, input) { any_gap(input) } else { input }, ()))
}

/// A whole word in any letter case. `name` holds lower-case letters only.
#[inline(always)]
pub(super) fn keyword<'a, const N: usize>(name: &[u8; N], input: &'a [u8]) -> Parsed<'a, ()> {
    match input.split_first_chunk::<N>() {
        Some((word, rest)) if word.map(|byte| byte | 0x20) == *name && is_boundary(rest) => Ok((rest, ())),
        _ => Err(Fault::at(input, Expected::Command)),
    }
}

/// One of two words, and whether it is the second. The choice is made without a branch.
#[inline(always)]
pub(super) fn either_keyword<'a, const A: usize, const B: usize>(
    first: &[u8; A],
    second: &[u8; B],
    input: &'a [u8],
) -> Parsed<'a, bool> {
    let Some(head) = input.first_chunk::<8>() else {
        return keyword(first, input)
            .map(|(rest, ())| (rest, false))
            .or_else(|_| keyword(second, input).map(|(rest, ())| (rest, true)));
    };
    let lower_case = u64::from_le_bytes(*head) | 0x2020_2020_2020_2020;
    let (is_first, is_second) = (spells(lower_case, first), spells(lower_case, second));
    let rest = &input[A + (B - A) * usize::from(is_second)..];
    if u8::from(is_first) + u8::from(is_second) == 1 && is_boundary(rest) {
        Ok((rest, is_second))
    } else {
        Err(Fault::at(input, Expected::Command))
    }
}

#[inline(always)]
fn spells<const N: usize>(word: u64, name: &[u8; N]) -> bool {
    let mut padded = [0; 8];
    padded[..N].copy_from_slice(name);
    (word ^ u64::from_le_bytes(padded)) << (64 - 8 * N) == 0
}

/// A gap and an integer of any length, held at the limits of `i32`.
#[inline(always)]
pub(super) fn integer(expected: Expected, input: &[u8]) -> Parsed<'_, i32> {
    let (input, ()) = gap(input)?;
    if let [first @ b'0'..=b'9', second, ..] = *input {
        // Levels have one digit or two in no foreseeable order, so the choice is made without a branch.
        let has_two = second.is_ascii_digit();
        let rest = &input[1 + usize::from(has_two)..];
        if is_boundary(rest) {
            let (first, second) = (i32::from(first - b'0'), i32::from(second) - i32::from(b'0'));
            return Ok((rest, first + i32::from(has_two) * (first * 9 + second)));
        }
    }
    any_integer(input).ok_or(Fault::at(input, expected))
}

#[inline(never)]
fn any_integer(input: &[u8]) -> Option<(&[u8], i32)> {
    let parsed: Parsed<'_, _> = (opt(one_of("+-")), digit1).parse(input);
    match parsed {
        Ok((rest, (sign, digits))) if is_boundary(rest) => {
            let size =
                digits.iter().fold(0_i32, |sum, digit| sum.saturating_mul(10).saturating_add(i32::from(digit - b'0')));
            Some((rest, if sign == Some('-') { -size } else { size }))
        }
        _ => None,
    }
}

/// Four single digits, each after one space or tab: the coordinates of nearly every move.
#[inline(always)]
pub(super) fn four_digits(input: &[u8]) -> Parsed<'_, [i32; 4]> {
    if let Some((fields, rest)) = input.split_first_chunk::<8>() {
        const LANES: u64 = 0x0001_0001_0001_0001;
        let word = u64::from_le_bytes(*fields);
        let (gaps, digits) = (word & (0xFF * LANES), (word >> 8 & (0xFF * LANES)) ^ (0x30 * LANES));
        // Adding 6 carries any value above 9 out of its four bits.
        let all_digits = (digits + 6 * LANES) & (0xFFF0 * LANES) == 0;
        if all_digits && (gaps == 0x20 * LANES || gaps == 0x09 * LANES) && is_boundary(rest) {
            let [x1, _, y1, _, x2, _, y2, _] = digits.to_le_bytes().map(i32::from);
            return Ok((rest, [x1, y1, x2, y2]));
        }
    }
    Err(Fault::at(input, Expected::FromX))
}

/// Trailing separators, a comment and the line break.
#[inline(always)]
pub(super) fn end_of_line(input: &[u8]) -> Parsed<'_, ()> {
    match input {
        [b'\n', rest @ ..] | [b'\r' | b' ' | b'\t', b'\n', rest @ ..] => Ok((rest, ())),
        _ => untidy_end_of_line(input).map(|rest| (rest, ())).map_err(|rest| Fault::at(rest, Expected::EndOfLine)),
    }
}

/// The next line, or else the input from the word that is in the way.
#[inline(never)]
fn untidy_end_of_line(input: &[u8]) -> Result<&[u8], &[u8]> {
    let input = gap(input).map_or(input, |(rest, ())| rest);
    if let [b'#', ..] | [b'/', b'/', ..] = input {
        return Ok(line_end(input).1);
    }
    let parsed: Parsed<'_, _> =
        (take_while(|byte| byte == CTRL_Z), peek(alt((tag("\n"), tag("\r"), tag("#"), tag("//"))))).parse(input);
    parsed.map(|(rest, _)| line_end(rest).1).map_err(|_| input)
}

/// The word that `input` starts with. It is empty at a separator or at the end of the command.
pub(in crate::script) fn word_at(input: &[u8]) -> &[u8] {
    // Inside a UTF-8 character, 0xA0 is no space.
    let ends = |&length: &usize| {
        is_boundary(&input[length..]) && !(length > 0 && input[length - 1] > 0x7F && input.get(length) == Some(&0xA0))
    };
    &input[..(0..input.len()).find(ends).unwrap_or(input.len())]
}

/// All words up to the comment or the line break, without trailing separators.
pub(super) fn rest_of_command(input: &[u8]) -> Parsed<'_, &[u8]> {
    let mut rest = input;
    loop {
        let (next, ()) = gap(rest)?;
        match word_at(next).len() {
            0 => return Ok((rest, &input[..input.len() - rest.len()])),
            length => rest = &next[length..],
        }
    }
}
