//! The ways in which the engine can differ from a plain, right one.

macro_rules! switches {
    (dialects: $($dialect:ident)*; mistakes: $($mistake:ident => $code:literal)*; others: $($other:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Switch { $($dialect,)* $($mistake,)* $($other,)* }

        #[allow(dead_code, reason = "the engine and its tests each use a part")]
        impl Switch {
            pub const ALL: &[Self] = &[$(Self::$dialect,)* $(Self::$mistake,)* $(Self::$other,)*];
            /// Right in another way.
            pub const DIALECTS: &[Self] = &[$(Self::$dialect,)*];
            /// Each with the code that it must be named by.
            pub const MISTAKES: &[(Self, &str)] = &[$((Self::$mistake, $code),)*];
        }
    };
}

switches! {
    dialects:
        Ends Captured Fens Repeats OnePathOfARing Dashes CarriageReturns ReadsAllFirst NeverFlushes ExitsWithOne
        Chatters RefusesOddPositions;
    mistakes:
        PawnsStepBack => "lists-backward"
        PawnsJumpBack => "lists-backward"
        KingsFly => "lists-too-far"
        StepsOntoPieces => "lists-occupied"
        LandsOnPieces => "lists-occupied"
        JumpsOwnPieces => "lists-jumps-own-piece"
        JumpsEmptySquares => "lists-nothing-to-jump"
        WrapsAround => "lists-not-diagonal"
        MovesBothSides => "lists-opponents-piece"
        CapturesAreOptional => "lists-capture-required"
        KingsNeedNotCapture => "lists-capture-required"
        MayStop => "lists-jump-unfinished"
        OneJump => "lists-jump-unfinished"
        ThreeJumps => "lists-jump-unfinished"
        EightJumps => "lists-jump-unfinished"
        StartStaysOccupied => "lists-jump-unfinished"
        NoSquareTwice => "lists-jump-unfinished"
        KingsStopOnFarRow => "lists-jump-unfinished"
        JumpsOnAsKing => "lists-crowning-ends-move"
        JumpsAPieceTwice => "lists-already-jumped"
        KingsNeverStepBack => "omits-move"
        KingsNeverJumpBack => "omits-move"
        PawnsSpareKings => "omits-move"
        MustTakeMost => "omits-move"
        KingsCaptureFirst => "omits-move"
        LosesAFork => "omits-move"
        MergesByEnds => "omits-move"
        NeverToLeftEdge => "omits-move"
        NeverCrowns => "does-not-crown"
        JumpsDoNotCrown => "does-not-crown"
        CrownsEarly => "crowns-wrongly"
        LosesCrown => "loses-crown"
        RemovesOnlyLastVictim => "keeps-captured-piece"
        KingsSurvive => "keeps-captured-piece"
        RingErasesKing => "misplays-move"
        KeepsTurn => "keeps-turn"
        NamesLandings => "names-wrong-captures"
        SaysNone => "unreadable-answer"
        SkipsEmptyLine => "incomplete-output"
        CrashesOnRing => "crashes"
        CrashesOnKings => "crashes"
        SwapsColours => "other-numbering"
        MirrorsRows => "other-numbering"
        CountsFromZero => "other-numbering"
        WritesFromZero => "other-numbering"
        SwapsTurn => "moves-other-side";
    others:
        HangsOnNineJumps KeepsOldPieces Algebraic
}
