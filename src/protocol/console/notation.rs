//! A style as a report writes it: the program's own names for sides, squares and pieces.

use super::style::{Further, Saving, Style, path};
use crate::protocol::Notation;
use crate::rules::{Piece, Point, Position, Rank, Side};
use crate::scenario::{Action, Ruling, Scenario};
use crate::script::LevelNumber;
use crate::script::diagram::Layout;

/// Every label that a row or a column may have, so that each has a static name.
const LABELS: &str = "0123456789abcdefghABCDEFGH";

pub(super) struct Names {
    pub(super) style: Style,
    sides: [String; 2],
    /// By side, its pawn and its king.
    pieces: [[String; 2]; 2],
}

impl Names {
    pub(super) fn new(style: Style) -> Self {
        let drawn = |piece: Piece| {
            let name = style.drawing.legend.glyph(piece)?.name();
            (name.is_ascii() && (1..=2).contains(&name.len())).then_some(name)
        };
        let called = Side::ALL.map(|side| style.prompts.name(side));
        let initial = |side: Side| called[side as usize].map(|(name, _)| name.chars().take(1).collect::<String>());
        let pair = |name: &dyn Fn(Side) -> Option<String>| {
            name(Side::First).zip(name(Side::Second)).filter(|(one, other)| one != other).map(<[_; 2]>::from)
        };
        let own = pair(&|side| drawn(Piece::pawn(side)));
        let pawns = own.clone().or_else(|| pair(&initial)).unwrap_or(["x", "o"].map(str::to_owned));
        let kings = pair(&|side| drawn(Piece::king(side)).filter(|king| own.is_some() && !pawns.contains(king)));
        let pieces = Side::ALL.map(|side| {
            let pawn = pawns[side as usize].clone();
            let upper = Some(pawn.to_uppercase()).filter(|upper| !pawns.contains(upper));
            let made_up = upper.unwrap_or_else(|| pawn.chars().take(1).chain(['K']).collect());
            [pawn, kings.as_ref().map_or(made_up, |kings| kings[side as usize].clone())]
        });
        let word = |side: Side| match called[side as usize]? {
            (name, true)
                if !super::lexicon::COLOURS.contains(&name) && !name.starts_with(&style.drawing.letter(side)) =>
            {
                Some(format!("player {name}"))
            }
            (name, true) if name.parse::<u8>().is_ok() => Some(format!("player {name}")),
            (name, _) => (name.len() > 2).then(|| name.to_owned()),
        };
        let sides = pair(&word).unwrap_or_else(|| pawns.map(|pawn| pawn.to_uppercase()));
        Self { style, sides, pieces }
    }

    /// All the lines of a legal move, but for the answers to any questions after it.
    fn lines(&self, side: Side, path: &[Point]) -> Vec<String> {
        let Some((opening, done)) = self.style.opening(side, path) else { return Vec::new() };
        let answers = if let Further::Hops(hops) = &self.style.further { &hops.answers[..] } else { &[] };
        let hops = path[done..].windows(2).filter_map(|hop| self.style.next_hop(side, hop[0], hop[1]));
        [opening].into_iter().chain(hops.flat_map(|hop| answers.iter().cloned().chain([hop]))).collect()
    }
}

impl Notation for Names {
    fn side(&self, side: Side) -> &str {
        &self.sides[side as usize]
    }

    fn point(&self, point: Point) -> String {
        let square = self.style.syntax.square(Side::First, point);
        square.map_or_else(|| "a square off the board".to_owned(), |square| square.replace('\n', " "))
    }

    fn cell(&self, piece: Option<Piece>) -> &str {
        piece.map_or(".", |piece| &self.pieces[piece.side as usize][usize::from(piece.rank == Rank::King)])
    }

    fn has_kings(&self) -> bool {
        self.style.demands.has_kings()
    }

    fn wrong_starter(&self) -> Side {
        Side::First
    }

    fn layout(&self) -> Layout {
        const PLACES: [i32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
        let name = |label: String| LABELS.find(&label).map_or("", |index| &LABELS[index..index + label.len()]);
        let view = self.style.drawing.view;
        let [rows, columns] = [0, 1].map(|axis| self.style.syntax.labels(view, axis).map(name));
        Layout { points: PLACES.map(|row| PLACES.map(|column| view.point([row, column]))), rows, columns }
    }

    fn can_write(&self, action: &Action, ruling: &Ruling) -> bool {
        let style = &self.style;
        action.level() == LevelNumber::FIRST
            && !style.depends_on_kings(action, ruling)
            && match (action, ruling.verdict) {
                (Action::Load(_), _) => ruling.before == Position::EMPTY,
                (Action::Move(_), Some(Ok(played))) => style.can_choose(&ruling.before, played),
                (Action::Move(order), _) => style.attempt(&ruling.before, order).is_some(),
                (Action::Interrupt { jump, with }, _) => style.interruption(&ruling.before, jump, with).is_some(),
                (Action::Typo(_), _) => true,
                (Action::Resume, _) => style.saving != Saving::NotOffered && ruling.before.turn() == Side::First,
                _ => false,
            }
    }

    fn write(&self, scenario: &Scenario) -> Vec<Vec<String>> {
        let style = &self.style;
        let texts = |action: &Action, ruling: &Ruling| match (action, ruling.verdict) {
            (Action::Load(_), _) => style.start.answers.clone(),
            (Action::Typo(typo), _) => vec![style.typo(&ruling.before, *typo)],
            (Action::Interrupt { jump, with }, _) => {
                let first = style.hop(jump.side, jump.from, jump.to);
                first.into_iter().chain(style.interruption(&ruling.before, jump, with)).collect()
            }
            (Action::Move(order), Some(Ok(played))) => self.lines(order.side, &path(played)),
            (Action::Move(order), _) => style.attempt(&ruling.before, order).into_iter().collect(),
            _ => Vec::new(),
        };
        let lines = |texts: Vec<String>| texts.iter().flat_map(|text| text.split('\n')).map(str::to_owned).collect();
        scenario.rulings().map(|(step, ruling)| lines(texts(&step.action, &ruling))).collect()
    }
}
