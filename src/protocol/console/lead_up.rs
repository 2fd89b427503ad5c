//! Short games that put a question to a program. They are legal under any house rules.

use std::sync::LazyLock;

use super::driver::Driver;
use super::launcher::Launcher;
use super::style::{LENIENT, STRICT, Style, path};
use super::ways::{Care, Place};
use crate::process::Error;
use crate::rules::{Move, Position, Side, Squares};
use crate::scenario::Search;

/// The side that captures in each, and whether it goes towards a greater x. A program may get any one of them wrong.
const CAPTURES: [(Side, bool); 4] =
    [(Side::First, true), (Side::Second, false), (Side::First, false), (Side::Second, true)];
const WAYS_TO_A_KING: u64 = 4;

/// Each has one capture on offer, by a piece that could also step.
pub(super) static SINGLE_JUMPS: LazyLock<Vec<LeadUp>> = LazyLock::new(|| LeadUp::to_jumps(1));
pub(super) static DOUBLE_JUMPS: LazyLock<Vec<LeadUp>> = LazyLock::new(|| LeadUp::to_jumps(2));

/// Each has two captures on offer, so that a program which plays a lone capture by itself has to ask.
pub(super) static CHOICES: LazyLock<Vec<LeadUp>> =
    LazyLock::new(|| Side::ALL.into_iter().filter_map(LeadUp::to_choice).collect());

/// A few plain moves, and the move that they lead up to.
pub(super) struct LeadUp {
    pub(super) route: Vec<Move>,
    pub(super) position: Position,
    pub(super) point: Move,
}

pub(super) enum Visit<'a> {
    There(Box<Driver<'a>>),
    CapturedByItself,
    Strayed,
}

impl LeadUp {
    fn new(route: Vec<Move>, point: impl Fn(&Position) -> Option<Move>) -> Option<Self> {
        let position = route.iter().fold(Position::START, |position, &played| position.after(played));
        Some(Self { route, position, point: point(&position)? })
    }

    fn to_jumps(hops: u32) -> Vec<Self> {
        let to_jump = |(salt, (side, is_rising)): (u64, (Side, bool))| {
            let is_plain = |position: &Position, jump: Move| {
                let (path, moves) = (path(jump), position.moves(LENIENT));
                jump.captured().len() == hops
                    && (path[1].x > path[0].x) == is_rising
                    && path.iter().all(|point| (2..=7).contains(&point.x))
                    && !Squares::crowning_row(side).contains(jump.to())
                    && position.turn() == side
                    && (hops > 1 || moves.iter().any(|step| step.from() == jump.from() && !step.is_jump()))
            };
            let only_jump = |position: &Position| match position.moves(STRICT)[..] {
                [jump] if is_plain(position, jump) => Some(jump),
                _ => None,
            };
            Self::by_steps(side, salt, only_jump)
        };
        (0..).zip(CAPTURES).filter_map(to_jump).collect()
    }

    fn to_choice(side: Side) -> Option<Self> {
        let first_of_two = |position: &Position| match position.moves(STRICT)[..] {
            [one, other] if position.turn() == side && [one, other].iter().all(|it| it.captured().len() == 1) => {
                Some(one)
            }
            _ => None,
        };
        Self::by_steps(side, 0, first_of_two)
    }

    /// Steps that offer no capture, up to a position that offers the one which `capture` picks for `side`.
    fn by_steps(side: Side, salt: u64, capture: impl Fn(&Position) -> Option<Move> + Sync) -> Option<Self> {
        let search = Search { width: 200, most_moves: 16, salt, allows: &|_, it| !it.is_jump(), ..Search::new(STRICT) };
        let distance =
            |position: &Position| if position.jumpers().is_empty() { Some(1) } else { capture(position).map(|_| 0) };
        Self::new(search.route(&Position::START, side, distance)?, capture)
    }

    /// In each, a pawn of `side` has stepped onto the far row and the opponent has moved. The move is its step back.
    pub(super) fn to_kings(side: Side) -> impl Iterator<Item = Self> {
        let step_back = move |position: &Position| {
            let king = position.kings().iter().next().filter(|_| position.turn() == side)?;
            position.moves(STRICT).into_iter().find(|played| played.from() == king && !played.is_jump())
        };
        let allows = move |position: &Position, played: Move| {
            let is_only_capture = || played.captured().len() == 1 && position.count_moves(STRICT) == 1;
            let is_kings_move = position.kings().contains(played.from());
            !is_kings_move
                && if played.is_jump() {
                    is_only_capture() && !played.crowns()
                } else {
                    position.turn() == side || !played.crowns()
                }
        };
        let far_y = if side == Side::First { 1 } else { 8 };
        (0..WAYS_TO_A_KING).filter_map(move |salt| {
            let search = Search { width: 40, most_moves: 40, salt, allows: &allows, ..Search::new(STRICT) };
            let route = search.route(&Position::START, side, |position| {
                let to_go = position.pieces(side).iter().map(|square| square.point().y.abs_diff(far_y)).min()?;
                let in_the_way = (position.pieces(side.opponent()) & Squares::crowning_row(side)).len();
                let lost = 24 - position.occupied().len();
                Some(if step_back(position).is_some() { 0 } else { 1 + to_go + in_the_way + lost })
            })?;
            Self::new(route, step_back)
        })
    }

    /// Plays the route. Boards that have a king are not held against it.
    pub(super) fn visit<'a>(&self, launcher: &'a Launcher, style: &'a Style) -> Result<Visit<'a>, Error> {
        let (mut driver, mut position) = (Driver::open(launcher, style)?, Position::START);
        let mut ahead = Vec::new();
        for &played in &self.route {
            let before = std::mem::replace(&mut position, Position::EMPTY);
            position = before.after(played);
            if ahead.pop().is_some() {
                continue;
            }
            driver.begin();
            driver.type_move(&before, played)?;
            let place = driver.settle(&[position], Care::Usual)?;
            ahead = driver.played_ahead(&position).unwrap_or_default();
            if place == Place::Ended
                || (ahead.is_empty()
                    && position.kings().is_empty()
                    && (driver.has_left(&position) || place != Place::Ready))
            {
                return Ok(Visit::Strayed);
            }
        }
        Ok(if ahead.is_empty() { Visit::There(Box::new(driver)) } else { Visit::CapturedByItself })
    }
}
