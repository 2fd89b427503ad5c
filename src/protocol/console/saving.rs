//! Saving a game from the menu that comes before each move, and loading it in a new start of the program.

use super::driver::Driver;
use super::finding::{Finding, breakdown};
use super::lexicon::{LOAD, SAVE};
use super::question;
use super::style::Saving;
use super::ways::{Care, Place};
use crate::process::Error;
use crate::protocol::{LineKind, Observation};
use crate::rules::Position;

/// It is short, and no file of the exercise has it.
const FILE: &str = "saved";
/// A name, a question whether to replace the file, and a pause.
const MOST_QUESTIONS: usize = 3;

impl Saving {
    pub(super) fn in_menu(menu: &str) -> Self {
        let choices = question::choices(menu);
        let key = |phrases| choices.iter().find(|choice| choice.count(phrases) > 0).map(|choice| choice.key.clone());
        key(SAVE).zip(key(LOAD)).map_or(Self::NotOffered, |keys| Self::Keys(keys.into()))
    }
}

impl Driver<'_> {
    /// The first player is to move, since the exercise's file need not say whose turn it is.
    pub(super) fn try_resume(&mut self, position: &Position) -> Result<Finding, Error> {
        let (Saving::Keys([save, load]), Some(last)) = (&self.style.saving, self.session.typed.last().cloned()) else {
            return Ok(Finding::LeftOut);
        };
        // The menu has already been told to go on to a move.
        *self = self.fork_at(self.session.typed.len() - 1);
        if last.kind != LineKind::Answer || !self.choose(save, &last.text)? {
            return Ok(self.now.last.ending.map_or(Finding::Lost, |ending| Finding::Broke(breakdown(ending))));
        }
        self.say("", LineKind::Restart)?;
        for answer in &self.style.start.answers[..self.style.start.answers.len().saturating_sub(1)] {
            self.say(answer, LineKind::Answer)?;
        }
        self.choose(load, &last.text)?;
        let place = self.settle(&[*position], Care::Usual)?;
        Ok(match (self.now.boards.last(), self.now.last.ending) {
            (_, Some(ending)) => Finding::Broke(breakdown(ending)),
            // It may have wanted the file named in another way.
            (Some(board), _) if board.shows(&Position::START) || board.is_unreadable_as(position) => Finding::Lost,
            (Some(board), _) if !board.shows(position) => {
                Finding::Wrong(Observation { board: Some(board.cells(position).into()), ..Observation::default() })
            }
            _ if place == Place::Ready => {
                Finding::Right(Observation { accepted: Some(false), ..Observation::default() })
            }
            _ => Finding::Lost,
        })
    }

    /// Types a key of the menu and what it then asks for. Says whether that leads back to the menu, whose key for a
    /// move is `to_move`, or to an orderly end.
    fn choose(&mut self, key: &str, to_move: &str) -> Result<bool, Error> {
        self.begin();
        // The key is typed in the case that worked for a move.
        let is_lower = to_move.chars().all(char::is_lowercase);
        self.say(&if is_lower { key.to_lowercase() } else { key.to_owned() }, LineKind::Move)?;
        for asked in 0..=MOST_QUESTIONS {
            if let Some(ending) = self.now.last.ending {
                return Ok(breakdown(ending) == crate::protocol::Breakdown::Stopped);
            }
            if !self.asked().is_empty() || self.ways.answer_to(&self.now.last.cue).is_some_and(|it| it == to_move) {
                return Ok(true);
            }
            let yes = self.now.last.lines.last().and_then(|line| question::yes_or_no(line)).map(|[yes, _]| yes);
            self.say(yes.as_deref().unwrap_or(if asked == 0 { FILE } else { "" }), LineKind::Answer)?;
        }
        Ok(false)
    }
}
