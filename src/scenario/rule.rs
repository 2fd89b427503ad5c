//! The things that a single move can put to the test.

use crate::rules::{Captures, Jumps, Rules};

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
    MultipleJump,
    /// A legal jump that could have gone on.
    StopsEarly,
    JumpUnfinished,
    StepFirst,
    StepLater,
    CrowningEndsMove,
    AlreadyJumped,
    /// This and the next four are broken by a later jump of a path.
    OffBoardLater,
    BackwardLater,
    OccupiedLater,
    NothingToJumpLater,
    JumpsOwnLater,
    SamePieceMustCapture,
    OtherPieceMustCapture,
}

impl Rule {
    pub(super) const ALL: [Self; 32] = [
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
        Self::MultipleJump,
        Self::StopsEarly,
        Self::JumpUnfinished,
        Self::StepFirst,
        Self::StepLater,
        Self::CrowningEndsMove,
        Self::AlreadyJumped,
        Self::OffBoardLater,
        Self::BackwardLater,
        Self::OccupiedLater,
        Self::NothingToJumpLater,
        Self::JumpsOwnLater,
        Self::SamePieceMustCapture,
        Self::OtherPieceMustCapture,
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
            Self::MultipleJump => "multiple-jump",
            Self::StopsEarly => "stops-early",
            Self::JumpUnfinished => "jump-unfinished",
            Self::StepFirst => "step-in-path/first",
            Self::StepLater => "step-in-path/later",
            Self::CrowningEndsMove => "crowning-ends-move",
            Self::AlreadyJumped => "already-jumped",
            Self::OffBoardLater => "off-board/later",
            Self::BackwardLater => "backward/later",
            Self::OccupiedLater => "occupied/later",
            Self::NothingToJumpLater => "nothing-to-jump/later",
            Self::JumpsOwnLater => "jumps-own-piece/later",
            Self::SamePieceMustCapture => "capture-required/same",
            Self::OtherPieceMustCapture => "capture-required/other",
        }
    }

    pub(super) const fn is_legal(self) -> bool {
        matches!(self, Self::Step | Self::CapturePawn | Self::CaptureKing | Self::MultipleJump | Self::StopsEarly)
    }

    pub(super) fn is_about_paths(self) -> bool {
        (Self::MultipleJump..=Self::JumpsOwnLater).contains(&self)
    }

    pub(super) const fn is_about_forced_captures(self) -> bool {
        matches!(self, Self::SamePieceMustCapture | Self::OtherPieceMustCapture)
    }

    /// Whether a game under `rules` can put this to the test.
    #[inline]
    pub(super) fn is_part_of(self, rules: Rules) -> bool {
        match self {
            Self::CaptureKing | Self::JumpsOwnKing => rules.crowning,
            Self::StopsEarly => rules.jumps == Jumps::MayStop,
            Self::JumpUnfinished => rules.jumps == Jumps::MustFinish,
            Self::CrowningEndsMove | Self::AlreadyJumped => rules.crowning && rules.jumps != Jumps::One,
            _ if self.is_about_paths() => rules.jumps != Jumps::One,
            _ if self.is_about_forced_captures() => rules.captures == Captures::Forced,
            _ => true,
        }
    }
}
