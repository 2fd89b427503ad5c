use std::convert::Infallible;

use super::{Judge, is_move, shrink};
use crate::rules::{Reason, RuleSet, Rules};
use crate::scenario::{Generator, Line, Pace, Seed};
use crate::script::{Event, Interpreter, TotalsSpan};

/// A program for English rules that lacks one check.
struct Lacks(Reason);

impl Lacks {
    fn first_failure(&self, script: &[Line]) -> Option<usize> {
        let mut interpreter = Interpreter::new(TotalsSpan::WholeRun).with_rules(self.rules());
        script.iter().position(|line| interpreter.apply(&line.command) == Event::Refused(self.0))
    }
}

impl Judge for Lacks {
    type Error = Infallible;

    fn rules(&self) -> Rules {
        RuleSet::English.rules()
    }

    fn still_fails(&mut self, script: &[Line]) -> Result<bool, Infallible> {
        Ok(self.first_failure(script).is_some())
    }

    fn has_had_enough(&self) -> bool {
        false
    }
}

#[test]
fn a_long_game_under_other_rules_shrinks_to_a_short_one() {
    for (reason, most_moves) in [(Reason::JumpUnfinished, 12), (Reason::AlreadyJumped, 24)] {
        let mut judge = Lacks(reason);
        let mut generator = Generator::new(Seed(1), Pace::Thorough).with_rules(judge.rules());
        let mut script = generator.trial(14);
        script.truncate(judge.first_failure(&script).map_or(0, |index| index + 1));
        assert!(script.len() > 100, "{reason:?}");
        let Ok(short) = shrink(script, &mut judge);
        let moves = short.map(|short| short.iter().filter(|line| is_move(line)).count());
        assert!(moves.is_some_and(|moves| moves <= most_moves), "{reason:?}: {moves:?}");
    }
}
