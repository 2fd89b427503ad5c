//! Telling the plain language, which every conforming program reads, from the forms that are merely tolerated.

use std::ops::Range;

use super::Command;
use super::grammar::{skip_gap, word_at};
use super::problem::Extension;
use crate::rules::Jumps;
use crate::text::{break_len, invisible_len, line_end};

/// The first extension of the plain language that a well-formed line uses, and where. `line` includes its break.
/// A path is none for a program that is known to play multiple `jumps`.
pub(super) fn first_extension(
    line: &[u8],
    command: Option<&Command>,
    jumps: Jumps,
) -> Option<(Extension, Range<usize>)> {
    let text = line_end(line).0;
    let indent = text.len() - skip_gap(text).len();
    let keyword = indent..indent + word_at(&text[indent..]).len();
    match command {
        Some(Command::Rules(_)) => return Some((Extension::Rules, keyword)),
        Some(Command::Setup(..)) => return Some((Extension::Setup, keyword)),
        Some(Command::Move(order)) if !order.further.is_empty() && jumps == Jumps::One => {
            return Some((Extension::MultipleJump, keyword));
        }
        Some(_) if matches!(line, [b' ' | b'\t', ..]) => return Some((Extension::Indentation, 0..indent)),
        _ => {}
    }
    line.iter().enumerate().find_map(|(offset, byte)| {
        let rest = &line[offset..];
        let (extension, length) = match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'+' | b'-' | b' ' | b'\t' | b'\n' => return None,
            b'A'..=b'Z' => (Extension::UpperCase, word_at(line_end(rest).0).len()),
            b'#' | b'/' => (Extension::Comment, rest.len()),
            b'\r' => (Extension::CarriageReturn, 0),
            0x1A => (Extension::CtrlZ, 1),
            _ if invisible_len(rest) > 0 => (Extension::Invisible, invisible_len(rest)),
            _ if break_len(rest) > 0 => (Extension::LineBreak, 0),
            _ => (Extension::Separator, rest.len() - skip_gap(rest).len()),
        };
        Some((extension, offset..offset + length))
    })
}
