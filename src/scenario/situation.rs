//! Sorting moves by the one rule that they put to the test.

use super::attempt::Attempt;
use crate::rules::{Direction, Move, Piece, Position, Rank, Reason, Side, Square};

/// What a move tests: that it is allowed, or that one rule alone forbids it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Rule {
    Step,
    CapturePawn,
    CaptureKing,
    WrongTurnStep,
    WrongTurnJump,
    OffBoardStep,
    OffBoardJump,
    EmptySquare,
    OpponentsPiece,
    NotDiagonal,
    TooFar,
    BackwardStep,
    BackwardJump,
    OccupiedStep,
    OccupiedJump,
    NothingToJump,
    JumpsOwnPawn,
    JumpsOwnKing,
}

impl Rule {
    pub(super) const ALL: [Self; 18] = [
        Self::Step,
        Self::CapturePawn,
        Self::CaptureKing,
        Self::WrongTurnStep,
        Self::WrongTurnJump,
        Self::OffBoardStep,
        Self::OffBoardJump,
        Self::EmptySquare,
        Self::OpponentsPiece,
        Self::NotDiagonal,
        Self::TooFar,
        Self::BackwardStep,
        Self::BackwardJump,
        Self::OccupiedStep,
        Self::OccupiedJump,
        Self::NothingToJump,
        Self::JumpsOwnPawn,
        Self::JumpsOwnKing,
    ];

    /// The verdict, then after a slash what tells this rule from others with the same verdict.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::CapturePawn => "capture/pawn",
            Self::CaptureKing => "capture/king",
            Self::WrongTurnStep => "wrong-turn/step",
            Self::WrongTurnJump => "wrong-turn/jump",
            Self::OffBoardStep => "off-board/step",
            Self::OffBoardJump => "off-board/jump",
            Self::EmptySquare => "empty-square",
            Self::OpponentsPiece => "opponents-piece",
            Self::NotDiagonal => "not-diagonal",
            Self::TooFar => "too-far",
            Self::BackwardStep => "backward/step",
            Self::BackwardJump => "backward/jump",
            Self::OccupiedStep => "occupied/step",
            Self::OccupiedJump => "occupied/jump",
            Self::NothingToJump => "nothing-to-jump",
            Self::JumpsOwnPawn => "jumps-own-piece/pawn",
            Self::JumpsOwnKing => "jumps-own-piece/king",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Situation {
    pub(super) rule: Rule,
    pub(super) side: Side,
    /// For an empty square, the lowest rank that could make the move.
    pub(super) rank: Rank,
    pub(super) direction: Direction,
}

impl Situation {
    /// More than the largest [`Situation::index`].
    pub(super) const INDEX_LIMIT: usize = Rule::ALL.len() * 16;

    pub(super) const fn index(self) -> usize {
        ((self.rule as usize * 2 + self.side as usize) * 2 + self.rank as usize) * 4 + self.direction as usize
    }

    /// Every combination for one rule, possible or not.
    pub(super) fn row(rule: Rule) -> impl Iterator<Item = Self> {
        Piece::ALL
            .into_iter()
            .flat_map(move |Piece { side, rank }| Direction::ALL.map(|direction| Self { rule, side, rank, direction }))
    }

    /// Every situation that a script can bring about.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Rule::ALL.into_iter().flat_map(Self::row).filter(|situation| situation.is_possible())
    }

    pub(super) fn is_possible(self) -> bool {
        let is_forward = self.direction.is_forward(self.side);
        match self.rule {
            Rule::BackwardStep | Rule::BackwardJump => self.rank == Rank::Pawn && !is_forward,
            Rule::EmptySquare => (self.rank == Rank::Pawn) == is_forward,
            // The pawn may be moved its owner's way, or the mover's.
            Rule::OpponentsPiece => true,
            _ => self.rank == Rank::King || is_forward,
        }
    }

    pub(super) fn of_legal(position: &Position, played: Move) -> Self {
        let rule = match (played.is_jump(), position.kings().meets(played.captured())) {
            (false, _) => Rule::Step,
            (true, false) => Rule::CapturePawn,
            (true, true) => Rule::CaptureKing,
        };
        let rank = if position.kings().contains(played.from()) { Rank::King } else { Rank::Pawn };
        let side = position.turn();
        Self { rule, side, rank, direction: Attempt::playing(side, played).direction() }
    }

    /// The situation of a legal move or of a near miss. A move that breaks two rules tests neither:
    /// a program that lacks one check still refuses it.
    pub(super) fn of(position: &Position, attempt: Attempt) -> Option<Self> {
        let reason = match attempt.judge(position) {
            Ok(played) => return Some(Self::of_legal(position, played)),
            Err(reason) => reason,
        };
        let (side, direction) = (attempt.side, attempt.direction());
        let lowest_rank = if direction.is_forward(side) { Rank::Pawn } else { Rank::King };
        let rank = position.piece_at(attempt.from).map_or(lowest_rank, |piece| piece.rank);
        let rule = sole_broken_rule(position, attempt, reason, rank)?;
        Some(Self { rule, side, rank, direction }).filter(|situation| situation.is_possible())
    }
}

/// Where it can, this mends what the judge objected to and asks again.
fn sole_broken_rule(position: &Position, attempt: Attempt, reason: Reason, rank: Rank) -> Option<Rule> {
    let Attempt { side, from, to } = attempt;
    let start = Square::at(from)?;
    let is_legal = |mended: Position| Attempt { side: mended.turn(), ..attempt }.judge(&mended).is_ok();
    let with_own = |rank| position.with(start, Some(Piece { side, rank }));
    let by_hop = |step, jump| if attempt.distance() == 1 { step } else { jump };
    let is_free = to == from || position.piece_at(to).is_none();
    let jumped = position.piece_at(attempt.neighbour());

    let (rule, is_sole) = match reason {
        Reason::WrongTurn => (by_hop(Rule::WrongTurnStep, Rule::WrongTurnJump), is_legal(position.with_turn(side))),
        Reason::OffBoard => {
            let could_jump = !attempt.neighbour().is_on_board() || jumped.is_some_and(|piece| piece.side != side);
            let is_hop = matches!(attempt.offset(), (1 | -1, 1 | -1))
                || (matches!(attempt.offset(), (2 | -2, 2 | -2)) && could_jump);
            (by_hop(Rule::OffBoardStep, Rule::OffBoardJump), is_hop && position.pieces(side).contains(start))
        }
        Reason::EmptySquare => (Rule::EmptySquare, is_legal(with_own(rank))),
        Reason::OpponentsPiece => {
            (Rule::OpponentsPiece, is_legal(with_own(rank)) || is_legal(position.with_turn(side.opponent())))
        }
        Reason::NotDiagonal => (Rule::NotDiagonal, is_free),
        Reason::TooFar => (Rule::TooFar, is_free),
        Reason::Backward => (by_hop(Rule::BackwardStep, Rule::BackwardJump), is_legal(with_own(Rank::King))),
        Reason::Occupied => {
            (by_hop(Rule::OccupiedStep, Rule::OccupiedJump), is_legal(position.with(Square::at(to)?, None)))
        }
        Reason::NothingToJump => (Rule::NothingToJump, true),
        Reason::JumpsOwnPiece => {
            (if jumped?.rank == Rank::King { Rule::JumpsOwnKing } else { Rule::JumpsOwnPawn }, true)
        }
        _ => return None,
    };
    is_sole.then_some(rule)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Point;
    use crate::rules::testing::fen;

    #[test]
    fn only_a_move_that_breaks_one_rule_has_a_situation() {
        let rule = |text, side, [x1, y1, x2, y2]: [i32; 4]| {
            let attempt = Attempt { side, from: Point::new(x1, y1), to: Point::new(x2, y2) };
            Situation::of(&fen(text), attempt).map(|situation| situation.rule)
        };
        let (red, black) = (Side::First, Side::Second);
        for (text, side, points, expected) in [
            ("B:WK14:B10", red, [4, 6, 2, 4], Some(Rule::CaptureKing)),
            ("B:W:B10", red, [4, 6, 3, 7], Some(Rule::BackwardStep)),
            ("B:W:B10,6", red, [4, 6, 3, 7], None),
            ("B:W14,17:B10", red, [4, 6, 2, 4], Some(Rule::OccupiedJump)),
            ("B:W17:B10", red, [4, 6, 2, 4], None),
            ("B:W14:B10", black, [3, 5, 5, 7], Some(Rule::WrongTurnJump)),
            ("B:W14:B", black, [3, 5, 5, 7], None),
            ("B:W13:B9", red, [2, 6, 0, 4], Some(Rule::OffBoardJump)),
            ("B:W:B9", red, [2, 6, 0, 4], None),
            ("B:W:B12", red, [8, 6, 9, 7], None),
            ("B:W:B12", red, [8, 6, i32::MAX, -i32::MAX], None),
        ] {
            assert_eq!(rule(text, side, points), expected, "{text} {points:?}");
        }
    }
}
