//! Listing and counting the legal moves.

use super::rule_set::Jumps;
use super::{Captures, Direction, Move, Position, Rules, Side, Squares};

/// Runs a block once for each direction. Unlike a loop it always unrolls, so that each shift is a constant.
macro_rules! for_each_direction {
    ($direction:ident in $pair:expr => $body:block) => {{
        let [left, right] = $pair;
        let $direction = left;
        $body
        let $direction = right;
        $body
    }};
}

impl Position {
    /// Every legal move, jumps first. Each path of a capture is a move of its own.
    ///
    /// ```
    /// use checkers_batch::{Position, RuleSet};
    ///
    /// let position: Position = "B:W6,15:B1".parse()?;
    /// let listed = |set: RuleSet| position.moves(set.rules()).iter().map(ToString::to_string).collect::<Vec<_>>();
    /// assert_eq!(listed(RuleSet::SingleJump), ["1x10", "1-5"]);
    /// assert_eq!(listed(RuleSet::English), ["1x10x19"]);
    /// # Ok::<(), checkers_batch::FenError>(())
    /// ```
    #[must_use]
    pub fn moves(&self, rules: Rules) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(rules, |legal| moves.push(legal));
        moves
    }

    /// Visits what [`Position::moves`] lists, without allocating.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, rules: Rules, mut visit: impl FnMut(Move)) {
        let jumpers = self.jumpers();
        for from in jumpers.singles() {
            let lifted = Move::lifted(from);
            for to in self.landings(lifted).singles_around(from) {
                // Most captures end after one jump, and are spared the recursion.
                let jump = lifted.then_jump_to(to);
                if rules.jumps != Jumps::One && self.can_jump_on(jump) {
                    self.jump_on(rules, jump, &mut visit);
                } else {
                    visit(self.set_down(rules, jump));
                }
            }
        }
        if jumpers.is_empty() || rules.captures == Captures::Optional {
            self.for_each_step(rules, self.own, self.turn, &mut visit);
            self.for_each_step(rules, self.own & self.kings, self.turn.opponent(), &mut visit);
        }
    }

    /// The length of [`Position::moves`]. In most positions it visits none of them.
    ///
    /// Where captures are forced, a pawn's capture has one path for its first jump unless the way forks later.
    #[inline(always)]
    pub(crate) fn count_moves(&self, rules: Rules) -> u32 {
        let (ahead, behind) = (self.turn, self.turn.opponent());
        let [left, right] = self.takeoffs(ahead);
        let jump = |from: Squares| {
            let [leftward, rightward] = Direction::forward(ahead);
            (from & left).shifted(leftward).shifted(leftward) | (from & right).shifted(rightward).shifted(rightward)
        };
        // After its third jump a pawn has run out of board.
        let landed = jump(self.own);
        let forks = (landed | jump(landed)).meets(left & right);
        if forks || rules.captures == Captures::Optional || rules.jumps == Jumps::MayStop {
            return self.count_one_by_one(rules);
        }

        let free = (!self.occupied()).when(landed.is_empty());
        let steppers = |heading| Direction::forward(heading).map(|direction| free.shifted(direction.reversed()));
        let [step_left, step_right] = steppers(ahead);
        let forward = Squares::len_of_both([self.own & (left | step_left), self.own & (right | step_right)], ahead);
        let kings = self.own & self.kings;
        if kings.is_empty() {
            return forward;
        }
        if kings.meets(left | right | either(self.takeoffs(behind))) {
            return self.count_one_by_one(rules);
        }
        forward + Squares::len_of_both(steppers(behind).map(|squares| kings & squares), behind)
    }

    #[cold]
    #[inline(never)]
    fn count_one_by_one(self, rules: Rules) -> u32 {
        let mut count = 0;
        self.for_each_move(rules, |_| count += 1);
        count
    }

    /// The pieces of the side to move that can capture.
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> Squares {
        let free = !self.occupied();
        let mut jumpers = Squares::NONE;
        for direction in Direction::ALL {
            let back = direction.reversed();
            jumpers = jumpers | free.step_onto(back, self.other).step_onto(back, self.movers(direction));
        }
        jumpers
    }

    /// The pieces of the side to move that may go in a direction.
    #[inline]
    pub(super) fn movers(&self, direction: Direction) -> Squares {
        self.own & (self.kings | Squares::ALL.when(direction.is_forward(self.turn)))
    }

    /// Ends a move where the piece stands, crowning it if that is due.
    #[inline]
    pub(super) fn set_down(&self, rules: Rules, played: Move) -> Move {
        let arrives = played.to.meets(Squares::crowning_row(self.turn));
        Move { crowns: rules.crowning & arrives & !self.kings.meets(played.from), ..played }
    }

    #[inline]
    pub(super) fn can_jump_on(&self, so_far: Move) -> bool {
        !self.landings(so_far).is_empty()
    }

    /// Where a move could land after one more jump. A pawn on the far row has no way forward,
    /// which is how crowning ends a move.
    #[inline]
    fn landings(&self, so_far: Move) -> Squares {
        let (prey, free) = (self.other - so_far.captured, !self.occupied() | so_far.from);
        let toward = |heading| {
            let [left, right] = Direction::forward(heading);
            let land = |direction| so_far.to.step_onto(direction, prey).step_onto(direction, free);
            land(left) | land(right)
        };
        let is_king = self.kings.meets(so_far.from);
        toward(Side::First).when(is_king || self.turn == Side::First)
            | toward(Side::Second).when(is_king || self.turn == Side::Second)
    }

    /// Visits every capture that begins with the jumps so far.
    fn jump_on(self, rules: Rules, so_far: Move, visit: &mut impl FnMut(Move)) {
        let landings = self.landings(so_far);
        for to in landings.singles_around(so_far.to) {
            self.jump_on(rules, so_far.then_jump_to(to), visit);
        }
        if landings.is_empty() || rules.jumps == Jumps::MayStop {
            visit(self.set_down(rules, so_far));
        }
    }

    /// Visits the steps of `movers` in the directions that are forward for `heading`.
    #[inline(always)]
    fn for_each_step(&self, rules: Rules, movers: Squares, heading: Side, visit: &mut impl FnMut(Move)) {
        for_each_direction!(direction in Direction::forward(heading) => {
            for to in movers.step_onto(direction, !self.occupied()).singles() {
                visit(self.set_down(rules, Move { to, ..Move::lifted(to.shifted(direction.reversed())) }));
            }
        });
    }

    /// The squares from which the side to move could jump, in the two directions that are forward for `heading`.
    /// They must be masked by the caller.
    #[inline]
    fn takeoffs(&self, heading: Side) -> [Squares; 2] {
        let [left, right] = Direction::forward(heading);
        let behind = |back| (!self.occupied()).step_onto(back, self.other).shifted(back);
        [behind(left.reversed()), behind(right.reversed())]
    }
}

#[inline]
fn either([left, right]: [Squares; 2]) -> Squares {
    left | right
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;
    use crate::rules::testing::fen;

    /// Seeded scripts pick moves by their place in the list.
    #[test]
    fn the_order_of_the_list_is_fixed() {
        let listed = |text, set: RuleSet| fen(text).moves(set.rules()).iter().map(Move::to_string).collect::<Vec<_>>();
        assert_eq!(listed("B:W10,11,18,19:BK15", RuleSet::English), ["15x22", "15x24", "15x6", "15x8"]);
        assert_eq!(
            listed("B:W6,15:B1,K23", RuleSet::Casual),
            ["1x10x19", "1x10", "1-5", "23-26", "23-27", "23-18", "23-19"]
        );
    }
}
