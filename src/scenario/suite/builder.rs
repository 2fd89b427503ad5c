//! Writing one case of the suite.

#![allow(clippy::expect_used)]

use crate::rules::{Piece, Point, Position, Side, Square};
use crate::scenario::attempt::Attempt;
use crate::scenario::line::{Line, Spacing, script_text};
use crate::scenario::route::{self, Effort};
use crate::scenario::scene::Scene;
use crate::script::{Command, Interpreter, LevelCount, LevelNumber, TotalsSpan};

pub(super) const EFFORT: Effort = Effort { width: 150, most_moves: 70 };

/// A script under way, and the level that its next moves are on.
#[derive(Clone)]
pub(super) struct Builder {
    pub(super) lines: Vec<Line>,
    interpreter: Interpreter,
    level: LevelNumber,
}

impl Builder {
    pub(super) fn new(levels: i32) -> Self {
        let empty =
            Self { lines: Vec::new(), interpreter: Interpreter::new(TotalsSpan::WholeRun), level: LevelNumber::FIRST };
        empty.load(levels)
    }

    pub(super) fn push(mut self, command: Command) -> Self {
        self.interpreter.apply(&command);
        self.lines.push(command.into());
        self
    }

    pub(super) fn load(self, levels: i32) -> Self {
        self.push(Command::Load(LevelCount::new(levels).expect("1 to 50 levels"))).on(1)
    }

    pub(super) fn on(self, level: i32) -> Self {
        Self { level: LevelNumber(level), ..self }
    }

    pub(super) fn position(&self) -> Position {
        self.interpreter.position(self.level).expect("a loaded level")
    }

    pub(super) fn print(self) -> Self {
        let level = self.level;
        self.push(Command::Print(level))
    }

    pub(super) fn play(self, attempts: impl IntoIterator<Item = Attempt>) -> Self {
        attempts.into_iter().fold(self, |builder, attempt| {
            let level = builder.level;
            builder.push(attempt.on(level))
        })
    }

    /// Lets `side` try a quiet move, whether or not it has the turn.
    pub(super) fn try_step(self, side: Side) -> Self {
        let attempt = Attempt::quiet(&self.position(), side);
        self.play(attempt)
    }

    /// A quiet move by the side to move. It shows whether a program agrees whose turn it is.
    pub(super) fn step(self) -> Self {
        let turn = self.position().turn();
        self.try_step(turn)
    }

    pub(super) fn until_turn_of(self, side: Side) -> Self {
        if self.position().turn() == side { self } else { self.step() }
    }

    /// Plays on until the squares hold these pieces and `turn` is to move.
    pub(super) fn reach(self, turn: Side, wanted: &[(Point, Option<Piece>)]) -> Self {
        let wanted = wanted.iter().map(|(point, piece)| (Square::at(*point).expect("a dark square"), *piece));
        let position = wanted
            .clone()
            .fold(Position::EMPTY.with_turn(turn), |position, (square, piece)| position.with(square, piece));
        let scene = Scene::of(&position, wanted.map(|(square, _)| square).collect());
        let route = route::to_scene(&self.position(), &scene, EFFORT).expect("a way to the scene");
        self.play(route)
    }

    pub(super) fn spaced(mut self, spacing: Spacing) -> Self {
        self.lines.iter_mut().for_each(|line| line.spacing = spacing);
        self
    }

    pub(super) fn quit(self) -> String {
        script_text(&self.push(Command::Quit).lines)
    }
}
