//! Getting from a reply that is no usual prompt to where the program takes a move.
//!
//! The words of the reply only suggest what to try. A way is right if a legal move is played after it, and that is
//! tried on a fork of the conversation.

use std::collections::HashMap;

use super::driver::Driver;
use super::question;
use super::reading::Cue;
use super::style::{STRICT, path};
use super::words::Clause;
use crate::process::Error;
use crate::protocol::LineKind;
use crate::rules::{Move, Position, Squares};

/// After one move. A multiple jump that plays itself may pause at each hop.
const MOST_QUESTIONS: usize = 12;
/// In the search for one way.
const MOST_ANSWERS: usize = 3;
const MOST_FORKS: usize = 20;
const USUAL_ANSWERS: [&str; 5] = ["", "n", "y", "m", "1"];

/// The ways that have been found.
#[derive(Clone, Debug, Default)]
pub(super) struct Ways {
    answers: HashMap<Cue, String>,
    /// Which line of a move is wanted, by the number of lines that were typed and by all that the program replied.
    lines: HashMap<(usize, Vec<Clause>), usize>,
}

impl Ways {
    pub(super) fn has_answer_to(&self, cue: &Cue) -> bool {
        self.answers.contains_key(cue)
    }

    pub(super) fn has_answer(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.answers.values().any(|answer| is_it(answer))
    }

    pub(super) fn answer_to(&self, cue: &Cue) -> Option<&String> {
        self.answers.get(cue)
    }

    pub(super) fn add_answer(&mut self, cue: Cue, answer: &str) {
        self.answers.insert(cue, answer.to_owned());
    }
}

/// Where a program has been brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// It waits for a move, or for the rest of one.
    Ready,
    /// It seems to, but no move was seen to be played there.
    Doubtful,
    Ended,
    Unknown,
}

/// How much is taken on trust.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// Only known ways are taken, and no fork is made.
    Hasty,
    Usual,
    /// While the board is not yet as it should be, a known answer must prove itself again.
    Wary,
}

impl Driver<'_> {
    /// Answers whatever is asked, until the program waits for a move in one of `goals`, the likeliest first.
    pub(super) fn settle(&mut self, goals: &[Position], care: Care) -> Result<Place, Error> {
        for _ in 0..MOST_QUESTIONS {
            let is_there = goals.first().is_some_and(|goal| self.shows(goal));
            let known_answer = self.ways.answers.get(&self.now.last.cue).cloned();
            // A question that comes after every move means the same whatever became of this one.
            let is_routine = self.style.prompts.is_routine(&self.now.last.cue);
            let is_safe = is_there || is_routine;
            if self.has_ended() {
                return Ok(Place::Ended);
            } else if let Some(line) = self.known_line(goals) {
                self.held = self.now.entered[..line].to_vec();
                return Ok(Place::Ready);
            } else if goals.first().is_some_and(|goal| is_there && !self.menu(goal.turn()).is_empty()) {
                return Ok(Place::Ready);
            } else if let Some(answer) = known_answer.as_ref().filter(|_| is_safe || care != Care::Wary) {
                self.now.is_answered_blindly |= !is_safe;
                self.answer(answer)?;
                continue;
            } else if care == Care::Hasty {
                break;
            }
            let mut search = Search { forks_left: 0, to_a_prompt: None };
            for goal in goals {
                search.forks_left = MOST_FORKS;
                if let Some((answers, line)) = search.from(self, goal, &[])? {
                    for answer in &answers {
                        self.ways.answers.insert(self.now.last.cue.clone(), answer.clone());
                        self.answer(answer)?;
                    }
                    self.ways.lines.insert((self.now.entered.len(), self.now.last.gist()), line);
                    self.held = self.now.entered[..line].to_vec();
                    return Ok(Place::Ready);
                }
            }
            match (known_answer, search.to_a_prompt.filter(|_| !is_there)) {
                (Some(answer), _) => self.answer(&answer)?,
                (None, Some(answers)) => {
                    answers.iter().try_for_each(|answer| self.answer(answer))?;
                    return Ok(Place::Doubtful);
                }
                (None, None) => break,
            }
        }
        Ok(Place::Unknown)
    }

    fn answer(&mut self, answer: &str) -> Result<(), Error> {
        self.now.question = Some(self.now.last.question());
        self.say(answer, LineKind::Answer)
    }

    /// The line of a move that the program is known to be waiting for.
    fn known_line(&self, goals: &[Position]) -> Option<usize> {
        let (typed, mut asked) = (self.now.entered.len(), self.asked());
        // Once its piece has moved, it cannot still be chosen.
        let has_moved = goals.first().is_some_and(|goal| self.shows(goal) && !self.holds_own_piece(goal));
        asked.retain(|line| *line <= typed && (*line == 0 || !has_moved));
        match asked[..] {
            [line] if line == 0 || line < typed || self.now.last.cue != Cue::Silence => Some(line),
            _ => self.ways.lines.get(&(typed, self.now.last.gist())).copied(),
        }
    }

    /// Whether the lines that were typed last begin with a piece of the side to move.
    fn holds_own_piece(&self, position: &Position) -> bool {
        let (side, typed) = (position.turn(), self.now.entered.join("\n"));
        let names = position.pieces(side).iter().filter_map(|square| self.style.syntax.square(side, square.point()));
        let start = typed.strip_prefix(&self.style.syntax.form.before).unwrap_or(&typed);
        names
            .into_iter()
            .any(|name| start.strip_prefix(&name).is_some_and(|rest| !rest.starts_with(|it: char| it.is_ascii_digit())))
    }

    /// Legal moves that can be typed here, with the one that a program is least likely to get wrong first.
    pub(super) fn witnesses(&self, position: &Position) -> Vec<Move> {
        let (rules, side) = (self.style.rules(), position.turn());
        let mut moves = position.moves(rules);
        moves.retain(|played| {
            let text = self.style.opening(side, &path(*played));
            text.is_some_and(|(text, _)| self.can_enter(&text)) && self.style.can_choose(position, *played)
        });
        let strict = position.moves(STRICT);
        moves.sort_by_key(|played| {
            let is_at_side = path(*played).iter().any(|at| at.x == 1 || at.x == 8);
            let is_special =
                position.kings().contains(played.from()) || Squares::crowning_row(side).contains(played.to());
            (!strict.contains(played), played.captured().len(), is_special, is_at_side)
        });
        moves
    }

    /// Plays a legal move by the known ways alone, and says whether a board has shown it.
    pub(super) fn plays(&mut self, position: &Position, played: Move) -> Result<bool, Error> {
        let after = position.after(played);
        self.begin();
        self.type_move(position, played)?;
        self.settle(&[after], Care::Hasty)?;
        Ok(self.now.boards.iter().any(|board| board.shows(&after)) || self.played_ahead(&after).is_some())
    }

    /// The captures, the first one last, that the program has played by itself since `position`.
    pub(super) fn played_ahead(&self, position: &Position) -> Option<Vec<Move>> {
        fn search(driver: &Driver<'_>, position: &Position, depth: usize) -> Option<Vec<Move>> {
            let mut jumps = position.moves(STRICT).into_iter().filter(|played| played.is_jump() && depth > 0);
            jumps.find_map(|jump| {
                let after = position.after(jump);
                let mut line = if driver.shows(&after) { Vec::new() } else { search(driver, &after, depth - 1)? };
                line.push(jump);
                Some(line)
            })
        }
        search(self, position, 4)
    }
}

struct Search {
    forks_left: usize,
    /// The first answers that led to a usual prompt, though no move was played there.
    to_a_prompt: Option<Vec<String>>,
}

impl Search {
    /// The answers that lead on from `here`, which `given` have led to, and the line of a move that is wanted then.
    fn from(
        &mut self,
        here: &Driver<'_>,
        goal: &Position,
        given: &[String],
    ) -> Result<Option<(Vec<String>, usize)>, Error> {
        let is_at_prompt = !here.asked().is_empty();
        if is_at_prompt && !given.is_empty() {
            self.to_a_prompt.get_or_insert_with(|| given.to_vec());
        }
        if !here.has_left(goal) {
            let most = here.now.entered.len().min(here.style.prompts.lines().saturating_sub(1));
            for line in 0..=if here.holds_own_piece(goal) { most } else { 0 } {
                if self.is_waiting_for(here, goal, line)? {
                    return Ok(Some((given.to_vec(), line)));
                }
            }
        }
        if is_at_prompt || given.len() == MOST_ANSWERS {
            return Ok(None);
        }
        let known = here.ways.answers.get(&here.now.last.cue).cloned();
        let mut guesses = question::answers_or(&here.now.last.question(), &USUAL_ANSWERS);
        // A number that stands for no square may be wanted for each of its coordinates.
        let is_sentinel = |answer: &&String| ["-1", "0"].contains(&answer.as_str());
        let twice: Vec<_> = guesses
            .iter()
            .filter(is_sentinel)
            .flat_map(|it| [" ", ","].map(|gap| [it.as_str(); 2].join(gap)))
            .collect();
        guesses.splice(guesses.len().min(2)..guesses.len().min(2), twice);
        guesses.splice(..0, given.last().filter(is_sentinel).cloned());
        let mut replies = Vec::new();
        for answer in known.iter().chain(guesses.iter().filter(|it| Some(*it) != known.as_ref())) {
            let Some(mut next) = self.fork(here) else { break };
            next.say(answer, LineKind::Answer)?;
            let reply = &next.now.last;
            // Yes and no may be answered alike. What it says to a third answer too is a complaint, and no next question.
            let is_complaint = replies.iter().filter(|it| **it == reply.gist()).count() >= 2;
            replies.push(reply.gist());
            let is_unheard = reply.boards.is_empty()
                && (is_complaint || reply.cue == here.now.last.cue || reply.cue == Cue::Silence);
            if !next.has_ended()
                && (!is_unheard || !next.asked().is_empty())
                && let found @ Some(_) = self.from(&next, goal, &[given, std::slice::from_ref(answer)].concat())?
            {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// A whole move must be tried with another piece than the last, or the program might just refuse its first line.
    fn is_waiting_for(&mut self, here: &Driver<'_>, goal: &Position, line: usize) -> Result<bool, Error> {
        let begins_alike = |played: &Move, count: usize| {
            let text = here.style.opening(goal.turn(), &path(*played)).map(|it| it.0).unwrap_or_default();
            text.split('\n').take(count).eq(here.now.entered.iter().take(count))
        };
        let first_square = here.style.prompts.lines() / 2;
        let mut witnesses = here.witnesses(goal);
        witnesses.retain(|played| begins_alike(played, line));
        witnesses.sort_by_key(|played| line == 0 && begins_alike(played, first_square));
        for played in witnesses.into_iter().take(if line == 0 { 2 } else { 1 }) {
            let Some(mut fork) = self.fork(here) else { break };
            fork.held = here.now.entered[..line].to_vec();
            if fork.plays(goal, played)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fork<'a>(&mut self, here: &Driver<'a>) -> Option<Driver<'a>> {
        self.forks_left = self.forks_left.checked_sub(1)?;
        Some(here.fork())
    }
}
