//! Shorter games that end in the same situation.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::is_load;
use crate::rules::{Direction, Position, Rules, Side, Squares};
use crate::scenario::attempt::{Attempt, LENIENT};
use crate::scenario::line::Line;
use crate::scenario::route;
use crate::scenario::scene::Scene;
use crate::scenario::search::Search;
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
pub(super) fn invalid_moves(rules: Rules, lines: &[Line]) -> BTreeSet<usize> {
    let mut interpreter = Interpreter::new(TotalsSpan::WholeRun).with_rules(rules);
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
pub(super) struct Shortcuts {
    rules: Rules,
    routes: HashMap<Goal, Option<Vec<Attempt>>>,
}

impl Shortcuts {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, routes: HashMap::new() }
    }

    /// Scripts in which the `index`th game gets to its last `length` moves by a shorter way, the shortest first.
    pub(super) fn candidates(&mut self, lines: &[Line], index: usize, length: usize) -> Vec<Vec<Line>> {
        let Some(game) = games(lines).into_iter().nth(index).filter(|game| game.moves.len() > length) else {
            return Vec::new();
        };
        let rules = self.rules;
        let (head, tail) = game.moves.split_at(game.moves.len() - length);
        let position = head.iter().fold(Position::START, |position, (_, attempt)| attempt.apply(rules, &position));
        let goals = goals(rules, &position, tail);
        let unknown = goals.par_iter().filter(|(goal, _)| !self.routes.contains_key(goal));
        let found: Vec<_> =
            unknown.map(|(goal, _)| (goal.clone(), goal.route(rules, (head.len() - 1).min(MOST_MOVES)))).collect();
        self.routes.extend(found);

        let mut candidates = Vec::new();
        for (goal, (dx, dy)) in goals {
            let Some(route) = self.routes.get(&goal).and_then(Option::as_ref) else { continue };
            let end = route.iter().fold(Position::START, |position, attempt| attempt.apply(rules, &position));
            let follow = |&(line, attempt): &(usize, Attempt)| match goal {
                Goal::Scene(_) => (line, attempt.moved(dx, dy)),
                // The game ends with other pieces on the board, so a move of one of those must do.
                _ => (line, Attempt::quiet(rules, &end, attempt.side).first().copied().unwrap_or(attempt)),
            };
            let tail: Vec<_> = tail.iter().map(follow).collect();
            candidates.push(splice(lines, game.level, head, route, &tail));
        }
        candidates.sort_by_key(Vec::len);
        candidates
    }
}

impl Goal {
    fn route(&self, rules: Rules, most_moves: usize) -> Option<Vec<Attempt>> {
        let search = |width| Search { width, most_moves, ..Search::new(rules) };
        match self {
            Self::Scene(scene) => route::to_scene(search(WIDTH), &Position::START, scene, |position| {
                scene.is_undisturbed_in(rules, position)
            }),
            Self::Wipeout(loser) => route::to_wipeout(search(10 * WIDTH), &Position::START, *loser),
            Self::Block(loser) => route::to_block(search(10 * WIDTH), &Position::START, *loser),
        }
    }
}

/// What may matter about `position` to the moves of `tail`, each with how far it is moved across the board.
fn goals(rules: Rules, position: &Position, tail: &Moves) -> Vec<(Goal, (i32, i32))> {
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

    let wider = [capture_on_offer(rules, position), next_jump(position, tail)].into_iter().flatten();
    let loser = position.turn();
    let ending = if position.pieces(loser).is_empty() { Goal::Wipeout(loser) } else { Goal::Block(loser) };
    let in_place = wider
        .map(|more| Goal::Scene(Scene::of(position, squares | more)))
        .chain((position.count_moves(rules) == 0).then_some(ending));
    let moved = scenes.into_iter().map(|(shift, scene)| (Goal::Scene(scene), shift));
    moved.chain(in_place.map(|goal| (goal, (0, 0)))).collect()
}

/// The squares of a capture that the side to move could make, which matter to a program that forces it.
fn capture_on_offer(rules: Rules, position: &Position) -> Option<Squares> {
    let jumps = position.moves(rules).into_iter().filter(|played| played.is_jump());
    let by_a_king_first = jumps.max_by_key(|played| position.kings().contains(played.from()))?;
    Some(Attempt::playing(position.turn(), by_a_king_first).squares())
}

/// The squares of a second jump after the first move of `tail`, which matter to a program that allows it.
fn next_jump(position: &Position, tail: &Moves) -> Option<Squares> {
    let &(_, first) = tail.first()?;
    let after = first.apply(LENIENT, position).with_turn(first.side);
    let jumps = Direction::ALL
        .map(Direction::offset)
        .map(|(dx, dy)| Attempt::new(first.side, first.end(), first.end().offset(2 * dx, 2 * dy)));
    jumps.into_iter().find(|jump| jump.judge(LENIENT, &after).is_ok()).map(Attempt::squares)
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
