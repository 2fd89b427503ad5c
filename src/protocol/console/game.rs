//! Playing a scenario on a program.
//!
//! What goes wrong after a refusal may be our own misunderstanding of what the program was waiting for. So it is tried
//! again on a new start, with nothing before it but the legal moves, and only what goes wrong there is reported.

mod interruption;
mod turn;

use super::driver::Driver;
use super::finding::{Finding, played};
use super::launcher::Launcher;
use super::style::{Saving, Style, path};
use super::ways::Care;
use crate::process::Error;
use crate::protocol::{CaptureRule, Layout, LineKind, Observation, Run};
use crate::rules::{Move, Position};
use crate::scenario::{Action, Scenario};
use crate::script::LevelNumber;

/// After so many moves without a capture, a house rule may call a draw.
const QUIET_MOVES: usize = 20;

/// A legal move of the game so far.
#[derive(Clone, Copy)]
struct Ply {
    step: usize,
    before: Position,
    played: Move,
    /// The program played it without being asked.
    is_its_own: bool,
}

pub(super) struct Game<'a> {
    scenario: &'a Scenario,
    pub(super) driver: Driver<'a>,
    position: Position,
    history: Vec<Ply>,
    /// Captures that the program has already played by itself, the next one last.
    ahead: Vec<Move>,
    /// The steps since the last legal move. The next one will show that they have changed nothing.
    unproven: Vec<usize>,
    /// The program has been told nothing but legal moves.
    is_plain: bool,
    /// It has left the game, and must be started again for the next step.
    is_spent: bool,
    run: Run,
}

/// A step, which may be an earlier one than the last, and what came of it.
type Verdict = (usize, Finding);

impl<'a> Game<'a> {
    pub(super) fn new(launcher: &'a Launcher, style: &'a Style, scenario: &'a Scenario) -> Result<Self, Error> {
        Ok(Self {
            scenario,
            driver: Driver::open(launcher, style)?,
            position: Position::START,
            history: Vec::new(),
            ahead: Vec::new(),
            unproven: Vec::new(),
            is_plain: true,
            is_spent: false,
            run: Run { layout: Layout::Right, ..Run::default() },
        })
    }

    pub(super) fn play(&mut self) -> Result<Run, Error> {
        let mut last = None;
        for index in 0..self.scenario.steps.len() {
            match self.step(index)? {
                (_, Finding::Right(seen)) => self.run.observations.push(seen),
                (_, Finding::Spent(seen)) => {
                    self.is_spent = true;
                    self.run.observations.push(seen);
                }
                (_, Finding::LeftOut) => self.leave_out(index),
                verdict => last = Some(verdict),
            }
            if last.is_some() {
                break;
            }
        }
        if let Some((step, finding)) = last.map_or_else(|| self.prove(), |last| Ok(Some(last)))? {
            self.end_at(step, finding);
        }
        let session = &self.driver.session;
        if self.run.lost_track || self.run.breakdown.is_some() {
            self.run.error_tail = session.last_words();
        }
        self.run.typed = session.typed.as_slice().into();
        self.run.files.push(("dialogue.txt", session.record()));
        Ok(std::mem::take(&mut self.run))
    }

    fn leave_out(&mut self, step: usize) {
        self.run.left_out.push(step);
        self.run.observations.resize(self.run.observations.len().max(step + 1), Observation::default());
        self.run.observations[step] = Observation::default();
    }

    fn end_at(&mut self, step: usize, finding: Finding) {
        self.run.observations.truncate(step);
        self.run.left_out.retain(|earlier| *earlier < step);
        match finding {
            Finding::Right(seen) | Finding::Spent(seen) | Finding::Wrong(seen) => {
                if seen.accepted == Some(false) {
                    let mut lines = self.driver.session.typed.iter_mut().rev();
                    let last = lines.find(|line| line.step == step && line.kind == LineKind::Move);
                    if let Some(line) = last {
                        line.kind = LineKind::Refused;
                    }
                }
                self.run.observations.push(seen);
            }
            Finding::Broke(breakdown) => self.run.breakdown = Some(breakdown),
            Finding::Dropped => (step..self.scenario.steps.len()).for_each(|later| self.leave_out(later)),
            Finding::LeftOut | Finding::Lost => self.run.lost_track = true,
        }
    }

    fn step(&mut self, index: usize) -> Result<Verdict, Error> {
        let (action, style) = (&self.scenario.steps[index].action, self.driver.style);
        let text = match action {
            // It has one board.
            _ if action.level() != LevelNumber::FIRST => None,
            Action::Load(_) if index == 0 => return Ok((index, self.start())),
            Action::Load(_) | Action::Rules(_) | Action::List(_) | Action::Setup(..) => {
                return Ok((index, Finding::Lost));
            }
            Action::Interrupt { jump, with } => return Ok((index, self.interrupt(index, jump, with)?)),
            Action::Move(order) => match self.legal(index) {
                Some(legal) => return self.play_legal(index, legal),
                None => style.attempt(&self.position, order),
            },
            Action::Typo(typo) => Some(style.typo(&self.position, *typo)),
            Action::Resume => (style.saving != Saving::NotOffered).then(String::new),
            Action::Look(_) => None,
        };
        let is_busy = !self.ahead.is_empty() || (!self.is_spent && !self.driver.menu(self.position.turn()).is_empty());
        let Some(text) = text.filter(|_| !is_busy) else { return Ok((index, Finding::LeftOut)) };
        if let Some(verdict) = self.get_ready(index, &text)? {
            return Ok(verdict);
        }
        let mut finding = self.try_other(index)?;
        if !matches!(finding, Finding::Right(_)) && !self.is_plain {
            if let Some(verdict) = self.examine_unproven()?.map_or_else(|| self.restart(index), |it| Ok(Some(it)))? {
                return Ok(verdict);
            }
            finding = self.try_other(index)?;
        }
        self.is_plain = false;
        match finding {
            Finding::Right(_) => self.unproven.push(index),
            _ => self.is_spent = true,
        }
        Ok((index, finding))
    }

    fn legal(&self, index: usize) -> Option<Move> {
        let Action::Move(order) = &self.scenario.steps[index].action else { return None };
        self.position.judge(self.driver.style.rules(), order.side, order.from, order.to, &order.further).ok()
    }

    fn start(&self) -> Finding {
        match self.driver.now.last.ending {
            Some(ending) => Finding::Broke(super::finding::breakdown(ending)),
            None if self.driver.has_left(&Position::START) => Finding::Lost,
            None => Finding::Right(Observation::default()),
        }
    }

    /// Tries a step that must leave the game as it is.
    fn try_other(&mut self, index: usize) -> Result<Finding, Error> {
        let (driver, position) = (&mut self.driver, &self.position);
        driver.session.step = index;
        match &self.scenario.steps[index].action {
            Action::Typo(typo) => driver.try_typo(position, *typo),
            Action::Move(order) if let Some(text) = driver.style.attempt(position, order) => {
                driver.try_invalid(position, order, &text)
            }
            Action::Resume => driver.try_resume(position),
            _ => Ok(Finding::LeftOut),
        }
    }

    fn play_legal(&mut self, index: usize, legal: Move) -> Result<Verdict, Error> {
        let (before, after, style) = (self.position, self.position.after(legal), self.driver.style);
        let theirs = self.ahead.pop();
        if theirs.is_some_and(|theirs| theirs != legal) || (theirs.is_none() && !style.can_choose(&before, legal)) {
            return Ok((index, Finding::Dropped));
        }
        let mut finding = Finding::Right(played(&after));
        if theirs.is_none() {
            let text = style.opening(before.turn(), &path(legal)).map(|it| it.0).unwrap_or_default();
            if let Some(verdict) = self.get_ready(index, &text)? {
                return Ok(verdict);
            }
            finding = self.try_legal(index, legal, Care::Usual)?;
            if !matches!(finding, Finding::Right(_)) && (!self.is_plain || self.driver.now.is_answered_blindly) {
                if let Some(verdict) =
                    self.examine_unproven()?.map_or_else(|| self.restart(index), |it| Ok(Some(it)))?
                {
                    return Ok(verdict);
                }
                finding = self.try_legal(index, legal, Care::Wary)?;
            }
            if let Some(verdict) = self.kept_turn(index, legal, &finding)? {
                return Ok(verdict);
            }
        } else if after.winner(style.rules()).is_some() {
            finding = self.driver.judge_unasked_end(&after);
        }
        self.unproven.clear();
        self.history.push(Ply { step: index, before, played: legal, is_its_own: theirs.is_some() });
        self.position = after;
        Ok((index, finding))
    }

    fn try_legal(&mut self, index: usize, legal: Move, care: Care) -> Result<Finding, Error> {
        let after = self.position.after(legal);
        let quiet = self.history.iter().rev().take_while(|ply| !ply.played.is_jump());
        let may_be_drawn = quiet.clone().count() + 1 >= QUIET_MOVES || quiet.clone().any(|ply| ply.before == after);
        self.driver.session.step = index;
        let finding = self.driver.try_move(&self.position, legal, may_be_drawn && !legal.is_jump(), care)?;
        if self.driver.style.has_house_rule(CaptureRule::Automatic)
            && let Some(ahead) = self.driver.played_ahead(&after)
        {
            let last = ahead.iter().rev().fold(after, |position, capture| position.after(*capture));
            self.ahead = ahead;
            let is_cut_short = self.driver.has_ended() && last.winner(self.driver.style.rules()).is_none();
            return Ok(if is_cut_short { Finding::Dropped } else { Finding::Right(played(&after)) });
        }
        Ok(finding)
    }

    /// Starts the program again unless it would take `text` as it is meant. Gives a verdict if that goes wrong.
    fn get_ready(&mut self, index: usize, text: &str) -> Result<Option<Verdict>, Error> {
        if !self.is_spent && self.driver.can_enter(text) {
            return Ok(None);
        }
        self.prove()?.map_or_else(|| self.restart(index), |verdict| Ok(Some(verdict)))
    }

    /// Gives a verdict on the step with this index if the game so far cannot be played again.
    fn restart(&mut self, index: usize) -> Result<Option<Verdict>, Error> {
        let (driver, is_back) = self.replay(self.history.len())?;
        (self.driver, self.is_plain, self.is_spent) = (driver, true, false);
        self.unproven.clear();
        Ok((!is_back).then_some((index, Finding::Lost)))
    }

    /// A fork with only so many of the legal moves, and whether it has played them and waits for the next.
    fn replay(&self, count: usize) -> Result<(Driver<'a>, bool), Error> {
        let mut driver = self.driver.fork_at(self.driver.style.start.answers.len());
        let mut place = super::ways::Place::Ready;
        for Ply { step, before, played, .. } in self.history[..count].iter().filter(|ply| !ply.is_its_own) {
            driver.session.step = *step;
            driver.begin();
            driver.type_move(before, *played)?;
            place = driver.settle(&[before.after(*played)], Care::Hasty)?;
        }
        Ok((driver, place == super::ways::Place::Ready))
    }
}
