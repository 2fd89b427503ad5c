//! All that is known of how one program talks and plays.

use super::demands::Demands;
use super::drawing::Drawing;
use super::lexicon::COLOURS;
use super::prompts::Prompts;
use super::reading::Cue;
use super::start::Start;
use super::syntax::Syntax;
use super::ways::Ways;
use super::words;
use crate::protocol::CaptureRule;
use crate::rules::{Captures, Jumps, Move, Point, Position, RuleSet, Rules, Side, Square};

/// Under these, every part of a jump is a move.
pub(super) const LENIENT: Rules = rules(Captures::Optional, Jumps::MayStop);
/// What these allow is legal under any house rules.
pub(super) const STRICT: Rules = rules(Captures::Forced, Jumps::MustFinish);

const fn rules(captures: Captures, jumps: Jumps) -> Rules {
    let mut rules = RuleSet::English.rules();
    (rules.captures, rules.jumps) = (captures, jumps);
    rules
}

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub(super) start: Start,
    /// What it says in its opening and its first turns.
    pub(super) text: String,
    pub(super) drawing: Drawing,
    pub(super) syntax: Syntax,
    pub(super) prompts: Prompts,
    pub(super) ways: Ways,
    /// What it asks after each move before it shows the board, and the answer.
    pub(super) confirmation: Option<(Cue, String)>,
    /// The last question that it asks before each move, if it asks one.
    pub(super) menu: Option<String>,
    pub(super) capture: CaptureForm,
    /// `None` if the program never got far enough to show it.
    pub(super) captures: Option<CaptureRule>,
    /// A capture is made as soon as its piece is chosen.
    pub(super) captures_on_choice: bool,
    /// The opponent was seen to be asked for a move after a capture.
    pub(super) ends_captures: bool,
    pub(super) further: Further,
    /// A multiple jump was seen to stop early.
    pub(super) may_stop: bool,
    /// A game up to the first hop of a double jump, after which the opponent could move and the piece could not.
    pub(super) cut_short: Vec<Move>,
    pub(super) kings: Kings,
    pub(super) saving: Saving,
    pub(super) demands: Demands,
}

/// How a capture is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CaptureForm {
    /// Like a step, with the square where it lands.
    Landing,
    Victim,
    /// With this between its squares.
    Sign(&'static str),
    /// With this for its verb.
    Verb(&'static str),
}

/// How a jump goes on after its first hop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Further {
    Unknown,
    Absent,
    /// The program plays on by itself.
    Automatic,
    Hops(Hops),
    AtOnce(Chain),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hops {
    /// What it wants to hear before each further hop, such as a yes.
    pub(super) answers: Vec<String>,
    pub(super) form: HopForm,
    /// It draws the board after each hop.
    pub(super) shows_board: bool,
    /// What its reply to a hop ends in, when another can follow.
    pub(super) cue: Cue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HopForm {
    Move,
    Square,
    Menu,
}

/// A multiple jump that is typed as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Chain {
    /// With this before each further square.
    Squares(String),
    /// With this before each further hop.
    Moves(String),
    /// Only its first and last square.
    Ends,
    /// Its squares stand between two of the square before the first, such as `0 0`.
    Bracketed { includes_start: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kings {
    /// No piece got to the far row.
    Unknown,
    Shown,
    /// They move as kings, and look like pawns.
    Hidden,
    Absent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Saving {
    NotOffered,
    /// The keys of its menu to save and to load.
    Keys([String; 2]),
}

impl Style {
    /// Before any capture has been tried.
    pub(super) fn new(start: Start, drawing: Drawing, syntax: Syntax) -> Self {
        Self {
            start,
            text: String::new(),
            drawing,
            syntax,
            prompts: Prompts::default(),
            ways: Ways::default(),
            confirmation: None,
            menu: None,
            capture: CaptureForm::Landing,
            captures: None,
            captures_on_choice: false,
            ends_captures: false,
            further: Further::Unknown,
            may_stop: false,
            cut_short: Vec::new(),
            kings: Kings::Unknown,
            saving: Saving::NotOffered,
            demands: Demands::default(),
        }
    }

    /// Those that it is held to: its own house rules, but for what is demanded.
    pub(super) fn rules(&self) -> Rules {
        let own_captures = match self.captures {
            Some(CaptureRule::Forced | CaptureRule::Huffed | CaptureRule::Automatic) => Captures::Forced,
            Some(CaptureRule::Optional | CaptureRule::ByPiece) | None => Captures::Optional,
        };
        let jumps = match (&self.further, self.demands.rules) {
            (Further::Unknown | Further::Absent, _) => Jumps::One,
            (_, Some(given)) => given.jumps,
            _ if self.may_stop => Jumps::MayStop,
            _ => Jumps::MustFinish,
        };
        let mut rules = rules(self.demands.captures().unwrap_or(own_captures), jumps);
        rules.crowning = self.demands.has_kings();
        rules
    }

    /// Whether it keeps to this rule about captures, and may.
    pub(super) fn has_house_rule(&self, rule: CaptureRule) -> bool {
        self.captures == Some(rule) && (self.demands.captures().is_none() || rule == CaptureRule::Automatic)
    }

    pub(super) fn mentions(&self, phrases: &str) -> bool {
        words::mentions(&self.text, phrases)
    }

    /// By side, the words that name it for certain.
    pub(super) fn names(&self) -> [Vec<String>; 2] {
        let letters = Side::ALL.map(|side| self.drawing.letter(side).replace('0', "o"));
        let called = |side: Side| self.prompts.name(side).map(|(name, _)| name.to_owned());
        // A program that calls the wrong side to move may well name the wrong winner for the right one.
        if Side::ALL.into_iter().any(|side| called(side.opponent()).as_ref() == Some(&letters[side as usize]))
            && letters.iter().all(|letter| letter.chars().all(char::is_alphabetic))
        {
            return Default::default();
        }
        Side::ALL.map(|side| {
            let letter = Some(&letters[side as usize]).filter(|it| it.chars().all(char::is_alphabetic));
            let colours = COLOURS.into_iter().filter(|colour| letter.is_some_and(|it| colour[..1] == *it));
            let player = self.prompts.player(side, &self.start.answers);
            colours.map(str::to_owned).chain(letter.cloned()).chain(called(side)).chain(player).collect()
        })
    }

    /// The side whose pawns are drawn as `own`, if those of the other are drawn as `other`.
    pub(super) fn side_drawn_as(&self, [own, other]: [&str; 2]) -> Option<Side> {
        let letter = |side: Side| self.drawing.letter(side).replace('0', "o");
        Side::ALL.into_iter().find(|side| letter(*side) == own && letter(side.opponent()) == other)
    }
}

pub(super) const fn between(from: Point, to: Point) -> Point {
    Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y))
}

pub(super) const fn is_jump(from: Point, to: Point) -> bool {
    from.x.abs_diff(to.x) == 2 && from.y.abs_diff(to.y) == 2
}

pub(super) fn path(played: Move) -> Vec<Point> {
    played.path().map(Square::point).collect()
}

/// The pieces once `path` has been played, with the same side to move.
pub(super) fn partway(position: &Position, path: &[Point]) -> Position {
    position.judge_path(LENIENT, path).map_or(*position, |played| position.partway(played))
}
