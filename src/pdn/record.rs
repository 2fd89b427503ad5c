//! Finding where a game ends, and collecting its main line.

use std::mem::discriminant;

use super::GAME_LIMIT;
use super::compact::compact_move;
use super::lexer::{between, next_tag_line, space, token};
use super::notation::Notation;
use super::problem::{Located, Malformed, Opening, Problem, Warning};
use super::tags::{TagOwner, Tags, shown};
use super::token::Token;
use super::window::{ends_in_blank_line, line_breaks};

/// One move of the main line, or a `/FEN "..."/`. It is small, because a game may hold 250,000.
#[derive(Clone, Copy)]
pub(super) struct Step {
    offset: u32,
    /// A setup has none.
    pub(super) notation: Option<Notation>,
}

impl Step {
    #[expect(clippy::cast_possible_truncation, reason = "a game is far shorter than 4 GiB")]
    #[inline]
    const fn new(offset: usize, notation: Option<Notation>) -> Self {
        Self { offset: offset as u32, notation }
    }

    pub(super) const fn offset(self) -> usize {
        self.offset as usize
    }
}

/// A game as it is written.
pub(super) struct Record<'a> {
    pub(super) text: &'a [u8],
    pub(super) tags: Tags<'a>,
    /// The main line, as far as it can be read.
    pub(super) steps: &'a [Step],
    /// What stands after the last step, if it cannot be read.
    pub(super) unreadable: Option<Located<Problem>>,
    /// The first of each kind.
    pub(super) warnings: Vec<Located<Warning>>,
}

impl<'a> Record<'a> {
    /// Reads the game that `view` begins with. `steps` is scratch space.
    pub(super) fn read(view: &'a [u8], steps: &'a mut Vec<Step>) -> Self {
        steps.clear();
        let mut record = Self { text: view, tags: Tags::default(), steps: &[], unreadable: None, warnings: Vec::new() };
        let mut input = view;
        let (mut has_moves, mut has_numbers, mut has_compact_moves) = (false, false, false);
        let (mut after_tag, mut after_move) = (view, &view[view.len()..]);
        loop {
            let start = space(input);
            let offset = view.len() - start.len();
            let Some((rest, found)) = token(start) else {
                input = start;
                break;
            };
            match found {
                Token::Move(notation) => {
                    if record.unreadable.is_none() {
                        steps.push(Step::new(offset, Some(notation)));
                    }
                    (has_moves, after_move) = (true, rest);
                }
                Token::Setup(_) => {
                    if record.unreadable.is_none() {
                        steps.push(Step::new(offset, None));
                    }
                    (has_moves, after_move) = (true, rest);
                }
                // A `*` that is glued to a move marks it as forced, unless the numbers begin again after it.
                Token::End if start.len() == after_move.len() && start.starts_with(b"*") => {}
                Token::MoveNumber(1) if after_move.starts_with(b"*") && !begins_with_ellipsis(rest) => {
                    input = &after_move[1..];
                    record.forget_from(view.len() - input.len());
                    break;
                }
                Token::MoveNumber(_) => (has_moves, has_numbers) = (true, true),
                Token::Tag(tag) if has_moves => {
                    if tag.stands_out(&view[..offset]) || record.tags.begin_with(tag.name) {
                        input = start;
                        break;
                    }
                    record.warn(offset, Warning::Prose(shown(between(start, rest))));
                }
                Token::Tag(tag) => {
                    match record.tags.add(tag, || line_breaks(between(after_tag, start)) >= 2) {
                        TagOwner::ThisGame => {}
                        TagOwner::Doubtful => record.warn(offset, Warning::RepeatedTag(shown(tag.name))),
                        TagOwner::NextGame => {
                            input = start;
                            break;
                        }
                    }
                    after_tag = rest;
                }
                Token::End => {
                    record.tags.ending = Some(between(start, rest));
                    input = rest;
                    break;
                }
                Token::Aside if next_tag_line(between(start, rest)).is_some() => {
                    record.warn(offset, Warning::TagsInComment);
                }
                Token::Aside => {}
                Token::Prose => record.warn(offset, Warning::Prose(shown(between(start, rest)))),
                Token::Malformed(Malformed::NotAMove)
                    if (has_numbers || !record.tags.is_empty())
                        && let Some(notation) = compact_move(between(start, rest), has_compact_moves) =>
                {
                    if record.unreadable.is_none() {
                        steps.push(Step::new(offset, Some(notation)));
                    }
                    (has_moves, has_compact_moves, after_move) = (true, true, rest);
                }
                Token::Malformed(flaw) => {
                    let text = between(start, rest);
                    record.note_flaw(offset, text, flaw);
                    // What is left open swallows the moves, except a tag that has more tags under it.
                    has_moves |= match flaw {
                        Malformed::Unclosed(Opening::Tag) => ends_in_blank_line(text),
                        Malformed::Unclosed(_) => true,
                        Malformed::NotAMove | Malformed::Unopened(_) => false,
                    };
                }
            }
            input = rest;
        }
        record.text = between(view, input);
        record.steps = steps;
        if record.is_cut_off() && record.unreadable.is_none() {
            // The last step may be half a move.
            record.steps = &[];
            record.unreadable = Some(Located { offset: 0, what: Problem::TooLong });
        }
        record
    }

    /// Whether the game goes on beyond the limit.
    pub(super) const fn is_cut_off(&self) -> bool {
        self.text.len() > GAME_LIMIT
    }

    /// Where a value of one of the tags stands.
    pub(super) fn offset_of(&self, value: &[u8]) -> usize {
        value.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The token of a step, and its text.
    pub(super) fn token_of(&self, step: Step) -> Option<(Token<'a>, &'a [u8])> {
        let start = &self.text[step.offset()..];
        token(start).map(|(rest, found)| (found, between(start, rest)))
    }

    /// The number that is written before the step with this index, or before the one that it answers.
    pub(super) fn move_number(&self, index: usize) -> Option<u16> {
        let from = index.checked_sub(2).map_or(0, |earlier| self.steps[earlier].offset());
        let mut input = &self.text[from..self.steps[index].offset()];
        let mut number = None;
        while let Some((rest, found)) = token(space(input)) {
            if let Token::MoveNumber(written) = found {
                number = Some(written);
            }
            input = rest;
        }
        number
    }

    #[cold]
    fn warn(&mut self, offset: usize, what: Warning) {
        if self.warnings.iter().all(|earlier| discriminant(&earlier.what) != discriminant(&what)) {
            self.warnings.push(Located { offset, what });
        }
    }

    /// Drops what was noted about text that proves to come after the game.
    #[cold]
    fn forget_from(&mut self, end: usize) {
        self.warnings.retain(|warning| warning.offset < end);
        self.unreadable.take_if(|problem| problem.offset >= end);
    }

    #[cold]
    fn note_flaw(&mut self, offset: usize, text: &[u8], flaw: Malformed) {
        self.unreadable.get_or_insert_with(|| {
            let meets_limit = offset + text.len() > GAME_LIMIT;
            let what = match flaw {
                Malformed::NotAMove if meets_limit => Problem::TooLong,
                Malformed::NotAMove => Problem::NotAMove(shown(text)),
                Malformed::Unclosed(opening) if meets_limit => Problem::UnclosedAtLimit(opening),
                Malformed::Unclosed(opening) => Problem::Unclosed(opening),
                Malformed::Unopened(bracket) => Problem::Unopened(bracket),
            };
            Located { offset, what }
        });
    }
}

/// After a move number, it shows that the second player's move follows.
fn begins_with_ellipsis(input: &[u8]) -> bool {
    let input = space(input);
    input.starts_with(b".") || input.starts_with("…".as_bytes())
}
