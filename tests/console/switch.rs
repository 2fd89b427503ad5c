//! What the console game can do differently and still be right, and what it can get wrong.

use std::sync::LazyLock;

macro_rules! switches {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Switch { $($name),* }

        const ALL: &[Switch] = &[$(Switch::$name),*];
    };
}

switches! {
    // The opening, and pauses.
    Menus, AsksNames, AsksSize, ComputerEntry, OnlyComputer, ListsMoves, NoFirstBoard, WaitsUnasked, TossesCoin,
    Pauses, PausesAfterRefusal, HandsOver, PausesInSpanish, PausesAfterTypo, AsksToRetry, Confirms, Sleeps,
    // The board.
    LightCorner, RowOneOnTop, Grid, Bare, Lists, Tall, Coloured, Emoji, TwoLetters, TurnsBoard, Clears, Redraws,
    BoardAfterRefusal, NoLastBoard, HidesCrowns, LateCrowns, NumberedSquares,
    // The words.
    Numbered, NoTurnWords, Silent, Portuguese, Congratulates, NamesLoser, PlaysAgain, EnterQuits,
    // A square is 3a without one of these.
    LetterFirst, Capitals, FromZero, FromOne, ColumnFirst, Numbers32, Numbers64,
    // A move is 3a-4b without one of these.
    TwoPrompts, FourPrompts, KeepsPiece, Verb, Spaced, OddSyntax, Victim, CaptureSign,
    // A multiple jump goes hop by hop without one of these.
    WholePath, HopList, EndSquares, Destinations, Automatic, JumpMenu, AsksToJump, AsksAfterEachCapture, StopsAtMinusOne,
    PausesBetweenJumps, AsksInTurkish,
    // The grid exercise, with its board file.
    GridExercise, Saves,
    // House rules.
    OptionalCaptures, CapturesByItself, CapturesOnChoice, Huffs, Crowns, RemovesVictimsLast, BlockedPasses, DrawsWhenQuiet,
    // Departures and mistakes.
    OStarts, NoMultipleJumps, StepsBack, JumpsBack, JumpsOwn, KeepsVictim, OKeepsVictim, RefusalPassesTurn,
    CrashesOffBoard, FloodsOnTypo, MissesBlock, WrongWinner, BlockIsDraw, OverlooksLastCapture, RefusesLeftInSilence,
    RemovesWrongPiece, NamesNoWinner, SavesNoKings,
    // Mistakes in the middle of a multiple jump, and about when one goes on.
    AnyPieceGoesOn, AnotherCapturesOn, StepsOn, JumpsBackOn, JumpsNothingOn, JumpsOnAsNewKing, OtherCaptureKeepsTurn,
    KeepsLaterVictims, TakesMoreAfterLastJump, KeepsFirstJumpOfRefusedPath, StoppingKeepsTurn,
    // Mistakes about kings.
    ONeverCrowned, NoCrownByJump, CrownsEarly, KingCannotStepBack, KingCannotJumpBack, KingLosesCrown, KingsCannotBeCaptured,
    MovesEitherKing,
    // These do as little as they can.
    OCannotMove, RefusesAll, ShowsOneBoard,
}

/// What the grid exercise has of the others.
const OF_GRID_EXERCISE: [Switch; 8] = {
    use Switch::{Crowns, FromOne, KeepsPiece, LightCorner, MissesBlock, OptionalCaptures, RowOneOnTop, WholePath};
    [Crowns, FromOne, KeepsPiece, LightCorner, MissesBlock, OptionalCaptures, RowOneOnTop, WholePath]
};

static CHOSEN: LazyLock<Vec<Switch>> = LazyLock::new(|| {
    let named = |name: String| ALL.iter().copied().find(|switch| format!("{switch:?}") == name);
    std::env::args().skip(1).map(named).collect::<Option<_>>().unwrap_or_else(|| std::process::exit(2))
});

impl Switch {
    pub fn on(self) -> bool {
        CHOSEN.contains(&self) || (OF_GRID_EXERCISE.contains(&self) && CHOSEN.contains(&Self::GridExercise))
    }
}
