//! The commands of a script. Each prints back to source.

use std::fmt::{self, Display, Formatter};

use crate::rules::{Move, Point, Position, RuleSet, Side, Square};

/// One line of a script. [`Command::parse`] reads it, and `Display` writes it back.
///
/// ```
/// use checkers_batch::{Command, Point, Side};
///
/// let Some(Command::Move(order)) = Command::parse("move 1  RED  2,6  3,5")? else { panic!("expected a move") };
/// assert_eq!((order.side, order.to), (Side::First, Point::new(3, 5)));
/// assert_eq!(Command::Move(order).to_string(), "move 1 red 2 6 3 5");
/// # Ok::<(), checkers_batch::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `load N` sets up fresh boards, and drops all others.
    Load(LevelCount),
    /// `move LEVEL COLOUR X1 Y1 X2 Y2` moves a piece, if the rules allow it.
    Move(MoveCommand),
    /// `print LEVEL` writes a board.
    Print(LevelNumber),
    /// `quit` writes the totals.
    Quit,
    /// `rules NAME` chooses the rules from the next `load` on.
    Rules(RuleSet),
    /// `setup LEVEL FEN` puts a position on a loaded level.
    Setup(LevelNumber, Position),
}

/// A move as written, legal or not. Numbers beyond `i32` are held at its limits.
///
/// ```
/// use checkers_batch::{Command, LevelNumber, MoveCommand, Point, Side};
///
/// let order = MoveCommand::new(LevelNumber(3), Side::Second, Point::new(1, 3), Point::new(0, 4));
/// assert_eq!(Command::Move(order).to_string(), "move 3 black 1 3 0 4");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MoveCommand {
    /// The board to move on.
    pub level: LevelNumber,
    /// Who moves: `red` is the first side.
    pub side: Side,
    /// Where the piece starts.
    pub from: Point,
    /// Where it lands first.
    pub to: Point,
    /// The later landings of a multiple jump. Empty, and so unallocated, for any move of the plain language.
    pub(crate) further: Box<[Point]>,
}

/// A level as written, loaded or not. Levels count from 1.
///
/// ```
/// use checkers_batch::{Command, LevelNumber};
///
/// assert_eq!(Command::Print(LevelNumber(7)).to_string(), "print 7");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct LevelNumber(pub i32);

/// How many levels a `load` sets up: 1 to 50.
///
/// ```
/// use checkers_batch::LevelCount;
///
/// assert_eq!(LevelCount::new(50).map(LevelCount::get), Some(50));
/// assert_eq!(LevelCount::new(51), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub struct LevelCount(u8);

impl LevelNumber {
    pub(crate) const FIRST: Self = Self(1);

    /// The layer of the array. It is past the end for a level that cannot exist.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0.wrapping_sub(1).cast_unsigned() as usize
    }
}

impl LevelCount {
    pub(crate) const ONE: Self = Self(1);
    pub(crate) const MAX: Self = Self(50);

    /// The count, if it is in range.
    #[must_use]
    pub fn new(count: i32) -> Option<Self> {
        u8::try_from(count).ok().map(Self).filter(|count| (Self::ONE..=Self::MAX).contains(count))
    }

    /// The count as a number.
    #[must_use]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn levels(self) -> impl Iterator<Item = LevelNumber> {
        (1..=i32::from(self.0)).map(LevelNumber)
    }
}

impl From<LevelCount> for u32 {
    fn from(count: LevelCount) -> Self {
        count.0.into()
    }
}

impl MoveCommand {
    /// A step or a single jump.
    #[must_use]
    pub fn new(level: LevelNumber, side: Side, from: Point, to: Point) -> Self {
        Self { level, side, from, to, further: Box::default() }
    }

    /// The command that makes `side` play a legal move.
    #[must_use]
    pub fn playing(level: LevelNumber, side: Side, played: Move) -> Self {
        let mut landings = played.path().skip(1).map(Square::point);
        let to = landings.next().unwrap_or(played.to().point());
        Self { level, side, from: played.from().point(), to, further: landings.collect() }
    }

    /// Every point of the move, in order.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        [self.from, self.to].into_iter().chain(self.further.iter().copied())
    }
}

impl Command {
    pub(crate) const KEYWORDS: [&str; 6] = ["load", "move", "print", "quit", "rules", "setup"];

    /// The one level that the command is about, if there is one.
    pub(crate) const fn level(&self) -> Option<LevelNumber> {
        match self {
            Self::Move(MoveCommand { level, .. }) | Self::Print(level) | Self::Setup(level, _) => Some(*level),
            Self::Load(_) | Self::Quit | Self::Rules(_) => None,
        }
    }
}

/// What command files call a side.
pub(crate) const fn colour(side: Side) -> &'static str {
    match side {
        Side::First => "red",
        Side::Second => "black",
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(levels) => write!(f, "load {levels}"),
            Self::Move(order) => {
                f.write_str("move")?;
                write_field(f, order.level.0)?;
                f.write_str(" ")?;
                f.write_str(colour(order.side))?;
                order.path().try_for_each(|point| write_field(f, point.x).and_then(|()| write_field(f, point.y)))
            }
            Self::Print(level) => write!(f, "print {level}"),
            Self::Quit => f.write_str("quit"),
            Self::Rules(set) => write!(f, "rules {}", set.name()),
            Self::Setup(level, position) => write!(f, "setup {level} {position}"),
        }
    }
}

/// A space and a number. `gen` writes millions of single digits, which need no formatting.
fn write_field(f: &mut Formatter<'_>, number: i32) -> fmt::Result {
    const DIGITS: [&str; 10] = [" 0", " 1", " 2", " 3", " 4", " 5", " 6", " 7", " 8", " 9"];
    match DIGITS.get(number.cast_unsigned() as usize) {
        Some(field) => f.write_str(field),
        None => write!(f, " {number}"),
    }
}

impl Display for LevelNumber {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for LevelCount {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
