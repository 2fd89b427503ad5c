//! One thing that a program does wrong, however many cases show it.

use super::departure::Departure;
use super::feature::Features;
use super::setting::Setting;
use super::symptom::Symptom;
use super::verdict::Verdict;
use crate::protocol::{Misprint, Slip};
use crate::scenario::Topic;

#[derive(Clone)]
pub(crate) struct Mistake {
    /// Stable, and its own among the mistakes of one program.
    pub(crate) code: String,
    pub(crate) kind: Kind,
    /// The shortest game that is known to show it, and how many steps before its end the one to blame is.
    pub(crate) example: Option<(Departure, usize)>,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Slip(Slip),
    Layout(Misprint),
    Play {
        symptom: Symptom,
        /// True of each step at which it was seen.
        features: Features,
        /// If not, some steps with those features went right.
        is_always: bool,
        /// What it does not show without.
        setting: Option<Setting>,
    },
}

impl Kind {
    /// A second mistake of a kind gets a number.
    fn code_after<'a>(&self, earlier: impl Iterator<Item = &'a Mistake>) -> String {
        let code = self.code();
        match earlier.filter(|other| other.kind.code() == code).count() {
            0 => code,
            count => format!("{code}/{}", count + 1),
        }
    }

    fn code(&self) -> String {
        let code = match self {
            Self::Play { setting: Some(setting), .. } => setting.code(),
            Self::Play { symptom, .. } => return symptom.code(),
            Self::Layout(Misprint { is_in_totals: true, .. }) => "totals-layout",
            Self::Layout(_) => "board-layout",
            Self::Slip(slip) => charge(slip).0,
        };
        code.to_owned()
    }
}

/// Adds a mistake and gives its index.
pub(super) fn add(mistakes: &mut Vec<Mistake>, kind: Kind, example: Option<(Departure, usize)>) -> usize {
    let code = kind.code_after(mistakes.iter());
    mistakes.push(Mistake { code, kind, example });
    mistakes.len() - 1
}

/// Of two mistakes of a kind, the one with the shorter example is shown first, and so gets the plain code.
pub(super) fn number_by_length(mistakes: &mut [Mistake]) {
    let rank = |(index, it): (usize, &Mistake)| (it.example.as_ref().map(|(departure, _)| departure.step), index);
    let code = |this: (usize, &Mistake)| {
        this.1.kind.code_after(mistakes.iter().enumerate().filter(|other| rank(*other) < rank(this)).map(|(_, it)| it))
    };
    let codes: Vec<_> = mistakes.iter().enumerate().map(code).collect();
    mistakes.iter_mut().zip(codes).for_each(|(mistake, code)| mistake.code = code);
}

/// The stable name of a slip, the verdict of the cases that it fails, and their topic or else a second choice.
pub(super) const fn charge(slip: &Slip) -> (&'static str, Verdict, [Topic; 2]) {
    use Topic::{Appending, Levels, MultipleJumps, Printing, Step, Totals, Turns};
    let (code, verdict, topic) = match slip {
        Slip::SecondSideStarts => ("wrong-side-starts", Verdict::WrongBoard, Turns),
        Slip::NoMultipleJumps => ("no-multiple-jumps", Verdict::WrongBoard, MultipleJumps),
        Slip::LevelsFromZero(_) => ("levels-from-zero", Verdict::WrongBoard, Levels),
        Slip::LastLevelMissing => ("last-level-missing", Verdict::WrongBoard, Levels),
        Slip::SquaresFromZero => ("squares-from-zero", Verdict::WrongBoard, Step),
        Slip::PrintsFlipped(_) => ("prints-flipped", Verdict::WrongBoard, Printing),
        Slip::ReadsFlipped(_) => ("reads-flipped", Verdict::WrongBoard, Step),
        Slip::BoardFlipped(_) => ("board-flipped", Verdict::WrongBoard, Printing),
        Slip::CellNames(_) => ("other-cell-names", Verdict::WrongBoard, Printing),
        Slip::Numbers { .. } => ("other-numbering", Verdict::WrongMoves, Step),
        Slip::MovesOtherSide => ("moves-other-side", Verdict::WrongMoves, Turns),
        Slip::ReadsStandardInput => ("reads-standard-input", Verdict::NoOutputFile, Appending),
        Slip::WritesStandardOutput => ("writes-standard-output", Verdict::NoOutputFile, Appending),
        Slip::ReadsFile => ("reads-file", Verdict::NoOutputFile, Appending),
        Slip::WritesFile(_) | Slip::WritesFileInstead(_) => ("writes-other-file", Verdict::NoOutputFile, Appending),
        Slip::Overwrites => ("overwrites-output", Verdict::Overwrote, Appending),
        Slip::PrintDisturbs => ("print-changes-game", Verdict::WrongBoard, Printing),
        Slip::NoBoards => ("no-boards", Verdict::WrongBoard, Printing),
        Slip::PrintCrashes => ("print-crashes", Verdict::Crashed, Printing),
        Slip::NoTotals => ("no-totals", Verdict::WrongTotals, Totals),
        Slip::NoOutput => ("no-output", Verdict::NoOutputFile, Appending),
    };
    (code, verdict, [topic, Step])
}
