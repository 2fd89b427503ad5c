//! Why a move is invalid.

/// The first rule that a move breaks. The variants stand in the order in which they are tested.
///
/// `Display` gives plain words that suit every notation; [`Reason::code`] is the stable name.
///
/// ```
/// use checkers_batch::Reason;
///
/// assert_eq!(Reason::Backward.code(), "backward");
/// assert_eq!(Reason::Backward.to_string(), "an uncrowned piece only moves forward");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// It names a level that is not loaded.
    #[error("that level is not loaded")]
    NoSuchLevel,
    /// It is by the side that does not have the turn.
    #[error("it is the other player's turn")]
    WrongTurn,
    /// It has a coordinate outside 1 to 8.
    #[error("a piece must stay within the bounds of the board")]
    OffBoard,
    /// It starts where there is no piece.
    #[error("there is no piece on the starting square")]
    EmptySquare,
    /// It starts on a piece of the other side.
    #[error("that piece belongs to the opponent")]
    OpponentsPiece,
    /// It is not diagonal, or goes nowhere.
    #[error("pieces only move diagonally")]
    NotDiagonal,
    /// It goes more than two squares.
    #[error("a piece moves one square, or two when it jumps")]
    TooFar,
    /// It takes a pawn backward.
    #[error("an uncrowned piece only moves forward")]
    Backward,
    /// It ends on a piece.
    #[error("the destination is occupied")]
    Occupied,
    /// It jumps an empty square.
    #[error("there is no piece to jump over")]
    NothingToJump,
    /// It jumps a piece of its own side.
    #[error("a piece cannot jump over its own side")]
    JumpsOwnPiece,
    /// It has a second hop under `single-jump`.
    #[error("these rules allow only one step or jump in a turn")]
    OneJumpOnly,
    /// It goes on after the piece is crowned.
    #[error("a piece that is crowned ends its move there")]
    CrowningEndsMove,
    /// It has several hops, and one is a step.
    #[error("every part of a multiple jump must be a jump")]
    StepInPath,
    /// It jumps one piece twice.
    #[error("a piece cannot be jumped twice")]
    AlreadyJumped,
    /// It is a step while a forced capture is on offer.
    #[error("a capture is on offer and must be taken")]
    CaptureRequired,
    /// It stops where the piece must jump on.
    #[error("the piece can jump again and must go on")]
    JumpUnfinished,
}

impl Reason {
    #[cfg(feature = "cli")]
    pub(crate) const ALL: [Self; 17] = [
        Self::NoSuchLevel,
        Self::WrongTurn,
        Self::OffBoard,
        Self::EmptySquare,
        Self::OpponentsPiece,
        Self::NotDiagonal,
        Self::TooFar,
        Self::Backward,
        Self::Occupied,
        Self::NothingToJump,
        Self::JumpsOwnPiece,
        Self::OneJumpOnly,
        Self::CrowningEndsMove,
        Self::StepInPath,
        Self::AlreadyJumped,
        Self::CaptureRequired,
        Self::JumpUnfinished,
    ];

    /// Such as `wrong-turn`. It is the same in every release.
    #[must_use]
    pub const fn code(self) -> &'static str {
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
