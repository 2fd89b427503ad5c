//! One line of a script, as `assets/replay.js` reads it. This is no public format.

use std::ops::Not;

use serde::Serialize;

use crate::rules::{Point, Position, RuleSet, Rules, Side, Square};
use crate::script::output::cell;
use crate::script::{Command, Event, LevelNumber, Step, colour, narrate};
use crate::text::LineNumber;

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) line: LineNumber,
    pub(super) text: String,
    /// Absent where nothing was run.
    #[serde(flatten)]
    pub(super) action: Option<Action>,
    /// Why the line is not run, if it is more than a comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) skipped: Option<String>,
    pub(super) totals: [u64; 4],
    /// Only if it differs from the row before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) loaded: Option<Loaded>,
    /// Only those that differ from the row before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) boards: Vec<Board>,
}

/// What a command did.
#[derive(Default, Serialize)]
pub(super) struct Action {
    effect: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<LevelNumber>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    path: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    /// The hop at fault, from 0, and the point that the reason is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<(usize, [i32; 2])>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    captured: Vec<([i32; 2], &'static str)>,
    #[serde(skip_serializing_if = "Not::not")]
    crowned: bool,
    #[serde(skip_serializing_if = "Not::not")]
    loads: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) struct Loaded {
    levels: usize,
    /// Only if they are not the usual ones.
    rules: Option<&'static str>,
}

/// A level, the two letters of each dark square, and whose turn it is.
#[derive(Serialize)]
pub(super) struct Board(LevelNumber, String, String);

impl Action {
    pub(super) fn of(step: &Step<'_>) -> Self {
        let mut action = Self { effect: narrate::effect(step), level: step.command.level(), ..Self::default() };
        if let Command::Move(order) = step.command {
            action.path = order.path().map(pair).collect();
        }
        match step.event {
            Event::Moved { before, played } => {
                let taken = |square: Square| (pair(square.point()), cell(before.piece_on(square)));
                action.captured = played.jumped().map(taken).collect();
                action.crowned = played.crowns();
            }
            Event::Refused(reason) => {
                action.reason = Some(reason.code());
                action.blame = narrate::blame(step).map(|blame| (blame.hop, pair(blame.point)));
            }
            Event::Loaded(_) => action.loads = true,
            _ => {}
        }
        action
    }
}

impl Loaded {
    pub(super) fn new(levels: usize, rules: Rules) -> Self {
        let set = RuleSet::ALL.into_iter().find(|set| set.rules() == rules && *set != RuleSet::default());
        Self { levels, rules: set.map(RuleSet::name) }
    }
}

impl Board {
    pub(super) fn new(level: LevelNumber, position: &Position, winner: Option<Side>) -> Self {
        let cells = Square::ALL.into_iter().map(|square| cell(position.piece_on(square))).collect();
        let status = match winner {
            Some(side) => format!("{} has won", colour(side)),
            None => format!("{} to move", colour(position.turn())),
        };
        Self(level, cells, status)
    }
}

pub(super) const fn pair(point: Point) -> [i32; 2] {
    [point.x, point.y]
}

/// JSON that can stand in a `<script>` element: without a `<`, no text can end the element or open a comment.
pub(in crate::report) fn embedded(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
