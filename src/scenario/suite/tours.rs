//! Cases for a game on one board that cannot be set up. Each is one start of the program, so it goes from situation
//! to situation in one long game.

mod captures;
mod endings;
mod offer;
mod patterns;
#[cfg(test)]
mod tests;
mod wrong_hops;

use std::collections::HashSet;

use rayon::prelude::*;

pub(crate) use self::endings::Ending;
use self::offer::{Cast, Key, Offer, has_fork, offers};
use self::patterns::{Holds, Pattern, Spread, THEMES, Theme};
use super::builder::Builder;
use super::recipe::Recipe;
use crate::rules::{Captures, Jumps, Move, Piece, Point, Position, Rank, RuleSet, Rules, Side, Square, Squares};
use crate::scenario::attempt::Attempt;
use crate::scenario::scene::Scene;
use crate::scenario::{Action, Case, Role, Search, Typo};

/// The most refusals in one turn. Their number is kept odd: if each wrongly passed the turn, an even number would hide
/// that.
const MOST_REFUSALS: usize = 5;
/// A tour is cut off at this length, because kings could go on moving for ever.
const MOST_STEPS: usize = 200;

pub(super) fn cases(recipe: Recipe, saves: bool) -> Vec<Case> {
    let mut tours = Vec::new();
    for (rank, meets_king) in [(Rank::Pawn, false), (Rank::King, false), (Rank::Pawn, true), (Rank::King, true)] {
        let suits = |theme: &&Theme| match (rank, meets_king) {
            (Rank::Pawn, false) => true,
            (_, false) => recipe.rules.crowning && theme.suits_kings,
            (_, true) => recipe.rules.crowning && theme.at_kings.contains(&rank),
        };
        let casts = Side::ALL.map(|side| Cast { mover: Piece { side, rank }, meets_king });
        tours.extend(THEMES.iter().filter(suits).flat_map(|theme| casts.map(|cast| (theme, cast))));
    }
    let tour = |(theme, cast): (&Theme, Cast)| {
        let suffixes = [(cast.mover.rank == Rank::King, "-king"), (cast.meets_king, "-meets-king")];
        let suffix: String = suffixes.into_iter().filter_map(|(holds, suffix)| holds.then_some(suffix)).collect();
        Builder::new(recipe, 1).through(theme, cast)?.case(&(named(theme.name, cast.mover.side) + &suffix))
    };
    let tours = || tours.into_par_iter().with_max_len(1).filter_map(tour).collect::<Vec<_>>();
    let (mut cases, (jumps, endings)) = rayon::join(tours, || {
        ([captures::by_kings(recipe), wrong_hops::cases(recipe)].concat(), endings::cases(recipe))
    });
    cases.extend(Side::ALL.into_iter().flat_map(|side| stories(recipe, side)).flatten());
    cases.extend(jumps.into_iter().chain(endings));
    cases.extend(saves.then(|| saved_games(recipe)).into_iter().flatten().flatten());
    cases
}

/// The cases that save and load a game. The first player is to move in each, since a saved game need not say whose turn
/// it is.
fn saved_games(recipe: Recipe) -> [Option<Case>; 2] {
    let resumed = |game: Builder, name| {
        let game = if game.position().turn() == Side::First { game } else { game.move_on(Role::Lead) };
        game.push(Role::Point, Action::Resume).move_on(Role::Lead).move_on(Role::Lead).case(name)
    };
    let begun = Builder::new(recipe, 1).move_on(Role::Lead);
    let crowned = begun.clone().with_kings().crown(&Side::ALL);
    [resumed(begun, "saving/opening"), crowned.and_then(|game| resumed(game, "saving/both-have-kings"))]
}

/// The sides that need a king for a tour.
fn crowned_sides(theme: &Theme, Cast { mover, meets_king }: Cast) -> Vec<Side> {
    let meets = |holds| meets_king && theme.patterns.iter().flat_map(|it| it.needs).any(|need| need.1 == holds);
    // A pattern that is laid on the opponent's piece tries to move that, so there the king is the opponent's.
    let moves_king = |is_opponents| {
        mover.rank == Rank::King && theme.patterns.iter().any(|it| (it.on == Holds::Other) == is_opponents)
    };
    let sides = [
        (mover.side, moves_king(false) || meets(Holds::Own)),
        (mover.side.opponent(), moves_king(true) || meets(Holds::Other)),
    ];
    sides.into_iter().filter_map(|(side, is_crowned)| is_crowned.then_some(side)).collect()
}

fn named(name: &str, side: Side) -> String {
    name.replace('*', if side == Side::First { "first-player" } else { "second-player" })
}

fn stories(recipe: Recipe, side: Side) -> [Option<Case>; 3] {
    let turn_of = |game: Builder, side| if game.position().turn() == side { game } else { game.move_on(Role::Lead) };
    let ready = turn_of(Builder::new(recipe, 1), side);
    let mistype = |game, typo| turn_of(game, side).push(Role::Point, Action::Typo(typo)).move_on(Role::Lead);
    let typos = [Typo::OneSquare, Typo::Nonsense, Typo::EmptyLine].into_iter().fold(ready.clone(), mistype);
    // A player types no colour, so a second move in a row is one with the opponent's piece.
    let moved = ready.clone().move_on(Role::Point);
    let again = Attempt::quiet(recipe.rules, &moved.position(), side).pop();
    let twice = moved.play(again.map(|it| Attempt::new(side.opponent(), it.from, it.to))).move_on(Role::Lead);
    let onto_own = super::view::View(side).goes((5, 7), (4, 6));
    [
        typos.case(&named("typos/*", side)),
        twice.case(&named("turns/*-tries-twice", side)),
        ready.play(onto_own).move_on(Role::Point).case(&named("turns/*-retries-after-invalid", side)),
    ]
}

/// The strictest rules. A move that they allow, and that takes at most one piece, is legal under any house rule about
/// captures.
const fn strictest(rules: Rules) -> Rules {
    let mut strict = RuleSet::English.rules();
    (strict.captures, strict.crowning) = (Captures::Forced, rules.crowning);
    strict
}

/// Whether a move has nothing about it that programs often get wrong.
fn is_plain(position: &Position, played: Move) -> bool {
    played.captured().len() <= 1 && !Squares::crowning_row(position.turn()).contains(played.to())
}

fn is_open(rules: Rules, position: &Position) -> bool {
    !Side::ALL.into_iter().any(|side| position.is_blocked(rules, side))
}

/// How far a piece of `side` is from a free square of the far row.
fn way_to_far_row(position: &Position, side: Side) -> Option<u32> {
    let (far, far_y) = (Squares::crowning_row(side), if side == Side::First { 1 } else { 8 });
    let to_go = (position.pieces(side) - far).iter().map(|square| square.point().y.abs_diff(far_y)).min()?;
    Some(to_go + (position.occupied() & far).len())
}

/// Plain moves from the start to where a pawn on its home row can make the jumps of `pattern`.
fn approach(rules: Rules, pattern: &Pattern, side: Side) -> Option<Vec<Move>> {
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
        let is_ready = |at: &Position| at.judge_path(rules, &path).is_ok_and(|it| !has_fork(rules, at, it));
        let search = Search { width: 200, most_moves: 40, allows: &is_plain, ..Search::new(rules) };
        search.route(&Position::START, side, |it| if is_ready(it) { Some(0) } else { Some(1 + scene.distance(it)?) })
    })
}

impl Builder {
    /// The plainest move, which shows whose turn it was.
    fn move_on(self, role: Role) -> Self {
        let (position, strict) = (self.position(), strictest(self.recipe.rules));
        let played = position.moves(self.recipe.rules).into_iter().min_by_key(|&played| {
            let (after, is_strict) = (position.after(played), position.moves(strict).contains(&played));
            (!is_open(strict, &after), !is_strict, !is_plain(&position, played), !after.jumpers().is_empty())
        });
        self.play_legal(role, played)
    }

    /// Tries each pattern of `theme`, in as many places as can be reached.
    fn through(mut self, theme: &Theme, cast: Cast) -> Option<Self> {
        let (mut seen, strict, piece) = (HashSet::new(), strictest(self.recipe.rules), cast.mover);
        let crowned = crowned_sides(theme, cast);
        if !crowned.is_empty() {
            self = self.crown(&crowned)?;
        } else if let Some(triple) = theme.patterns.iter().find(|pattern| pattern.path.len() > 3) {
            // A triple jump hardly ever comes up by itself, so the game is steered to one.
            self = self.play_legal(Role::Lead, approach(strict, triple, piece.side)?);
        }
        while self.steps.len() < MOST_STEPS
            && let Some(route) = self.route(theme, cast, &seen)
        {
            self = self.play_legal(Role::Lead, route);
            let offers = offers(strict, theme, cast, &self.position(), |key| !seen.contains(key));
            let (legal, mut refused): (Vec<_>, Vec<_>) = offers.into_iter().partition(|it| self.judge(it).is_some());
            refused.truncate(MOST_REFUSALS.min(refused.len().saturating_sub(1) | 1));
            for Offer { key, path } in refused {
                seen.insert(key);
                let first = Attempt::new(piece.side, path[0], path[1]);
                self = self.play([path[2..].iter().copied().fold(first, Attempt::then)]);
            }
            let Some((offer, played)) = legal.iter().find_map(|offer| Some((offer, self.judge(offer)?))) else {
                self = self.move_on(Role::Lead);
                continue;
            };
            seen.insert(offer.key);
            self = self.play_legal(Role::Point, [played]);
        }
        (!seen.is_empty()).then(|| self.move_on(Role::Lead))
    }

    /// Leads up to a king for each of `sides`.
    fn crown(self, sides: &[Side]) -> Option<Self> {
        let strict = strictest(self.recipe.rules);
        let to_go = |position: &Position, side: Side| {
            if position.kings().meets(position.pieces(side)) {
                Some(0)
            } else {
                Some(1 + way_to_far_row(position, side)?)
            }
        };
        let distance = |position: &Position| {
            let to_go: u32 = sides.iter().map(|side| to_go(position, *side)).sum::<Option<_>>()?;
            is_open(strict, position).then(|| if to_go == 0 { 0 } else { 24 - position.occupied().len() + to_go })
        };
        let search = Search { width: 50, allows: &|_, played| played.captured().len() <= 1, ..Search::new(strict) };
        let route = search.route(&self.position(), sides[0], distance)?;
        Some(self.play_legal(Role::Lead, route))
    }

    /// Where a turn has one jump, the first hop stands in for a legal multiple jump.
    fn judge(&self, offer: &Offer) -> Option<Move> {
        let (rules, position) = (self.recipe.rules, self.position());
        let is_cut = rules.jumps == Jumps::One && position.judge_path(strictest(rules), &offer.path).is_ok();
        position.judge_path(rules, if is_cut { &offer.path[..2] } else { &offer.path }).ok()
    }

    /// Plain moves to the nearest position with something new to try, with few captures on the way.
    fn route(&self, theme: &Theme, cast: Cast, seen: &HashSet<Key>) -> Option<Vec<Move>> {
        let (side, crowned) = (cast.mover.side, crowned_sides(theme, cast));
        let (width, most_moves) = match theme.spread {
            Spread::Everywhere => (50, 14),
            Spread::Anywhere => (250, 20),
            Spread::FarRow => (50, 30),
        };
        let strict = strictest(self.recipe.rules);
        let search = Search { width, most_moves, allows: &is_plain, ..Search::new(strict) };
        search.route(&self.position(), side, |position| {
            let kings = crowned.iter().map(|side| position.kings() & position.pieces(*side));
            if !is_open(strict, position) || kings.clone().any(Squares::is_empty) {
                return None;
            }
            if position.turn() == side && !offers(strict, theme, cast, position, |key| !seen.contains(key)).is_empty() {
                return Some(0);
            }
            if theme.spread == Spread::FarRow {
                return way_to_far_row(position, side);
            }
            // A king on the far row has little around it, so it is drawn to the middle.
            let from_middle: u32 =
                kings.filter_map(|own| own.iter().map(|king| king.point().y.abs_diff(4)).min()).sum();
            Some(25 - position.occupied().len() + from_middle)
        })
    }
}
