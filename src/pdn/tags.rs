//! The tags that matter, and their values as text.

use std::borrow::Cow;

use super::token::Tag;
use crate::rules::Side;
use crate::text::printable;

/// The values as written. If a tag is repeated, the first counts.
#[derive(Default)]
pub(super) struct Tags<'a> {
    first_name: Option<&'a [u8]>,
    pub(super) event: Option<&'a [u8]>,
    pub(super) black: Option<&'a [u8]>,
    pub(super) white: Option<&'a [u8]>,
    pub(super) fen: Option<&'a [u8]>,
    game_type: Option<&'a [u8]>,
}

impl<'a> Tags<'a> {
    /// Takes a tag, unless it must be the next game's. A game may be only tags, with no result to end it:
    /// then the next begins with a repeated name after a blank line, or with a second FEN.
    pub(super) fn add(&mut self, tag: Tag<'a>, follows_blank_line: impl FnOnce() -> bool) -> bool {
        let is = |name: &[u8]| tag.name.eq_ignore_ascii_case(name);
        let slot = match tag.name.len() {
            5 if is(b"Event") => Some(&mut self.event),
            5 if is(b"Black") => Some(&mut self.black),
            5 if is(b"White") => Some(&mut self.white),
            3 if is(b"FEN") => Some(&mut self.fen),
            8 if is(b"GameType") => Some(&mut self.game_type),
            _ => None,
        };
        let is_filled = slot.as_ref().is_some_and(|slot| slot.is_some());
        if (is_filled && is(b"FEN")) || ((is_filled || self.first_name.is_some_and(is)) && follows_blank_line()) {
            return false;
        }
        self.first_name.get_or_insert(tag.name);
        if let Some(slot) = slot {
            slot.get_or_insert(tag.value);
        }
        true
    }

    /// The `GameType`, if it is not English checkers: 21, alone or with details that give an 8 by 8 board.
    pub(super) fn other_game(&self) -> Option<&'a [u8]> {
        let value = self.game_type?;
        let code = unquoted(value);
        let fields: Vec<_> = code.split(',').map(str::trim).collect();
        (!matches!(fields[..], ["" | "21"] | ["21", _] | ["21", _, "8", "8", ..])).then_some(value)
    }
}

/// What PDN calls a side.
pub(super) const fn colour(side: Side) -> &'static str {
    match side {
        Side::First => "Black",
        Side::Second => "White",
    }
}

/// A value without any quotes around it, straight or curly.
pub(super) fn unquoted(value: &[u8]) -> String {
    let is_quote = |character| matches!(character, '"' | '\'' | '‘'..='”' | '\u{91}'..='\u{94}');
    decoded(value).trim_matches(|character: char| character.is_whitespace() || is_quote(character)).to_owned()
}

/// Text from a file, made safe for one short line of a message or a comment.
pub(super) fn shown(raw: &[u8]) -> String {
    const MOST_CHARACTERS: usize = 80;
    let text = decoded(raw).replace("\\\"", "\"").split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// UTF-8 if it is valid, or else Latin-1.
fn decoded(raw: &[u8]) -> Cow<'_, str> {
    str::from_utf8(raw).map_or_else(|_| raw.iter().copied().map(char::from).collect(), Cow::Borrowed)
}
