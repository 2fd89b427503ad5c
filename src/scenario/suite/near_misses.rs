//! The cases that cross every rule with colour, piece, direction, edge and the pieces round about.

#![allow(clippy::panic)]

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::builder::{Builder, EFFORT};
use crate::rules::{Direction, Piece, Point, Position, Side, Square};
use crate::scenario::attempt::{Attempt, SHAPES};
use crate::scenario::route::{self, Effort};
use crate::scenario::scene::Scene;
use crate::scenario::situation::{Rule, Situation};
use crate::script::colour;

/// A case ends once it has this many lines, and the rest goes into the next.
const ENOUGH_LINES: usize = 48;

/// What sets two moves in one situation apart. The suite has a move for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Variant {
    /// The edges that the move ends on and, where that may matter, starts from.
    Place(Option<(i32, i32)>, (i32, i32)),
    /// Its shape, what it passes over and what it lands on.
    Company((i32, i32), Option<Piece>, Option<Piece>),
    /// Its shape, and where an opposing pawn stands, seen from its start.
    Victim((i32, i32), (i32, i32)),
}

fn variants(situation: Situation, position: &Position, attempt: Attempt) -> [Variant; 2] {
    // Everything between the edges is one zone.
    let zone = |point: Point| [point.x, point.y].map(|at| if (2..=7).contains(&at) { 4 } else { at }).into();
    let start_matters = matches!(
        situation.rule,
        Rule::Step | Rule::CapturePawn | Rule::CaptureKing | Rule::OffBoardStep | Rule::OffBoardJump
    );
    let passed = position.piece_at(attempt.neighbour()).filter(|_| attempt.distance() > 1);
    let landed_on = position.piece_at(attempt.to).filter(|_| attempt.distance() > 0);
    [
        Variant::Place(start_matters.then(|| zone(attempt.from)), zone(attempt.to)),
        Variant::Company(attempt.offset(), passed, landed_on),
    ]
}

/// A move, on a board that holds only what the move is about.
pub(super) struct Example {
    scene: Scene,
    attempt: Attempt,
    variants: [Variant; 2],
}

/// Tries every shape from every square with all that could stand in its way.
pub(super) fn examples() -> BTreeMap<Situation, Vec<Example>> {
    let mut found: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let offsets: BTreeSet<_> = SHAPES
        .iter()
        .flat_map(|(across, along)| Direction::ALL.map(Direction::offset).map(|(dx, dy)| (dx * across, dy * along)))
        .collect();
    for (side, from) in Side::ALL.into_iter().flat_map(|side| Square::ALL.map(|from| (side, from.point()))) {
        for &(dx, dy) in &offsets {
            let attempt = Attempt { side, from, to: from.offset(dx, dy) };
            for position in surroundings(attempt) {
                if let Some(situation) = Situation::of(&position, attempt) {
                    let scene = Scene::of(&position, attempt.squares());
                    found.entry(situation).or_default().push(Example {
                        scene,
                        attempt,
                        variants: variants(situation, &position, attempt),
                    });
                }
            }
        }
    }
    found
}

fn surroundings(attempt: Attempt) -> Vec<Position> {
    let (dx, dy) = attempt.offset();
    let is_hop = dx.abs() == dy.abs() && attempt.distance() <= 2;
    // A program that misjudges the shape may take a wrong one for a jump, but will hardly care whom it jumps.
    let passed = if is_hop { Piece::ALL.to_vec() } else { vec![Piece::pawn(attempt.side.opponent())] };
    let spots = [
        (attempt.from, Piece::ALL.to_vec()),
        (attempt.neighbour(), if attempt.distance() > 1 { passed } else { Vec::new() }),
        (attempt.to, if attempt.distance() > 0 { Piece::ALL.to_vec() } else { Vec::new() }),
    ];
    let mut positions = Side::ALL.map(|turn| Position::EMPTY.with_turn(turn)).to_vec();
    for (square, pieces) in spots.into_iter().filter_map(|(point, pieces)| Some((Square::at(point)?, pieces))) {
        let filled: Vec<_> = positions
            .iter()
            .flat_map(|position| pieces.iter().map(|piece| position.with(square, Some(*piece))))
            .collect();
        positions.extend(filled);
    }
    positions.retain(|position| position.stranded_pawns().is_empty());
    positions
}

pub(super) fn cases() -> Vec<(String, String)> {
    let examples: Vec<_> = examples().into_iter().collect();
    examples.par_iter().flat_map_iter(|(situation, examples)| cases_for(&name(*situation), examples)).collect()
}

/// Jumps that are longer one way than the other, over a pawn that stands wherever a program might look for it.
pub(super) fn uneven_jumps() -> Vec<(String, String)> {
    let movers: Vec<_> = Situation::row(Rule::NotDiagonal).filter(|situation| situation.is_possible()).collect();
    let cases = movers.par_iter().flat_map_iter(|&Situation { side, rank, direction, .. }| {
        let name = format!("not-diagonal/{}-{}-uneven-jump-{}", colour(side), rank.name(), direction.name());
        cases_for(&name, &uneven_examples(Piece { side, rank }, direction))
    });
    cases.collect()
}

fn uneven_examples(piece: Piece, direction: Direction) -> Vec<Example> {
    let (dx, dy) = direction.offset();
    let shapes = (0..=4).flat_map(|across| (0..=4).map(move |along| (across, along)));
    let mut examples = Vec::new();
    for shape @ (across, along) in
        shapes.filter(|&(across, along): &(i32, i32)| across != along && across.max(along) > 1)
    {
        let halves = |length: i32| [length / 2, (length + 1) / 2];
        let midpoints = halves(across).into_iter().flat_map(|x| halves(along).map(|y| (x, y)));
        let spots: BTreeSet<_> = midpoints.chain([(1, 1)]).filter(|spot| *spot != (0, 0)).collect();
        examples.extend(spots.into_iter().flat_map(|spot| Square::ALL.map(|start| (spot, start))).filter_map(
            |(spot, start)| {
                let from = start.point();
                let attempt = Attempt { side: piece.side, from, to: from.offset(dx * across, dy * along) };
                let victim = Square::at(from.offset(dx * spot.0, dy * spot.1))?;
                let position = (Position::EMPTY.with_turn(piece.side).with(start, Some(piece)))
                    .with(victim, Some(Piece::pawn(piece.side.opponent())));
                let scene = Scene::of(&position, [start, victim].into_iter().chain(Square::at(attempt.to)).collect());
                let is_fair = attempt.to.is_on_board() && position.stranded_pawns().is_empty();
                is_fair.then_some(Example { scene, attempt, variants: [Variant::Victim(shape, spot); 2] })
            },
        ));
    }
    examples
}

/// As few games as will show every variant of one situation, each going on to the nearest that is left.
fn cases_for(name: &str, examples: &[Example]) -> Vec<(String, String)> {
    let mut left: BTreeSet<_> = examples.iter().flat_map(|example| example.variants).collect();
    let mut scripts = Vec::new();
    while !left.is_empty() {
        let mut game = Builder::new(1);
        while game.lines.len() < ENOUGH_LINES
            && let Some((route, example)) = nearest(&game, examples, &left)
        {
            // A new game is shorter than going a long way round.
            if game.lines.len() > 1 && game.lines.len() + route.len() > ENOUGH_LINES + 16 {
                break;
            }
            game = game.play(route).play([example.attempt]).print();
            left.retain(|variant| !example.variants.contains(variant));
        }
        assert!(game.lines.len() > 1, "no way to {name} {left:?}");
        scripts.push(game.step().quit());
    }
    let is_split = scripts.len() > 1;
    (1..)
        .zip(scripts)
        .map(|(part, script)| (name.to_owned() + &if is_split { format!("-{part}") } else { String::new() }, script))
        .collect()
}

fn nearest<'a>(
    game: &Builder,
    examples: &'a [Example],
    left: &BTreeSet<Variant>,
) -> Option<(Vec<Attempt>, &'a Example)> {
    let position = game.position();
    let mut candidates: Vec<_> = examples
        .iter()
        .filter_map(|example| {
            let new = example.variants.iter().filter(|variant| left.contains(variant)).count();
            (new > 0).then(|| Some((example.scene.distance(&position)? + if new == 2 { 0 } else { 3 }, example)))?
        })
        .collect();
    candidates.sort_by_key(|(distance, _)| *distance);
    let search = |effort| {
        let likeliest = candidates.iter().take(8);
        let routes =
            likeliest.filter_map(|(_, example)| Some((route::to_scene(&position, &example.scene, effort)?, *example)));
        routes.take(2).min_by_key(|(route, _)| route.len())
    };
    // What a new game cannot reach would be missing from the suite, so that is worth a wider search.
    search(EFFORT).or_else(|| (game.lines.len() == 1).then(|| search(Effort { width: 5000, ..EFFORT }))?)
}

/// Such as `occupied/red-king-jump-up-left` or `capture/red-king-over-pawn-up-left`.
fn name(Situation { rule, side, rank, direction }: Situation) -> String {
    let (group, detail) = match rule.name().split_once('/') {
        Some((group, jumped @ ("pawn" | "king"))) => (group, format!("-over-{jumped}")),
        Some((group, hop)) => (group, format!("-{hop}")),
        None => (rule.name(), String::new()),
    };
    let piece = if rule == Rule::EmptySquare { String::new() } else { format!("-{}", rank.name()) };
    format!("{group}/{}{piece}{detail}-{}", colour(side), direction.name())
}
