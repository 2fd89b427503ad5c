//! What both games have: a game, a console, and someone who keeps the record.

use super::{Console, Record, RecordedGame, Stop};
use crate::rules::{Game, Move, Position};

/// Is given the whole record after every change, so that no way of ending the process loses a move.
type Recorder<'a> = &'a mut dyn FnMut(&Record);

pub(crate) struct Session<'a> {
    pub(super) console: Console<'a>,
    game: RecordedGame,
    recorder: Recorder<'a>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(console: Console<'a>, game: RecordedGame, recorder: Recorder<'a>) -> Self {
        Self { console, game, recorder }
    }

    pub(super) const fn game(&self) -> &Game {
        self.game.game()
    }

    pub(super) fn play(&mut self, legal: Move) {
        self.game.play(legal);
        (self.recorder)(self.game.record());
    }

    pub(super) fn load(&mut self, position: Position) {
        self.game.load(position);
        (self.recorder)(self.game.record());
    }

    /// Runs a dialogue, for which the end of the input is one more way to quit.
    pub(super) fn run(mut self, dialogue: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        match dialogue(&mut self) {
            Err(Stop::EndOfInput) => self.console.say("\nEnd of input. Goodbye."),
            ended => ended,
        }
    }
}
