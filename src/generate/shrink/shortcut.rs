//! Shorter games that end in the same situation.

use std::collections::{BTreeMap, BTreeSet};

use super::is_load;
use crate::generate::attempt::{Attempt, PLAIN};
use crate::generate::line::Line;
use crate::generate::route::{self, Effort};
use crate::generate::scene::Scene;
use crate::rules::{Direction, Position, Squares};
use crate::script::{Command, Event, Interpreter, LevelNumber, TotalsSpan};

/// The most moves at the end of a game that are kept as they are.
const LONGEST_TAIL: usize = 3;
/// How many other places are tried for a scene, those nearest to the start first.
const OTHER_PLACES: usize = 4;
const WIDTH: usize = 200;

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

/// Scripts in which the `index`th game gets to its last few moves by a shorter way.
pub(super) fn candidates(lines: Vec<Line>, index: usize) -> impl Iterator<Item = Vec<Line>> {
    let game = games(&lines).into_iter().nth(index);
    (1..=LONGEST_TAIL).flat_map(move |tail| game.as_ref().map(|game| with_tail(&lines, game, tail)).unwrap_or_default())
}

fn with_tail(lines: &[Line], game: &Game, length: usize) -> Vec<Vec<Line>> {
    let (head, tail) = game.moves.split_at(game.moves.len().saturating_sub(length));
    let Some(most_moves) = head.len().checked_sub(1) else {
        return Vec::new();
    };
    let effort = Effort { width: WIDTH, most_moves: most_moves.min(60) };
    let position = head.iter().fold(Position::START, |position, (_, attempt)| attempt.apply(&position));
    let squares = tail.iter().fold(Squares::NONE, |squares, (_, attempt)| squares | attempt.squares());
    let scene = Scene::of(&position, squares);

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

    let in_place = [capture_on_offer(&position), next_jump(&position, tail)].into_iter().flatten();
    let mut routes: Vec<_> = scenes
        .into_iter()
        .chain(in_place.map(|more| ((0, 0), Scene::of(&position, squares | more))))
        .filter_map(|(shift, scene)| Some((route::to_scene(&Position::START, &scene, effort)?, shift)))
        .collect();
    if position.pieces(position.turn()).is_empty() {
        let route = route::to_wipeout(&Position::START, position.turn(), Effort { width: 10 * WIDTH, ..effort });
        routes.extend(route.map(|route| (route, (0, 0))));
    }
    routes.sort_by_key(|(route, _)| route.len());
    routes.into_iter().map(|(route, shift)| splice(lines, game.level, (head, tail), &route, shift)).collect()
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

/// The script with `route` in place of the game's head, and its tail moved by `(dx, dy)`.
fn splice(
    lines: &[Line],
    level: LevelNumber,
    (head, tail): (&Moves, &Moves),
    route: &[Attempt],
    (dx, dy): (i32, i32),
) -> Vec<Line> {
    let mut slots: Vec<_> = lines.iter().map(|line| vec![line.clone()]).collect();
    for &(index, _) in head {
        slots[index].clear();
    }
    if let Some(&(index, _)) = head.first() {
        slots[index].extend(route.iter().map(|attempt| Line::from(attempt.on(level))));
    }
    for &(index, Attempt { side, from, to }) in tail {
        slots[index][0].command = Attempt { side, from: from.offset(dx, dy), to: to.offset(dx, dy) }.on(level);
    }
    slots.concat()
}
