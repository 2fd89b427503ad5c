//! A move of the plain language, legal or not.

use crate::rules::{Direction, Move, Point, Position, Reason, RuleSet, Rules, Side, Square, Squares};
use crate::script::{Command, LevelNumber, MoveCommand};

/// Every conforming program knows these rules, and no others.
pub(super) const PLAIN: Rules = RuleSet::SingleJump.rules();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attempt {
    pub(super) side: Side,
    pub(super) from: Point,
    pub(super) to: Point,
}

impl Attempt {
    pub(super) const fn of(order: &MoveCommand) -> Self {
        Self { side: order.side, from: order.from, to: order.to }
    }

    pub(super) const fn playing(side: Side, played: Move) -> Self {
        Self { side, from: played.from().point(), to: played.to().point() }
    }

    /// The plainest move that `side` has or would have: a step that crowns nothing.
    pub(super) fn quiet(position: &Position, side: Side) -> Option<Self> {
        let moves = position.with_turn(side).moves(PLAIN).into_iter();
        moves.min_by_key(|played| (played.is_jump(), played.crowns())).map(|played| Self::playing(side, played))
    }

    pub(super) fn on(self, level: LevelNumber) -> Command {
        Command::Move(MoveCommand::new(level, self.side, self.from, self.to))
    }

    #[inline(always)]
    pub(super) fn judge(self, position: &Position) -> Result<Move, Reason> {
        position.judge(PLAIN, self.side, self.from, self.to, &[])
    }

    /// The position afterwards, which is the same one if the move is invalid.
    pub(super) fn apply(self, position: &Position) -> Position {
        self.judge(position).map_or(*position, |played| position.after(played))
    }

    pub(super) const fn offset(self) -> (i32, i32) {
        (self.to.x.saturating_sub(self.from.x), self.to.y.saturating_sub(self.from.y))
    }

    /// The number of rows or columns crossed, whichever is more.
    pub(super) fn distance(self) -> u32 {
        let (dx, dy) = self.offset();
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// The nearest diagonal. A move along a row counts as forward.
    pub(super) const fn direction(self) -> Direction {
        match self.offset() {
            (dx, 0) => Direction::forward(self.side)[(dx >= 0) as usize],
            (dx, dy) => Direction::toward(dx, dy),
        }
    }

    /// The point that a jump in this direction passes over.
    pub(super) const fn neighbour(self) -> Point {
        let (dx, dy) = self.direction().offset();
        self.from.offset(dx, dy)
    }

    /// The squares that a program might look at to judge this move.
    pub(super) fn squares(self) -> Squares {
        let (dx, dy) = self.direction().offset();
        let between = (1..self.distance().min(8).cast_signed()).map(|step| self.from.offset(dx * step, dy * step));
        between.chain([self.from, self.to]).filter_map(Square::at).collect()
    }
}

/// How far a move may go across and along, to be multiplied by a direction: a step, a jump, then wrong shapes.
pub(super) const SHAPES: [(i32, i32); 15] = [
    (1, 1),
    (2, 2),
    (3, 3),
    (4, 4),
    (0, 0),
    (0, 1),
    (1, 0),
    (0, 2),
    (2, 0),
    (1, 2),
    (2, 1),
    (1, 3),
    (3, 1),
    (3, 2),
    (0, 4),
];
