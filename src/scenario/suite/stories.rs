//! The cases that are about more than one move: turns, crowning, levels, reloads, totals and spacing.

#![allow(clippy::expect_used)]

use std::convert::Infallible;

use super::builder::{Builder, EFFORT};
use crate::rules::{Piece, Point, Rank, Side};
use crate::scenario::attempt::Attempt;
use crate::scenario::line::{Line, Spacing, script_text};
use crate::scenario::route::{self, Effort};
use crate::scenario::steering::misreadings;
use crate::scenario::{Generator, Pace, Percent, Plan, Seed};
use crate::script::{LevelCount, colour};

type Case = (String, String);

/// One side's view of the board, so that each story is told once. Its pawns move toward y 1, as red's do.
#[derive(Clone, Copy)]
struct View(Side);

impl View {
    fn point(self, (x, y): (i32, i32)) -> Point {
        if self.0 == Side::First { Point::new(x, y) } else { Point::new(9 - x, 9 - y) }
    }

    fn goes(self, from: (i32, i32), to: (i32, i32)) -> [Attempt; 1] {
        [Attempt { side: self.0, from: self.point(from), to: self.point(to) }]
    }

    /// Plays on until it is this side's turn, with its piece, the opponent's pawns and free squares as given.
    fn reach(
        self,
        game: Builder,
        (rank, at): (Rank, (i32, i32)),
        opposing: &[(i32, i32)],
        free: &[(i32, i32)],
    ) -> Builder {
        let mut wanted = vec![(self.point(at), Some(Piece { side: self.0, rank }))];
        wanted.extend(opposing.iter().map(|at| (self.point(*at), Some(Piece::pawn(self.0.opponent())))));
        wanted.extend(free.iter().map(|at| (self.point(*at), None)));
        game.reach(self.0, &wanted)
    }

    fn capture(self, game: Builder) -> Builder {
        self.reach(game, (Rank::Pawn, (3, 5)), &[(4, 4)], &[(5, 3)]).play(self.goes((3, 5), (5, 3)))
    }

    fn crown(self, game: Builder) -> Builder {
        self.reach(game, (Rank::Pawn, (4, 2)), &[], &[(3, 1)]).play(self.goes((4, 2), (3, 1)))
    }
}

const RED: View = View(Side::First);
const BLACK: View = View(Side::Second);

fn case(name: &str, game: Builder) -> Case {
    (name.to_owned(), game.quit())
}

/// A little of everything, for cases that are about something else.
fn opening(game: Builder) -> Builder {
    RED.capture(game).try_step(Side::First).step().print()
}

pub(super) fn first_cases() -> Vec<Case> {
    let one = || Builder::new(1);
    let spaced = |name, spacing| {
        case(
            &format!("spacing/{name}"),
            opening(Builder::new(12).on(12)).on(2).step().on(12).print().on(2).print().spaced(spacing),
        )
    };
    vec![
        case("printing/start", one().print()),
        case("totals/nothing-played", one()),
        case("printing/after-each-move", one().step().print().step().print().step().print()),
        case("printing/twice", one().step().print().print().step()),
        case("printing/every-piece", BLACK.crown(RED.crown(one())).print()),
        case("appending/earlier-output-stays", one().print().step().print()),
        spaced("tabs", Spacing::Tabs),
        spaced("runs-of-blanks", Spacing::Wide),
        spaced("long-lines", Spacing::Long),
        spaced("trailing-spaces", Spacing::TrailingSpace),
        spaced("trailing-tabs", Spacing::TrailingTab),
        spaced("empty-lines", Spacing::EmptyLineAfter),
        spaced("several-blank-lines", Spacing::BlankLinesAfter),
        ("spacing/empty-first-line".to_owned(), format!("\n{}", opening(one()).quit())),
        ("spacing/no-last-line-break".to_owned(), opening(one()).quit().trim_end().to_owned()),
    ]
}

pub(super) fn last_cases() -> Vec<Case> {
    let by_side = [RED, BLACK].into_iter().flat_map(|view| {
        let named =
            move |(name, game): (&str, Builder)| case(&name.replace("COLOUR", colour(view.0)), game.print().step());
        [turns(view), captures(view), crowning(view), squares(view), endings(view), wrapping(view)]
            .concat()
            .into_iter()
            .map(named)
    });
    let kings = [RED, BLACK].into_iter().flat_map(|view| {
        kings_apart(view)
            .into_iter()
            .map(move |(name, game)| case(&name.replace("COLOUR", colour(view.0)), game.print().step()))
    });
    by_side.chain(levels()).chain(kings).chain(reloads()).chain(totals()).chain((1..=6).map(whole_game)).collect()
}

fn turns(view: View) -> Vec<(&'static str, Builder)> {
    let View(side) = view;
    let other = side.opponent();
    let ready = Builder::new(1).until_turn_of(side);
    let stumble = view.goes((2, 6), (2, 5));
    let double = |rank| {
        view.reach(Builder::new(1), (rank, (3, 5)), &[(4, 4), (6, 2)], &[(5, 3), (7, 1)])
            .play(view.goes((3, 5), (5, 3)))
    };
    vec![
        ("turns/COLOUR-tries-out-of-turn", Builder::new(1).until_turn_of(other).try_step(side)),
        ("turns/COLOUR-tries-twice", ready.clone().step().try_step(side)),
        ("turns/COLOUR-retries-after-invalid", ready.clone().play(stumble).step()),
        ("turns/COLOUR-retries-after-two-invalid", ready.clone().play(stumble).play(stumble).step()),
        ("turns/COLOUR-keeps-turn-after-invalid", ready.play(stumble).try_step(other)),
        ("turns/COLOUR-steps-after-capture", view.capture(Builder::new(1)).try_step(side)),
        ("turns/COLOUR-steps-after-crowning", view.crown(Builder::new(1)).try_step(side)),
        ("turns/COLOUR-pawn-tries-second-jump", double(Rank::Pawn).play(view.goes((5, 3), (7, 1)))),
        ("turns/COLOUR-king-tries-second-jump", double(Rank::King).play(view.goes((5, 3), (7, 1)))),
        ("turns/COLOUR-loses-turn-with-second-jump-on-offer", double(Rank::Pawn).step()),
        (
            "turns/COLOUR-twice-on-two-levels",
            Builder::new(2).until_turn_of(side).on(2).until_turn_of(side).on(1).step().print().on(2).step(),
        ),
    ]
}

fn captures(view: View) -> Vec<(&'static str, Builder)> {
    let offer = |rank| view.reach(Builder::new(1), (rank, (3, 5)), &[(4, 4)], &[(5, 3), (2, 4), (7, 5)]);
    let by_another =
        view.reach(Builder::new(1), (Rank::Pawn, (3, 5)), &[(4, 4)], &[(5, 3), (7, 5)]).play(view.goes((8, 6), (7, 5)));
    let line = view.reach(Builder::new(1), (Rank::Pawn, (3, 5)), &[(4, 4), (6, 2)], &[(5, 3), (7, 1)]);
    let zigzag = view.reach(Builder::new(1), (Rank::Pawn, (3, 5)), &[(4, 4), (4, 2)], &[(5, 3), (3, 1)]);
    let halfway = view.reach(Builder::new(1), (Rank::Pawn, (2, 6)), &[(4, 4)], &[(3, 5), (5, 3), (6, 2)]);
    let from_afar = |rank| {
        view.reach(Builder::new(1), (rank, (2, 6)), &[(4, 4)], &[(3, 5), (5, 3)]).play(view.goes((2, 6), (5, 3)))
    };
    vec![
        ("optional-captures/COLOUR-pawn-steps-instead", offer(Rank::Pawn).play(view.goes((3, 5), (2, 4)))),
        ("optional-captures/COLOUR-king-steps-instead", offer(Rank::King).play(view.goes((3, 5), (2, 4)))),
        ("optional-captures/COLOUR-moves-another-piece", by_another),
        ("too-far/COLOUR-double-jump-in-one-move", line.play(view.goes((3, 5), (7, 1)))),
        ("not-diagonal/COLOUR-zigzag-jump-in-one-move", zigzag.play(view.goes((3, 5), (3, 1)))),
        ("too-far/COLOUR-four-squares-over-a-pawn", halfway.play(view.goes((2, 6), (6, 2)))),
        ("too-far/COLOUR-pawn-captures-from-afar", from_afar(Rank::Pawn)),
        ("too-far/COLOUR-king-captures-from-afar", from_afar(Rank::King)),
    ]
}

fn crowning(view: View) -> Vec<(&'static str, Builder)> {
    let arrive = |from, over: &[_], to| {
        view.reach(Builder::new(1), (Rank::Pawn, from), over, &[to]).play(view.goes(from, to)).print().step()
    };
    let left =
        view.reach(view.crown(Builder::new(1)), (Rank::King, (3, 1)), &[], &[(4, 2)]).play(view.goes((3, 1), (4, 2)));
    let followed = view.reach(left.clone().print(), (Rank::Pawn, (4, 2)), &[], &[]);
    let prey = [
        (view.point((4, 2)), Some(Piece::king(view.0))),
        (view.point((5, 1)), Some(Piece::pawn(view.0.opponent()))),
        (view.point((3, 3)), None),
    ];
    let taken = left.reach(view.0.opponent(), &prey).play(View(view.0.opponent()).goes((4, 8), (6, 6))).print();
    let onward = view.reach(Builder::new(1), (Rank::Pawn, (5, 3)), &[(4, 2), (2, 2)], &[(3, 1), (1, 3)]);
    vec![
        ("crowning/COLOUR-by-step", arrive((6, 2), &[], (5, 1)).play(view.goes((5, 1), (6, 2)))),
        ("crowning/COLOUR-by-jump", arrive((5, 3), &[(4, 2)], (3, 1)).play(view.goes((3, 1), (4, 2)))),
        ("crowning/COLOUR-by-step-in-corner", arrive((2, 2), &[], (1, 1))),
        ("crowning/COLOUR-by-jump-in-corner", arrive((3, 3), &[(2, 2)], (1, 1))),
        ("crowning/COLOUR-by-step-from-the-side", arrive((8, 2), &[], (7, 1))),
        ("crowning/COLOUR-not-one-row-early", arrive((5, 3), &[], (6, 2)).play(view.goes((6, 2), (5, 3)))),
        ("crowning/COLOUR-cannot-jump-on", onward.play(view.goes((5, 3), (3, 1))).play(view.goes((3, 1), (1, 3)))),
        ("crowning/COLOUR-pawn-follows-king", followed),
        ("crowning/COLOUR-pawn-where-king-was-taken", view.reach(taken, (Rank::Pawn, (4, 2)), &[], &[])),
    ]
}

fn squares(view: View) -> Vec<(&'static str, Builder)> {
    let ready = Builder::new(1).until_turn_of(view.0);
    let prey = View(view.0.opponent());
    let [step] = view.goes((4, 6), (5, 5));
    let from_outside = [
        ((9, 5), (8, 4)),
        ((9, 6), (7, 5)),
        ((0, 6), (1, 5)),
        ((9, 7), (7, 5)),
        ((1, 9), (2, 8)),
        ((0, 0), (1, 1)),
        ((0, 0), (0, 0)),
    ];
    let left = view.reach(Builder::new(1), (Rank::Pawn, (8, 6)), &[], &[(7, 5)]).play(view.goes((8, 6), (7, 5))).step();
    vec![
        (
            "off-board/COLOUR-starts-outside",
            ready.clone().play(from_outside.into_iter().flat_map(|(from, to)| view.goes(from, to))),
        ),
        (
            "off-board/COLOUR-past-the-free-corner",
            view.reach(Builder::new(1), (Rank::Pawn, (2, 2)), &[], &[(1, 1)]).play(view.goes((2, 2), (0, 0))),
        ),
        ("off-board/COLOUR-large-and-negative-numbers", ready.clone().play(misreadings(step))),
        ("empty-square/COLOUR-light-square", ready.play(view.goes((3, 6), (4, 5))).play(view.goes((3, 6), (2, 5)))),
        (
            "empty-square/COLOUR-square-it-left",
            left.play(view.goes((8, 6), (7, 5))).play(view.goes((7, 5), (6, 4))).step().play(view.goes((7, 5), (8, 4))),
        ),
        (
            "empty-square/COLOUR-captured-piece",
            prey.capture(Builder::new(1)).play(view.goes((5, 5), (4, 4))).play(view.goes((5, 5), (6, 4))),
        ),
    ]
}

/// Starts off the board that an array without bounds takes for a square with a piece that could move.
fn wrapping(view: View) -> Vec<(&'static str, Builder)> {
    let tries = |game: Builder, moves: &[_]| game.play(moves.iter().flat_map(|(from, to)| view.goes(*from, *to)));
    let beside = tries(Builder::new(1).until_turn_of(view.0), &[((9, 6), (8, 5)), ((9, 8), (8, 7)), ((0, 7), (1, 6))]);
    let crowned = view.reach(Builder::new(1), (Rank::King, (3, 1)), &[], &[]);
    let between = view.reach(Builder::new(3).on(2), (Rank::Pawn, (7, 5)), &[], &[(8, 6), (1, 5)]);
    let kings = view.crown(view.crown(Builder::new(3)).on(3)).on(2);
    vec![
        ("off-board/COLOUR-starts-past-a-row", beside),
        ("off-board/COLOUR-starts-past-a-column", tries(crowned, &[((2, 9), (1, 8)), ((4, 9), (5, 8))])),
        ("off-board/COLOUR-starts-beside-a-level", tries(between, &[((9, 7), (8, 6)), ((0, 6), (1, 5))])),
        (
            "off-board/COLOUR-starts-behind-a-level",
            tries(view.reach(kings, (Rank::Pawn, (1, 7)), &[], &[(2, 8)]), &[((3, 9), (2, 8))]),
        ),
    ]
}

/// A king and a pawn on the same squares of two levels, each of which must keep its rank.
fn kings_apart(view: View) -> Vec<(&'static str, Builder)> {
    let story = |royal, common| {
        let both = |game: Builder| game.on(royal).print().on(common).print();
        let game = both(view.crown(Builder::new(2).on(royal)));
        let game = view.reach(game.on(royal), (Rank::King, (3, 5)), &[], &[(4, 6)]);
        let game = view.reach(game.on(common), (Rank::Pawn, (3, 5)), &[(4, 4)], &[(4, 6), (5, 3)]);
        let game = both(game.play(view.goes((3, 5), (4, 6))).play(view.goes((3, 5), (5, 3))));
        let game = both(game.on(royal).play(view.goes((3, 5), (4, 6))));
        let game = view.reach(game.on(royal), (Rank::King, (4, 4)), &[], &[]);
        view.capture(game.on(common)).print().on(royal)
    };
    vec![("levels/COLOUR-king-below-a-pawn", story(1, 2)), ("levels/COLOUR-king-above-a-pawn", story(2, 1))]
}

fn endings(View(side): View) -> Vec<(&'static str, Builder)> {
    let (start, effort) = (Builder::new(2), Effort { width: 1000, ..EFFORT });
    let wipeout = route::to_wipeout(&start.position(), side, effort).expect("a way to take every piece");
    let block = route::to_block(&start.position(), side, effort);
    let go_on = |game: Builder| {
        game.print()
            .try_step(side.opponent())
            .play(View(side).goes((2, 6), (2, 5)))
            .try_step(side.opponent())
            .print()
            .on(2)
            .step()
    };
    vec![
        ("endings/COLOUR-has-no-pieces", go_on(start.clone().play(wipeout))),
        ("endings/COLOUR-is-blocked", go_on(start.play(block.expect("a way to block every piece")))),
    ]
}

fn levels() -> Vec<Case> {
    let whole = |levels, level| {
        BLACK.crown(RED.crown(opening(Builder::new(levels).on(level)))).print().step().on(1).print().step()
    };
    let apart = [1, 5, 10, 11, 21, 33, 49, 50]
        .into_iter()
        .fold(Builder::new(50), |game, level| game.on(level).print().step().print());
    vec![
        case("levels/boards-are-apart", Builder::new(3).on(2).step().print().on(1).print().on(3).print()),
        case(
            "levels/turns-are-apart",
            Builder::new(2)
                .step()
                .on(2)
                .try_step(Side::Second)
                .step()
                .on(1)
                .try_step(Side::First)
                .step()
                .print()
                .on(2)
                .print(),
        ),
        case("levels/level-2", whole(2, 2)),
        case("levels/level-10", whole(10, 10)),
        case("levels/level-50", whole(50, 50)),
        case("levels/numbers-that-look-alike", apart),
        case(
            "levels/a-move-on-each-of-50",
            (1..=50).fold(Builder::new(50), |game, level| game.on(level).step()).print(),
        ),
    ]
}

fn reloads() -> Vec<Case> {
    let played = |levels| opening(Builder::new(levels).on(levels));
    let kings = BLACK.crown(RED.crown(Builder::new(1))).print();
    let one_more = RED.crown(Builder::new(1)).print().load(1);
    vec![
        case("reloads/same-size", played(1).load(1).print().step().print()),
        case("reloads/at-once", Builder::new(2).load(1).print()),
        case("reloads/larger", played(1).load(3).print().on(3).print().step().print()),
        case("reloads/smaller", played(3).load(2).print().on(2).step().print()),
        case(
            "reloads/smaller-then-larger",
            played(3).step().load(1).step().load(3).print().on(3).print().try_step(Side::Second).step().print(),
        ),
        case("reloads/from-50-to-1", RED.crown(Builder::new(50).on(50)).print().load(1).print()),
        case("reloads/after-crowning", kings.load(1).print().step().step().print()),
        case("reloads/crowning-again", RED.crown(one_more).print()),
        case("reloads/in-mid-turn", Builder::new(2).step().on(2).step().load(2).step().print().on(2).step().print()),
        case("reloads/black-still-not-first", Builder::new(1).step().load(1).try_step(Side::Second).print()),
        case("reloads/after-invalid-move", Builder::new(1).step().step().try_step(Side::Second).load(1).step().print()),
    ]
}

fn totals() -> Vec<Case> {
    let kings = BLACK.crown(RED.crown(Builder::new(3)).on(3));
    let shuffle = |game: Builder, level| {
        (0..6).fold(game.on(level), |game, turn| game.try_step(Side::ALL[(turn + 1) % 2]).step())
    };
    vec![
        case("totals/valid-moves", Builder::new(2).step().step().on(2).step()),
        case(
            "totals/invalid-moves",
            Builder::new(2).try_step(Side::Second).play(RED.goes((8, 6), (9, 5))).on(2).play(RED.goes((2, 6), (2, 5))),
        ),
        case("totals/pawns", BLACK.capture(RED.capture(Builder::new(2)).on(2))),
        case("totals/pawns-on-50-levels", Builder::new(50)),
        case("totals/red-king", RED.crown(Builder::new(1))),
        case("totals/black-king", BLACK.crown(Builder::new(1))),
        case("totals/kings-on-two-levels", kings),
        case("totals/more-than-255-moves", (1..=44).fold(Builder::new(44), shuffle).print()),
    ]
}

/// Whatever the stories above did not think of.
fn whole_game(seed: u64) -> Case {
    let mut lines = Vec::new();
    let plan = Plan { moves: 110, levels: LevelCount::ONE, invalid: Percent(25) };
    let Ok(()) = Generator::new(Seed(seed), Pace::Thorough).script(plan, |command| {
        lines.push(Line::from(command));
        Ok::<_, Infallible>(())
    });
    (format!("whole-games/seed-{seed}"), script_text(&lines))
}
