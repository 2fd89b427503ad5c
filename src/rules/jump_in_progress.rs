//! A multiple jump that is made hop by hop.

use super::{Jumps, Move, Point, Position, Reason, Rules, Square};

impl Rules {
    /// The rules for the hops that a move has made so far: whether it may end there is not asked yet.
    pub(crate) const fn for_hops_so_far(self) -> Self {
        Self { jumps: Jumps::MayStop, ..self }
    }
}

impl Position {
    /// Judges the beginning of a move.
    pub(crate) fn judge_so_far(&self, rules: Rules, begun: &[Point]) -> Result<Move, Reason> {
        self.judge_path(rules.for_hops_so_far(), begun)
    }

    /// The board in the middle of a multiple jump. The jumping side still has the turn.
    #[must_use]
    pub(crate) fn partway(&self, so_far: Move) -> Self {
        self.after(so_far).with_turn(self.turn)
    }

    /// The legal moves whose paths start with `begun` and go further.
    pub(crate) fn continuations(&self, rules: Rules, begun: &[Point]) -> Vec<Move> {
        let mut moves = self.moves(rules);
        moves.retain(|legal| {
            let mut path = legal.path().map(Square::point);
            begun.iter().all(|point| path.next() == Some(*point)) && path.next().is_some()
        });
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;
    use crate::rules::testing::fen;

    #[test]
    fn after_one_hop_of_two_the_same_side_goes_on() {
        let (position, rules) = (fen("B:W6,15:B1"), RuleSet::English.rules());
        let path = [Point::new(2, 8), Point::new(4, 6), Point::new(6, 4)];
        assert_eq!(position.judge_path(rules, &path[..2]), Err(Reason::JumpUnfinished));
        assert_eq!(position.judge_so_far(rules, &path[..2]).map(|hop| position.partway(hop)), Ok(fen("B:W15:B10")));
        assert_eq!([1, 2, 3].map(|length| position.continuations(rules, &path[..length]).len()), [1, 1, 0]);
        assert_eq!(position.continuations(RuleSet::SingleJump.rules(), &path[..2]), []);
    }
}
