//! The suite for a game on one board that cannot be set up, so that each situation must be reached by play.

mod endings;
mod offer;
mod patterns;
#[cfg(test)]
mod tests;
mod tour;

use self::endings::Goal;
use self::patterns::TOPICS;
use self::tour::Tour;
use super::{Generator, Line, Pace, Percent, Plan, Scenario, Seed};
use crate::rules::{Position, Rules, Side};
use crate::script::{Command, LevelCount};

const WHOLE_GAMES: u64 = 4;

/// Each case is one start of the program. The names are the same under all kingless `rules`.
/// With `interrupts`, other moves are tried halfway through a multiple jump.
pub(crate) fn cases(rules: Rules, interrupts: bool) -> Vec<(String, Scenario)> {
    let mut cases = Vec::new();
    let mut for_both = |name: &str, make: &dyn Fn(Tour, Side) -> Option<Tour>| {
        for (side, player) in Side::ALL.into_iter().zip(["first-player", "second-player"]) {
            cases.extend(make(Tour::new(rules), side).map(|tour| (name.replace('*', player), tour.finish())));
        }
    };
    for topic in TOPICS {
        for_both(topic.name, &|tour, side| tour.through(topic, side, interrupts));
    }
    for_both("typos/*", &Tour::with_typos);
    for goal in Goal::ALL {
        for_both(goal.name(), &|tour, side| goal.reach(tour, side));
    }
    for number in 1..=WHOLE_GAMES {
        let tour = endings::whole_game(Tour::new(rules), number);
        cases.extend(tour.map(|tour| (format!("whole-games/{number}"), tour.finish())));
    }
    cases
}

/// One seeded game to its end, with near misses by the side to move on the way.
pub(crate) fn random_game(rules: Rules, seed: Seed) -> Scenario {
    let (mut lines, mut position) = (Vec::new(), Position::START);
    let plan = Plan { moves: 200, levels: LevelCount::ONE, invalid: Percent(25) };
    let _ = Generator::new(seed, Pace::Thorough).with_rules(rules).script(plan, |command| {
        match &command {
            Command::Load(_) if lines.is_empty() => {}
            Command::Move(it) if it.side == position.turn() && position.winner(rules).is_none() => {
                let played = position.judge(rules, it.side, it.from, it.to, &it.further);
                position = played.map_or(position, |played| position.after(played));
            }
            Command::Load(_) => return Err(()),
            _ => return Ok(()),
        }
        lines.push(Line::from(command));
        Ok(())
    });
    Scenario::of_lines(rules, &lines, None)
}
