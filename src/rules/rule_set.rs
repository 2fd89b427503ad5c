//! The rule sets, as data.

/// What may differ between games. Pawns always move forward, and crowning always ends a move.
///
/// [`RuleSet::rules`] gives them. The default is those of scripts, `single-jump`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) captures: Captures,
    pub(crate) jumps: Jumps,
    pub(crate) crowning: bool,
    pub(super) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Captures {
    Optional,
    /// A player who can capture must, but may choose any capture.
    Forced,
}

/// How many jumps make up a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Jumps {
    One,
    MayStop,
    MustFinish,
}

/// What loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ending {
    Never,
    NoPieces,
    NoMove,
}

/// The rules that have a name.
///
/// ```
/// use checkers_batch::{RuleSet, Rules};
///
/// assert_eq!(RuleSet::from_name("english"), Some(RuleSet::English));
/// assert_eq!(RuleSet::SingleJump.rules(), Rules::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// Captures are optional, a jump ends the turn, and no game ends.
    #[default]
    SingleJump,
    /// Captures are optional, a multiple jump may stop early, and a side with no pieces loses.
    Casual,
    /// As `English`, but nothing is crowned.
    Kingless,
    /// Captures are forced, a multiple jump must be finished, and a side that cannot move loses.
    English,
}

impl Default for Rules {
    fn default() -> Self {
        RuleSet::default().rules()
    }
}

impl RuleSet {
    pub(crate) const ALL: [Self; 4] = [Self::SingleJump, Self::Casual, Self::Kingless, Self::English];

    /// The rule set with this [name](RuleSet::name), in any letter case.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| name.eq_ignore_ascii_case(set.name()))
    }

    /// What a `rules` command calls it, such as `single-jump`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::SingleJump => "single-jump",
            Self::Casual => "casual",
            Self::Kingless => "kingless",
            Self::English => "english",
        }
    }

    /// The rules to list and judge moves by.
    #[must_use]
    #[inline]
    pub const fn rules(self) -> Rules {
        let (captures, jumps, crowning, ending) = match self {
            Self::SingleJump => (Captures::Optional, Jumps::One, true, Ending::Never),
            Self::Casual => (Captures::Optional, Jumps::MayStop, true, Ending::NoPieces),
            Self::Kingless => (Captures::Forced, Jumps::MustFinish, false, Ending::NoMove),
            Self::English => (Captures::Forced, Jumps::MustFinish, true, Ending::NoMove),
        };
        Rules { captures, jumps, crowning, ending }
    }
}
