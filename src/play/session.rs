//! What both games have: a game, a console, someone who keeps the record, and perhaps a computer opponent.

use super::{Computer, Console, Record, RecordedGame, Stop, Strength};
use crate::rules::{Game, GameResult, Move, Point, Position, Side};

/// Where a blocked player passes, a computer with a king could otherwise move for ever and never ask.
const MOST_MOVES_IN_A_ROW: usize = 50;

pub(super) const NOTHING_TO_UNDO: &str = "There is no move to take back.";

/// Is given the whole record after every change, so that no way of ending the process loses a move.
type Recorder<'a> = &'a mut dyn FnMut(&Record);

#[derive(Clone, Copy)]
pub(crate) struct Opponent {
    pub(crate) side: Side,
    pub(crate) computer: Computer,
}

pub(crate) struct Session<'a> {
    pub(super) console: Console<'a>,
    game: RecordedGame,
    recorder: Recorder<'a>,
    opponent: Option<Opponent>,
}

impl Opponent {
    /// A board of one colour is a game for one player, and so for the person.
    fn moves_in(self, position: &Position) -> bool {
        position.turn() == self.side && !position.pieces(self.side.opponent()).is_empty()
    }
}

impl<'a> Session<'a> {
    pub(crate) fn new(console: Console<'a>, game: RecordedGame, recorder: Recorder<'a>) -> Self {
        Self { console, game, recorder, opponent: None }
    }

    pub(crate) fn against(self, opponent: Option<Opponent>) -> Self {
        Self { opponent, ..self }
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

    /// The computer's move, if it has the turn.
    pub(super) fn computers_move(&self) -> Result<Option<Move>, Stop> {
        let Some(opponent) = self.opponent.filter(|opponent| opponent.moves_in(&self.game().position())) else {
            return Ok(None);
        };
        let earlier = self.game.earlier();
        if earlier.iter().rev().take_while(|position| opponent.moves_in(position)).count() >= MOST_MOVES_IN_A_ROW {
            return Err(Stop::Deadlock(MOST_MOVES_IN_A_ROW));
        }
        Ok(opponent.computer.choose(self.game(), &[], &earlier))
    }

    /// A good move that goes on from `begun`. A weak opponent does not make for weak advice.
    pub(super) fn hint(&self, begun: &[Point]) -> Option<Move> {
        let computer = self.opponent.map(|opponent| opponent.computer).unwrap_or_default();
        let adviser = Computer { strength: computer.strength.max(Strength::default()), ..computer };
        adviser.choose(self.game(), begun, &self.game.earlier())
    }

    /// Takes back the last move of a person, and the computer's reply. Gives whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        let Some(moves) = self.last_move_of_a_person() else {
            return false;
        };
        self.game.rewind(moves);
        (self.recorder)(self.game.record());
        true
    }

    /// Lets someone at a terminal who has lost to the computer try again. Gives whether the game goes on.
    pub(super) fn offer_undo(&mut self) -> Result<bool, Stop> {
        let has_lost = self.opponent.is_some_and(|it| self.game().result() == Some(GameResult::Won(it.side)));
        let is_offered = has_lost && self.console.is_typed() && self.last_move_of_a_person().is_some();
        Ok(is_offered && self.console.confirm("Take back your last move?")? && self.undo())
    }

    /// Says so if a board of one colour leaves the computer nothing to do.
    pub(super) fn explain_idle_computer(&mut self) -> Result<(), Stop> {
        let position = self.game().position();
        let is_solo = Side::ALL.into_iter().any(|side| position.pieces(side).is_empty());
        if self.opponent.is_some() && is_solo {
            self.console.say("This board has one colour, so the computer does not play.")?;
        }
        Ok(())
    }

    fn last_move_of_a_person(&self) -> Option<usize> {
        let is_persons = |position: &Position| self.opponent.is_none_or(|opponent| !opponent.moves_in(position));
        self.game.earlier().iter().rposition(is_persons)
    }

    /// Runs a dialogue, for which the end of the input is one more way to quit.
    pub(super) fn run(mut self, dialogue: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        match dialogue(&mut self) {
            Err(Stop::EndOfInput) => self.console.say("\nEnd of input. Goodbye."),
            Err(Stop::Deadlock(moves)) => {
                self.console.say(format_args!("The computer has moved {moves} times in a row. The game is a draw."))
            }
            ended => ended,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::ConsoleSettings;
    use crate::rules::RuleSet;

    /// X's only piece steps to where O takes it.
    fn after_a_blunder(answers: &str, is_typed: bool) -> Result<String, Box<dyn std::error::Error>> {
        let mut game = RecordedGame::new(RuleSet::English);
        game.load("B:W22:B14".parse()?);
        let (mut input, mut output, mut keep) = (answers.as_bytes(), Vec::new(), |_: &Record| ());
        let settings = ConsoleSettings { is_typed, is_watched: false, paint: |square| square.letter.to_string() };
        let session = Session::new(Console::new(&mut input, &mut output, settings), game, &mut keep);
        crate::play::xo::play(session.against(Some(Opponent { side: Side::Second, computer: Computer::default() })))?;
        Ok(String::from_utf8(output)?)
    }

    #[test]
    fn the_losing_move_can_be_taken_back_at_a_terminal() -> Result<(), Box<dyn std::error::Error>> {
        let again = after_a_blunder("4f-5e\ny\n?\nq\n", true)?;
        assert!(again.contains("Player O Won") && again.contains("Legal moves: 4f-5e, 4f-5g"), "{again}");
        assert!(after_a_blunder("4f-5e\ny\n", false)?.ends_with("Player O Won the Game\n"));
        Ok(())
    }
}
