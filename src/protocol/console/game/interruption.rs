//! Typing a wrong hop in the middle of a multiple jump. It has a start of its own, since a program may end the turn.

use super::Game;
use crate::process::Error;
use crate::protocol::Observation;
use crate::protocol::console::driver::Intent;
use crate::protocol::console::finding::{Finding, refused};
use crate::protocol::console::style::{LENIENT, partway};
use crate::protocol::console::ways::Care;
use crate::rules::Jumps;
use crate::script::MoveCommand;

impl Game<'_> {
    pub(super) fn interrupt(&mut self, index: usize, jump: &MoveCommand, with: &MoveCommand) -> Result<Finding, Error> {
        let (style, before, path) = (self.driver.style, self.position, jump.path().collect::<Vec<_>>());
        let halfway = partway(&before, &path[..2]);
        let (Some(text), Ok(first), Ok(whole), true) = (
            style.interruption(&halfway, jump, with),
            before.judge_path(LENIENT, &path[..2]),
            before.judge_path(LENIENT, &path),
            self.ahead.is_empty(),
        ) else {
            return Ok(Finding::LeftOut);
        };
        let (mut driver, is_back) = self.replay(self.history.len())?;
        driver.session.step = index;
        driver.begin();
        driver.type_move(&before, first)?;
        // Whatever is wrong with the first hop is left to the step that plays the whole jump.
        if !is_back || !driver.prepare_hop(&before, &path[..2])? {
            return Ok(Finding::LeftOut);
        }

        let is_whole = driver.enter_hop(&text, &halfway, Intent::Invalid)?;
        let mut finisher = driver.fork();
        driver.settle(&[], Care::Hasty)?;
        if driver.shows_hops(&before, &path[..2]) || driver.shows(&before) {
            driver.now.boards.clear();
        }
        let jumps_on = |legal: &_| driver.shows(&before.after(*legal));
        if before.continuations(LENIENT, &path[..2]).iter().any(jumps_on) {
            return Ok(Finding::LeftOut);
        }

        if let Some(finding) = driver.judge_change(&halfway, &[], is_whole) {
            if !matches!(finding, Finding::LeftOut) {
                self.driver = driver;
            }
            return Ok(finding);
        }
        // The refusal shows in that the jump can still be finished, or else in the board after the opponent's move.
        if finisher.ways.answer_to(&finisher.now.last.cue).is_some_and(String::is_empty) {
            finisher.say("", crate::protocol::LineKind::Answer)?;
        }
        if let Some(hop) = style.next_hop(jump.side, path[1], path[2]) {
            finisher.enter_hop(&hop, &halfway, Intent::Legal)?;
            finisher.type_hops(&before, &path, 2)?;
            finisher.settle(&[], Care::Hasty)?;
        }
        if finisher.shows(&before.after(whole)) {
            return Ok(Finding::Right(refused()));
        }
        let passed = before.after(first);
        let witness = driver.witnesses(&passed).first().copied();
        Ok(match witness.map_or(Ok(false), |reply| driver.plays(&passed, reply))? {
            true if style.demands.rules.is_some_and(|rules| rules.jumps == Jumps::MustFinish) => {
                self.driver = driver;
                Finding::Wrong(Observation { turn: Some(passed.turn()), ..refused() })
            }
            true => Finding::Right(refused()),
            false => Finding::LeftOut,
        })
    }
}
