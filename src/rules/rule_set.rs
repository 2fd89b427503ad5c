//! The rule sets, as data.

/// What may differ between games. Pawns always move forward, and crowning always ends a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum RuleSet {
    #[default]
    SingleJump,
    Casual,
    Kingless,
    English,
}

impl Default for Rules {
    fn default() -> Self {
        RuleSet::default().rules()
    }
}

impl RuleSet {
    pub(crate) const ALL: [Self; 4] = [Self::SingleJump, Self::Casual, Self::Kingless, Self::English];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::SingleJump => "single-jump",
            Self::Casual => "casual",
            Self::Kingless => "kingless",
            Self::English => "english",
        }
    }

    #[inline(always)]
    pub(crate) const fn rules(self) -> Rules {
        let (captures, jumps, crowning, ending) = match self {
            Self::SingleJump => (Captures::Optional, Jumps::One, true, Ending::Never),
            Self::Casual => (Captures::Optional, Jumps::MayStop, true, Ending::NoPieces),
            Self::Kingless => (Captures::Forced, Jumps::MustFinish, false, Ending::NoMove),
            Self::English => (Captures::Forced, Jumps::MustFinish, true, Ending::NoMove),
        };
        Rules { captures, jumps, crowning, ending }
    }
}
