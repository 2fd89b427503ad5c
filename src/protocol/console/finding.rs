//! Trying a legal move, and keeping of what the program shows only that which is certain.

use super::board::Board;
use super::demands::Demands;
use super::driver::Driver;
use super::reading::is_trace;
use super::style::{LENIENT, path};
use super::ways::{Care, Place};
use super::{result, words};
use crate::process::{Ending, Error};
use crate::protocol::{Breakdown, LineKind, Observation, Standing};
use crate::rules::{Move, Position};

use crate::script::diagram::{Cells, cells};

pub(super) enum Finding {
    /// The program did as the rules ask, and waits for the next move.
    Right(Observation),
    /// It did as the rules ask, but cannot go on from there.
    Spent(Observation),
    Wrong(Observation),
    Broke(Breakdown),
    /// It took the step for something else, as it fairly may. Its game is no longer the scenario's.
    LeftOut,
    /// It ended the game by a house rule, such as a draw.
    Dropped,
    /// There is no telling what it did.
    Lost,
}

pub(super) fn refused() -> Observation {
    Observation { accepted: Some(false), ..Observation::default() }
}

pub(super) fn showing(board: &Cells) -> Observation {
    Observation { board: Some(Box::new(*board)), accepted: Some(true), ..Observation::default() }
}

pub(super) fn played(after: &Position) -> Observation {
    showing(&cells(after))
}

impl Driver<'_> {
    /// `may_be_drawn` if the game has gone on so long without progress that a house rule may end it.
    pub(super) fn try_move(
        &mut self,
        before: &Position,
        legal: Move,
        may_be_drawn: bool,
        care: Care,
    ) -> Result<Finding, Error> {
        let (rules, after) = (self.style.rules(), before.after(legal));
        let is_last = after.winner(rules).is_some();
        self.begin();
        self.type_move(before, legal)?;
        let hops = path(legal);
        let is_on_its_way = (1..=hops.len()).any(|count| self.shows_hops(before, &hops[..count]));
        let care = if is_last || !(is_on_its_way || self.now.boards.is_empty()) { Care::Hasty } else { care };
        let mut place = self.settle(&[after, *before], care)?;
        if is_last && place == Place::Unknown && !self.shows(&after) && self.announced().is_none() {
            self.say("", LineKind::Answer)?;
            place = self.settle(&[after], Care::Hasty)?;
        }
        let is_new_game = *before != Position::START && self.shows(&Position::START);
        let count = self.now.boards.len() - usize::from(is_new_game);
        self.now.boards.truncate(count);
        let standing = match self.standing(place, is_last, is_new_game) {
            Ok(standing) => standing,
            Err(breakdown) => return Ok(Finding::Broke(breakdown)),
        };
        let is_over = standing.is_some_and(|it| it != Standing::GoesOn);
        // A game that ends may leave an earlier board as its last.
        let is_stale = is_over && (1..hops.len()).any(|count| self.shows_hops(before, &hops[..count]));
        let seen = match self.now.boards.last().filter(|_| !is_stale).cloned() {
            Some(board) if board.shows(&after) => played(&after),
            Some(board) if board.shows(before) => Observation { board: Some(board.cells(before).into()), ..refused() },
            Some(board) => return self.judge_board(&board, before, legal, standing),
            None if is_over => Observation::default(),
            None if is_last => {
                return Ok(if self.asked().is_empty() {
                    Finding::Lost
                } else {
                    Finding::Wrong(Observation { standing, ..Observation::default() })
                });
            }
            None => match self.next_board(before, legal)? {
                Some(board) if board != cells(&after) => return Ok(Finding::Wrong(showing(&board))),
                Some(_) => played(&after),
                None => refused(),
            },
        };
        let seen = Observation { standing, ..seen };
        Ok(match (seen.accepted, standing) {
            (Some(false), _) if place == Place::Ready => Finding::Wrong(seen),
            (Some(false), _) => Finding::Lost,
            _ if is_last => self.judge_end(&after, seen),
            (_, Some(Standing::GoesOn)) => Finding::Right(seen),
            (_, None) => Finding::Spent(seen),
            (_, Some(standing)) if standing == Standing::Drawn || may_be_drawn => self.judge_draw(&after, seen),
            _ => Finding::Wrong(seen),
        })
    }

    /// The program has ended the game with a capture that it played by itself.
    pub(super) fn judge_unasked_end(&self, after: &Position) -> Finding {
        let place = if self.asked().is_empty() { Place::Unknown } else { Place::Ready };
        let is_new_game = self.now.last.boards.last().is_some_and(|board| board.shows(&Position::START));
        match self.standing(place, true, is_new_game) {
            Ok(standing) => self.judge_end(after, Observation { standing, ..played(after) }),
            Err(breakdown) => Finding::Broke(breakdown),
        }
    }

    /// `after` is the end of the game under the English rules.
    fn judge_end(&self, after: &Position, seen: Observation) -> Finding {
        let is_demanded = self.style.demands.ends_game(after);
        match seen.standing {
            Some(Standing::GoesOn) | None if !is_demanded => Finding::Dropped,
            None => Finding::Lost,
            Some(Standing::Drawn) if !is_demanded => {
                Finding::Spent(Observation { standing: Some(Standing::Over), ..seen })
            }
            Some(Standing::Won(side)) if side != after.turn() => Finding::Spent(seen),
            Some(Standing::Over) => Finding::Spent(seen),
            _ => Finding::Wrong(seen),
        }
    }

    /// A draw is a house rule, unless the program takes a side that can still capture for blocked.
    fn judge_draw(&self, after: &Position, seen: Observation) -> Finding {
        let has_only_captures = after.moves(LENIENT).iter().all(|it| it.is_jump());
        let is_stuck = after.is_blocked(self.style.rules(), after.turn().opponent());
        if has_only_captures && !is_stuck { Finding::Wrong(seen) } else { Finding::Dropped }
    }

    /// `board` is neither that before the move nor that after it.
    fn judge_board(
        &self,
        board: &Board,
        before: &Position,
        legal: Move,
        standing: Option<Standing>,
    ) -> Result<Finding, Error> {
        let (after, wanted) = (before.after(legal), path(legal));
        let is_another =
            |other: &Move| other.is_jump() && !wanted.starts_with(&path(*other)) && board.shows(&before.after(*other));
        if board.is_unreadable_as(&after) || before.moves(self.style.rules()).iter().any(is_another) {
            return Ok(Finding::Lost);
        }
        // Some programs draw a crown only on the next board.
        let uncrowned = after.with(legal.to(), before.piece_on(legal.from()));
        let goes_on = standing == Some(Standing::GoesOn);
        if legal.crowns() && board.shows(&uncrowned) {
            let seen = Observation { standing, ..played(&after) };
            if after.winner(self.style.rules()).is_some() {
                return Ok(self.judge_end(&after, seen));
            } else if goes_on && self.next_board(before, legal)?.is_some_and(|next| next == cells(&after)) {
                return Ok(Finding::Right(seen));
            }
        }
        Ok(Finding::Wrong(showing(&board.wrong_cells(&after))))
    }

    /// The board after a legal move as the board after the next move shows it, if the program plays that.
    fn next_board(&self, before: &Position, legal: Move) -> Result<Option<Cells>, Error> {
        let (after, mut fork) = (before.after(legal), self.fork());
        fork.held.clear();
        let spares_piece = |reply: &Move| !reply.captured().contains(legal.to());
        let replies = fork.witnesses(&after);
        let Some(&reply) = replies.iter().find(|it| spares_piece(it)).or(replies.first()) else { return Ok(None) };
        fork.plays(&after, reply)?;
        let is_played = |board: &&Board| {
            !board.shows(before) && !board.shows(&after) && !board.shows(&before.with_turn(after.turn()).after(reply))
        };
        Ok(fork.now.boards.last().filter(is_played).map(|board| without(board, &after, reply)))
    }

    /// What the program says of the game, or how it has broken down.
    fn standing(&self, place: Place, is_last: bool, is_new_game: bool) -> Result<Option<Standing>, Breakdown> {
        let announced = self.announced();
        let has_trace = self.now.lines.iter().any(|line| is_trace(line));
        let has_news = self.now.lines.iter().any(|line| self.style.prompts.is_news(line));
        let Demands { exercise, .. } = self.style.demands;
        Ok(match self.now.last.ending {
            Some(_) if announced.is_some() && (is_last || !has_trace) => announced,
            // Its last words may be in any language. The exercises ask for some.
            Some(Ending::Exited(status))
                if is_last && status.code().is_some() && !has_trace && (has_news || exercise.is_none()) =>
            {
                Some(Standing::Over)
            }
            Some(Ending::Exited(status)) if status.success() && has_news && !has_trace => Some(Standing::Over),
            Some(ending) => return Err(breakdown(ending)),
            None if is_new_game => announced.or(Some(Standing::Over)),
            None if place == Place::Ready => announced.filter(|_| is_last).or(Some(Standing::GoesOn)),
            None if is_last && !self.style.prompts.resembles(&self.now.last.cue, 0) => {
                announced.or(Some(Standing::Over))
            }
            None => announced,
        })
    }

    fn announced(&self) -> Option<Standing> {
        // A method in a stack trace may well be called `won`.
        let is_said =
            |line: &&String| !is_trace(line) && (self.style.prompts.is_news(line) || words::words(line).len() <= 2);
        result::read(&self.now.lines.iter().filter(is_said).cloned().collect::<Vec<_>>(), &self.style.names())
    }
}

/// What `board` says of `position`, once `played` has been made in it.
pub(super) fn without(board: &Board, position: &Position, played: Move) -> Cells {
    let after = position.after(played);
    let (mut shown, earlier, later) = (board.cells(&after), cells(position), cells(&after));
    for ((cell, earlier), later) in shown.iter_mut().zip(earlier).zip(later) {
        *cell = if *cell == later { earlier } else { *cell };
    }
    shown
}

pub(super) fn breakdown(ending: Ending) -> Breakdown {
    match ending {
        Ending::TimedOut(limit) => Breakdown::TimedOut(limit),
        Ending::TooMuchMemory(limit) => Breakdown::TooMuchMemory(limit),
        Ending::TooMuchOutput(limit) => Breakdown::TooMuchOutput(limit),
        Ending::Exited(status) if status.success() => Breakdown::Stopped,
        Ending::Exited(status) => Breakdown::Crashed(status),
    }
}
