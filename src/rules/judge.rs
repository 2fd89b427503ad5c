//! Deciding whether a move is legal, and if not, why.

use super::rule_set::Jumps;
use super::{Captures, Direction, Move, Point, Position, Reason, Rules, Side, Square, Squares};

/// One diagonal step or jump onto a free square.
#[derive(Clone, Copy)]
struct Hop {
    direction: Direction,
    /// Empty for a step.
    over: Squares,
    to: Squares,
}

impl Position {
    /// Judges `side` moving from `from` to `to`, and on through `further` in a multiple jump.
    #[inline(always)]
    pub(crate) fn judge(
        &self,
        rules: Rules,
        side: Side,
        from: Point,
        to: Point,
        further: &[Point],
    ) -> Result<Move, Reason> {
        if side != self.turn {
            return Err(Reason::WrongTurn);
        }
        if !(from.is_on_board() && to.is_on_board() && further.iter().all(|point| point.is_on_board())) {
            return Err(Reason::OffBoard);
        }
        let start = Square::at(from).ok_or(Reason::EmptySquare)?;
        if !self.own.contains(start) {
            return Err(if self.other.contains(start) { Reason::OpponentsPiece } else { Reason::EmptySquare });
        }

        let lifted = Move::lifted(Squares::of(start));
        let first = self.judge_hop(lifted.from, start, from, to)?;
        let mut played = if first.over.is_empty() {
            Move { to: first.to, ..lifted }
        } else {
            lifted.then_jump(first.direction, first.over, first.to)
        };
        if !further.is_empty() {
            played = self.judge_further(rules, played, further)?;
        }

        if rules.captures == Captures::Forced && !played.is_jump() && !self.jumpers().is_empty() {
            return Err(Reason::CaptureRequired);
        }
        if rules.jumps == Jumps::MustFinish && played.is_jump() && self.can_jump_on(played) {
            return Err(Reason::JumpUnfinished);
        }
        Ok(self.set_down(rules, played))
    }

    /// Judges a move of the side to move, given as a whole path. Fewer than two points go nowhere.
    ///
    /// ```
    /// use checkers_batch::{Point, Position, Reason, Rules};
    ///
    /// let judge = |x, y| Position::START.judge_path(Rules::default(), &[Point::new(2, 6), Point::new(x, y)]);
    /// assert_eq!(judge(3, 5)?.to_string(), "9-14");
    /// assert_eq!(judge(2, 5), Err(Reason::NotDiagonal));
    /// # Ok::<(), Reason>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first rule that the move breaks.
    pub fn judge_path(&self, rules: Rules, path: &[Point]) -> Result<Move, Reason> {
        match path {
            [from, to, further @ ..] => self.judge(rules, self.turn, *from, *to, further),
            _ => Err(Reason::NotDiagonal),
        }
    }

    #[inline(never)]
    fn judge_further(&self, rules: Rules, mut played: Move, further: &[Point]) -> Result<Move, Reason> {
        if rules.jumps == Jumps::One {
            return Err(Reason::OneJumpOnly);
        }
        for &next in further {
            if self.set_down(rules, played).crowns {
                return Err(Reason::CrowningEndsMove);
            }
            let hop = self.judge_hop(played.from, played.to(), played.to().point(), next)?;
            if !played.is_jump() || hop.over.is_empty() {
                return Err(Reason::StepInPath);
            }
            if played.captured.meets(hop.over) {
                return Err(Reason::AlreadyJumped);
            }
            played = played.then_jump(hop.direction, hop.over, hop.to);
        }
        Ok(played)
    }

    /// Judges one hop of the piece lifted from `origin`, which now stands on `at`, the square of `from`.
    #[inline]
    fn judge_hop(&self, origin: Squares, at: Square, from: Point, to: Point) -> Result<Hop, Reason> {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let distance = dx.abs();
        let target = Square::at(to).filter(|_| distance == dy.abs() && distance != 0).ok_or(Reason::NotDiagonal)?;
        if distance > 2 {
            return Err(Reason::TooFar);
        }
        let direction = Direction::toward(dx, dy);
        if !self.movers(direction).meets(origin) {
            return Err(Reason::Backward);
        }
        if (self.occupied() - origin).contains(target) {
            return Err(Reason::Occupied);
        }
        let over = Squares::of(at.halfway_to(target)).when(distance == 2);
        if !(over - self.other).is_empty() {
            return Err(if (self.own - origin).meets(over) { Reason::JumpsOwnPiece } else { Reason::NothingToJump });
        }
        Ok(Hop { direction, over, to: Squares::of(target) })
    }
}

#[cfg(test)]
mod tests;
