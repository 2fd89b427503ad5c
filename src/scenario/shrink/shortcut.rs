//! Shorter games that end in the same situation.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::is_load;
use crate::rules::{Direction, Position, Side, Squares};
use crate::scenario::attempt::{Attempt, PLAIN};
use crate::scenario::line::Line;
use crate::scenario::route::{self, Effort};
use crate::scenario::scene::Scene;
use crate::script::{Command, Event, Interpreter, LevelNumber, TotalsSpan};

/// The most moves at the end of a game that are kept as they are.
pub(super) const LONGEST_TAIL: usize = 3;
/// How many other places are tried for a scene, those nearest to the start first.
const OTHER_PLACES: usize = 4;
const WIDTH: usize = 200;
const MOST_MOVES: usize = 48;

type Moves = [(usize, Attempt)];

/// The moves on one level between two loads, each with the index of its line.
pub(super) struct Game {
    level: LevelNumber,
    moves: Vec<(usize, Attempt)>,
}

pub(super) fn games(lines: &[Line]) -> Vec<Game> {
    let mut games = BTreeMap::new();
    let mut round = 0;
    for (index, line) in lines.iter().enumerate() {
        round += usize::from(is_load(line));
        if let Command::Move(order) = &line.command {
            let game = games.entry((round, order.level)).or_insert(Game { level: order.level, moves: Vec::new() });
            game.moves.push((index, Attempt::of(order)));
        }
    }
    games.into_values().collect()
}

/// The indices of the lines whose move is invalid.
pub(super) fn invalid_moves(lines: &[Line]) -> BTreeSet<usize> {
    let mut interpreter = Interpreter::new(TotalsSpan::WholeRun);
    (0..lines.len()).filter(|index| matches!(interpreter.apply(&lines[*index].command), Event::Refused(_))).collect()
}

/// What a shorter game must arrive at.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Goal {
    Scene(Scene),
    Wipeout(Side),
    Block(Side),
}

/// Remembers its searches, which take most of the time and come up again in each round of shrinking.
#[derive(Default)]
pub(super) struct Shortcuts {
    routes: HashMap<Goal, Option<Vec<Attempt>>>,
}

impl Shortcuts {
    /// Scripts in which the `index`th game gets to its last `length` moves by a shorter way, the shortest first.
    pub(super) fn candidates(&mut self, lines: &[Line], index: usize, length: usize) -> Vec<Vec<Line>> {
        let Some(game) = games(lines).into_iter().nth(index).filter(|game| game.moves.len() > length) else {
            return Vec::new();
        };
        let (head, tail) = game.moves.split_at(game.moves.len() - length);
        let position = head.iter().fold(Position::START, |position, (_, attempt)| attempt.apply(&position));
        let goals = goals(&position, tail);
        let unknown = goals.par_iter().filter(|(goal, _)| !self.routes.contains_key(goal));
        let found: Vec<_> =
            unknown.map(|(goal, _)| (goal.clone(), goal.route((head.len() - 1).min(MOST_MOVES)))).collect();
        self.routes.extend(found);

        let mut candidates = Vec::new();
        for (goal, (dx, dy)) in goals {
            let Some(route) = self.routes.get(&goal).and_then(Option::as_ref) else { continue };
            let end = route.iter().fold(Position::START, |position, attempt| attempt.apply(&position));
            let follow = |&(line, attempt @ Attempt { side, from, to }): &(usize, Attempt)| match goal {
                Goal::Scene(_) => (line, Attempt { side, from: from.offset(dx, dy), to: to.offset(dx, dy) }),
                // The game ends with other pieces on the board, so a move of one of those must do.
                _ => (line, Attempt::quiet(&end, side).unwrap_or(attempt)),
            };
            let tail: Vec<_> = tail.iter().map(follow).collect();
            candidates.push(splice(lines, game.level, head, route, &tail));
        }
        candidates.sort_by_key(Vec::len);
        candidates
    }
}

impl Goal {
    fn route(&self, most_moves: usize) -> Option<Vec<Attempt>> {
        let wide = Effort { width: 10 * WIDTH, most_moves };
        match self {
            Self::Scene(scene) => route::to_scene(&Position::START, scene, Effort { width: WIDTH, most_moves }),
            Self::Wipeout(loser) => route::to_wipeout(&Position::START, *loser, wide),
            Self::Block(loser) => route::to_block(&Position::START, *loser, wide),
        }
    }
}

/// What may matter about `position` to the moves of `tail`, each with how far it is moved across the board.
fn goals(position: &Position, tail: &Moves) -> Vec<(Goal, (i32, i32))> {
    let squares = tail.iter().fold(Squares::NONE, |squares, (_, attempt)| squares | attempt.squares());
    let scene = Scene::of(position, squares);
    let mut places: Vec<_> = (-7..=7)
        .flat_map(|dx| (-7..=7).map(move |dy| (dx, dy)))
        .filter_map(|(dx, dy)| {
            let moved = scene.moved(dx, dy)?;
            Some((moved.distance(&Position::START)?, (dx, dy), moved))
        })
        .collect();
    places.sort_by_key(|(distance, ..)| *distance);
    // A mistake may be tied to a row or to a column, so the best places along each are among those tried.
    let best =
        |keep: fn((i32, i32)) -> bool, count| places.iter().filter(move |(_, shift, _)| keep(*shift)).take(count);
    let mut scenes: BTreeMap<_, _> = best(|_| true, OTHER_PLACES)
        .chain(best(|(dx, _)| dx == 0, 2))
        .chain(best(|(_, dy)| dy == 0, 2))
        .map(|(_, shift, scene)| (*shift, scene.clone()))
        .collect();
    scenes.insert((0, 0), scene);

    let wider = [capture_on_offer(position), next_jump(position, tail)].into_iter().flatten();
    let loser = position.turn();
    let ending = if position.pieces(loser).is_empty() { Goal::Wipeout(loser) } else { Goal::Block(loser) };
    let in_place = wider
        .map(|more| Goal::Scene(Scene::of(position, squares | more)))
        .chain((position.count_moves(PLAIN) == 0).then_some(ending));
    let moved = scenes.into_iter().map(|(shift, scene)| (Goal::Scene(scene), shift));
    moved.chain(in_place.map(|goal| (goal, (0, 0)))).collect()
}

/// The squares of a capture that the side to move could make, which matter to a program that forces it.
fn capture_on_offer(position: &Position) -> Option<Squares> {
    let jumps = position.moves(PLAIN).into_iter().filter(|played| played.is_jump());
    let by_a_king_first = jumps.max_by_key(|played| position.kings().contains(played.from()))?;
    Some(Attempt::playing(position.turn(), by_a_king_first).squares())
}

/// The squares of a second jump after the first move of `tail`, which matter to a program that allows it.
fn next_jump(position: &Position, tail: &Moves) -> Option<Squares> {
    let &(_, first) = tail.first()?;
    let after = first.apply(position).with_turn(first.side);
    let jumps = Direction::ALL.map(Direction::offset).map(|(dx, dy)| Attempt {
        from: first.to,
        to: first.to.offset(2 * dx, 2 * dy),
        ..first
    });
    jumps.into_iter().find(|jump| jump.judge(&after).is_ok()).map(Attempt::squares)
}

/// The script with `route` in place of the game's head, and with the moves of `tail` on their lines.
fn splice(lines: &[Line], level: LevelNumber, head: &Moves, route: &[Attempt], tail: &Moves) -> Vec<Line> {
    let mut slots: Vec<_> = lines.iter().map(|line| vec![line.clone()]).collect();
    for &(index, _) in head {
        slots[index].clear();
    }
    if let Some(&(index, _)) = head.first() {
        slots[index].extend(route.iter().map(|attempt| Line::from(attempt.on(level))));
    }
    for &(index, attempt) in tail {
        slots[index][0].command = attempt.on(level);
    }
    slots.concat()
}
