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
    pub(crate) fn moves(&self, rules: Rules) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(rules, |legal| moves.push(legal));
        moves
    }

    /// Visits what [`Position::moves`] lists, without allocating.
    #[inline(always)]
    pub(crate) fn for_each_move(&self, rules: Rules, mut visit: impl FnMut(Move)) {
        let jumpers = self.jumpers();
        for from in jumpers.singles() {
            self.jump_on(rules, Move::lifted(from), &mut visit);
        }
        if jumpers.is_empty() || rules.captures == Captures::Optional {
            self.for_each_step(rules, self.own, self.turn, &mut visit);
            self.for_each_step(rules, self.own & self.kings, self.turn.opponent(), &mut visit);
        }
    }

    /// The length of [`Position::moves`]. Only a multiple jump makes it visit them.
    #[inline(always)]
    pub(crate) fn count_moves(&self, rules: Rules) -> u32 {
        let backward = self.turn.opponent();
        let kings = self.own & self.kings;
        let ahead = self.jump_targets(self.own, self.turn);
        let (behind, mut onward) = if kings.is_empty() {
            ([Squares::NONE; 2], Squares::NONE)
        } else {
            let behind = self.jump_targets(kings, backward);
            let landed = either(behind) | either(self.jump_targets(kings, self.turn));
            (behind, either(self.jump_targets(landed, backward)))
        };
        let landed = either(ahead) | either(behind);
        onward = onward | either(self.jump_targets(landed, self.turn));
        if !onward.is_empty() || rules.captures == Captures::Optional {
            return self.count_one_by_one(rules);
        }

        let free = (!self.occupied()).when(landed.is_empty());
        let count = |movers: Squares, heading: Side, jumps: [Squares; 2]| {
            let [left, right] = Direction::forward(heading);
            let targets = [jumps[0] | movers.step_onto(left, free), jumps[1] | movers.step_onto(right, free)];
            Squares::len_of_both(targets, heading)
        };
        let forward = count(self.own, self.turn, ahead);
        if kings.is_empty() { forward } else { forward + count(kings, backward, behind) }
    }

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
    #[inline(always)]
    pub(super) fn movers(&self, direction: Direction) -> Squares {
        self.own & (self.kings | Squares::ALL.when(direction.is_forward(self.turn)))
    }

    /// Ends a move where the piece stands, crowning it if that is due.
    #[inline(always)]
    pub(super) fn set_down(&self, rules: Rules, played: Move) -> Move {
        let arrives = played.to.meets(Squares::crowning_row(self.turn));
        Move { crowns: rules.crowning & arrives & !self.kings.meets(played.from), ..played }
    }

    pub(super) fn can_jump_on(&self, so_far: Move) -> bool {
        Direction::ALL.into_iter().any(|direction| !self.next_landing(so_far, direction).is_empty())
    }

    /// Where a move would land after one more jump. A pawn on the far row has no way forward,
    /// which is how crowning ends a move.
    #[inline(always)]
    fn next_landing(&self, so_far: Move, direction: Direction) -> Squares {
        let piece = so_far.to.when(self.movers(direction).meets(so_far.from));
        piece.step_onto(direction, self.other - so_far.captured).step_onto(direction, !self.occupied() | so_far.from)
    }

    fn jump_on(&self, rules: Rules, so_far: Move, visit: &mut impl FnMut(Move)) {
        let mut can_go_on = false;
        if !(so_far.is_jump() && rules.jumps == Jumps::One) {
            for heading in Side::ALL {
                for_each_direction!(direction in Direction::forward(heading) => {
                    let landing = self.next_landing(so_far, direction);
                    if !landing.is_empty() {
                        can_go_on = true;
                        self.jump_on(rules, so_far.then_jump(direction, so_far.to.shifted(direction), landing), visit);
                    }
                });
            }
        }
        if so_far.is_jump() && !(can_go_on && rules.jumps == Jumps::MustFinish) {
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

    /// Where single jumps of `movers` land, in the two directions that are forward for `heading`.
    #[inline(always)]
    fn jump_targets(&self, movers: Squares, heading: Side) -> [Squares; 2] {
        let [left, right] = Direction::forward(heading);
        let land = |direction| movers.step_onto(direction, self.other).step_onto(direction, !self.occupied());
        [land(left), land(right)]
    }
}

#[inline(always)]
fn either([left, right]: [Squares; 2]) -> Squares {
    left | right
}
