//! The tokens of a PDN file. Any bytes are some token, so reading never gets stuck.

mod aside;
mod movetext;
mod tag;

pub(super) use self::tag::{Tag, begins_tag, next_tag_line};
use super::notation::Notation;
use super::problem::Flaw;
use crate::text::{break_len, invisible_len};

pub(super) enum Token<'a> {
    Tag(Tag<'a>),
    /// The FEN of a `/FEN "..."/` among the moves.
    Setup(&'a [u8]),
    MoveNumber(u16),
    Move(Notation),
    /// A result or `*`.
    End,
    /// A comment, a variation, an annotation or punctuation.
    Aside,
    /// A word that stands in no comment.
    Prose,
    Flaw(Flaw),
}

/// What follows a token, and the token.
type Lexed<'a> = (&'a [u8], Token<'a>);

/// The token that `input` begins with, unless it is empty. The caller has skipped the [`space`].
#[inline(always)]
pub(super) fn token(input: &[u8]) -> Option<Lexed<'_>> {
    match input {
        [] => None,
        [b'0'..=b'9', ..] => Some(movetext::numeric(input)),
        [first, rest @ ..] => Some(not_numeric(input, *first, rest)),
    }
}

fn not_numeric<'a>(input: &'a [u8], first: u8, rest: &'a [u8]) -> Lexed<'a> {
    match first {
        b'[' => tag::tag(input).unwrap_or_else(|| aside::bracketed(rest, *b"[]")),
        b'(' => aside::bracketed(rest, *b"()"),
        b'{' => aside::comment(rest),
        b'%' | b';' => (aside::after_line(rest), Token::Aside),
        b'$' => (skip_while(rest, |byte| byte.is_ascii_digit()), Token::Aside),
        b'*' => (rest, Token::End),
        b')' | b']' | b'}' => (rest, Token::Flaw(Flaw::Unopened(first.into()))),
        b'.' | b',' | b'!' | b'?' | b'#' => (rest, Token::Aside),
        // Evaluations, such as `+-`, `-/+` and `=`.
        b'+' | b'=' => (skip_while(rest, |byte| b"+-=/".contains(&byte)), Token::Aside),
        b'-' | b'/' if matches!(rest, [b'+', ..] | [b'/' | b'-', b'+', ..]) => (rest, Token::Aside),
        b'/' => tag::setup(input).unwrap_or_else(|| word(input)),
        _ => movetext::spelled_out(input).unwrap_or_else(|| word(input)),
    }
}

/// A word without a digit cannot be a mistyped move, but a lone `-` stands for an unknown one.
fn word(input: &[u8]) -> Lexed<'_> {
    let rest = skip_while(input.get(1..).unwrap_or_default(), is_in_word);
    let word = between(input, rest);
    let may_be_move = word.iter().any(u8::is_ascii_digit) || word.iter().all(|byte| *byte == b'-');
    (rest, if may_be_move { Token::Flaw(Flaw::NotAMove) } else { Token::Prose })
}

const fn is_in_word(byte: u8) -> bool {
    byte > b' ' && !matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'*')
}

/// Skips spaces and line breaks, and what passes for them: control characters such as an old file's
/// final Ctrl-Z, no-break spaces, invisible marks, and the byte order mark of a file that was joined on.
#[inline(always)]
pub(super) fn space(mut input: &[u8]) -> &[u8] {
    loop {
        input = skip_while(input, |byte| byte <= b' ');
        if input.first().is_none_or(u8::is_ascii) {
            return input;
        }
        match input {
            [0xA0, rest @ ..] | [0xC2, 0xA0, rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] => input = rest,
            _ => match break_len(input).max(invisible_len(input)) {
                0 => return input,
                length => input = &input[length..],
            },
        }
    }
}

/// Skips the rest of a line of prose, up to any tag in it.
pub(super) fn after_prose(mut input: &[u8]) -> &[u8] {
    while let [_, rest @ ..] = input
        && break_len(input) == 0
        && !begins_tag(input)
    {
        input = rest;
    }
    input
}

/// The part of `input` that comes before `rest`, which is its tail.
#[inline(always)]
pub(super) fn between<'a>(input: &'a [u8], rest: &[u8]) -> &'a [u8] {
    &input[..input.len() - rest.len()]
}

#[inline(always)]
fn skip_while(mut input: &[u8], skips: impl Fn(u8) -> bool) -> &[u8] {
    while let [first, rest @ ..] = input
        && skips(*first)
    {
        input = rest;
    }
    input
}
