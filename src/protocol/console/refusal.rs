//! Trying a step that must be refused, and telling a mistake from another fair way to take it.

use super::board::Board;
use super::driver::{Driver, Intent};
use super::finding::{Finding, breakdown, refused, showing};
use super::style::{LENIENT, partway};
use super::ways::{Care, Place};
use super::words;
use crate::process::Error;
use crate::protocol::{Breakdown, CaptureRule, Observation};
use crate::rules::{Move, Point, Position, Reason, Squares};
use crate::scenario::Typo;
use crate::script::MoveCommand;
use crate::script::diagram::{cells, points};

impl Driver<'_> {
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
        let Some(part) = parts.find(|part| self.shows(&before.after(*part))) else { return Ok(None) };
        // It may also be waiting for the rest of the jump, so a move by that piece would show nothing.
        let can_move = |position: &Position| {
            let witness = self.witnesses(position).into_iter().find(|played| played.from() != part.to());
            witness.map(|played| self.fork().plays(position, played)).transpose()
        };
        let after = before.after(part);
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
