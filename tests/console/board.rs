//! The pieces and their moves. A square is a row and a column, from 0 at 1a.

use std::hash::{BuildHasher, RandomState};

use crate::switch::Switch;

pub type Square = (i32, i32);

#[derive(Clone)]
pub struct Board {
    pub pieces: Vec<(Square, char)>,
    pub turn: char,
}

pub const fn is_on_board((row, column): Square) -> bool {
    0 <= row && row < 8 && 0 <= column && column < 8
}

pub const fn other(side: char) -> char {
    if side == 'x' { 'o' } else { 'x' }
}

impl Board {
    pub fn new() -> Self {
        let squares = [0, 1, 2, 5, 6, 7].into_iter().flat_map(|row| (0..8).map(move |column| (row, column)));
        let dark = squares.filter(|(row, column)| (row + column) % 2 == i32::from(Switch::LightCorner.on()));
        let pieces = dark.map(|square| (square, if square.0 < 3 { 'x' } else { 'o' })).collect();
        let has_o_won_toss = Switch::TossesCoin.on() && RandomState::new().hash_one(()) % 2 == 1;
        Self { pieces, turn: if Switch::OStarts.on() || has_o_won_toss { 'o' } else { 'x' } }
    }

    pub fn at(&self, square: Square) -> Option<char> {
        self.pieces.iter().find(|piece| piece.0 == square).map(|piece| piece.1)
    }

    pub fn owner(&self, square: Square) -> Option<char> {
        self.at(square).map(|piece| piece.to_ascii_lowercase())
    }

    /// Where the piece on `from` can step to, or with a `length` of 2 jump to.
    pub fn reach(&self, from: Square, length: i32) -> Vec<Square> {
        let Some(piece) = self.at(from).filter(|_| self.owner(from) == Some(self.turn)) else {
            return Vec::new();
        };
        let only_forward = if length == 1 { Switch::KingCannotStepBack } else { Switch::KingCannotJumpBack };
        let is_king = piece.is_ascii_uppercase() && !only_forward.on();
        let goes_back = is_king || if length == 1 { Switch::StepsBack.on() } else { Switch::JumpsBack.on() };
        let ways = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .filter(|way| goes_back || (way.0 > 0) == (self.turn == 'x'));
        let is_victim = |other: char| {
            let is_safe = other.is_ascii_uppercase() && Switch::KingsCannotBeCaptured.on();
            !is_safe && (other.to_ascii_lowercase() != self.turn || Switch::JumpsOwn.on())
        };
        let over = ways.filter(|way| length == 1 || self.at((from.0 + way.0, from.1 + way.1)).is_some_and(is_victim));
        let ends = over.map(|way| (from.0 + length * way.0, from.1 + length * way.1));
        ends.filter(|&to| is_on_board(to) && self.at(to).is_none()).collect()
    }

    pub fn hops(&self, length: i32) -> Vec<(Square, Square)> {
        self.pieces
            .iter()
            .flat_map(|&(from, _)| self.reach(from, length).into_iter().map(move |to| (from, to)))
            .collect()
    }

    pub fn allows(&self, from: Square, to: Square) -> bool {
        if Switch::RefusesAll.on()
            || (Switch::OCannotMove.on() && self.turn == 'o')
            || (Switch::RefusesLeftInSilence.on() && to.1 == 0)
        {
            return false;
        }
        let may_step = Switch::OptionalCaptures.on() || Switch::Huffs.on() || self.hops(2).is_empty();
        self.reach(from, 2).contains(&to) || (may_step && self.reach(from, 1).contains(&to))
    }

    /// Gives the jumps that may follow.
    pub fn hop(&mut self, from: Square, to: Square) -> Vec<Square> {
        let is_jump = (from.0 - to.0).abs() == 2;
        let victim = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let victim = if Switch::RemovesWrongPiece.on() { (victim.0, victim.1 + from.1 - to.1) } else { victim };
        let keeps_victim = Switch::KeepsVictim.on() || (Switch::OKeepsVictim.on() && self.turn == 'o');
        self.pieces.retain(|piece| !is_jump || piece.0 != victim || keeps_victim);
        let rows_to_go = if self.turn == 'x' { 7 - to.0 } else { to.0 };
        let crowns = Switch::Crowns.on()
            && self.at(from) == Some(self.turn)
            && rows_to_go <= i32::from(Switch::CrownsEarly.on())
            && !(Switch::ONeverCrowned.on() && self.turn == 'o')
            && !(Switch::NoCrownByJump.on() && is_jump);
        for piece in self.pieces.iter_mut().filter(|piece| piece.0 == from) {
            let kept = if is_jump && Switch::KingLosesCrown.on() { self.turn } else { piece.1 };
            *piece = (to, if crowns { kept.to_ascii_uppercase() } else { kept });
        }
        let may_go_on = is_jump && (!crowns || Switch::JumpsOnAsNewKing.on()) && !Switch::NoMultipleJumps.on();
        if may_go_on { self.reach(to, 2) } else { Vec::new() }
    }

    /// Whether a hop is played in the middle of a jump that has got to `at`, though it is none of those that may follow.
    pub fn lets_through(&self, at: Square, from: Square, to: Square) -> bool {
        let over = self.owner((from.0.midpoint(to.0), from.1.midpoint(to.1)));
        let is_jump = (from.0 - to.0).abs() == 2 && (from.1 - to.1).abs() == 2 && self.at(to).is_none();
        let is_forward = (to.0 > from.0) == (self.turn == 'x');
        if from == at {
            (Switch::StepsOn.on() && self.reach(from, 1).contains(&to))
                || (Switch::JumpsBackOn.on() && is_jump && over == Some(other(self.turn)))
                || (Switch::JumpsNothingOn.on() && is_jump && is_forward && over.is_none())
        } else {
            (Switch::AnyPieceGoesOn.on() && self.reach(from, 1).contains(&to))
                || (Switch::AnotherCapturesOn.on() && self.reach(from, 2).contains(&to))
        }
    }

    pub fn with_opponents_of(&self, before: &Self) -> Self {
        let is_own = |piece: &&(Square, char)| piece.1.to_ascii_lowercase() == self.turn;
        let pieces = self.pieces.iter().filter(is_own).chain(before.pieces.iter().filter(|piece| !is_own(piece)));
        Self { pieces: pieces.copied().collect(), turn: self.turn }
    }

    /// The board after a whole path, if that is a move.
    pub fn after(&self, path: &[Square]) -> Option<Self> {
        let (mut board, mut next) = (self.clone(), None::<Vec<Square>>);
        for hop in path.windows(2) {
            next.map_or_else(|| board.allows(hop[0], hop[1]), |next| next.contains(&hop[1])).then_some(())?;
            next = Some(board.hop(hop[0], hop[1]));
        }
        (next?.is_empty() || Switch::OptionalCaptures.on()).then_some(board)
    }

    /// A path of jumps between two squares.
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<Square>> {
        self.reach(from, 2).into_iter().find_map(|next| {
            let mut board = self.clone();
            board.hop(from, next);
            Some([vec![from], if next == to { vec![to] } else { board.route(next, to)? }].concat())
        })
    }

    pub fn has_pieces(&self) -> bool {
        self.pieces.iter().any(|piece| piece.1.to_ascii_lowercase() == self.turn)
    }
}
