//! One game that goes from situation to situation.

use std::collections::HashSet;

use super::offer::{Key, Offer, STRICT, has_fork, offers};
use super::patterns::{Pattern, Spread, Topic};
use crate::rules::{Jumps, Move, Piece, Point, Position, Rules, Side, Square, Squares};
use crate::scenario::{Action, Role, Scenario, Scene, Search, Step, Typo};
use crate::script::{LevelCount, LevelNumber, MoveCommand};

/// Refusals in one turn, at most. Their number is kept odd, or turns that they wrongly pass would cancel out.
const MOST_REFUSALS: usize = 5;

pub(super) struct Tour {
    pub(super) rules: Rules,
    pub(super) position: Position,
    steps: Vec<Step>,
}

/// Whether a move has nothing about it that programs often get wrong.
pub(super) fn is_plain(position: &Position, played: Move) -> bool {
    played.captured().len() <= 1 && !Squares::crowning_row(position.turn()).contains(played.to())
}

pub(super) fn is_blocked(position: &Position, side: Side) -> bool {
    position.is_blocked(STRICT, side)
}

fn is_open(position: &Position) -> bool {
    !Side::ALL.into_iter().any(|side| is_blocked(position, side))
}

/// Plain moves from the start to where a piece on its home row can make the jumps of `pattern`.
fn approach(pattern: &Pattern, side: Side) -> Option<Vec<Move>> {
    let (homes, forward) = (Squares::crowning_row(side.opponent()), if side == Side::First { -1 } else { 1 });
    homes.iter().find_map(|home| {
        let path: Vec<_> =
            pattern.path.iter().map(|&(across, along)| home.point().offset(across, along * forward)).collect();
        let (mut wanted, mut squares) = (Position::EMPTY.with(home, Some(Piece::pawn(side))), Squares::of(home));
        for hop in path.windows(2) {
            let victim = Square::at(Point::new(hop[0].x.midpoint(hop[1].x), hop[0].y + forward))?;
            wanted = wanted.with(victim, Some(Piece::pawn(side.opponent())));
            squares = squares | Squares::of(victim) | Squares::of(Square::at(hop[1])?);
        }
        let scene = Scene::of(&wanted, squares);
        let is_ready = |position: &Position| position.judge_path(STRICT, &path).is_ok_and(|it| !has_fork(position, it));
        let search = Search { width: 200, most_moves: 40, allows: &is_plain, ..Search::new(STRICT) };
        search.route(&Position::START, side, |it| if is_ready(it) { Some(0) } else { Some(1 + scene.distance(it)?) })
    })
}

impl Tour {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, position: Position::START, steps: vec![Step::lead(Action::Load(LevelCount::ONE))] }
    }

    pub(super) fn finish(self) -> Scenario {
        Scenario { rules: self.rules, steps: self.steps }
    }

    pub(super) fn play(&mut self, played: Move, role: Role) {
        self.steps.push(Step { role, ..Step::lead(Action::Move(self.order(played))) });
        self.position = self.position.after(played);
    }

    pub(super) fn play_all(&mut self, route: &[Move], role: Role) {
        for &played in route {
            self.play(played, role);
        }
    }

    /// The plainest move, which shows whose turn it was.
    pub(super) fn move_on(&mut self, role: Role) -> Option<()> {
        let position = self.position;
        let is_strict = |played: Move| position.moves(STRICT).contains(&played);
        let moves = position.moves(self.rules).into_iter();
        let played = moves.min_by_key(|&played| {
            let after = position.after(played);
            (!is_open(&after), !is_strict(played), !is_plain(&position, played), !after.jumpers().is_empty())
        })?;
        self.play(played, role);
        Some(())
    }

    /// Tries each pattern of `topic` for `side`, in as many places as can be reached.
    pub(super) fn through(mut self, topic: &Topic, side: Side, interrupts: bool) -> Option<Self> {
        let mut seen = HashSet::new();
        // A triple jump is too rare to come upon.
        if let Some(triple) = topic.patterns.iter().find(|pattern| pattern.path.len() > 3) {
            self.play_all(&approach(triple, side)?, Role::Lead);
        }
        while let Some(route) = self.route(topic, side, &seen) {
            self.play_all(&route, Role::Lead);
            let offers = offers(topic, &self.position, |key| !seen.contains(key));
            let (legal, mut refused): (Vec<_>, Vec<_>) = offers.into_iter().partition(|it| self.judge(it).is_some());
            refused.truncate(MOST_REFUSALS.min(refused.len().saturating_sub(1) | 1));
            for Offer { key, path, .. } in refused {
                seen.insert(key);
                let order = MoveCommand::new(LevelNumber::FIRST, side, path[0], path[1]);
                self.steps.push(Step::point(Action::Move(MoveCommand { further: path[2..].into(), ..order })));
            }
            let Some((offer, played)) = legal.iter().find_map(|offer| Some((offer, self.judge(offer)?))) else {
                self.move_on(Role::Lead)?;
                continue;
            };
            seen.insert(offer.key);
            if let Some(with) = offer.interruption.filter(|_| interrupts && played.captured().len() > 1) {
                let (jump, with) = (Box::new(self.order(played)), Box::new(self.order(with)));
                self.steps.push(Step::point(Action::Interrupt { jump, with }));
            }
            self.play(played, Role::Point);
        }
        self.move_on(Role::Lead);
        (!seen.is_empty()).then_some(self)
    }

    pub(super) fn with_typos(mut self, side: Side) -> Option<Self> {
        for typo in [Typo::OneSquare, Typo::Nonsense, Typo::EmptyLine] {
            if self.position.turn() != side {
                self.move_on(Role::Lead)?;
            }
            self.steps.push(Step::point(Action::Typo(typo)));
            self.move_on(Role::Lead)?;
        }
        Some(self)
    }

    /// Where a turn has one jump, the first hop stands in for a legal multiple jump.
    fn judge(&self, offer: &Offer) -> Option<Move> {
        let is_cut = self.rules.jumps == Jumps::One && self.position.judge_path(STRICT, &offer.path).is_ok();
        self.position.judge_path(self.rules, if is_cut { &offer.path[..2] } else { &offer.path }).ok()
    }

    fn order(&self, played: Move) -> MoveCommand {
        MoveCommand::playing(LevelNumber::FIRST, self.position.turn(), played)
    }

    /// Plain moves to the nearest position with something new to try, with few captures on the way.
    fn route(&self, topic: &Topic, side: Side, seen: &HashSet<Key>) -> Option<Vec<Move>> {
        let (width, most_moves) = match topic.spread {
            Spread::Everywhere => (50, 14),
            Spread::Anywhere => (250, 20),
            Spread::FarRow => (50, 30),
        };
        let search = Search { width, most_moves, allows: &is_plain, ..Search::new(STRICT) };
        search.route(&self.position, side, |position| {
            if !is_open(position) {
                return None;
            }
            if position.turn() == side && !offers(topic, position, |key| !seen.contains(key)).is_empty() {
                return Some(0);
            }
            if topic.spread != Spread::FarRow {
                return Some(25 - position.occupied().len());
            }
            let (far, far_y) = (Squares::crowning_row(side), if side == Side::First { 1 } else { 8 });
            let to_go = (position.pieces(side) - far).iter().map(|square| square.point().y.abs_diff(far_y)).min()?;
            Some(to_go + (position.occupied() & far).len())
        })
    }
}
