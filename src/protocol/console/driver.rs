//! Typing moves into a running program.

use super::board::Board;
use super::launcher::Launcher;
use super::question::{self, Choice};
use super::reading::{Cue, Reading};
use super::session::{Page, Session};
use super::style::{Further, HopForm, Style, between, partway, path};
use super::ways::Ways;
use super::words;
use crate::process::Error;
use crate::protocol::LineKind;
use crate::rules::{Move, Point, Position, Side};
use crate::script::diagram::points;

/// Whether an attempt is meant to be played. One that is not may be refused at any of its lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Legal,
    Invalid,
}

/// What a program has shown and been told since a step began.
#[derive(Clone, Default)]
pub(super) struct Exchange {
    pub(super) last: Reading,
    pub(super) boards: Vec<Board>,
    pub(super) lines: Vec<String>,
    /// The lines of the last attempt, as far as they were typed.
    pub(super) entered: Vec<String>,
    /// The reply before each of them.
    pub(super) prompts: Vec<Reading>,
    /// The last question that was answered.
    pub(super) question: Option<String>,
    /// An answer was given out of habit, before the board was as it should be.
    pub(super) is_answered_blindly: bool,
}

pub(super) struct Driver<'a> {
    pub(super) launcher: &'a Launcher,
    pub(super) style: &'a Style,
    pub(super) session: Session<'a>,
    /// Those of the style, and those found since this run began.
    pub(super) ways: Ways,
    pub(super) now: Exchange,
    /// The lines of a refused move that the program keeps, while it asks for the rest again.
    pub(super) held: Vec<String>,
}

impl<'a> Driver<'a> {
    /// A new game, past the opening menus.
    pub(super) fn open(launcher: &'a Launcher, style: &'a Style) -> Result<Self, Error> {
        let (session, pages) = style.start.open(launcher)?;
        Ok(Self::after(launcher, style, session, &pages))
    }

    /// `pages` are all those of `session`.
    fn after(launcher: &'a Launcher, style: &'a Style, session: Session<'a>, pages: &[Page]) -> Self {
        let (ways, now, held) = (style.ways.clone(), Exchange::default(), Vec::new());
        let mut driver = Self { launcher, style, session, ways, now, held };
        let read = |page| Reading::new(Some(&style.drawing), page);
        let (opening, game) = pages.split_at(pages.len().min(1 + style.start.answers.len()));
        for page in opening {
            driver.hear(read(page));
        }
        if let Some(last) = game.last() {
            driver.now.last = read(last);
        }
        driver
    }

    /// The same game at the same place. An experiment on it leaves this one as it is.
    pub(super) fn fork(&self) -> Self {
        Self { now: self.now.clone(), held: self.held.clone(), ..self.fork_at(self.session.typed.len()) }
    }

    /// The same after only so many of the lines that were typed.
    pub(super) fn fork_at(&self, count: usize) -> Self {
        let (session, pages) = self.session.fork_at(count);
        Self { ways: self.ways.clone(), ..Self::after(self.launcher, self.style, session, &pages) }
    }

    /// Forgets what was shown before, but for the last reply.
    pub(super) fn begin(&mut self) {
        self.now = Exchange { last: std::mem::take(&mut self.now.last), ..Exchange::default() };
    }

    pub(super) fn say(&mut self, line: &str, kind: LineKind) -> Result<(), Error> {
        let page = self.session.say_or_reopen(line, kind, || Ok(self.style.start.open(self.launcher)?.0))?;
        self.hear(Reading::new(Some(&self.style.drawing), &page));
        Ok(())
    }

    fn hear(&mut self, reading: Reading) {
        self.now.boards.extend_from_slice(&reading.boards);
        self.now.lines.extend_from_slice(&reading.lines);
        self.now.last = reading;
    }

    pub(super) const fn has_ended(&self) -> bool {
        self.now.last.ending.is_some()
    }

    /// Whether the last board of this step shows `position`.
    pub(super) fn shows(&self, position: &Position) -> bool {
        self.now.boards.last().is_some_and(|board| board.shows(position))
    }

    /// Whether this step has brought a board that does not show `position`, and none after it that does.
    pub(super) fn has_left(&self, position: &Position) -> bool {
        !self.now.boards.is_empty() && !self.shows(position)
    }

    /// Whether the last board has a piece that has got so far along its path. Its victims may stay until it is done.
    pub(super) fn shows_hops(&self, before: &Position, path: &[Point]) -> bool {
        let moved = partway(before, path);
        let victims = before.pieces(before.turn().opponent()) - moved.occupied();
        self.shows(&moved) || self.shows(&victims.iter().fold(moved, |it, at| it.with(at, before.piece_on(at))))
    }

    /// The lines of a move that the last reply may be asking for.
    pub(super) fn asked(&self) -> Vec<usize> {
        if self.has_ended() { Vec::new() } else { self.style.prompts.asked_by(&self.now.last.cue) }
    }

    /// Whether the program would take `text` as it is meant.
    pub(super) fn can_enter(&self, text: &str) -> bool {
        self.held.is_empty() || text.starts_with(&(self.held.join("\n") + "\n"))
    }

    /// Types the lines of one attempt for as long as the program asks for the next, and says whether it got them all.
    pub(super) fn enter(&mut self, text: &str, before: &Position, intent: Intent) -> Result<bool, Error> {
        let lines: Vec<_> = text.split('\n').collect();
        (self.now.entered, self.now.prompts) = (std::mem::take(&mut self.held), Vec::new());
        let boards = self.now.boards.len();
        for (index, line) in lines.iter().enumerate().skip(self.now.entered.len()) {
            // A board that only marks the chosen piece says nothing of the move.
            self.now.boards.truncate(boards);
            self.now.prompts.push(self.now.last.clone());
            self.say(line, LineKind::Move)?;
            self.now.entered.push((*line).to_owned());
            if index + 1 < lines.len() && !self.asks_for(index + 1, before, intent) {
                return Ok(false);
            }
        }
        self.confirm().map(|()| true)
    }

    /// Answers the question that comes between each move and its board, if there is one.
    fn confirm(&mut self) -> Result<(), Error> {
        match &self.style.confirmation {
            Some((cue, answer))
                if *cue == self.now.last.cue && self.now.last.boards.is_empty() && !self.has_ended() =>
            {
                self.say(answer, LineKind::Answer)
            }
            _ => Ok(()),
        }
    }

    fn asks_for(&self, line: usize, before: &Position, intent: Intent) -> bool {
        let (prompts, last, asked) = (&self.style.prompts, &self.now.last, self.asked());
        let is_usual = !last.lines.iter().any(|line| prompts.is_news(line));
        let has_moved = last.boards.last().is_some_and(|board| board.has_moved_from(before));
        match () {
            () if self.has_ended() => false,
            // The squares of a long path have prompts of their own.
            () if self.is_in_path() => asked != [0] || prompts.lines() == 1,
            () if has_moved => false,
            () if asked.contains(&line) => asked.len() == 1 || is_usual || intent == Intent::Legal,
            () if !asked.is_empty() || self.ways.has_answer_to(&last.cue) => false,
            () => intent == Intent::Legal || prompts.resembles(&last.cue, line) || last.cue == Cue::Silence && line > 1,
        }
    }

    fn is_in_path(&self) -> bool {
        let lines = &self.now.entered;
        let opens = |bracket: String| (lines.join("\n") + "\n").contains(&(bracket + "\n"));
        matches!(self.style.further, Further::AtOnce(_))
            && (lines.len() >= self.style.prompts.lines() || self.style.bracket().is_some_and(opens))
    }

    /// Types a legal move, hop by hop if that is the program's way. It does not answer what is asked after it.
    pub(super) fn type_move(&mut self, before: &Position, played: Move) -> Result<(), Error> {
        let path = path(played);
        let mut done = 1;
        if let Some(key) = self.menu_key(before.turn(), &path, 0) {
            self.say(&key, LineKind::Move)?;
        } else if let Some((text, hops)) = self.style.opening(before.turn(), &path) {
            self.enter(&text, before, Intent::Legal)?;
            done = hops;
        }
        self.type_hops(before, &path, done)
    }

    /// Types what is left of `path` after `done` hops, for as long as the program goes along.
    pub(super) fn type_hops(&mut self, before: &Position, path: &[Point], mut done: usize) -> Result<(), Error> {
        loop {
            done = (done..path.len()).rfind(|count| self.shows_hops(before, &path[..=*count])).unwrap_or(done);
            if done + 1 >= path.len() || !self.prepare_hop(before, &path[..=done])? {
                return Ok(());
            }
            let (side, halfway) = (before.turn(), partway(before, &path[..=done]));
            if let Some(text) = self.style.next_hop(side, path[done], path[done + 1]) {
                self.enter_hop(&text, &halfway, Intent::Legal)?;
            } else if let Some(key) = self.menu_key(side, path, done) {
                self.say(&key, LineKind::Move)?;
            } else {
                return Ok(());
            }
            done += 1;
        }
    }

    /// Answers what comes before a further hop, and says whether the program is waiting for one.
    pub(super) fn prepare_hop(&mut self, before: &Position, so_far: &[Point]) -> Result<bool, Error> {
        let Further::Hops(hops) = &self.style.further else { return Ok(false) };
        let has_hopped = self.shows_hops(before, so_far) || !(hops.shows_board || self.has_left(before));
        let has_passed = self.asked() == [0] && !self.style.prompts.asked_by(&hops.cue).contains(&0);
        if self.has_ended() || !has_hopped || has_passed {
            return Ok(false);
        }
        for answer in &hops.answers {
            self.say(answer, LineKind::Answer)?;
        }
        Ok(!self.has_ended())
    }

    pub(super) fn enter_hop(&mut self, text: &str, halfway: &Position, intent: Intent) -> Result<bool, Error> {
        self.held.clear();
        // A board from before this hop must not pass for the one after it.
        if matches!(&self.style.further, Further::Hops(hops) if !hops.shows_board) {
            self.now.boards.clear();
        }
        if matches!(&self.style.further, Further::Hops(hops) if hops.form == HopForm::Move) {
            return self.enter(text, halfway, intent);
        }
        text.split('\n').try_for_each(|line| self.say(line, LineKind::Move))?;
        self.confirm().map(|()| true)
    }

    /// The entries of a menu of moves that the program has just shown, each with its squares.
    pub(super) fn menu(&self, side: Side) -> Vec<(String, Vec<Point>)> {
        if self.has_ended() || !self.asked().is_empty() {
            return Vec::new();
        }
        let is_named = |point: &Point, word: &str| {
            self.style.syntax.square(side, *point).is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        let point = |word: &String| points().find(|point| is_named(point, word));
        let entry = |Choice { key, words }| (key, words.iter().filter_map(point).collect::<Vec<_>>());
        let news: Vec<_> = self
            .now
            .last
            .lines
            .iter()
            .filter(|it| words::words(it).is_empty() || self.style.prompts.is_news(it))
            .cloned()
            .collect();
        let entries = question::choices(&news.join("\n")).into_iter().map(entry);
        entries.filter(|(key, squares)| !words::is_among(key, "x, o, X, O") && !squares.is_empty()).collect()
    }

    /// The entry that keeps to `path`, and takes it further than `done` hops.
    fn menu_key(&self, side: Side, path: &[Point], done: usize) -> Option<String> {
        let squares =
            |path: &[Point]| path.windows(2).flat_map(|hop| [between(hop[0], hop[1]), hop[1]]).collect::<Vec<_>>();
        let (all, ahead) = ([&path[..1], &squares(path)].concat(), squares(&path[done..]));
        let fits =
            |named: &[Point]| named.iter().all(|it| all.contains(it)) && named.iter().any(|it| ahead.contains(it));
        self.menu(side).into_iter().find(|(_, named)| fits(named)).map(|(key, _)| key)
    }
}
