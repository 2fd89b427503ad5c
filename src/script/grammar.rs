//! The nom grammar of a line.
//!
//! It runs over a buffer of whole lines and consumes the line break itself, so that each byte is read once.

mod fault;
mod tokens;

use nom::branch::alt;
use nom::combinator::{cut, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

pub(super) use self::fault::{Expected, Fault};
use self::tokens::{either_keyword, end_of_line, four_digits, integer, keyword, rest_of_command};
pub(super) use self::tokens::{gap, word_at};
use super::{Command, LevelCount, LevelNumber, MoveCommand};
use crate::rules::{Point, RuleSet, Side};
use crate::text::visible;

type Parsed<'a, T> = IResult<&'a [u8], T, Fault<'a>>;

/// One line with its break. A blank line or a comment gives no command.
pub(super) fn line(input: &[u8]) -> Parsed<'_, Option<Command>> {
    if let Ok((input, ())) = end_of_line(input) {
        return Ok((input, None));
    }
    let (input, ()) = gap(input)?;
    let (input, command) = alt((
        after(b"print", level.map(Command::Print)),
        after(
            b"move",
            (first_hop, further_points).map(|(order, further)| Command::Move(MoveCommand { further, ..order })),
        ),
        after(b"load", level_count.map(Command::Load)),
        value(Command::Quit, |input| keyword(b"quit", input)),
        after(b"rules", rule_set.map(Command::Rules)),
        after(b"setup", setup_fields),
    ))
    .parse(input)?;
    let (input, ()) = end_of_line(input)?;
    Ok((input, Some(command)))
}

/// [`line`] for a line that has been split off, as its reader sees it. It gives nothing if the line is malformed.
#[expect(clippy::option_option, reason = "the inner one is that of `line`")]
pub(super) fn whole_line(text: &[u8]) -> Option<Option<Command>> {
    line(&tidied(text)).ok().map(|(_, command)| command)
}

/// A line without its invisible characters and with a plain break, which is all that the grammar reads.
pub(super) fn tidied(text: &[u8]) -> Vec<u8> {
    let mut tidy = visible(text);
    tidy.push(b'\n');
    tidy
}

/// A [`line`] with a one-hop move. Long scripts are made of these and of [`print_line`]s,
/// and parsed on their own they stay in registers.
#[inline(always)]
pub(super) fn move_line(input: &[u8]) -> Parsed<'_, MoveCommand> {
    let (input, ()) = keyword(b"move", input).or_else(
        #[inline(always)]
        |_| keyword(b"move", gap(input)?.0),
    )?;
    let (input, order) = first_hop(input)?;
    let (input, ()) = end_of_line(input)?;
    Ok((input, order))
}

#[inline(always)]
pub(super) fn print_line(input: &[u8]) -> Parsed<'_, LevelNumber> {
    let (input, ()) = keyword(b"print", gap(input)?.0)?;
    let (input, level) = level(input)?;
    let (input, ()) = end_of_line(input)?;
    Ok((input, level))
}

#[inline(always)]
fn first_hop(input: &[u8]) -> Parsed<'_, MoveCommand> {
    let (input, level) = level(input)?;
    let (input, side) = side(input)?;
    let (input, [x1, y1, x2, y2]) = match four_digits(input) {
        Ok(parsed) => parsed,
        Err(_) => four_integers(input)?,
    };
    Ok((input, MoveCommand::new(level, side, Point::new(x1, y1), Point::new(x2, y2))))
}

#[inline(always)]
fn level(input: &[u8]) -> Parsed<'_, LevelNumber> {
    let (input, number) = integer(Expected::Level, input)?;
    Ok((input, LevelNumber(number)))
}

#[inline(always)]
fn side(input: &[u8]) -> Parsed<'_, Side> {
    let (input, ()) = gap(input)?;
    match either_keyword(b"red", b"black", input) {
        Ok((input, is_black)) => Ok((input, Side::ALL[usize::from(is_black)])),
        Err(_) => Err(Fault::at(input, Expected::Colour)),
    }
}

#[inline(always)]
fn four_integers(input: &[u8]) -> Parsed<'_, [i32; 4]> {
    let (input, x1) = integer(Expected::FromX, input)?;
    let (input, y1) = integer(Expected::FromY, input)?;
    let (input, x2) = integer(Expected::ToX, input)?;
    let (input, y2) = integer(Expected::ToY, input)?;
    Ok((input, [x1, y1, x2, y2]))
}

fn further_points(mut input: &[u8]) -> Parsed<'_, Box<[Point]>> {
    let mut points = Vec::new();
    while let Ok((rest, x)) = integer(Expected::ToX, input) {
        let (rest, y) = integer(Expected::FurtherY, rest)?;
        points.push(Point::new(x, y));
        input = rest;
    }
    Ok((input, points.into()))
}

/// A keyword and its fields. Once the keyword is seen, no other command is tried.
fn after<'a, const N: usize>(
    name: &'static [u8; N],
    fields: impl Parser<&'a [u8], Output = Command, Error = Fault<'a>>,
) -> impl Parser<&'a [u8], Output = Command, Error = Fault<'a>> {
    preceded(move |input| keyword(name, input), cut(fields))
}

fn level_count(input: &[u8]) -> Parsed<'_, LevelCount> {
    let (input, ()) = gap(input)?;
    let (rest, count) = integer(Expected::LevelCount, input)?;
    Ok((rest, LevelCount::new(count).ok_or(Fault::at(input, Expected::LevelCount))?))
}

fn rule_set(input: &[u8]) -> Parsed<'_, RuleSet> {
    let (input, ()) = gap(input)?;
    let word = word_at(input);
    let set = RuleSet::ALL.into_iter().find(|set| word.eq_ignore_ascii_case(set.name().as_bytes()));
    Ok((&input[word.len()..], set.ok_or(Fault::at(input, Expected::RuleSet))?))
}

fn setup_fields(input: &[u8]) -> Parsed<'_, Command> {
    let (input, level) = level(input)?;
    let (input, ()) = gap(input)?;
    let (rest, fen) = fen_text(input)?;
    let position = fen.parse().map_err(|_| Fault::at(input, Expected::Fen))?;
    Ok((rest, Command::Setup(level, position)))
}

/// The rest of a `setup`. A spreadsheet puts it in quotes, because it holds commas.
pub(super) fn fen_text(input: &[u8]) -> Parsed<'_, String> {
    rest_of_command.map(|text| String::from_utf8_lossy(text).trim_matches('"').to_owned()).parse(input)
}
