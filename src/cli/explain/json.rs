//! The explanation as JSON, one object for each command.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console;
use crate::rules::{Point, Square};
use crate::script::{Command, Event, LevelCount, LevelNumber, Step, colour, narrate};
use crate::text::LineNumber;

#[derive(Serialize)]
struct Record {
    line: LineNumber,
    #[serde(flatten)]
    fields: Fields,
    message: String,
}

#[derive(Serialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Fields {
    Load {
        levels: LevelCount,
    },
    Move {
        level: LevelNumber,
        colour: &'static str,
        path: Vec<[i32; 2]>,
        valid: bool,
        reason: Option<&'static str>,
        captured: Vec<[i32; 2]>,
        crowned: bool,
        winner: Option<&'static str>,
    },
    Print {
        level: LevelNumber,
        position: Option<String>,
    },
    Quit {
        valid_moves: u64,
        invalid_moves: u64,
        pawns: u64,
        kings: u64,
    },
    Rules {
        rules: &'static str,
    },
    Setup {
        level: LevelNumber,
        position: Option<String>,
    },
}

pub(super) fn write(out: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
    let pair = |point: Point| [point.x, point.y];
    let position = || step.position().map(|position| position.to_string());
    let fields = match step.command {
        Command::Load(levels) => Fields::Load { levels: *levels },
        Command::Move(order) => {
            let (played, reason) = match step.event {
                Event::Moved { played, .. } => (Some(played), None),
                Event::Refused(reason) => (None, Some(reason.code())),
                _ => (None, None),
            };
            Fields::Move {
                level: order.level,
                colour: colour(order.side),
                path: order.path().map(pair).collect(),
                valid: played.is_some(),
                reason,
                captured: played.iter().flat_map(|played| played.jumped()).map(Square::point).map(pair).collect(),
                crowned: played.is_some_and(crate::rules::Move::crowns),
                winner: step.winner().map(colour),
            }
        }
        Command::Print(level) => Fields::Print { level: *level, position: position() },
        Command::Quit => {
            let [valid_moves, invalid_moves, pawns, kings] = step.interpreter.totals().numbers();
            Fields::Quit { valid_moves, invalid_moves, pawns, kings }
        }
        Command::Rules(set) => Fields::Rules { rules: set.name() },
        Command::Setup(level, _) => Fields::Setup { level: *level, position: position() },
    };
    console::write_json(out, &Record { line: step.line, fields, message: narrate::effect(step) })
}
