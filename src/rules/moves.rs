//! A move that the rules allow.

use std::fmt::{self, Display, Formatter};
use std::iter;

use super::{Direction, Square, Squares};

/// A legal move. Only the judge and the move generator make one. `Display` uses PDN's notation.
///
/// ```
/// use checkers_batch::{Position, RuleSet, Square};
///
/// let played = "B:W6,15:B1".parse::<Position>()?.moves(RuleSet::English.rules())[0];
/// assert!(played.path().map(Square::number).eq([1, 10, 19]));
/// assert!(played.captured_squares().map(Square::number).eq([6, 15]));
/// assert!(!played.crowns());
/// # Ok::<(), checkers_batch::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) from: Squares,
    pub(super) to: Squares,
    pub(super) captured: Squares,
    pub(super) crowns: bool,
    /// Two bits for the direction of each jump, the last jump lowest. Nine jumps are the most a board allows.
    pub(super) turns: u32,
}

impl Move {
    /// A piece that is picked up and has not gone anywhere yet.
    #[inline]
    pub(super) const fn lifted(from: Squares) -> Self {
        Self { from, to: from, captured: Squares::NONE, crowns: false, turns: 0 }
    }

    /// This move, taken on by one jump.
    #[inline]
    pub(super) fn then_jump(self, direction: Direction, over: Squares, to: Squares) -> Self {
        Self { to, captured: self.captured | over, turns: self.turns << 2 | direction as u32, ..self }
    }

    /// [`Move::then_jump`] for a caller that knows only the landing.
    #[inline]
    pub(super) fn then_jump_to(self, to: Squares) -> Self {
        let (start, end) = (self.to(), to.lowest());
        self.then_jump(start.direction_of_jump(end), Squares::of(start.halfway_to(end)), to)
    }

    /// Where the piece starts.
    #[must_use]
    #[inline]
    pub const fn from(self) -> Square {
        self.from.lowest()
    }

    /// Where it ends.
    #[must_use]
    #[inline]
    pub const fn to(self) -> Square {
        self.to.lowest()
    }

    pub(crate) const fn captured(self) -> Squares {
        self.captured
    }

    /// Where the pieces stood that it captures, by number.
    pub fn captured_squares(self) -> impl Iterator<Item = Square> {
        self.captured.iter()
    }

    /// The same squares, in the order in which they are jumped.
    pub(crate) fn jumped(self) -> impl Iterator<Item = Square> {
        self.path().zip(self.path().skip(1)).filter(move |_| self.is_jump()).map(|(from, to)| from.halfway_to(to))
    }

    /// Whether it captures.
    #[must_use]
    pub const fn is_jump(self) -> bool {
        !self.captured.is_empty()
    }

    /// Whether it turns a pawn into a king.
    #[must_use]
    pub const fn crowns(self) -> bool {
        self.crowns
    }

    /// Every square that the piece stands on, the first and the last included.
    pub fn path(self) -> impl Iterator<Item = Square> {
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
