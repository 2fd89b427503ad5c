//! Finding where a game begins.

use super::compact::compact_move;
use super::lexer::{after_prose, begins_tag, between, next_tag_line, space, token};
use super::problem::{Located, Malformed, Warning};
use super::token::Token;

/// What stands between two games.
pub(super) struct Gap {
    pub(super) length: usize,
    /// About what may hide a game, or else the first text that is neither a comment nor a stray result.
    pub(super) warning: Option<Located<Warning>>,
}

impl Gap {
    /// A game begins with a tag or a move. A line that begins with anything else is prose.
    pub(super) fn read(view: &[u8]) -> Self {
        let (mut grave, mut prose) = (None, None);
        let mut input = space(view);
        let mut numbered = None;
        let length = loop {
            let offset = view.len() - input.len();
            let Some((mut rest, found)) = token(input) else {
                break offset;
            };
            let text = between(input, rest);
            match found {
                Token::Tag(tag) if tag.stands_out(&view[..offset]) => break offset,
                Token::Move(_) | Token::Setup(_) => break numbered.unwrap_or(offset),
                Token::Malformed(Malformed::NotAMove) if numbered.is_some() && compact_move(text, false).is_some() => {
                    break numbered.unwrap_or(offset);
                }
                Token::Malformed(Malformed::Unclosed(_)) if begins_tag(input) || has_line_of_moves(text) => {
                    break numbered.unwrap_or(offset);
                }
                Token::Malformed(Malformed::Unclosed(opening)) => {
                    grave.get_or_insert(Located { offset, what: Warning::StrayUnclosed(opening) });
                }
                Token::Aside if next_tag_line(text).is_some() => {
                    grave.get_or_insert(Located { offset, what: Warning::TagsInComment });
                }
                Token::Prose | Token::Malformed(_) => {
                    prose.get_or_insert(Located { offset, what: Warning::Stray });
                    rest = after_prose(rest);
                }
                Token::Tag(_) | Token::MoveNumber(_) | Token::End | Token::Aside => {}
            }
            input = space(rest);
            numbered = match found {
                Token::MoveNumber(_) => Some(offset),
                Token::Aside => numbered,
                _ => None,
            };
        };
        Self { length, warning: grave.or(prose) }
    }
}

/// Whether a line begins with a move, with or without a number. Then what was left open has swallowed a game.
fn has_line_of_moves(text: &[u8]) -> bool {
    text.split(|byte| matches!(byte, b'\n' | b'\r')).any(|line| {
        let first = match token(space(line)) {
            Some((rest, Token::MoveNumber(_))) => token(space(rest)),
            other => other,
        };
        matches!(first, Some((_, Token::Move(_))))
    })
}
