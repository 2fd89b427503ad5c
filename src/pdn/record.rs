//! Finding where a game begins and ends, and collecting its main line.

use super::GAME_LIMIT;
use super::notation::Notation;
use super::problem::{Flaw, Found, Opening, Problem, Warning};
use super::tags::{Tags, shown};
use super::token::{Token, after_prose, between, space, token};
use super::window::line_breaks;

/// One move of the main line, or a `/FEN "..."/`. It is small, because a game may hold 250,000.
#[derive(Clone, Copy)]
pub(super) struct Step {
    offset: u32,
    /// A setup has none.
    pub(super) notation: Option<Notation>,
}

impl Step {
    #[expect(clippy::cast_possible_truncation, reason = "a game is far shorter than 4 GiB")]
    #[inline(always)]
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
    pub(super) unreadable: Option<Found<Problem>>,
    pub(super) prose: Option<Found<Warning>>,
}

impl<'a> Record<'a> {
    /// Reads the game that `view` begins with. `steps` is scratch space.
    pub(super) fn read(view: &'a [u8], steps: &'a mut Vec<Step>) -> Self {
        steps.clear();
        let mut record = Self { text: view, tags: Tags::default(), steps: &[], unreadable: None, prose: None };
        let mut input = view;
        let mut has_moves = false;
        loop {
            let start = space(input);
            let offset = view.len() - start.len();
            let Some((rest, found)) = token(start) else {
                input = start;
                break;
            };
            match found {
                Token::Move(notation) if record.unreadable.is_none() => {
                    steps.push(Step::new(offset, Some(notation)));
                    has_moves = true;
                }
                Token::Setup(_) if record.unreadable.is_none() => {
                    steps.push(Step::new(offset, None));
                    has_moves = true;
                }
                Token::Move(_) | Token::Setup(_) | Token::MoveNumber(_) => has_moves = true,
                Token::Tag(tag) => {
                    if has_moves || !record.tags.add(tag, || ends_in_blank_line(between(view, start))) {
                        break;
                    }
                }
                Token::End => {
                    input = rest;
                    break;
                }
                Token::Aside => {}
                Token::Prose => record.note_prose(offset, between(start, rest)),
                Token::Flaw(flaw) => {
                    let text = between(start, rest);
                    record.note_flaw(offset, text, flaw);
                    // What is left open swallows the moves, except a tag that has more tags under it.
                    has_moves |= match flaw {
                        Flaw::Unclosed(Opening::Tag) => ends_in_blank_line(text),
                        Flaw::Unclosed(_) => true,
                        Flaw::NotAMove | Flaw::Unopened(_) => false,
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
            record.unreadable = Some(Found { offset: 0, what: Problem::TooLong });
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
    fn note_prose(&mut self, offset: usize, word: &[u8]) {
        self.prose.get_or_insert_with(|| Found { offset, what: Warning::Prose(shown(word)) });
    }

    #[cold]
    fn note_flaw(&mut self, offset: usize, text: &[u8], flaw: Flaw) {
        self.unreadable.get_or_insert_with(|| {
            let meets_limit = offset + text.len() > GAME_LIMIT;
            let what = match flaw {
                Flaw::NotAMove if meets_limit => Problem::TooLong,
                Flaw::NotAMove => Problem::NotAMove(shown(text)),
                Flaw::Unclosed(opening) if meets_limit => Problem::UnclosedAtLimit(opening),
                Flaw::Unclosed(opening) => Problem::Unclosed(opening),
                Flaw::Unopened(bracket) => Problem::Unopened(bracket),
            };
            Found { offset, what }
        });
    }
}

fn ends_in_blank_line(text: &[u8]) -> bool {
    line_breaks(&text[text.trim_ascii_end().len()..]) >= 2
}

/// What stands between two games.
pub(super) struct Gap {
    pub(super) length: usize,
    /// Where the first text is that is neither a comment nor a stray result, such as a title.
    pub(super) prose: Option<usize>,
}

impl Gap {
    /// A game begins with a tag or a move. A line that begins with anything else is prose.
    pub(super) fn read(view: &[u8]) -> Self {
        let mut prose = None;
        let mut input = space(view);
        let mut numbered = None;
        loop {
            let offset = view.len() - input.len();
            let (rest, found) = match token(input) {
                None | Some((_, Token::Tag(_))) => return Self { length: offset, prose },
                Some((_, Token::Move(_) | Token::Setup(_) | Token::Flaw(Flaw::Unclosed(_)))) => {
                    return Self { length: numbered.unwrap_or(offset), prose };
                }
                Some(lexed) => lexed,
            };
            input = space(match found {
                Token::Prose | Token::Flaw(_) => {
                    prose.get_or_insert(offset);
                    after_prose(rest)
                }
                _ => rest,
            });
            numbered = match found {
                Token::MoveNumber(_) => Some(offset),
                Token::Aside => numbered,
                _ => None,
            };
        }
    }
}
