//! The comment in which a script keeps a game's event, players and result.

use std::fmt::{self, Display, Formatter};

use super::tags::{Tags, colour, one_line};
use crate::rules::Side;

/// What PGN, and so PDN, allows in a string.
const LONGEST_VALUE: usize = 255;
const RESULT: &str = " | Result: ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Won(Side),
    Drawn,
    BothLost,
}

impl Outcome {
    /// Also reads the results of games that give two points for a win.
    pub(super) fn parse(text: &[u8]) -> Option<Self> {
        match one_line(text, LONGEST_VALUE).replace(' ', "").replace(['–', '—', ':'], "-").as_str() {
            "1-0" | "2-0" => Some(Self::Won(Side::First)),
            "0-1" | "0-2" => Some(Self::Won(Side::Second)),
            "1/2-1/2" | "½-½" | "0.5-0.5" | "1-1" => Some(Self::Drawn),
            "0-0" => Some(Self::BothLost),
            _ => None,
        }
    }

    pub(super) const fn code(self) -> &'static str {
        match self {
            Self::Won(Side::First) => "1-0",
            Self::Won(Side::Second) => "0-1",
            Self::Drawn => "1/2-1/2",
            Self::BothLost => "0-0",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Title {
    pub(super) number: u64,
    pub(super) event: Option<String>,
    pub(super) black: Option<String>,
    pub(super) white: Option<String>,
    pub(super) result: Option<Outcome>,
}

impl Title {
    pub(super) fn of(number: u64, tags: &Tags<'_>) -> Self {
        let text = |value: Option<&[u8]>| value.map(|raw| one_line(raw, LONGEST_VALUE)).filter(|text| !text.is_empty());
        let result = [tags.result, tags.ending].into_iter().flatten().find_map(Outcome::parse);
        Self { number, event: text(tags.event), black: text(tags.black), white: text(tags.white), result }
    }

    /// Reads what `Display` writes. It goes from the right, since only the event has no label.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut rest = line.trim().strip_prefix("# Game ")?;
        let mut last_field = |label: &str| {
            let (before, value) = rest.rsplit_once(label)?;
            rest = before;
            Some(value.to_owned())
        };
        let result = last_field(RESULT).and_then(|text| Outcome::parse(text.as_bytes()));
        let (white, black) = (last_field(&label(Side::Second)), last_field(&label(Side::First)));
        let (number, event) = rest.split_once(" | ").map_or((rest, None), |(number, event)| (number, Some(event)));
        Some(Self { number: number.parse().ok()?, event: event.map(str::to_owned), black, white, result })
    }
}

/// The two notations name the sides differently, so each player gets both names.
fn label(side: Side) -> String {
    format!(" | {} ({}): ", colour(side), crate::script::colour(side))
}

impl Display for Title {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "# Game {}", self.number)?;
        let fields = [
            (" | ", self.event.as_deref()),
            (&label(Side::First), self.black.as_deref()),
            (&label(Side::Second), self.white.as_deref()),
            (RESULT, self.result.map(Outcome::code)),
        ];
        fields.into_iter().try_for_each(|(label, value)| value.map_or(Ok(()), |value| write!(f, "{label}{value}")))
    }
}
