//! Trying a scenario's steps on a program, and keeping from the observations whatever may be our own misreading.

use super::dialect::{Chain, Further, LENIENT, capture_of, partway, path};
use super::observe::{self, Expectation};
use super::table::Table;
use crate::process::Error;
use crate::protocol::{Breakdown, Observation, Run};
use crate::rules::{Captures, Move, Position, Rules};
use crate::scenario::{Action, Scenario, Typo};
use crate::script::{LevelNumber, MoveCommand};

/// How often one run starts the program again for an invalid attempt, to get it away from its second prompt.
const MOST_RESTARTS: usize = 3;
const EMPTY_LINE_QUITS: &str =
    "enter to quit, enter to exit, enter to resign, enter to give up, blank to quit, blank line, empty line";

enum Turnout {
    /// The game is still the scenario's.
    Kept(Observation),
    /// The game has ended, or has left the scenario's.
    Last(Observation),
    Untried,
    Undecided,
    Broke(Breakdown),
}

struct Game<'a, 's> {
    table: Table<'a, 's>,
    rules: Rules,
    position: Position,
    history: Vec<Move>,
    /// Captures that the program has already played by itself, the next one last.
    ahead: Vec<Move>,
    /// The first hop of the next move has been typed.
    is_begun: bool,
    has_king: bool,
    restarts: usize,
}

pub(super) fn play(table: Table<'_, '_>, scenario: &Scenario) -> Result<Run, Error> {
    let (rules, position) = (scenario.rules, Position::START);
    let (history, ahead) = (Vec::new(), Vec::new());
    let mut game = Game { table, rules, position, history, ahead, is_begun: false, has_king: false, restarts: 0 };
    let mut run = Run::default();
    for (index, step) in scenario.steps.iter().enumerate() {
        let turnout = match &step.action {
            // It has one board.
            action if action.level() != LevelNumber::FIRST => Turnout::Untried,
            Action::Load(_) if index == 0 => game.start(),
            Action::Load(_) | Action::Rules(_) | Action::List(_) | Action::Setup(..) => Turnout::Undecided,
            Action::Look(_) => Turnout::Untried,
            Action::Move(order) => game.try_move(order)?,
            Action::Interrupt { jump, with } => game.interrupt(jump, with)?,
            Action::Typo(typo) => game.mistype(*typo)?,
        };
        let goes_on = matches!(turnout, Turnout::Kept(_) | Turnout::Untried);
        match turnout {
            Turnout::Kept(observation) | Turnout::Last(observation) => run.observations.push(observation),
            Turnout::Untried => {
                run.untried.push(index);
                run.observations.push(Observation::default());
            }
            Turnout::Undecided => run.undecided = true,
            Turnout::Broke(breakdown) => run.breakdown = Some(breakdown),
        }
        if !goes_on {
            break;
        }
    }
    Ok(run)
}

impl Game<'_, '_> {
    fn start(&mut self) -> Turnout {
        let is_plain =
            self.table.last.shows(&Position::START) && self.table.last.turn.is_none_or(|it| it == self.position.turn());
        match self
            .conclude(&Expectation::unchanged(self.rules, self.position), !is_plain && self.table.last.ending.is_none())
        {
            Turnout::Kept(observation) => Turnout::Kept(Observation { accepted: None, ..observation }),
            other => other,
        }
    }

    fn try_move(&mut self, order: &MoveCommand) -> Result<Turnout, Error> {
        if let Ok(played) = self.position.judge(self.rules, order.side, order.from, order.to, &order.further) {
            return self.play(played);
        }
        let position = self.position;
        let Some(text) = self.table.dialect.attempt(&position, order) else {
            return Ok(Turnout::Untried);
        };
        if let Some(instead) = self.enter_invalid(&text)? {
            return Ok(instead);
        }
        // A program may take the square of a victim for its capture too, or play a capture that was passed over.
        let is_capture_meant =
            capture_of(&position, order.from, order.to).is_some() || self.rules.captures == Captures::Forced;
        let is_excused = is_capture_meant
            && self.table.played_ahead(&position, 1).is_some()
            && order.further.is_empty()
            && order.from.x.abs_diff(order.to.x) == 1;
        Ok(self.conclude(&Expectation::unchanged(self.rules, position), is_excused))
    }

    fn mistype(&mut self, typo: Typo) -> Result<Turnout, Error> {
        if typo == Typo::EmptyLine && self.table.dialect.wording.mentions(EMPTY_LINE_QUITS) {
            return Ok(Turnout::Untried);
        }
        if let Some(instead) = self.enter_invalid(&self.table.dialect.typo(&self.position, typo))? {
            return Ok(instead);
        }
        let turnout = self.conclude(&Expectation::unchanged(self.rules, self.position), false);
        let last = &self.table.last;
        // It may be waiting for the other square.
        self.table.is_in_doubt |= typo == Typo::OneSquare && last.prompted.len() == 1 && !last.refuses && !last.goes_on;
        Ok(turnout)
    }

    /// Gives what came of it instead, if `text` could not be typed.
    fn enter_invalid(&mut self, text: &str) -> Result<Option<Turnout>, Error> {
        let is_busy =
            self.is_begun || !self.ahead.is_empty() || !self.table.menu().is_empty() || self.table.is_in_doubt;
        if is_busy || (!self.table.can_enter(text) && self.restarts >= MOST_RESTARTS) {
            return Ok(Some(Turnout::Untried));
        }
        if !self.table.can_enter(text) {
            self.restarts += 1;
            if !self.start_again()? {
                return Ok(Some(Turnout::Undecided));
            }
        }
        self.table.enter(text).map(|()| None)
    }

    fn interrupt(&mut self, jump: &MoveCommand, with: &MoveCommand) -> Result<Turnout, Error> {
        let dialect = self.table.dialect;
        let (hop, halfway) = (dialect.hop(jump.from, jump.to), partway(&self.position, &[jump.from, jump.to]));
        if !dialect.interrupts() || !self.ahead.is_empty() || !(self.is_begun || self.table.can_enter(&hop)) {
            return Ok(Turnout::Untried);
        }
        if !std::mem::replace(&mut self.is_begun, true) {
            self.table.enter(&hop)?;
        }
        // Whatever is wrong with the first hop is left to the step that plays the whole jump.
        let waiting = self.table.last.clone();
        let is_halfway = waiting.shows(&halfway) || (waiting.boards.is_empty() && !waiting.refuses);
        let text = dialect.hop(with.from, with.to);
        if !is_halfway
            || waiting.is_last()
            || waiting.turn == Some(halfway.turn().opponent())
            || !self.table.can_enter(&text)
        {
            return Ok(Turnout::Untried);
        }
        self.table.enter(&text)?;
        let turnout = self.conclude(&Expectation::unchanged(self.rules, halfway), false);
        if matches!(turnout, Turnout::Kept(_)) {
            self.table.last = waiting;
        }
        Ok(turnout)
    }

    fn play(&mut self, played: Move) -> Result<Turnout, Error> {
        let (before, path) = (self.position, path(played));
        let was_ahead = self.ahead.pop();
        let next = if self.is_begun {
            self.table.dialect.hop(path[1], path[path.len().min(3) - 1])
        } else {
            self.table.dialect.opening(&path).0
        };
        match was_ahead {
            Some(theirs) if theirs != played => return Ok(Turnout::Undecided),
            Some(_) => {}
            None if self.is_begun && self.table.can_enter(&next) => self.table.play_on(&before, &path, 1)?,
            None => {
                if (self.table.is_in_doubt || !self.table.can_enter(&next)) && !self.start_again()? {
                    return Ok(Turnout::Undecided);
                }
                self.table.play(&before, &path)?;
            }
        }
        (self.position, self.is_begun) = (before.after(played), false);
        self.history.push(played);
        if was_ahead.is_none() && self.rules.captures == Captures::Forced {
            self.ahead = self.table.played_ahead(&self.position, 4).unwrap_or_default();
        }
        if !self.ahead.is_empty() {
            return Ok(Turnout::Kept(Observation { accepted: Some(true), ..Observation::default() }));
        }
        let turnout = self.conclude(&Expectation::after(self.rules, before, played), self.is_excused(&before, played));
        if self.table.last.shows(&self.position) {
            self.table.settle();
        } else {
            self.table.is_in_doubt = true;
        }
        Ok(turnout)
    }

    /// Whether the program may be right to make something else of a legal move.
    fn is_excused(&self, before: &Position, played: Move) -> bool {
        let (dialect, last, wanted) = (self.table.dialect, &self.table.last, path(played));
        let others: Vec<_> = before.moves(LENIENT).into_iter().filter(|other| other.from() == played.from()).collect();
        let could_go_on = others.iter().any(|other| *other != played && path(*other).starts_with(&wanted));
        let is_branch = |other: &Move| {
            let theirs = path(*other);
            (theirs[1] == wanted[1] || other.to() == played.to())
                && !wanted.starts_with(&theirs)
                && !theirs.starts_with(&wanted)
        };

        let is_unsure = match dialect.further {
            Further::Unknown => could_go_on,
            Further::Automatic | Further::AtOnce(Chain::Ends, _) => {
                others.iter().any(is_branch) && !last.shows(&self.position)
            }
            _ => false,
        };
        is_unsure || (dialect.captures.is_none() && !played.is_jump() && !before.jumpers().is_empty())
    }

    /// Whether the program got back to the present position.
    fn start_again(&mut self) -> Result<bool, Error> {
        self.table.restart()?;
        let mut position = Position::START;
        for &played in &self.history {
            self.table.play(&position, &path(played))?;
            position = position.after(played);
            if !self.table.last.shows(&position) {
                return Ok(false);
            }
            self.table.settle();
        }
        Ok(true)
    }

    fn conclude(&mut self, expected: &Expectation, is_excused: bool) -> Turnout {
        let last = &self.table.last;
        // Kings were not asked for, but a program that has them plays another game from then on.
        let may_crown = self.table.dialect.may_crown || last.board().is_some_and(|board| board.has_crown);
        self.has_king |= may_crown && !expected.position.stranded_pawns().is_empty();
        let is_unheard = self.table.may_be_unheard && expected.is_ignored_in(last);
        let is_excused = is_excused || is_unheard || self.has_king || self.table.is_in_doubt;
        match observe::observation(last, expected) {
            Ok(seen) if expected.allows(&seen) && !last.is_last() => Turnout::Kept(seen),
            Ok(seen) if expected.allows(&seen) => Turnout::Last(seen),
            Ok(seen) if !is_excused && !expected.is_only_early(&seen) => Turnout::Last(seen),
            Err(breakdown) if !is_excused => Turnout::Broke(breakdown),
            _ => Turnout::Undecided,
        }
    }
}
