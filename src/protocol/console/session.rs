//! One conversation with the program, with a record of all that is typed and said.
//!
//! Most conversations are forks of another, made for an experiment, and a start is what takes the time. So a fork has
//! no start of its own until it needs one. It uses the replies that are known, and then goes on with the running
//! program of its parent. Whichever of the two finds that the other has typed something else starts the program again.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::launcher::{Input, Launcher, Running};
use super::replies::History;
use super::screen::{Line, Screen};
use crate::process::{Ending, Error, Reply};
use crate::protocol::{LineKind, TypedLine};

const ERROR_TAIL: usize = 2048;

/// One reply as a terminal shows it.
#[derive(Default)]
pub(super) struct Page {
    pub(super) lines: Vec<Line>,
    pub(super) ending: Option<Ending>,
}

pub(super) struct Session<'a> {
    launcher: &'a Launcher,
    running: Rc<RefCell<Running<'a>>>,
    /// Any other session gets each reply from the program itself, so that one which varies is found out.
    is_fork: bool,
    screen: Screen,
    pub(super) typed: Vec<TypedLine>,
    /// The step of the scenario that the next lines belong to.
    pub(super) step: usize,
    /// What the program said first, and then its reply to each typed line.
    replies: Vec<Arc<Reply>>,
    history: History,
}

impl<'a> Session<'a> {
    pub(super) fn start(launcher: &'a Launcher) -> Result<(Self, Page), Error> {
        let (running, reply) = launcher.launch()?;
        let mut session = Self::new(launcher, Rc::new(RefCell::new(running)));
        let page = session.hear(Arc::new(reply));
        Ok((session, page))
    }

    fn new(launcher: &'a Launcher, running: Rc<RefCell<Running<'a>>>) -> Self {
        let (screen, typed, replies, history) = (Screen::new(), Vec::new(), Vec::new(), History::default());
        Self { launcher, running, is_fork: false, screen, typed, step: 0, replies, history }
    }

    /// This conversation as it was after so many lines, with each of its pages up to there.
    pub(super) fn fork_at(&self, count: usize) -> (Self, Vec<Page>) {
        let mut fork = Self { is_fork: true, step: self.step, ..Self::new(self.launcher, Rc::clone(&self.running)) };
        let lines = [None].into_iter().chain(self.typed.iter().take(count).map(Some));
        let repeat = |(line, reply): (Option<&TypedLine>, &Arc<Reply>)| {
            if let Some(line) = line {
                fork.note(line.clone());
            }
            fork.hear(Arc::clone(reply))
        };
        let pages = lines.zip(&self.replies).map(repeat).collect();
        (fork, pages)
    }

    pub(super) fn say(&mut self, text: &str, kind: LineKind) -> Result<Page, Error> {
        let launcher = self.launcher;
        self.say_or_reopen(text, kind, || Ok(Self::start(launcher)?.0))
    }

    /// `reopen` gives a new start that has been typed the first few of this session's lines.
    pub(super) fn say_or_reopen(
        &mut self,
        text: &str,
        kind: LineKind,
        reopen: impl FnOnce() -> Result<Self, Error>,
    ) -> Result<Page, Error> {
        self.note(TypedLine { step: self.step, text: text.to_owned(), kind });
        let ending = self.replies.last().and_then(|last| last.ending).filter(|_| kind != LineKind::Restart);
        if ending.is_some() {
            return Ok(self.hear(Arc::new(Reply { ending, ..Reply::default() })));
        }
        let known = if self.is_fork { self.launcher.replies.to(self.history) } else { None };
        let reply = known.map_or_else(|| self.ask(reopen), Ok)?;
        Ok(self.hear(reply))
    }

    /// The program's own reply to the last line, after any earlier lines that it has not had yet.
    fn ask(&mut self, reopen: impl FnOnce() -> Result<Self, Error>) -> Result<Arc<Reply>, Error> {
        let inputs: Vec<_> = self.typed.iter().map(Input::from).collect();
        if !inputs[..inputs.len() - 1].starts_with(&self.running.borrow().inputs) {
            self.running = reopen()?.running;
        }
        let mut running = self.running.borrow_mut();
        let (mut reply, mut is_as_before) = (Reply::default(), true);
        for (index, input) in inputs.iter().enumerate().skip(running.inputs.len()) {
            reply = running.give(input)?;
            is_as_before &= self.replies.get(index + 1).is_none_or(|before| before.text == reply.text);
        }
        let reply = Arc::new(reply);
        if is_as_before {
            self.launcher.replies.keep(self.history, &reply);
        }
        Ok(reply)
    }

    fn note(&mut self, line: TypedLine) {
        if line.kind == LineKind::Restart {
            self.screen = Screen::new();
        }
        self.history = self.history.and(Input::from(&line));
        self.typed.push(line);
    }

    fn hear(&mut self, reply: Arc<Reply>) -> Page {
        let page = Page { lines: self.screen.show(&reply.text), ending: reply.ending };
        self.history = self.history.and(&reply.text);
        self.replies.push(reply);
        page
    }

    /// The whole conversation, as a terminal would show it.
    pub(super) fn record(&self) -> Vec<u8> {
        let echoes = self.typed.iter().map(|line| match Input::from(line) {
            Input::Line(text) => text + "\n",
            Input::Restart => "\n[started again]\n".to_owned(),
        });
        let exchanges = [String::new()].into_iter().chain(echoes).zip(&self.replies);
        exchanges.flat_map(|(echo, reply)| [echo.as_bytes(), &reply.text].concat()).collect()
    }

    /// The end of the last reply.
    pub(super) fn last_words(&self) -> Vec<u8> {
        self.replies.last().and_then(|last| last.text.rchunks(ERROR_TAIL).next()).unwrap_or_default().to_vec()
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
