//! A game in progress: whose turn it is, who passes, and how it ends.

use super::{Captures, Move, Point, Position, Reason, RuleSet, Rules, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Won(Side),
    /// Both players are blocked.
    Drawn,
    /// A single player is blocked.
    Stuck(Side),
}

/// A move, and the position in which it was made.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub(crate) before: Position,
    pub(crate) legal: Move,
}

#[derive(Clone, Copy)]
pub(crate) struct Game {
    rules: Rules,
    position: Position,
    /// If the board began with one colour, that makes every move.
    only_player: Option<Side>,
    last: Option<Played>,
    passed: Option<Side>,
}

impl Game {
    /// A game from the usual start.
    pub(crate) const fn new(rules: Rules) -> Self {
        Self { rules, position: Position::START, only_player: None, last: None, passed: None }
    }

    /// Goes on from another position, as a game for one player if it has one colour.
    pub(crate) fn load(&mut self, position: Position) {
        self.only_player = Side::ALL.into_iter().find(|side| position.pieces(side.opponent()).is_empty());
        (self.position, self.last) = (position, None);
        self.settle_turn();
    }

    pub(crate) fn play(&mut self, legal: Move) {
        self.last = Some(Played { before: self.position, legal });
        self.position = self.position.after(legal);
        self.settle_turn();
    }

    /// Hands the turn back if there is nobody to take it.
    fn settle_turn(&mut self) {
        self.passed = None;
        if let Some(side) = self.only_player {
            self.position = self.position.with_turn(side);
        } else if self.result().is_none() && self.position.is_blocked(self.rules, self.turn()) {
            self.passed = Some(self.turn());
            self.position = self.position.with_turn(self.turn().opponent());
        }
    }

    /// How the game has ended, if it has.
    pub(crate) fn result(&self) -> Option<GameResult> {
        let is_blocked = |side| self.position.is_blocked(self.rules, side);
        if let Some(side) = self.only_player {
            return is_blocked(side).then_some(GameResult::Stuck(side));
        }
        // `single-jump` knows no ending, but two people have no game once one of them has no pieces.
        let winner = self.position.winner(self.rules).or_else(|| self.position.winner(RuleSet::Casual.rules()));
        winner.map(GameResult::Won).or(Side::ALL.into_iter().all(is_blocked).then_some(GameResult::Drawn))
    }

    pub(crate) const fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) const fn position(&self) -> Position {
        self.position
    }

    pub(crate) const fn turn(&self) -> Side {
        self.position.turn()
    }

    pub(crate) const fn last(&self) -> Option<Played> {
        self.last
    }

    /// Who had no move just now, and lost the turn.
    pub(crate) const fn passed(&self) -> Option<Side> {
        self.passed
    }

    pub(crate) fn judge(&self, path: &[Point]) -> Result<Move, Reason> {
        self.position.judge_path(self.rules, path)
    }

    /// See [`Position::continuations`].
    pub(crate) fn continuations(&self, begun: &[Point]) -> Vec<Move> {
        self.position.continuations(self.rules, begun)
    }

    pub(crate) fn is_capture_due(&self) -> bool {
        self.rules.captures == Captures::Forced && !self.position.jumpers().is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::fen;

    fn game(set: RuleSet, position: &str) -> Game {
        let mut game = Game::new(set.rules());
        game.load(fen(position));
        game
    }

    #[test]
    fn a_blocked_player_passes_or_loses_as_the_rules_say() {
        let fates = RuleSet::ALL.map(|set| game(set, "W:W5:B1")).map(|game| (game.passed(), game.result()));
        let (passes, loses) = ((Some(Side::Second), None), (None, Some(GameResult::Won(Side::First))));
        assert_eq!(fates, [passes, passes, loses, loses]);
    }

    #[test]
    fn taking_the_last_piece_wins_under_every_rule_set() {
        for set in RuleSet::ALL {
            let mut game = game(set, "B:W6:B1");
            game.play(game.continuations(&[])[0]);
            assert_eq!(game.result(), Some(GameResult::Won(Side::First)), "{set:?}");
        }
    }

    #[test]
    fn a_single_player_keeps_the_turn_under_every_rule_set() {
        for set in RuleSet::ALL {
            let mut game = game(set, "B:W30:B");
            game.play(game.continuations(&[])[0]);
            assert_eq!((game.turn(), game.passed(), game.result()), (Side::Second, None, None), "{set:?}");
        }
    }
}
