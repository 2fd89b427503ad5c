//! What a console game is held to. All that is not demanded is a house rule, which the program may choose.

use super::style::{Kings, Style};
use super::syntax::Spelling;
use crate::rules::{Captures, Position, RuleSet, Rules, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exercise {
    Xo,
    Grid,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demands {
    pub(crate) exercise: Option<Exercise>,
    /// Nobody has said that it is that exercise. It only looks like it.
    pub(crate) is_guessed: bool,
    /// Those that the user has named.
    pub(crate) rules: Option<Rules>,
    pub(crate) has_optional_captures: bool,
}

impl Demands {
    /// The X/O exercise says both that captures are forced and that they are not, so it demands neither.
    pub(super) fn captures(self) -> Option<Captures> {
        let optional = self.has_optional_captures || self.exercise == Some(Exercise::Grid);
        self.rules.map(|rules| rules.captures).or(optional.then_some(Captures::Optional))
    }

    pub(super) fn has_kings(self) -> bool {
        self.rules.map_or(self.exercise != Some(Exercise::Xo), |rules| rules.crowning)
    }

    /// The X/O exercise does not speak of kings, so a program may have them.
    pub(super) fn tolerates_kings(self) -> bool {
        self.rules.is_none() && !self.has_kings()
    }

    /// Whether the game must end in `position`, in which the side to move cannot.
    pub(super) fn ends_game(self, position: &Position) -> bool {
        let usual = if self.exercise == Some(Exercise::Xo) { RuleSet::Kingless } else { RuleSet::Casual };
        position.winner(self.rules.unwrap_or(usual.rules())).is_some()
    }
}

impl Exercise {
    /// The pieces of the side that starts, and those of the other.
    pub(super) const fn pieces(self) -> [&'static str; 2] {
        match self {
            Self::Xo => ["x", "o"],
            Self::Grid => ["r", "w"],
        }
    }

    /// The exercise whose pieces and moves a program has.
    pub(super) fn of(style: &Style) -> Option<Self> {
        let has_pieces = |exercise: Self| style.side_drawn_as(exercise.pieces()).is_some();
        match style.syntax.spelling {
            Spelling::Pair(['1', '1']) if has_pieces(Self::Grid) && style.menu.is_some() => {
                let has_menu = style.ways.has_answer(|key| key.eq_ignore_ascii_case("m"));
                has_menu.then_some(Self::Grid)
            }
            Spelling::Pair([first, second]) if first.is_alphabetic() != second.is_alphabetic() => {
                let is_typed_alike = second.is_alphabetic() || style.syntax.form.between == "-";
                let has_kings = matches!(style.kings, Kings::Shown | Kings::Hidden);
                (has_pieces(Self::Xo) && is_typed_alike && !has_kings).then_some(Self::Xo)
            }
            _ => None,
        }
    }
}

impl Style {
    /// Whether the side starts that the exercise has move second. Who starts may have been the answer to a question.
    pub(super) fn has_wrong_starter(&self) -> bool {
        let Demands { exercise: Some(exercise), is_guessed, .. } = self.demands else { return false };
        let is_typed_as_set =
            matches!(self.syntax.spelling, Spelling::Pair([_, 'a'])) && self.syntax.form.between == "-";
        let is_certain = !is_guessed || exercise == Exercise::Grid || is_typed_as_set;
        let is_chosen = !self.start.answers.is_empty() && self.mentions(super::lexicon::WHO_STARTS);
        self.side_drawn_as(exercise.pieces()) == Some(Side::Second) && is_certain && !is_chosen
    }
}
