//! Spaces and words, which every kind of token is read with.

use crate::pdn::problem::Malformed;
use crate::pdn::token::{Lexed, Token};
use crate::text::{break_len, invisible_len};

/// A word without a digit cannot be a mistyped move, but a lone `-` stands for an unknown one.
pub(super) fn word(input: &[u8]) -> Lexed<'_> {
    let rest = skip_while(input.get(1..).unwrap_or_default(), is_in_word);
    let word = between(input, rest);
    let may_be_move = word.iter().any(u8::is_ascii_digit) || word.iter().all(|byte| *byte == b'-');
    (rest, if may_be_move { Token::Malformed(Malformed::NotAMove) } else { Token::Prose })
}

pub(super) const fn is_in_word(byte: u8) -> bool {
    byte > b' ' && !matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'*')
}

/// Skips spaces and line breaks, and what passes for them: control characters such as an old file's
/// final Ctrl-Z, no-break spaces, invisible marks, and the byte order mark of a file that was joined on.
#[inline]
pub(in crate::pdn) fn space(mut input: &[u8]) -> &[u8] {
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

/// The part of `input` that comes before `rest`, which is its tail.
#[inline]
pub(in crate::pdn) fn between<'a>(input: &'a [u8], rest: &[u8]) -> &'a [u8] {
    &input[..input.len() - rest.len()]
}

#[inline]
pub(super) fn skip_while(mut input: &[u8], skips: impl Fn(u8) -> bool) -> &[u8] {
    while let [first, rest @ ..] = input
        && skips(*first)
    {
        input = rest;
    }
    input
}
