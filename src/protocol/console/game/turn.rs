//! Whose turn it is, as the next move that a program accepts shows it.

use super::{Game, Verdict};
use crate::process::Error;
use crate::protocol::console::driver::{Driver, Intent};
use crate::protocol::console::finding::{Finding, breakdown, played, refused, without};
use crate::protocol::console::style::{Further, LENIENT, path};
use crate::protocol::console::ways::Care;
use crate::protocol::{LineKind, Observation, TypedLine};
use crate::rules::{Move, Piece, Position};

impl<'a> Game<'a> {
    /// Shows that the last refusals have left the board and the turn as they were. That uses up this start.
    pub(super) fn prove(&mut self) -> Result<Option<Verdict>, Error> {
        // A program that has let a piece be chosen still knows whose turn it is.
        let mut is_proven = self.unproven.is_empty() || (!self.is_spent && !self.driver.held.is_empty());
        if !is_proven && !self.is_spent {
            let witness = self.driver.witnesses(&self.position).first().copied();
            self.driver.session.step = self.run.observations.len();
            is_proven = witness.map_or(Ok(false), |witness| self.driver.plays(&self.position, witness))?;
        }
        if is_proven { Ok(None) } else { self.examine_unproven() }
    }

    /// Tries each step since the last legal move by itself, and gives the first that leaves the game changed.
    pub(super) fn examine_unproven(&mut self) -> Result<Option<Verdict>, Error> {
        for step in std::mem::take(&mut self.unproven) {
            if let Some(lost) = self.restart(step)? {
                return Ok(Some(lost));
            }
            let finding = match self.try_other(step)? {
                Finding::Right(_) => self.aftermath()?,
                other => other,
            };
            self.is_spent = true;
            match finding {
                Finding::Right(_) | Finding::Spent(_) => {}
                Finding::LeftOut => self.leave_out(step),
                other => return Ok(Some((step, other))),
            }
        }
        Ok(None)
    }

    /// What the next move shows of a step that has just been refused.
    fn aftermath(&mut self) -> Result<Finding, Error> {
        let (position, passed) = (self.position, self.position.with_turn(self.position.turn().opponent()));
        if !self.driver.held.is_empty() && self.driver.witnesses(&position).is_empty() {
            return Ok(Finding::Right(refused()));
        }
        // Only a move that the program plays without that step before it can show anything.
        let mut witness = None;
        for legal in self.driver.witnesses(&position).into_iter().take(3) {
            if self.replay(self.history.len())?.0.plays(&position, legal)? {
                witness = Some(legal);
                break;
            }
        }
        let Some(witness) = witness else { return Ok(Finding::LeftOut) };
        let mut next = self.driver.fork();
        if sequel(&mut next, LineKind::Sequel, |driver| driver.plays(&position, witness))? {
            return Ok(Finding::Right(refused()));
        }
        if let Some(other) = Self::moved_by_other(&self.driver, &passed, self.driver.witnesses(&passed))? {
            self.driver = other;
            return Ok(Finding::Wrong(Observation { turn: Some(passed.turn()), ..refused() }));
        }
        let finding = match (next.now.boards.last(), next.now.last.ending) {
            (_, Some(ending)) => Finding::Broke(breakdown(ending)),
            (Some(board), _) if !board.shows(&position) && !board.is_unreadable_as(&position.after(witness)) => {
                Finding::Wrong(Observation {
                    board: Some(without(board, &position, witness).into()),
                    ..Observation::default()
                })
            }
            _ => Finding::Lost,
        };
        self.driver = next;
        Ok(finding)
    }

    /// A fork of `driver` that has played one of the first of `moves` in `position`.
    fn moved_by_other(driver: &Driver<'a>, position: &Position, moves: Vec<Move>) -> Result<Option<Driver<'a>>, Error> {
        for legal in moves.into_iter().take(2) {
            let mut fork = driver.fork();
            if sequel(&mut fork, LineKind::OutOfTurn, |fork| fork.plays(position, legal))? {
                return Ok(Some(fork));
            }
        }
        Ok(None)
    }

    /// Where the program does not go on as it should, finds out whether the side that has moved may move again.
    /// `finding` is that on `legal`, which is the step with this index.
    pub(super) fn kept_turn(&mut self, index: usize, legal: Move, finding: &Finding) -> Result<Option<Verdict>, Error> {
        let (step, before, moved, driver) = match (finding, self.history.last()) {
            (Finding::Spent(seen), _) if seen.standing.is_none() => (index, self.position, legal, self.driver.fork()),
            (Finding::Wrong(seen), Some(last)) if seen.accepted == Some(false) && !last.is_its_own => {
                let driver = self.replay(self.history.len())?.0;
                // If it takes another move of this side, it only has a quarrel with that one.
                let mut others = driver.witnesses(&self.position);
                others.retain(|other| *other != legal);
                if Self::moved_by_other(&driver, &self.position, others)?.is_some() {
                    return Ok(None);
                }
                (last.step, last.before, last.played, driver)
            }
            _ => return Ok(None),
        };
        match Self::moves_again(&driver, &before, moved)? {
            Some(other) => self.driver = other,
            // It plays no move of the side that has the turn, and what it asks for says why.
            None if step == index && self.asks_for_hop(&driver) => {}
            None if step < index && driver.style.prompts.called(&driver.now.lines) == Some(before.turn()) => {
                let first = self.driver.session.typed.iter().position(|line| line.step == index).unwrap_or(0);
                mark(&mut self.driver.session.typed[first..], LineKind::RefusedSequel);
                self.driver.session.typed[first..].iter_mut().for_each(|line| line.step = step);
            }
            None => return Ok(None),
        }
        let seen = Observation { turn: Some(before.turn()), ..played(&before.after(moved)) };
        Ok(Some((step, Finding::Wrong(seen))))
    }

    fn asks_for_hop(&self, driver: &Driver<'_>) -> bool {
        let style = self.driver.style;
        style.ends_captures && matches!(&style.further, Further::Hops(hops) if hops.cue == driver.now.last.cue)
    }

    /// A fork of `driver` in which the side that has played `moved` has moved again.
    fn moves_again(driver: &Driver<'a>, before: &Position, moved: Move) -> Result<Option<Driver<'a>>, Error> {
        let (side, again) = (before.turn(), before.partway(moved));
        // The program may believe that the piece can jump on, backward or as a new king.
        let as_king = again.with(moved.to(), Some(Piece::king(side)));
        let goes_on = |hop: &Move| hop.from() == moved.to() && hop.captured().len() == 1;
        for hop in as_king.moves(LENIENT).into_iter().filter(goes_on) {
            let (mut fork, [from, to]) = (driver.fork(), [path(hop)[0], path(hop)[1]]);
            let Some(text) = driver.style.next_hop(side, from, to) else { break };
            let is_played = sequel(&mut fork, LineKind::OutOfTurn, |fork| {
                fork.begin();
                fork.enter_hop(&text, &again, Intent::Legal)?;
                fork.settle(&[], Care::Hasty)?;
                let after = as_king.after(hop);
                Ok(fork.shows(&after) || fork.shows(&after.with(hop.to(), again.piece_on(moved.to()))))
            })?;
            if is_played {
                return Ok(Some(fork));
            }
        }
        // With one move for the other side, a program that checks no turn may just have a quarrel with that one.
        let has_choice = before.after(moved).moves(driver.style.rules()).len() > 1;
        let is_called = driver.style.prompts.called(&driver.now.lines);
        let others = if is_called.map_or(has_choice, |called| called == side || has_choice) {
            driver.witnesses(&again)
        } else {
            Vec::new()
        };
        Self::moved_by_other(driver, &again, others)
    }
}

/// Does `work`, and marks the last line of the move that it types as only showing what came before.
fn sequel<'a>(
    driver: &mut Driver<'a>,
    kind: LineKind,
    work: impl FnOnce(&mut Driver<'a>) -> Result<bool, Error>,
) -> Result<bool, Error> {
    let first = driver.session.typed.len();
    let result = work(driver)?;
    mark(&mut driver.session.typed[first..], kind);
    Ok(result)
}

fn mark(lines: &mut [TypedLine], last: LineKind) {
    let moves = lines.iter_mut().rev().filter(|line| line.kind == LineKind::Move);
    moves.enumerate().for_each(|(index, line)| line.kind = if index == 0 { last } else { LineKind::Sequel });
}
