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
use super::Scenario;
use crate::rules::{Rules, Side};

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
