//! Comments, variations and bracketed prose. They are skipped, not read.
//!
//! One that is left open ends where the next game's tags begin, so that it costs only its own game.

use memchr::memchr2;

use super::scan::{between, skip_while};
use super::tag::{begins_tag, next_tag_line};
use crate::pdn::problem::{Malformed, Opening};
use crate::pdn::token::{Lexed, Token};
use crate::text::line_end;

/// What follows a `{`. A comment may quote tags, unless another `{` shows that it was left open.
pub(super) fn comment(input: &[u8]) -> Lexed<'_> {
    let unclosed = Token::Malformed(Malformed::Unclosed(Opening::Comment));
    let mut rest = input;
    loop {
        let (text, after) = rest.split_at(memchr2(b'{', b'}', rest).unwrap_or(rest.len()));
        if let [b'}', after @ ..] = after {
            return (after, Token::Aside);
        }
        match (next_tag_line(text), after) {
            (Some(offset), _) => return (&rest[offset..], unclosed),
            (None, []) => return (after, unclosed),
            (None, [_, after @ ..]) => rest = after,
        }
    }
}

/// What follows an opening bracket. Nesting takes only a count, so it needs no limit of its own.
pub(super) fn bracketed(inside: &[u8], [open, close]: [u8; 2]) -> Lexed<'_> {
    let mut input = inside;
    let mut depth = 1_usize;
    while let [first, rest @ ..] = input {
        input = rest;
        match *first {
            b'{' => match comment(rest) {
                (rest, Token::Aside) => input = rest,
                unclosed => return unclosed,
            },
            b'\n' | b'\r' => match skip_while(rest, |byte| matches!(byte, b' ' | b'\t')) {
                line if begins_tag(line) => break,
                [b'%' | b';', line @ ..] => input = after_line(line),
                line => input = line,
            },
            b'%' if open == b'(' && !ends_in_amount(between(inside, rest)) => input = after_line(rest),
            byte if byte == open => depth += 1,
            byte if byte == close && depth == 1 => return (rest, Token::Aside),
            byte if byte == close => depth -= 1,
            _ => {}
        }
    }
    (input, Token::Malformed(Malformed::Unclosed(Opening::Bracket(open.into()))))
}

/// Parentheses also hold prose, where the `%` of `50%` or `50 %` begins no comment. That of `9-13 %` does.
fn ends_in_amount(text: &[u8]) -> bool {
    match text {
        [.., b'0'..=b'9', b'%'] => true,
        [before @ .., b'0'..=b'9', b' ', b'%'] => {
            before.iter().rfind(|byte| !byte.is_ascii_digit()).is_none_or(|byte| b" \t\r\n(.,".contains(byte))
        }
        _ => false,
    }
}

/// The line break that ends the current line, and what follows.
pub(super) fn after_line(input: &[u8]) -> &[u8] {
    &input[line_end(input).0.len()..]
}
