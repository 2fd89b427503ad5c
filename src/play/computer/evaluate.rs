//! A guess at who stands better, without looking ahead.

use crate::rules::{Point, Position, Rules, Side, Square};

/// In hundredths of a pawn.
pub(super) type Score = i32;

const PAWN: Score = 100;
const KING: Score = 140;

/// A few points for a pawn on each square. Drawn from the seed, they make one game differ from the next.
pub(super) type Taste = [Score; 64];

/// The worth of a position to the side to move.
pub(super) fn evaluate(position: &Position, rules: Rules, taste: &Taste) -> Score {
    let (mover, other) = (position.turn(), position.turn().opponent());
    let lead = worth(position, rules, taste, mover) - worth(position, rules, taste, other);
    if lead.abs() < PAWN / 3 {
        return lead;
    }
    // A lead counts for more on an emptier board, so the leader trades. Its kings close in on what is left.
    let pieces = position.occupied().len().cast_signed();
    let leader = if lead > 0 { mover } else { other };
    lead + lead * 4 / pieces.max(1) - lead.signum() * 2 * distance_to_prey(position, leader)
}

fn worth(position: &Position, rules: Rules, taste: &Taste, side: Side) -> Score {
    let piece = |square: Square| {
        let Point { x, y } = square.point();
        let is_central = (3..=6).contains(&x) && (3..=6).contains(&y);
        let rows_left = if side == Side::First { y - 1 } else { 8 - y };
        let as_pawn = match rows_left {
            // Without crowning, a pawn is worth the moves that it has left.
            _ if !rules.crowning => PAWN / 2 + 8 * rows_left,
            0 => 0,
            // At home it keeps the other side from being crowned, until that has happened.
            7 if (position.kings() & position.pieces(side.opponent())).is_empty() => PAWN + 8,
            _ => PAWN + 2 * (6 - rows_left),
        };
        let value = if position.kings().contains(square) { KING } else { as_pawn + taste[square.reading_order()] };
        value + 4 * Score::from(is_central)
    };
    position.pieces(side).iter().map(piece).sum()
}

/// The steps from each of a side's kings to the nearest enemy.
fn distance_to_prey(position: &Position, hunter: Side) -> Score {
    let nearest = |king: Point| {
        let prey = position.pieces(hunter.opponent()).iter().map(Square::point);
        prey.map(|prey| (prey.x - king.x).abs().max((prey.y - king.y).abs())).min()
    };
    (position.pieces(hunter) & position.kings()).iter().map(Square::point).filter_map(nearest).sum()
}
