//! Making a failing script short, while it still fails.
//!
//! Deleting lines alone gets nowhere, because each move depends on those before it. So this also drops whole
//! games, drops moves in pairs, and searches for a shorter game to the same situation.

mod shortcut;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::shortcut::Shortcuts;
use super::line::{Line, Spacing};
use crate::rules::Rules;
use crate::script::{Command, LevelCount, LevelNumber};

/// Runs scripts on the program under test.
pub(crate) trait Judge {
    type Error;

    /// The rules that the program is held to.
    fn rules(&self) -> Rules {
        Rules::default()
    }

    fn still_fails(&mut self, script: &[Line]) -> Result<bool, Self::Error>;

    /// Whether the time for shrinking is used up.
    fn has_had_enough(&self) -> bool;
}

/// Shrinks a script that fails at its last command, or at the `quit` after it. The result ends in `quit`.
pub(crate) fn shrink<J: Judge>(mut failing: Vec<Line>, judge: &mut J) -> Result<Option<Vec<Line>>, J::Error> {
    let own_quit = failing.pop_if(|line| line.command == Command::Quit);
    let mut quit = Line::from(Command::Quit);
    if !judge.still_fails(&closed(&failing, &quit))? {
        match own_quit {
            Some(own) if judge.still_fails(&closed(&failing, &own))? => quit = own,
            _ => return Ok(None),
        }
    }
    let mut shrinker = Shrinker { best: failing, quit, shortcuts: Shortcuts::new(judge.rules()), judge };
    loop {
        let before = shrinker.best.clone();
        shrinker.drop_whole_games()?;
        shrinker.lower_levels()?;
        shrinker.take_shortcuts()?;
        shrinker.drop_runs_of_lines()?;
        shrinker.drop_pairs_of_moves()?;
        if shrinker.best == before {
            return Ok(Some(closed(&shrinker.best, &shrinker.quit)));
        }
    }
}

/// Ends a script so that whatever is wrong shows: it prints each level in use, and quits.
fn closed(lines: &[Line], quit: &Line) -> Vec<Line> {
    let round = &lines[last_load(lines)..];
    let mut levels: Vec<_> = round.iter().filter_map(|line| line.command.level()).collect();
    levels.sort();
    levels.dedup();
    if levels.is_empty() {
        levels.push(LevelNumber::FIRST);
    }
    levels.retain(|level| round.last().is_none_or(|last| last.command != Command::Print(*level)));
    lines
        .iter()
        .cloned()
        .chain(levels.into_iter().map(|level| Command::Print(level).into()))
        .chain([quit.clone()])
        .collect()
}

const fn is_load(line: &Line) -> bool {
    matches!(line.command, Command::Load(_))
}

const fn is_move(line: &Line) -> bool {
    matches!(line.command, Command::Move(_))
}

fn last_load(lines: &[Line]) -> usize {
    lines.iter().rposition(is_load).unwrap_or(0)
}

/// Whether a script starts with `load` and uses loaded levels only, so that it is fair to any program.
fn is_fair(lines: &[Line]) -> bool {
    let mut loaded = 0;
    lines.first().is_some_and(is_load)
        && lines.iter().all(|line| {
            if let Command::Load(count) = line.command {
                loaded = count.get();
            }
            line.command.level().is_none_or(|level| level.index() < loaded)
        })
}

/// What shrinking makes smaller. It must fall with each change, so that the work ends.
fn size(lines: &[Line]) -> (usize, usize, usize, usize) {
    let height = |line: &Line| match line.command {
        Command::Load(count) => count.get(),
        _ => line.command.level().map_or(0, LevelNumber::index),
    };
    let spaced = lines.iter().filter(|line| line.spacing != Spacing::Plain).count();
    (lines.iter().filter(|line| is_move(line)).count(), lines.len(), lines.iter().map(height).sum(), spaced)
}

struct Shrinker<'a, J> {
    best: Vec<Line>,
    quit: Line,
    shortcuts: Shortcuts,
    judge: &'a mut J,
}

impl<J: Judge> Shrinker<'_, J> {
    /// Takes `candidate` if it is smaller and still fails.
    fn offer(&mut self, candidate: Vec<Line>) -> Result<bool, J::Error> {
        let is_worth_a_run = !self.judge.has_had_enough() && is_fair(&candidate) && size(&candidate) < size(&self.best);
        let is_better = is_worth_a_run && self.judge.still_fails(&closed(&candidate, &self.quit))?;
        if is_better {
            self.best = candidate;
        }
        Ok(is_better)
    }

    fn offer_only(&mut self, keep: impl Fn(usize, &Line) -> bool) -> Result<bool, J::Error> {
        self.offer(
            self.best
                .iter()
                .enumerate()
                .filter(|(index, line)| keep(*index, line))
                .map(|(_, line)| line.clone())
                .collect(),
        )
    }

    fn offer_without(&mut self, lines: Range<usize>) -> Result<bool, J::Error> {
        self.offer_only(|index, _| !lines.contains(&index))
    }

    fn levels_in_use(&self) -> Vec<LevelNumber> {
        LevelCount::MAX
            .levels()
            .filter(|level| self.best.iter().any(|line| line.command.level() == Some(*level)))
            .collect()
    }

    fn drop_whole_games(&mut self) -> Result<(), J::Error> {
        self.offer(self.best.iter().map(|line| line.command.clone().into()).collect())?;
        let last = last_load(&self.best);
        if !self.offer_without(0..last)? {
            self.offer_without(0..last_load(&self.best[..last]))?;
        }
        let failing = self.best.iter().rev().find_map(|line| line.command.level());
        self.offer_only(|_, line| line.command.level().is_none_or(|level| Some(level) == failing))?;
        for level in self.levels_in_use() {
            self.offer_only(|_, line| line.command.level() != Some(level))?;
        }
        self.offer_only(|_, line| !matches!(line.command, Command::Print(_)))?;
        let invalid = shortcut::invalid_moves(self.judge.rules(), &self.best);
        let last = self.best.len() - 1;
        self.offer_only(|index, _| index == last || !invalid.contains(&index))?;
        Ok(())
    }

    fn lower_levels(&mut self) -> Result<(), J::Error> {
        for high in self.levels_in_use() {
            let in_use = self.levels_in_use();
            for low in [1, 2, 3, 10].map(LevelNumber).into_iter().filter(|low| *low < high && !in_use.contains(low)) {
                let mut candidate = self.best.clone();
                for line in candidate.iter_mut().filter(|line| line.command.level() == Some(high)) {
                    match &mut line.command {
                        Command::Move(order) => order.level = low,
                        other => *other = Command::Print(low),
                    }
                }
                if self.offer(candidate)? {
                    break;
                }
            }
        }
        let highest = self.levels_in_use().last().map_or(1, |level| level.0);
        for index in 0..self.best.len() {
            for count in [1, 2, highest].into_iter().filter_map(LevelCount::new) {
                if is_load(&self.best[index]) {
                    let mut candidate = self.best.clone();
                    candidate[index].command = Command::Load(count);
                    self.offer(candidate)?;
                }
            }
        }
        Ok(())
    }

    fn take_shortcuts(&mut self) -> Result<(), J::Error> {
        // Searching pays only once the script is down to a few games.
        let games = shortcut::games(&self.best).len();
        for game in (0..games).filter(|_| games <= 3) {
            for tail in 1..=shortcut::LONGEST_TAIL {
                if self.judge.has_had_enough() {
                    break;
                }
                for candidate in self.shortcuts.candidates(&self.best, game, tail) {
                    self.offer(candidate)?;
                }
            }
        }
        Ok(())
    }

    fn drop_runs_of_lines(&mut self) -> Result<(), J::Error> {
        let mut length = self.best.len().next_power_of_two() / 2;
        while length > 0 {
            let mut end = self.best.len();
            while end > 0 && !self.judge.has_had_enough() {
                let start = end.saturating_sub(length);
                self.offer_only(|index, line| !(start..end).contains(&index) || (length > 1 && is_load(line)))?;
                end = start;
            }
            length /= 2;
        }
        Ok(())
    }

    /// A move by each side leaves the turn as it was. Only pairs that spoil no later move are worth a run.
    fn drop_pairs_of_moves(&mut self) -> Result<(), J::Error> {
        const LONGEST: usize = 80;
        for later in (0..self.best.len()).rev().filter(|later| *later < LONGEST) {
            for earlier in (0..later).rev() {
                if later >= self.best.len() || self.best.len() > LONGEST {
                    break;
                }
                let mut candidate = self.best.clone();
                let are_moves = is_move(&candidate.remove(later)) & is_move(&candidate.remove(earlier));
                if are_moves
                    && shortcut::invalid_moves(self.judge.rules(), &candidate).len()
                        <= shortcut::invalid_moves(self.judge.rules(), &self.best).len()
                    && self.offer(candidate)?
                {
                    break;
                }
            }
        }
        Ok(())
    }
}
