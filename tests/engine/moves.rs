//! A move generator on a plain array, which shares no code with the crate.

#[allow(clippy::enum_glob_use)]
use crate::switch::Switch::{self, *};

/// Row and column from the top left.
pub type At = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub is_black: bool,
    pub is_king: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Board {
    pub cells: [[Option<Piece>; 8]; 8],
    pub is_blacks_turn: bool,
}

#[derive(Clone)]
pub struct Move {
    pub piece: Piece,
    pub path: Vec<At>,
    pub taken: Vec<At>,
}

pub fn squares() -> impl Iterator<Item = At> {
    (0..32).map(|index| (index / 4, index % 4 * 2 + 1 - index / 4 % 2))
}

impl Board {
    pub fn get(&self, (row, column): At) -> Option<Piece> {
        self.cells[row.unsigned_abs() as usize][column.unsigned_abs() as usize]
    }

    pub fn set(&mut self, (row, column): At, piece: Option<Piece>) {
        self.cells[row.unsigned_abs() as usize][column.unsigned_abs() as usize] = piece;
    }
}

impl Move {
    pub fn end(&self) -> At {
        self.path[self.path.len() - 1]
    }
}

pub const fn far_row(piece: Piece) -> i32 {
    if piece.is_black { 7 } else { 0 }
}

pub struct Engine(pub Vec<Switch>);

impl Engine {
    pub fn has(&self, switch: Switch) -> bool {
        self.0.contains(&switch)
    }

    pub fn moves(&self, board: &Board) -> Vec<Move> {
        let (mut jumps, mut steps) = (Vec::new(), Vec::new());
        for (from, piece) in squares().filter_map(|at| Some((at, board.get(at)?))) {
            if piece.is_black == board.is_blacks_turn || self.has(MovesBothSides) {
                let lifted = Move { piece, path: vec![from], taken: Vec::new() };
                self.jump(board, &lifted, &mut jumps);
                self.step(board, &lifted, &mut steps);
            }
        }
        let most = jumps.iter().map(|it| it.taken.len()).max();
        let can_king = jumps.iter().any(|it| it.piece.is_king);
        jumps.retain(|it| !self.has(MustTakeMost) || Some(it.taken.len()) == most);
        jumps.retain(|it| !self.has(KingsCaptureFirst) || it.piece.is_king == can_king);
        let mut moves: Vec<Move> = Vec::new();
        for jump in jumps {
            let has_same_ends = |it: &Move| (it.path[0], it.end()) == (jump.path[0], jump.end());
            let is_dropped = |it: &Move| {
                (self.has(MergesByEnds) && has_same_ends(it))
                    || (self.has(OnePathOfARing) && self.after(board, it) == self.after(board, &jump))
            };
            if !moves.iter().any(is_dropped) {
                moves.push(jump);
            }
        }
        if self.has(CapturesAreOptional) || moves.iter().all(|it| it.piece.is_king && self.has(KingsNeedNotCapture)) {
            moves.extend(steps);
        }
        moves
    }

    fn along(&self, (row, column): At, (down, right): At, distance: i32) -> Option<At> {
        let to = (row + down * distance, column + right * distance);
        let to = if self.has(WrapsAround) { (to.0, to.1.rem_euclid(8)) } else { to };
        ((0..8).contains(&to.0) && (0..8).contains(&to.1)).then_some(to)
    }

    fn step(&self, board: &Board, lifted: &Move, steps: &mut Vec<Move>) {
        let Move { piece, .. } = *lifted;
        let goes_back = if piece.is_king { !self.has(KingsNeverStepBack) } else { self.has(PawnsStepBack) };
        for way in ways(piece, goes_back) {
            for distance in 1..=if piece.is_king && self.has(KingsFly) { 7 } else { 1 } {
                let is_open = |to: &At| board.get(*to).is_none() || self.has(StepsOntoPieces);
                let Some(to) = self.along(lifted.end(), way, distance).filter(is_open) else { break };
                if to.1 > 0 || !self.has(NeverToLeftEdge) {
                    steps.push(Move { path: vec![lifted.end(), to], ..lifted.clone() });
                }
            }
        }
    }

    fn jump(&self, board: &Board, so_far: &Move, jumps: &mut Vec<Move>) {
        let (piece, count) = (so_far.piece, so_far.taken.len());
        let is_on_far_row = count > 0 && so_far.end().0 == far_row(piece);
        let goes_back = if piece.is_king {
            !self.has(KingsNeverJumpBack)
        } else {
            self.has(PawnsJumpBack) || (self.has(JumpsOnAsKing) && so_far.path.iter().any(|at| at.0 == far_row(piece)))
        };
        let limits = [(OneJump, 1), (ThreeJumps, 3), (EightJumps, 8), (JumpsEmptySquares, 9)];
        let must_stop = limits.iter().any(|(switch, most)| self.has(*switch) && count == *most)
            || (is_on_far_row && self.has(KingsStopOnFarRow));
        let mut can_go_on = false;
        for way in ways(piece, goes_back).filter(|_| !must_stop) {
            if let (Some(over), Some(to)) = (self.along(so_far.end(), way, 1), self.along(so_far.end(), way, 2))
                && self.may_jump(board, so_far, over, to)
                && !(can_go_on && count > 0 && self.has(LosesAFork))
            {
                can_go_on = true;
                let (path, taken) = ([&so_far.path[..], &[to]].concat(), [&so_far.taken[..], &[over]].concat());
                self.jump(board, &Move { piece, path, taken }, jumps);
            }
        }
        if count > 0 && (!can_go_on || self.has(MayStop)) {
            jumps.push(so_far.clone());
        }
    }

    fn may_jump(&self, board: &Board, so_far: &Move, over: At, to: At) -> bool {
        let is_victim = board.get(over).map_or(self.has(JumpsEmptySquares) && so_far.taken.is_empty(), |victim| {
            (victim.is_black != so_far.piece.is_black || self.has(JumpsOwnPieces))
                && !(self.has(PawnsSpareKings) && victim.is_king && !so_far.piece.is_king)
        });
        let most_times = if self.has(JumpsAPieceTwice) && so_far.taken.len() == 1 { 2 } else { 1 };
        let is_free = if to == so_far.path[0] { !self.has(StartStaysOccupied) } else { board.get(to).is_none() };
        is_victim
            && so_far.taken.iter().filter(|it| **it == over).count() < most_times
            && (is_free || self.has(LandsOnPieces))
            && !(self.has(NoSquareTwice) && so_far.path[1..].contains(&to))
    }

    pub fn after(&self, board: &Board, played: &Move) -> Board {
        let (mut after, piece, end) = (*board, played.piece, played.end());
        let crowns = (end.0 - far_row(piece)).abs() <= i32::from(self.has(CrownsEarly))
            && !self.has(NeverCrowns)
            && (played.taken.is_empty() || !self.has(JumpsDoNotCrown));
        let stays_king = piece.is_king && (played.taken.is_empty() || !self.has(LosesCrown));
        after.set(played.path[0], None);
        for at in played.taken.iter().rev().take(if self.has(RemovesOnlyLastVictim) { 1 } else { usize::MAX }) {
            after.set(*at, board.get(*at).filter(|it| it.is_king && self.has(KingsSurvive)));
        }
        if end != played.path[0] || !self.has(RingErasesKing) {
            after.set(end, Some(Piece { is_king: stays_king || crowns, ..piece }));
        }
        Board { is_blacks_turn: board.is_blacks_turn == self.has(KeepsTurn), ..after }
    }
}

fn ways(piece: Piece, goes_back: bool) -> impl Iterator<Item = At> {
    [(1, -1), (1, 1), (-1, -1), (-1, 1)].into_iter().filter(move |way| goes_back || (way.0 > 0) == piece.is_black)
}
