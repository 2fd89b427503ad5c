//! Getting to the first move in the same way each time, even if the program draws lots for it.

use std::time::Duration;

use super::drawing::Drawing;
use super::launcher::Launcher;
use super::lexicon::COLOURS;
use super::reading::Reading;
use super::session::{Page, Session};
use super::words::{Clause, is_among, is_typed_name};
use crate::process::Error;
use crate::protocol::LineKind;

/// Lots that are drawn afresh at each start seldom fall the other way so often.
const QUICK_TRIES: usize = 6;
/// Lots that are seeded with the time fall alike for a whole second, so the later tries wait.
const PAUSE: Duration = Duration::from_millis(250);
const MOST_TRIES: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Start {
    /// To the program's opening menus.
    pub(super) answers: Vec<String>,
    drawing: Option<Drawing>,
    /// How it called for the first move when that was learnt.
    call: Call,
}

/// The words of an opening that could say who begins. A clock or a random remark is no part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Call {
    last_line: Clause,
    names: Vec<String>,
}

impl Start {
    /// `pages` has what the program said first, and its reply to each of the `answers`.
    pub(super) fn new(answers: &[String], drawing: Option<&Drawing>, pages: &[Page]) -> Self {
        let start = Self { answers: answers.to_vec(), drawing: drawing.cloned(), call: Call::default() };
        Self { call: start.call_in(pages), ..start }
    }

    /// One start of the program, with its pages up to the reply to the last of the `answers`.
    pub(super) fn answer<'a>(launcher: &'a Launcher, answers: &[String]) -> Result<(Session<'a>, Vec<Page>), Error> {
        let (mut session, first) = Session::start(launcher)?;
        let replies = answers.iter().map(|answer| session.say(answer, LineKind::Answer));
        let pages = [Ok(first)].into_iter().chain(replies).collect::<Result<_, _>>()?;
        Ok((session, pages))
    }

    /// The same, started again until the same side begins as when this was learnt.
    pub(super) fn open<'a>(&self, launcher: &'a Launcher) -> Result<(Session<'a>, Vec<Page>), Error> {
        let mut other = None;
        for tries in 1..MOST_TRIES {
            let (session, pages) = Self::answer(launcher, &self.answers)?;
            let call = self.call_in(&pages);
            // There are two sides. A third way to begin shows that something else varies.
            let is_third = *other.get_or_insert_with(|| call.clone()) != call;
            if call == self.call || is_third || pages.iter().any(|page| page.ending.is_some()) {
                return Ok((session, pages));
            }
            drop(session);
            if tries >= QUICK_TRIES {
                std::thread::sleep(PAUSE);
            }
        }
        Self::answer(launcher, &self.answers)
    }

    fn call_in(&self, pages: &[Page]) -> Call {
        let mut lines: Vec<_> =
            pages.iter().flat_map(|page| Reading::new(self.drawing.as_ref(), page).gist()).collect();
        let words = lines.concat();
        let is_name = |(index, word): &(usize, &String)| {
            COLOURS.contains(&word.as_str())
                || is_among(word, "x, o")
                || words[..*index].last().is_some_and(|before| before == "player")
                || is_typed_name(word, &self.answers)
        };
        let names = words.iter().enumerate().filter(is_name).map(|(_, word)| word.clone()).collect();
        Call { last_line: lines.pop().unwrap_or_default(), names }
    }
}
