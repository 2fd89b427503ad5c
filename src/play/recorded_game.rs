//! A game together with the command file that replays it.

use super::record::{Bookmark, Record};
use crate::rules::{Captures, Game, Move, Position, RuleSet};

pub(crate) struct RecordedGame {
    game: Game,
    record: Record,
    /// How things stood before each move since the last load.
    past: Vec<(Game, Bookmark)>,
}

impl RecordedGame {
    /// A game from the usual start.
    pub(crate) fn new(set: RuleSet) -> Self {
        Self { game: Game::new(set.rules()), record: Record::new(set), past: Vec::new() }
    }

    /// Like [`RecordedGame::new`], but a player may decline a capture.
    pub(crate) fn with_optional_captures(set: RuleSet) -> Self {
        let mut rules = set.rules();
        rules.captures = Captures::Optional;
        Self { game: Game::new(rules), ..Self::new(set) }
    }

    pub(crate) fn load(&mut self, position: Position) {
        self.game.load(position);
        self.past.clear();
        let loaded = self.game.position().with_turn(self.game.passed().unwrap_or(self.game.turn()));
        self.record.reach(loaded, "a board is loaded");
        self.record_turn();
    }

    pub(super) fn play(&mut self, legal: Move) {
        self.past.push((self.game, self.record.bookmark()));
        self.record.play(&self.game.position(), legal);
        self.game.play(legal);
        self.record_turn();
    }

    /// The position before each move since the last load.
    pub(super) fn earlier(&self) -> Vec<Position> {
        self.past.iter().map(|(game, _)| game.position()).collect()
    }

    /// Keeps only that many of those moves.
    pub(super) fn rewind(&mut self, moves: usize) {
        if let Some(&(game, bookmark)) = self.past.get(moves) {
            self.game = game;
            self.record.rewind(bookmark, game.position());
            self.past.truncate(moves);
        }
    }

    /// No command hands the turn back, so the record needs a `setup` where the game did.
    fn record_turn(&mut self) {
        let why = if self.game.passed().is_some() { "a blocked player passes" } else { "the only player moves again" };
        self.record.reach(self.game.position(), why);
    }

    pub(super) const fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) const fn record(&self) -> &Record {
        &self.record
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::any;
    use proptest::proptest;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::rules::testing::{any_position, seeded};
    use crate::script::{Event, Options, Step, interpret};

    /// What the record prints, when it is read as any other script.
    fn replayed(game: &RecordedGame) -> Option<Position> {
        let mut printed = None;
        let mut listen = |step: &Step<'_>| {
            if let Event::Printed(position) = step.event {
                printed = Some(position);
            }
            Ok(())
        };
        let summary = interpret(game.record().to_string().as_bytes(), Options::default(), &mut listen).ok()?;
        printed.filter(|_| summary.totals.invalid_moves == 0)
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_record_replays_to_the_same_position(
            set in select(&RuleSet::ALL),
            optional_captures in any::<bool>(),
            boards in [any_position(), any_position()],
            choices in vec(any::<Index>(), 0..60),
        ) {
            let mut game = if optional_captures { RecordedGame::with_optional_captures(set) } else { RecordedGame::new(set) };
            for board in boards {
                game.load(board);
                for choice in &choices {
                    if choice.index(8) == 7 {
                        game.rewind(game.past.len().saturating_sub(2));
                    } else if game.game().result().is_none() {
                        game.play(*choice.get(&game.game().continuations(&[])));
                    }
                }
                assert_eq!(replayed(&game), Some(game.game().position()), "{}", game.record());
            }
        }
    }
}
