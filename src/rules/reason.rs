//! Why a move is invalid.

/// The first rule that a move breaks. The variants stand in the order in which they are tested.
///
/// `Display` gives plain words that suit every notation; [`Reason::code`] is the stable name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
pub(crate) enum Reason {
    #[error("that level is not loaded")]
    NoSuchLevel,
    #[error("it is the other player's turn")]
    WrongTurn,
    #[error("a piece must stay within the bounds of the board")]
    OffBoard,
    #[error("there is no piece on the starting square")]
    EmptySquare,
    #[error("that piece belongs to the opponent")]
    OpponentsPiece,
    #[error("pieces only move diagonally")]
    NotDiagonal,
    #[error("a piece moves one square, or two when it jumps")]
    TooFar,
    #[error("an uncrowned piece only moves forward")]
    Backward,
    #[error("the destination is occupied")]
    Occupied,
    #[error("there is no piece to jump over")]
    NothingToJump,
    #[error("a piece cannot jump over its own side")]
    JumpsOwnPiece,
    #[error("these rules allow only one step or jump in a turn")]
    OneJumpOnly,
    #[error("a piece that is crowned ends its move there")]
    CrowningEndsMove,
    #[error("every part of a multiple jump must be a jump")]
    StepInPath,
    #[error("a piece cannot be jumped twice")]
    AlreadyJumped,
    #[error("a capture is on offer and must be taken")]
    CaptureRequired,
    #[error("the piece can jump again and must go on")]
    JumpUnfinished,
}

impl Reason {
    pub(crate) const fn code(self) -> &'static str {
        match self {
            Self::NoSuchLevel => "no-such-level",
            Self::WrongTurn => "wrong-turn",
            Self::OffBoard => "off-board",
            Self::EmptySquare => "empty-square",
            Self::OpponentsPiece => "opponents-piece",
            Self::NotDiagonal => "not-diagonal",
            Self::TooFar => "too-far",
            Self::Backward => "backward",
            Self::Occupied => "occupied",
            Self::NothingToJump => "nothing-to-jump",
            Self::JumpsOwnPiece => "jumps-own-piece",
            Self::OneJumpOnly => "one-jump-only",
            Self::CrowningEndsMove => "crowning-ends-move",
            Self::StepInPath => "step-in-path",
            Self::AlreadyJumped => "already-jumped",
            Self::CaptureRequired => "capture-required",
            Self::JumpUnfinished => "jump-unfinished",
        }
    }
}
