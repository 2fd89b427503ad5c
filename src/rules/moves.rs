//! A move that the rules allow.

use std::fmt::{self, Display, Formatter};
use std::iter;

use super::{Direction, Square, Squares};

/// A legal move. Only the judge and the move generator make one. `Display` uses PDN's notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(super) from: Squares,
    pub(super) to: Squares,
    pub(super) captured: Squares,
    pub(super) crowns: bool,
    /// Two bits for the direction of each jump, the last jump lowest. Nine jumps are the most a board allows.
    pub(super) turns: u32,
}

impl Move {
    /// A piece that is picked up and has not gone anywhere yet.
    #[inline(always)]
    pub(super) const fn lifted(from: Squares) -> Self {
        Self { from, to: from, captured: Squares::NONE, crowns: false, turns: 0 }
    }

    /// This move, taken on by one jump.
    #[inline(always)]
    pub(super) fn then_jump(self, direction: Direction, over: Squares, to: Squares) -> Self {
        Self { to, captured: self.captured | over, turns: self.turns << 2 | direction as u32, ..self }
    }

    /// [`Move::then_jump`] for a caller that knows only the landing.
    #[inline(always)]
    pub(super) fn then_jump_to(self, to: Squares) -> Self {
        let (start, end) = (self.to(), to.lowest());
        self.then_jump(start.direction_of_jump(end), Squares::of(start.halfway_to(end)), to)
    }

    #[inline]
    pub(crate) const fn from(self) -> Square {
        self.from.lowest()
    }

    #[inline]
    pub(crate) const fn to(self) -> Square {
        self.to.lowest()
    }

    pub(crate) const fn captured(self) -> Squares {
        self.captured
    }

    pub(crate) const fn is_jump(self) -> bool {
        !self.captured.is_empty()
    }

    pub(crate) const fn crowns(self) -> bool {
        self.crowns
    }

    /// Every square that the piece stands on, the first and the last included.
    pub(crate) fn path(self) -> impl Iterator<Item = Square> {
        let between = (1..self.captured.len()).rev().scan(self.from, move |at, later_jumps| {
            let direction = Direction::ALL[(self.turns >> (2 * later_jumps) & 3) as usize];
            *at = at.shifted(direction).shifted(direction);
            Some(at.lowest())
        });
        iter::once(self.from()).chain(between).chain([self.to()])
    }
}

impl Display for Move {
    /// Writes the whole path, such as `11-15` or `1x10x19`.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let separator = if self.is_jump() { 'x' } else { '-' };
        write!(f, "{}", self.from().number())?;
        self.path().skip(1).try_for_each(|square| write!(f, "{separator}{}", square.number()))
    }
}
