//! Getting past the opening menus to a game for two at the console.

use super::drawing::Drawing;
use super::first_move::{self, Effort, Node, Outcome};
use super::launcher::Launcher;
use super::lexicon::{ASKS_FOR, MOVES};
use super::question;
use super::reading::{Cue, Reading};
use super::start::Start;
use super::style::Style;
use super::template::Template;
use super::words::mentions;
use crate::process::{Ending, Error};
use crate::protocol::{self, Guess};
use crate::rules::Position;

/// Tried where a question names no choice that works.
const USUAL: [&str; 9] = ["", "1", "2", "p", "P", "y", "8", "C", "T"];
/// The same where a board has been shown and a move is asked for, since most of those would be taken for one.
const USUAL_IN_A_GAME: [&str; 2] = ["", "m"];
const MOST_ANSWERS: usize = 6;
const MOST_STARTS: usize = 60;
/// What a try of the likeliest syntaxes counts for among those.
const STARTS_FOR_MOVES: usize = 4;
/// At so many places of the opening, every syntax is tried.
const MOST_SEARCHES: usize = 2;

struct Search<'a> {
    launcher: &'a Launcher,
    template: Option<&'a Template>,
    starts_left: usize,
    /// The places at which the likeliest syntaxes have failed, or that show no board.
    left: Vec<Node>,
    has_met_computer: bool,
    /// The first moves that were typed in the last search of every syntax.
    tried: Vec<String>,
    /// The dialogue of the try that got furthest.
    record: Vec<u8>,
}

/// Without `answers`, the usual ones are tried.
pub(super) fn find(
    launcher: &Launcher,
    answers: &[String],
    template: Option<&Template>,
) -> Result<Style, protocol::Error> {
    let starts_left = if answers.is_empty() { MOST_STARTS } else { 0 };
    let mut search = Search {
        launcher,
        template,
        starts_left,
        left: Vec::new(),
        has_met_computer: false,
        tried: Vec::new(),
        record: Vec::new(),
    };
    if let Some(style) = search.from(answers, &[])? {
        return Ok(style);
    }
    let mut left = std::mem::take(&mut search.left);
    left.retain(|node| !node.drawings.is_empty() || node.asks_for_move);
    left.sort_by_key(|node| (node.drawings.is_empty(), !node.asks_for_move));
    let has_board = left.first().is_some_and(|node| !node.drawings.is_empty());
    left.retain(|node| node.drawings.is_empty() != has_board);
    for node in left.iter().take(MOST_SEARCHES) {
        if first_move::picks_from_list(launcher, node)? {
            return Err(search.failure(
                "moves that are typed as squares, but they are picked from a numbered list",
                Some(Guess::PicksFromList),
            ));
        }
        if let Outcome::Found(style) = search.try_moves(node, Effort::All)? {
            return Ok(*style);
        }
    }
    Err(match () {
        () if search.has_met_computer => {
            search.failure("a game for two people, but the computer plays one side", Some(Guess::OnlyComputer))
        }
        () if has_board => {
            let some: Vec<_> =
                search.tried.iter().take(3).map(|it| format!("`{}`", it.replace('\n', "` then `"))).collect();
            let expected = format!(
                "a first move to be played, typed in one of {} ways such as {}",
                search.tried.len(),
                some.join(" or ")
            );
            search.failure(&expected, Some(Guess::OtherSyntax))
        }
        () => search.failure("the starting board, with twelve pieces a side", Some(Guess::WaitsAtMenu)),
    })
}

impl Search<'_> {
    fn failure(self, expected: &str, guess: Option<Guess>) -> protocol::Error {
        protocol::Error::NotUnderstood { expected: expected.to_owned(), ending: None, dialogue: self.record, guess }
    }

    fn has_seen_board(&self) -> bool {
        self.left.iter().any(|node| !node.drawings.is_empty())
    }

    /// `asked` has the last line of each question on the way.
    fn from(&mut self, answers: &[String], asked: &[String]) -> Result<Option<Style>, Error> {
        let (session, pages) = Start::answer(self.launcher, answers)?;
        let Some(page) = pages.last() else { return Ok(None) };
        let lines: Vec<_> = pages.iter().flat_map(|page| page.lines.clone()).collect();
        let drawings = if page.ending.is_none() { Drawing::learn(&lines, &Position::START) } else { Vec::new() };
        let all = Reading::new(drawings.first(), &super::session::Page { lines, ending: None });
        let last = Reading::new(drawings.first(), page);
        let last_line = last.lines.last().cloned().unwrap_or_default();
        let is_for_name = mentions(&last_line, ASKS_FOR[0].0);
        let is_new_board = !last.boards.is_empty()
            && self.left.iter().all(|it| it.drawings.is_empty() || !answers.starts_with(&it.start.answers));
        let is_repeated =
            last.cue == Cue::Silence || asked.iter().any(|it| !it.is_empty() && last_line.trim().ends_with(it.trim()));
        let is_refused = !asked.is_empty() && is_repeated && !is_for_name && !is_new_board;
        if self.record.is_empty() || (page.ending.is_none() && !is_refused && !self.has_seen_board()) {
            self.record = session.record();
        }
        drop(session);
        if matches!(page.ending, Some(Ending::TimedOut(_))) {
            self.starts_left /= 4;
        }
        // A board that has changed though no move was typed shows that the computer has begun.
        let has_moved = all.boards.last().is_some_and(|board| !board.shows(&Position::START));
        self.has_met_computer |= has_moved && asked.len() == answers.len() && !self.has_seen_board();
        if page.ending.is_some() || is_refused || has_moved {
            return Ok(None);
        }
        let question = last.question();
        let tail = last.lines[last.lines.len().saturating_sub(2)..].join(" ");
        let asks_for_move = mentions(&tail, MOVES);
        let usual = match (drawings.is_empty(), asks_for_move) {
            (true, _) => USUAL.to_vec(),
            (false, true) => USUAL_IN_A_GAME.to_vec(),
            (false, false) => [&USUAL_IN_A_GAME, &USUAL[1..]].concat(),
        };
        let guesses = if answers.len() < MOST_ANSWERS { question::answers_or(&question, &usual) } else { Vec::new() };
        let node =
            Node { start: Start::new(answers, drawings.first(), &pages), drawings, lines: all.lines, asks_for_move };
        if !node.drawings.is_empty() {
            self.starts_left = self.starts_left.saturating_sub(STARTS_FOR_MOVES);
            match self.try_moves(&node, Effort::Likeliest)? {
                Outcome::Found(style) => return Ok(Some(*style)),
                Outcome::Computer(_) => return Ok(None),
                Outcome::NoMove { .. } => {}
            }
        }
        self.left.push(node);
        let asked = [asked, &[last_line]].concat();
        for guess in guesses.iter().filter(|guess| !is_for_name || !answers.contains(guess)) {
            let Some(left) = self.starts_left.checked_sub(1) else { break };
            self.starts_left = left;
            if let found @ Some(_) = self.from(&[answers, std::slice::from_ref(guess)].concat(), &asked)? {
                return Ok(found);
            }
            // One name is as good as another.
            if is_for_name {
                break;
            }
        }
        Ok(None)
    }

    fn try_moves(&mut self, node: &Node, effort: Effort) -> Result<Outcome, Error> {
        let outcome = first_move::find(self.launcher, node, self.template, effort)?;
        match &outcome {
            Outcome::Computer(record) => (self.has_met_computer, self.record) = (true, record.clone()),
            Outcome::NoMove { tried, .. } if effort == Effort::All => self.tried.clone_from(tried),
            Outcome::NoMove { record, .. } if !self.has_met_computer && !self.has_seen_board() => {
                self.record.clone_from(record);
            }
            _ => {}
        }
        Ok(outcome)
    }
}
