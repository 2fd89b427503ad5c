//! The whole grammar of a line, in nom. `docs/language.md` says the same in words.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take, take_while, take_while_m_n};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{eof, not, opt, peek, recognize, rest, value};
use nom::multi::{many0, many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{Finish, IResult, Parser};

use super::syntax_error::{Expected, SyntaxError};
use super::{Command, LevelCount, LevelNumber, MoveCommand};
use crate::rules::{Point, Position, RuleSet, Side};
use crate::text::visible;

type Parsed<'a, T> = IResult<&'a [u8], T, SyntaxError>;

/// Parses one line, without its break. A blank line or a comment gives no command.
///
/// Invisible characters do not count, so an error's place is in the [`visible`] line.
pub(super) fn parse(text: &[u8]) -> Result<Option<Command>, SyntaxError> {
    let read = |text: &[u8]| line(text).finish().map(|(_, command)| command);
    read(text).or_else(|_| read(&visible(text)))
}

// Commands

fn line(input: &[u8]) -> Parsed<'_, Option<Command>> {
    alt((
        value(None, (gap, end_of_line)),
        terminated(expect(Expected::Command, command), expect(Expected::EndOfLine, end_of_line)).map(Some),
    ))
    .parse(input)
}

fn command(input: &[u8]) -> Parsed<'_, Command> {
    alt((
        preceded(keyword("load"), expect(Expected::LevelCount, level_count)).map(Command::Load),
        preceded(keyword("move"), move_fields).map(Command::Move),
        preceded(keyword("print"), level).map(Command::Print),
        value(Command::Quit, keyword("quit")),
        preceded(keyword("rules"), expect(Expected::RuleSet, rule_set)).map(Command::Rules),
        preceded(keyword("setup"), (level, expect(Expected::Fen, position)))
            .map(|(level, position)| Command::Setup(level, position)),
    ))
    .parse(input)
}

/// `LEVEL COLOUR X1 Y1 X2 Y2`, and any further points of a multiple jump.
fn move_fields(input: &[u8]) -> Parsed<'_, MoveCommand> {
    let point = |(x, y)| Point::new(x, y);
    let from = (expect(Expected::FromX, integer), expect(Expected::FromY, integer)).map(point);
    let to = (expect(Expected::ToX, integer), expect(Expected::ToY, integer)).map(point);
    let further = (preceded(gap, integer), expect(Expected::FurtherY, integer)).map(point);
    (level, expect(Expected::Colour, colour), from, to, many0(further))
        .map(|(level, side, from, to, further)| MoveCommand { level, side, from, to, further: further.into() })
        .parse(input)
}

// Fields

fn level(input: &[u8]) -> Parsed<'_, LevelNumber> {
    expect(Expected::Level, integer).map(LevelNumber).parse(input)
}

fn level_count(input: &[u8]) -> Parsed<'_, LevelCount> {
    integer.map_opt(LevelCount::new).parse(input)
}

fn colour(input: &[u8]) -> Parsed<'_, Side> {
    alt((value(Side::First, keyword("red")), value(Side::Second, keyword("black")))).parse(input)
}

fn rule_set(input: &[u8]) -> Parsed<'_, RuleSet> {
    word.map_opt(|name| RuleSet::from_name(str::from_utf8(name).ok()?)).parse(input)
}

fn position(input: &[u8]) -> Parsed<'_, Position> {
    fen_text.map_opt(|fen| fen.parse().ok()).parse(input)
}

/// All the words that are left. A spreadsheet puts a FEN in quotes, because it holds commas.
pub(super) fn fen_text(input: &[u8]) -> Parsed<'_, String> {
    recognize(many0_count((gap, word)))
        .map(|text| String::from_utf8_lossy(text).trim_matches('"').to_owned())
        .parse(input)
}

/// An integer of any length, held at the limits of `i32`.
fn integer(input: &[u8]) -> Parsed<'_, i32> {
    let append = |size: i32, digit: &u8| size.saturating_mul(10).saturating_add((digit - b'0').into());
    let size = digit1.map(|digits: &[u8]| digits.iter().fold(0, append));
    terminated((opt(one_of("+-")), size), end_of_word)
        .map(|(sign, size)| if sign == Some('-') { -size } else { size })
        .parse(input)
}

// Words, and what stands between them

/// DOS editors end a file with this.
const CTRL_Z: u8 = 0x1A;
const LATIN_1_NO_BREAK_SPACE: u8 = 0xA0;

/// A whole word, in any letter case.
fn keyword<'a>(name: &'static str) -> impl Parser<&'a [u8], Output = &'a [u8], Error = SyntaxError> {
    terminated(tag_no_case(name), end_of_word)
}

fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    // Inside a UTF-8 character, that byte is no space.
    let not_ascii = (byte(|byte| !byte.is_ascii()), take_while(|byte| byte == LATIN_1_NO_BREAK_SPACE));
    recognize(many1_count((not(end_of_word), alt((recognize(not_ascii), take(1_usize)))))).parse(input)
}

fn end_of_word(input: &[u8]) -> Parsed<'_, &[u8]> {
    peek(alt((separator, eof, comment, byte(|byte| byte == CTRL_Z)))).parse(input)
}

/// Any run of separators, possibly none.
fn gap(input: &[u8]) -> Parsed<'_, usize> {
    many0_count(separator).parse(input)
}

fn separator(input: &[u8]) -> Parsed<'_, &[u8]> {
    let one_byte = byte(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | LATIN_1_NO_BREAK_SPACE));
    // U+2000 to U+200B, and U+202F.
    let typographic_space = recognize((tag(&b"\xE2\x80"[..]), byte(|byte| matches!(byte, 0x80..=0x8B | 0xAF))));
    // Joining two files leaves one in the middle.
    let byte_order_mark = tag("\u{FEFF}");
    alt((one_byte, tag("\u{A0}"), tag("\u{3000}"), typographic_space, byte_order_mark)).parse(input)
}

fn end_of_line(input: &[u8]) -> Parsed<'_, &[u8]> {
    preceded(take_while(|byte| byte == CTRL_Z), alt((eof, comment))).parse(input)
}

fn comment(input: &[u8]) -> Parsed<'_, &[u8]> {
    preceded(alt((tag("#"), tag("//"))), rest).parse(input)
}

// Helpers

fn byte<'a>(test: impl Fn(u8) -> bool) -> impl Parser<&'a [u8], Output = &'a [u8], Error = SyntaxError> {
    take_while_m_n(1, 1, test)
}

/// A gap, and then something that must be there. If it is not, nothing else is tried and the error names it.
fn expect<'a, T>(
    expected: Expected,
    mut parser: impl Parser<&'a [u8], Output = T, Error = SyntaxError>,
) -> impl Parser<&'a [u8], Output = T, Error = SyntaxError> {
    preceded(gap, move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => Err(nom::Err::Failure(SyntaxError::at(input, expected))),
        settled => settled,
    })
}

/// What follows the separators at the start of `text`.
pub(super) fn skip_gap(text: &[u8]) -> &[u8] {
    gap(text).map_or(text, |(after, _)| after)
}

/// The word that `text` starts with. It is empty at a separator or at the end of the command.
pub(super) fn word_at(text: &[u8]) -> &[u8] {
    word(text).map_or(&[], |(_, word)| word)
}
