//! Telling the plain language, which every conforming program reads, from the forms that are merely tolerated.

use std::ops::Range;

use super::Command;
use super::grammar::{gap, word_at};
use super::problem::Liberty;
use crate::rules::Jumps;
use crate::text::{break_len, invisible_len};

/// The first liberty that a well-formed line takes, and where. `line` includes its break.
/// A path is none for a program that is known to play multiple `jumps`.
pub(super) fn first_liberty(line: &[u8], command: Option<&Command>, jumps: Jumps) -> Option<(Liberty, Range<usize>)> {
    let indent = gap(line).map_or(0, |(rest, ())| line.len() - rest.len());
    let keyword = indent..indent + word_at(&line[indent..]).len();
    match command {
        Some(Command::Rules(_)) => return Some((Liberty::Rules, keyword)),
        Some(Command::Setup(..)) => return Some((Liberty::Setup, keyword)),
        Some(Command::Move(order)) if !order.further.is_empty() && jumps == Jumps::One => {
            return Some((Liberty::MultipleJump, keyword));
        }
        Some(_) if matches!(line, [b' ' | b'\t', ..]) => return Some((Liberty::Indentation, 0..indent)),
        _ => {}
    }
    line.iter().enumerate().find_map(|(offset, byte)| {
        let rest = &line[offset..];
        let (liberty, length) = match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'+' | b'-' | b' ' | b'\t' | b'\n' => return None,
            b'A'..=b'Z' => (Liberty::UpperCase, word_at(rest).len()),
            b'#' | b'/' => (Liberty::Comment, rest.len()),
            b'\r' => (Liberty::CarriageReturn, 0),
            0x1A => (Liberty::CtrlZ, 1),
            _ if invisible_len(rest) > 0 => (Liberty::Invisible, invisible_len(rest)),
            _ if break_len(rest) > 0 => (Liberty::LineBreak, 0),
            _ => (Liberty::Separator, gap(rest).map_or(0, |(after, ())| rest.len() - after.len())),
        };
        Some((liberty, offset..offset + length))
    })
}
