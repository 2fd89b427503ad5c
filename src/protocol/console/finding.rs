//! Trying one step, and keeping of what the program shows only that which is certain.

use super::board::Board;
use super::demands::Demands;
use super::driver::{Driver, Intent};
use super::reading::is_trace;
use super::style::{LENIENT, partway, path};
use super::ways::{Care, Place};
use super::{result, words};
use crate::process::{Ending, Error};
use crate::protocol::{Breakdown, CaptureRule, LineKind, Observation, Standing};
use crate::rules::{Move, Point, Position, Reason, Squares};
use crate::scenario::Typo;
use crate::script::MoveCommand;
use crate::script::diagram::{Cells, cells, points};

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

fn showing(board: &Cells) -> Observation {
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

    pub(super) fn try_invalid(&mut self, before: &Position, order: &MoveCommand, text: &str) -> Result<Finding, Error> {
        let (rules, hops) = (self.style.rules(), order.path().collect::<Vec<_>>());
        let reason = before.judge(rules, order.side, order.from, order.to, &order.further).err();
        // A jump that is typed hop by hop stops only once the program has been told so.
        let passed = partway(before, &hops).with_turn(before.turn().opponent());
        let finding = self.try_refusal(before, text, (reason == Some(Reason::JumpUnfinished)).then_some(passed))?;
        let may_mean_quit = |point: &Point| {
            let label = self.style.syntax.square(order.side, *point).unwrap_or_default();
            let is_offered = |token: &str| words::tokens(&self.style.text).any(|word| word == token);
            let on_board =
                points().filter_map(|at| self.style.syntax.square(order.side, at)).collect::<Vec<_>>().join(" ");
            self.style.syntax.is_below_range(order.side, *point)
                || words::tokens(&label)
                    .any(|token| is_offered(token) && !words::tokens(&on_board).any(|it| it == token))
        };
        let is_huffed = || self.style.has_house_rule(CaptureRule::Huffed) && self.shows_huff(before, &hops);
        let is_stuck_piece = || {
            before.piece_at(order.from).is_some_and(|piece| piece.side == before.turn())
                && before.moves(rules).iter().all(|legal| legal.from().point() != order.from)
        };
        Ok(match finding {
            Finding::Broke(Breakdown::Stopped) if hops.iter().any(may_mean_quit) => Finding::LeftOut,
            Finding::Wrong(_) if is_huffed() => Finding::Spent(refused()),
            Finding::Wrong(_) | Finding::LeftOut if let Some(kept) = self.part_kept(before, &hops)? => {
                Finding::Wrong(Observation { board: Some(cells(&kept).into()), turn: Some(before.turn()), ..refused() })
            }
            // It may be asking where that piece should go, and no answer would show that.
            Finding::Lost if is_stuck_piece() => Finding::LeftOut,
            other => other,
        })
    }

    /// The position after the beginning of an invalid path, if the program has played that and yet refused the path. It
    /// may fairly take the path for its beginning, but then the other side would move next.
    fn part_kept(&self, before: &Position, hops: &[Point]) -> Result<Option<Position>, Error> {
        let mut parts = (2..hops.len()).filter_map(|count| before.judge_path(LENIENT, &hops[..count]).ok());
        let Some(after) = parts.find_map(|part| Some(before.after(part)).filter(|after| self.shows(after))) else {
            return Ok(None);
        };
        let can_move = |position: &Position| {
            let first = self.witnesses(position).first().copied();
            first.map(|played| self.fork().plays(position, played)).transpose()
        };
        let has_kept_turn =
            can_move(&after)? == Some(false) && can_move(&after.with_turn(before.turn()))? == Some(true);
        Ok(has_kept_turn.then_some(after))
    }

    /// An empty line may mean to quit, and half a move may leave the program waiting for the rest.
    pub(super) fn try_typo(&mut self, before: &Position, typo: Typo) -> Result<Finding, Error> {
        let text = self.style.typo(before, typo);
        let finding = self.try_refusal(before, &text, None)?;
        let is_empty = self.now.entered.last().is_some_and(String::is_empty);
        Ok(match finding {
            Finding::Broke(Breakdown::Stopped) if is_empty => Finding::LeftOut,
            Finding::Lost => Finding::LeftOut,
            other => other,
        })
    }

    /// `if_played` is where the program would stand if it took the attempt, where that needs answers to show.
    fn try_refusal(&mut self, before: &Position, text: &str, if_played: Option<Position>) -> Result<Finding, Error> {
        self.begin();
        let is_whole = self.enter(text, before, Intent::Invalid)?;
        let passed = before.with_turn(before.turn().opponent());
        let goals: Vec<_> = [*before, passed].into_iter().chain(if_played).collect();
        let place = self.settle(&goals, if self.has_left(before) { Care::Hasty } else { Care::Usual })?;
        if let Some(finding) = self.judge_change(before, &before.moves(self.style.rules()), is_whole) {
            return Ok(finding);
        }
        Ok(if place == Place::Ready { Finding::Right(refused()) } else { Finding::Lost })
    }

    /// `None` if the program runs on, and has shown no other board than `before`. The program may fairly have
    /// taken what was typed for one of the `legal` moves.
    pub(super) fn judge_change(&self, before: &Position, legal: &[Move], is_whole: bool) -> Option<Finding> {
        let board = self.now.boards.last().filter(|board| !board.shows(before));
        let is_explained = |board: &Board| {
            !is_whole
                || board.is_unreadable_as(before)
                || (board.shows(&Position::START) && *before != Position::START)
                || legal.iter().any(|legal| board.shows(&before.after(*legal)))
        };
        match (board, self.now.last.ending) {
            (Some(board), None) if is_explained(board) => Some(Finding::LeftOut),
            (Some(board), _) if !is_explained(board) => {
                // The side that is called only helps to name the mistake that the board has shown.
                let turn = self.style.prompts.called(&self.now.lines).filter(|_| !self.has_ended());
                Some(Finding::Wrong(Observation { turn, ..showing(&board.wrong_cells(before)) }))
            }
            (_, ending) => ending.map(|ending| Finding::Broke(breakdown(ending))),
        }
    }

    /// Whether the board is that before or after the attempt, less some of the pieces that could have captured.
    pub(super) fn shows_huff(&self, before: &Position, hops: &[Point]) -> bool {
        let (jumpers, moved) = (before.jumpers(), before.judge_path(LENIENT, hops).ok());
        let after = moved.map(|it| {
            let has_moved = jumpers.contains(it.from());
            (
                before.after(it),
                if has_moved { (jumpers - Squares::of(it.from())) | Squares::of(it.to()) } else { jumpers },
            )
        });
        [(*before, jumpers)].into_iter().chain(after).any(|(position, culprits)| {
            let less = |gone: Squares| gone.iter().fold(position, |left, square| left.with(square, None));
            culprits.iter().map(Squares::of).chain([culprits]).any(|gone| !gone.is_empty() && self.shows(&less(gone)))
        })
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
