//! Judging and making a move, rightly or with a mistake.

use super::game::{Cell, Game};
#[allow(clippy::enum_glob_use)]
use super::quirk::Quirk::*;

/// A move with what stands on its squares.
#[derive(Clone, Copy)]
struct Attempt {
    level: usize,
    red: bool,
    from: (i64, i64),
    to: (i64, i64),
    dx: i64,
    dy: i64,
    piece: Cell,
    over: Cell,
    target: Cell,
}

impl Attempt {
    fn is_jump(self) -> bool {
        self.dy.abs() == 2
    }

    fn middle(self) -> (i64, i64) {
        (self.from.0.midpoint(self.to.0), self.from.1.midpoint(self.to.1))
    }

    fn reaches_far_row(self) -> bool {
        self.to.1 == if self.red { 1 } else { 8 }
    }

    fn is_king_over_king(self) -> bool {
        self.is_jump() && self.piece.king && self.over.king
    }
}

impl Game {
    fn cell(&mut self, level: usize, (x, y): (i64, i64)) -> &mut Cell {
        let [x, y] = [x, y].map(|coordinate| usize::try_from(coordinate.clamp(0, 9)).unwrap_or(0));
        &mut self.boards[level][y][x]
    }

    fn turn(&mut self, level: usize) -> &mut Option<bool> {
        let level = if self.is(SharedTurn) { 1 } else { level };
        &mut self.red_to_move[level]
    }

    pub fn pass_turn(&mut self, level: usize) {
        *self.turn(level) = self.turn(level).map(|red| !red);
    }

    fn has_pieces(&self, level: usize, red: bool) -> bool {
        self.boards[level].iter().flatten().any(|cell| cell.occupied && cell.red == red)
    }

    fn describe(&mut self, level: usize, red: bool, from: (i64, i64), to: (i64, i64)) -> Attempt {
        let [piece, over, target] =
            [from, (from.0.midpoint(to.0), from.1.midpoint(to.1)), to].map(|at| *self.cell(level, at));
        Attempt { level, red, from, to, dx: to.0 - from.0, dy: to.1 - from.1, piece, over, target }
    }

    fn can_jump(&self, level: usize, red: bool, from: (i64, i64)) -> bool {
        let mut plain = Game { boards: vec![self.boards[level]], ..Game::new(Plain) };
        [(-2, -2), (-2, 2), (2, -2), (2, 2)].into_iter().any(|(dx, dy)| {
            let jump = plain.describe(0, red, from, (from.0 + dx, from.1 + dy));
            plain.is_inside(jump) && plain.is_own_piece(jump) && plain.has_good_shape(jump) && plain.has_clear_way(jump)
        })
    }

    pub fn attempt(&mut self, level: usize, red: bool, numbers: [i64; 4]) {
        let [x1, y1, mut x2, y2] = match self.quirk {
            CoordinatesAreBytes => numbers.map(|number| number.rem_euclid(256)),
            IgnoresMinus => numbers.map(i64::abs),
            _ => numbers,
        };
        let mut attempt = self.describe(level, red, (x1, y1), (x2, y2));
        if self.is(ColumnsWrap) && (x2 == 0 || x2 == 9) {
            x2 = (x2 - 1).rem_euclid(8) + 1;
            attempt = Attempt { to: (x2, y2), target: *self.cell(level, (x2, y2)), ..attempt };
        }
        let is_over = !self.has_pieces(level, true) || !self.has_pieces(level, false);
        if is_over && self.is(StopsWhenSideIsGone) {
            return;
        }
        let has_turn = *self.turn(level) != Some(!red) || self.is(NoTurns) || (is_over && self.is(WinnerMovesOn));
        let is_inside = self.is_inside(attempt);
        let is_allowed = self.is_own_piece(attempt) && self.has_good_shape(attempt) && !self.skips_capture(attempt);
        if has_turn && is_inside && is_allowed && self.has_clear_way(attempt) {
            return self.play(attempt);
        }

        match self.quirk {
            CrashesOffBoard if !is_inside => std::process::abort(),
            OffBoardNotCounted if !is_inside => return,
            WrongTurnNotCounted if !has_turn => return,
            InvalidPassesTurn if has_turn => self.pass_turn(level),
            OffBoardPassesTurn if has_turn && !is_inside => self.pass_turn(level),
            WrongTurnPassesTurn if !has_turn => self.pass_turn(level),
            RefusedJumpCaptures
                if has_turn && is_inside && is_allowed && attempt.is_jump() && attempt.over.red != red =>
            {
                self.cell(level, attempt.middle()).occupied = false;
            }
            RefusedMoveCrowns if has_turn && is_inside && is_allowed && attempt.reaches_far_row() => {
                self.cell(level, attempt.from).king = true;
            }
            _ => {}
        }
        self.invalid += 1;
    }

    fn is_inside(&self, attempt: Attempt) -> bool {
        let (columns, rows) = match self.quirk {
            AllowsColumnNine => (1..=9, 1..=8),
            AllowsColumnZero => (0..=8, 1..=8),
            AllowsRowZero => (1..=8, 0..=8),
            AllowsRowNine => (1..=8, 1..=9),
            RefusesLeftEdge => (2..=8, 1..=8),
            RefusesCorners if matches!(attempt.to, (1, 1) | (8, 8)) => return false,
            _ => (1..=8, 1..=8),
        };
        [attempt.from, attempt.to].iter().all(|(x, y)| columns.contains(x) && rows.contains(y))
    }

    fn is_own_piece(&self, Attempt { level, red, from, piece, .. }: Attempt) -> bool {
        match self.quirk {
            MovesEmptySquare if !piece.occupied => true,
            CapturedPieceMoves if self.last_captured == Some((level, from.0, from.1)) => piece.red == red,
            MovesOpponentsPiece => piece.occupied,
            MovesOpponentsKing if piece.king => piece.occupied,
            _ => piece.occupied && piece.red == red,
        }
    }

    fn has_good_shape(&self, attempt: Attempt) -> bool {
        let Attempt { red, dx, dy, piece, .. } = attempt;
        let is_forward = if red { dy < 0 } else { dy > 0 };
        let may_go_back = match self.quirk {
            RedPawnsStepBack if red && !attempt.is_jump() => true,
            BlackPawnsStepBack if !red && !attempt.is_jump() => true,
            PawnsJumpBack if attempt.is_jump() => true,
            KingsOnlyForward => false,
            KingsCannotJumpBack if attempt.is_jump() => false,
            BlackKingCannotJumpDownLeft if !red && dx == -2 => false,
            _ => piece.king,
        };
        let is_diagonal = match (self.quirk, dx.abs(), dy.abs()) {
            (AllowsStandingStill, 0, 0) => return true,
            (AllowsStraight, 0, 1)
            | (IgnoresColumnInJump, 1, 2)
            | (AllowsThreeSquares, 3, 3)
            | (_, 1, 1)
            | (_, 2, 2) => true,
            (FlyingKings, across @ 3.., along) => piece.king && across == along,
            _ => false,
        };
        is_diagonal && (is_forward || may_go_back)
    }

    fn skips_capture(&self, attempt: Attempt) -> bool {
        let Attempt { level, red, .. } = attempt;
        let squares = (1..=8_u8).flat_map(|x| (1..=8_u8).map(move |y| (x, y)));
        let mut bound = squares
            .filter(|&(x, y)| self.is(ForcedCaptures) || self.boards[level][usize::from(y)][usize::from(x)].king);
        matches!(self.quirk, ForcedCaptures | ForcedKingCaptures)
            && !attempt.is_jump()
            && bound.any(|(x, y)| self.can_jump(level, red, (x.into(), y.into())))
    }

    fn has_clear_way(&self, attempt: Attempt) -> bool {
        let Attempt { level, red, to, dx, dy, piece, over, target, .. } = attempt;
        let may_land = match self.quirk {
            _ if !target.occupied => true,
            AllowsStandingStill => dx == 0,
            StepsOntoOpponent => !attempt.is_jump() && target.red != red,
            StepsOntoOwnKing => !attempt.is_jump() && target.red == red && target.king,
            LandsOnPiece => attempt.is_jump(),
            CrownsOntoPiece => attempt.reaches_far_row() && !piece.king,
            KingLandsOnKingDownLeftAboveTwenty => piece.king && target.king && (dx, dy) == (-2, -2) && level > 20,
            _ => false,
        };
        let may_jump = match self.quirk {
            JumpsEmptySquare if !over.occupied => true,
            KingsJumpEmptySquare if !over.occupied => piece.king,
            _ if !over.occupied => false,
            JumpsOwnPawn if !over.king => true,
            JumpsOwnKing if over.king => true,
            PawnsCannotTakeKings if over.king && !piece.king => false,
            KingJumpsOwnKingAtRightEdgeAboveNine if attempt.is_king_over_king() && to.0 == 8 && level > 9 => true,
            BlackKingTakesKingOnTopRowOfLevelFifty
                if attempt.is_king_over_king() && !red && to.1 == 8 && level == 50 =>
            {
                false
            }
            _ => over.red != red,
        };
        may_land && (!attempt.is_jump() || may_jump)
    }

    fn play(&mut self, attempt: Attempt) {
        let Attempt { level, red, from, to, dx, dy, piece, over, .. } = attempt;
        let king = self.is_king_after(attempt);
        self.cell(level, from).occupied = false;
        *self.cell(level, to) = Cell { occupied: true, red: piece.red, king };

        let victim_stays = match self.quirk {
            CaptureStays => true,
            CapturedKingStays => over.king,
            KingCaptureUpRightStays => piece.king && (dx, dy) == (2, 2),
            RedKingTakesKingLeftAboveNine => red && attempt.is_king_over_king() && to.0 == 1 && level > 9,
            _ => false,
        };
        if attempt.is_jump() && !victim_stays {
            let (x, y) = attempt.middle();
            self.cell(if self.is(CapturesOnLevelOne) { 1 } else { level }, (x, y)).occupied = false;
            self.last_captured = Some((level, x, y));
        }

        let keeps_turn = match self.quirk {
            JumpKeepsTurn => attempt.is_jump(),
            DoubleJumps => attempt.is_jump() && self.can_jump(level, red, to),
            CrowningKeepsTurn => king && !piece.king,
            _ => false,
        };
        *self.turn(level) = Some(red == keeps_turn);
        self.valid += 1 + u64::from(attempt.is_jump() && self.is(JumpCountsTwice));
    }

    fn is_king_after(&self, attempt: Attempt) -> bool {
        let Attempt { level, red, to, piece, over, target, .. } = attempt;
        let takes_king = attempt.is_jump() && over.king;
        let in_corner = matches!(to, (1, 1) | (8, 8));
        let crowns = match self.quirk {
            NoCrowning => false,
            OneKingOnly
                if self.boards[level].iter().flatten().any(|cell| cell.occupied && cell.king && cell.red == red) =>
            {
                false
            }
            NoRedCrowning if red => false,
            NoCrowningByJump if attempt.is_jump() => false,
            NoCrowningByStep if !attempt.is_jump() => false,
            NoCrowningInCorner if in_corner => false,
            CornerCrowningAboveForty if in_corner && attempt.is_jump() && level > 40 => false,
            PawnTakesKingToCrownOnEvenLevel if takes_king && level % 2 == 0 => false,
            CrownsOneRowEarly if to.1 == if red { 2 } else { 7 } => true,
            CrownsOnKingCapture if takes_king => true,
            CrownStaysOnSquare if target.king => true,
            KingLosesCrownAtHome if to.1 == if red { 8 } else { 1 } => return false,
            KingLosesCrownOnJump if attempt.is_jump() && piece.king => return false,
            _ => attempt.reaches_far_row(),
        };
        piece.king || crowns
    }
}
