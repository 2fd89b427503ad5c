//! Tags, such as `[Event "..."]`, and the `/FEN "..."/` command.

use memchr::{memchr_iter, memchr2_iter};
use nom::bytes::complete::{tag_no_case, take_till, take_while1};
use nom::character::complete::{char, multispace0, space1};
use nom::combinator::verify;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Lexed, Token, skip_while, space};
use crate::pdn::problem::{Flaw, Opening};

#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    pub(crate) name: &'a [u8],
    /// As written, escapes and all.
    pub(crate) value: &'a [u8],
}

type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

/// These count even without proper quotes, since they decide what game is played. Others would be prose: `[Black wins]`.
const VITAL_NAMES: [&[u8]; 2] = [b"FEN", b"GameType"];

/// The tag that `input` begins with, unless its `[` opens something else.
pub(super) fn tag(input: &[u8]) -> Option<Lexed<'_>> {
    match opening(input) {
        Some((rest, name)) => Some(quoted(rest, name)),
        None => unquoted(input).ok().map(|(rest, tag)| (rest, Token::Tag(tag))),
    }
}

pub(super) fn begins_tag(input: &[u8]) -> bool {
    opening(input).is_some()
}

/// Where the first tag is that begins a line, the first line aside.
pub(crate) fn next_tag_line(text: &[u8]) -> Option<usize> {
    memchr_iter(b'[', text).find(|&offset| {
        let before = text[..offset].iter().rfind(|byte| !matches!(byte, b' ' | b'\t'));
        matches!(before, Some(b'\n' | b'\r')) && begins_tag(&text[offset..])
    })
}

pub(super) fn setup(input: &[u8]) -> Option<Lexed<'_>> {
    let command = preceded((multispace0, tag_no_case("FEN")), take_till(|byte| matches!(byte, b'/' | b'[')));
    let parsed: Parsed<'_, _> = delimited(char('/'), command, char('/')).parse(input);
    parsed.ok().map(|(rest, fen)| (rest, Token::Setup(fen)))
}

/// `[Name "`, giving the name.
fn opening(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let (rest, name) = name(space(input.strip_prefix(b"[")?)).ok()?;
    Some((space(rest).strip_prefix(b"\"")?, name))
}

fn name(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_').parse(input)
}

/// Values hold raw quotes and backslashes, so a value ends at the quote that has a `]` or the line's end after it.
fn quoted<'a>(input: &'a [u8], name: &'a [u8]) -> Lexed<'a> {
    let unclosed = Token::Flaw(Flaw::Unclosed(Opening::Tag));
    for offset in memchr2_iter(b'"', b'[', input) {
        let (value, from_here) = input.split_at(offset);
        let found = Token::Tag(Tag { name, value });
        match from_here {
            [b'"', after @ ..] => match space(after) {
                [b']', rest @ ..] if !(value.ends_with(b"\\") && closes_later(rest)) => return (rest, found),
                _ if matches!(after.first(), None | Some(b'\n' | b'\r')) => return (after, found),
                _ => {}
            },
            // In `"Game [A"]` the quote is this value's last, not another tag's first.
            _ if opening(from_here).is_some_and(|(rest, _)| !rest.starts_with(b"]")) => return (from_here, unclosed),
            _ => {}
        }
    }
    (&[], unclosed)
}

/// Whether a `\"]` was an escaped quote rather than the end of a Windows path.
fn closes_later(input: &[u8]) -> bool {
    let rest = skip_while(input, |byte| !matches!(byte, b'"' | b'[' | b'{' | b'\n' | b'\r'));
    rest.starts_with(b"\"]")
}

fn unquoted(input: &[u8]) -> Parsed<'_, Tag<'_>> {
    let vital = verify(name, |name: &[u8]| VITAL_NAMES.iter().any(|vital| vital.eq_ignore_ascii_case(name)));
    let value = take_till(|byte| matches!(byte, b'[' | b']'));
    let fields = (vital, preceded(space1, value)).map(|(name, value)| Tag { name, value });
    delimited(char('['), fields, char(']')).parse(input)
}
