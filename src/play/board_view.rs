//! What the two games show of a board and of moves, whatever their notation.

use super::ShownSquare;
use crate::rules::{Game, Move, Piece, Point, Position, Square};

/// A board to draw.
pub(super) struct BoardView {
    position: Position,
    marked: Option<Move>,
}

impl BoardView {
    pub(super) fn of(game: &Game) -> Self {
        Self { position: game.position(), marked: game.last().map(|last| last.legal) }
    }

    /// The board partway through a multiple jump, or as it stands if `begun` is no such thing.
    pub(super) fn partway(game: &Game, begun: &[Point]) -> Self {
        let position = game.position();
        let so_far = position.judge_so_far(game.rules(), begun);
        so_far.map_or(Self::of(game), |hops| Self { position: position.partway(hops), marked: Some(hops) })
    }

    pub(super) fn square(&self, point: Point, letter: impl Fn(Option<Piece>) -> char) -> ShownSquare {
        let piece = self.position.piece_at(point);
        let in_last_move = self.marked.is_some_and(|legal| points(legal).contains(&point));
        ShownSquare { letter: letter(piece), owner: piece.map(|piece| piece.side), in_last_move }
    }
}

pub(super) fn points(legal: Move) -> Vec<Point> {
    legal.path().map(Square::point).collect()
}

/// Moves in a notation, sorted as they are written.
pub(super) fn written(moves: &[Move], notation: impl Fn(&[Point]) -> String) -> Vec<String> {
    let mut texts: Vec<_> = moves.iter().map(|&legal| notation(&points(legal))).collect();
    texts.sort();
    texts
}
