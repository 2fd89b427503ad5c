//! A game in progress: whose turn it is, who passes, and how it ends.

use super::{Record, Shown};
use crate::rules::{Captures, Move, Piece, Point, Position, Reason, RuleSet, Rules, Side, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Players {
    /// The board began with one colour, which makes every move.
    One(Side),
    Two,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Won(Side),
    /// Both players are blocked.
    Drawn,
    /// A single player is blocked.
    Stuck(Side),
}

/// A move, and the position in which it was made.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub(super) before: Position,
    pub(super) legal: Move,
}

pub(crate) struct Game {
    rules: Rules,
    position: Position,
    players: Players,
    last: Option<Played>,
    passed: Option<Side>,
    record: Record,
}

impl Game {
    /// A game from the usual start.
    pub(crate) fn new(set: RuleSet) -> Self {
        Self {
            rules: set.rules(),
            position: Position::START,
            players: Players::Two,
            last: None,
            passed: None,
            record: Record::new(set),
        }
    }

    #[must_use]
    pub(crate) const fn with_optional_captures(mut self) -> Self {
        self.rules.captures = Captures::Optional;
        self
    }

    /// Goes on from another position, as a game for one player if it has one colour.
    pub(crate) fn load(&mut self, position: Position) {
        let alone = Side::ALL.into_iter().find(|side| position.pieces(side.opponent()).is_empty());
        self.players = alone.map_or(Players::Two, Players::One);
        self.position = position.with_turn(alone.unwrap_or(position.turn()));
        self.last = None;
        self.record.reach(self.position, "a board is loaded");
        self.settle_turn();
    }

    pub(super) fn play(&mut self, legal: Move) {
        self.record.play(&self.position, legal);
        self.last = Some(Played { before: self.position, legal });
        self.position = self.position.after(legal);
        self.settle_turn();
    }

    /// Hands the turn back if there is nobody to take it.
    fn settle_turn(&mut self) {
        self.passed = None;
        if let Players::One(side) = self.players {
            self.position = self.position.with_turn(side);
            self.record.reach(self.position, "the only player moves again");
        } else if self.outcome().is_none() && self.is_blocked(self.turn()) {
            self.passed = Some(self.turn());
            self.position = self.position.with_turn(self.turn().opponent());
            self.record.reach(self.position, "a blocked player passes");
        }
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        if let Players::One(side) = self.players {
            return self.is_blocked(side).then_some(Outcome::Stuck(side));
        }
        // `single-jump` knows no ending, but two people have no game once one of them has no pieces.
        let winner = self.position.winner(self.rules).or_else(|| self.position.winner(RuleSet::Casual.rules()));
        let is_drawn = Side::ALL.into_iter().all(|side| self.is_blocked(side));
        winner.map(Outcome::Won).or(is_drawn.then_some(Outcome::Drawn))
    }

    fn is_blocked(&self, side: Side) -> bool {
        self.position.with_turn(side).count_moves(self.rules) == 0
    }

    pub(super) const fn position(&self) -> Position {
        self.position
    }

    pub(super) const fn turn(&self) -> Side {
        self.position.turn()
    }

    pub(super) const fn last(&self) -> Option<Played> {
        self.last
    }

    /// Who had no move just now, and lost the turn.
    pub(super) const fn passed(&self) -> Option<Side> {
        self.passed
    }

    pub(crate) const fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn judge(&self, path: &[Point]) -> Result<Move, Reason> {
        self.position.judge_path(self.rules, path)
    }

    /// The legal moves whose paths start with `begun` and go further.
    pub(super) fn moves_on_from(&self, begun: &[Point]) -> Vec<Move> {
        let mut moves = self.position.moves(self.rules);
        moves.retain(|&legal| {
            let path = points(legal);
            path.len() > begun.len() && path.starts_with(begun)
        });
        moves
    }

    pub(super) fn is_capture_due(&self) -> bool {
        self.rules.captures == Captures::Forced && !self.position.jumpers().is_empty()
    }

    pub(super) fn scene(&self) -> Scene {
        Scene { position: self.position, marked: self.last.map(|last| last.legal) }
    }

    /// The board partway through a multiple jump, or as it stands if `begun` is no such thing.
    pub(super) fn scene_after(&self, begun: &[Point]) -> Scene {
        // Under `casual` a jump may stop anywhere.
        let so_far = self.position.judge_path(RuleSet::Casual.rules(), begun);
        so_far.map_or(self.scene(), |legal| Scene { position: self.position.after(legal), marked: Some(legal) })
    }
}

/// A board to draw.
pub(super) struct Scene {
    position: Position,
    marked: Option<Move>,
}

impl Scene {
    pub(super) fn square(&self, point: Point, letter: impl Fn(Option<Piece>) -> char) -> Shown {
        let piece = self.position.piece_at(point);
        let in_last_move = self.marked.is_some_and(|legal| points(legal).contains(&point));
        Shown { letter: letter(piece), owner: piece.map(|piece| piece.side), in_last_move }
    }
}

pub(super) fn points(legal: Move) -> Vec<Point> {
    legal.path().map(Square::point).collect()
}

/// Moves in a notation, sorted as they are written.
pub(super) fn written(moves: &[Move], notation: impl Fn(&[Point]) -> String) -> Vec<String> {
    let mut texts: Vec<_> = moves.iter().map(|&legal| notation(&points(legal))).collect();
    texts.sort();
    texts
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::any;
    use proptest::proptest;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::rules::testing::{any_position, fen, seeded};
    use crate::script::{Event, Options, Step, interpret};

    fn game(set: RuleSet, position: &str) -> Game {
        let mut game = Game::new(set);
        game.load(fen(position));
        game
    }

    #[test]
    fn a_blocked_player_passes_or_loses_as_the_rules_say() {
        let fates = RuleSet::ALL.map(|set| game(set, "W:W5:B1")).map(|game| (game.passed(), game.outcome()));
        let (passes, loses) = ((Some(Side::Second), None), (None, Some(Outcome::Won(Side::First))));
        assert_eq!(fates, [passes, passes, loses, loses]);
    }

    #[test]
    fn taking_the_last_piece_wins_under_every_rule_set() {
        for set in RuleSet::ALL {
            let mut game = game(set, "B:W6:B1");
            game.play(game.moves_on_from(&[])[0]);
            assert_eq!(game.outcome(), Some(Outcome::Won(Side::First)), "{set:?}");
        }
    }

    #[test]
    fn a_single_player_keeps_the_turn_under_every_rule_set() {
        for set in RuleSet::ALL {
            let mut game = game(set, "B:W30:B");
            game.play(game.moves_on_from(&[])[0]);
            assert_eq!((game.turn(), game.passed(), game.outcome()), (Side::Second, None, None), "{set:?}");
        }
    }

    /// What the record prints, when it is read as any other script.
    fn replayed(game: &Game) -> Option<Position> {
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
            let mut game = if optional_captures { Game::new(set).with_optional_captures() } else { Game::new(set) };
            for board in boards {
                game.load(board);
                for choice in &choices {
                    if game.outcome().is_none() {
                        game.play(*choice.get(&game.moves_on_from(&[])));
                    }
                }
                assert_eq!(replayed(&game), Some(game.position()), "{}", game.record());
            }
        }
    }
}
