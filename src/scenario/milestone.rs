//! Things worth testing that depend on more than one move: crowning, turns, reloads and levels.

use super::attempt::Attempt;
use crate::rules::{Captures, Jumps, Move, Position, Reason, Rules, Side, Square, Squares};
use crate::script::{LevelCount, LevelNumber, colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Milestone {
    CrownedByStep(Side),
    CrownedByJump(Side),
    CrownedInCorner(Side),
    KingOnHomeRow(Side),
    KingOnFarRowAgain(Side),
    BlackTriesFirst,
    RetryAfterInvalid(Side),
    CutsInAfterInvalid(Side),
    SecondJumpRefused(Side),
    CaptureDeclined(Side),
    TwiceOnTwoLevels(Side),
    MoveAfterWipeout(Side),
    StartOffBoard,
    StartOnLightSquare,
    ReloadLarger,
    ReloadSmaller,
    ReloadAfterCrowning,
    ReloadInMidTurn,
    LevelTwoToNine,
    LevelTenToFortyNine,
    LevelFifty,
}

impl Milestone {
    pub(super) fn all(rules: Rules) -> Vec<Self> {
        let by_side = [
            Self::CrownedByStep,
            Self::CrownedByJump,
            Self::CrownedInCorner,
            Self::KingOnHomeRow,
            Self::KingOnFarRowAgain,
            Self::RetryAfterInvalid,
            Self::CutsInAfterInvalid,
            Self::SecondJumpRefused,
            Self::CaptureDeclined,
            Self::TwiceOnTwoLevels,
            Self::MoveAfterWipeout,
        ];
        let mut all = vec![
            Self::BlackTriesFirst,
            Self::StartOffBoard,
            Self::StartOnLightSquare,
            Self::ReloadLarger,
            Self::ReloadSmaller,
            Self::ReloadAfterCrowning,
            Self::ReloadInMidTurn,
            Self::LevelTwoToNine,
            Self::LevelTenToFortyNine,
            Self::LevelFifty,
        ];
        all.extend(by_side.into_iter().flat_map(|milestone| Side::ALL.map(milestone)));
        all.retain(|milestone| milestone.is_part_of(rules));
        all.sort();
        all
    }

    fn is_part_of(self, rules: Rules) -> bool {
        match self {
            Self::CrownedByStep(_)
            | Self::CrownedByJump(_)
            | Self::CrownedInCorner(_)
            | Self::KingOnHomeRow(_)
            | Self::KingOnFarRowAgain(_)
            | Self::ReloadAfterCrowning => rules.crowning,
            Self::SecondJumpRefused(_) => rules.jumps != Jumps::MustFinish,
            Self::CaptureDeclined(_) => rules.captures == Captures::Optional,
            _ => true,
        }
    }

    /// A topic, a slash and the thing itself.
    pub(super) fn name(self) -> String {
        let (topic, side, thing) = match self {
            Self::CrownedByStep(side) => ("crowning", Some(side), "by-step"),
            Self::CrownedByJump(side) => ("crowning", Some(side), "by-jump"),
            Self::CrownedInCorner(side) => ("crowning", Some(side), "in-corner"),
            Self::KingOnHomeRow(side) => ("crowning", Some(side), "king-on-home-row"),
            Self::KingOnFarRowAgain(side) => ("crowning", Some(side), "king-on-far-row-again"),
            Self::BlackTriesFirst => ("turns", None, "black-tries-first"),
            Self::RetryAfterInvalid(side) => ("turns", Some(side), "retries-after-invalid"),
            Self::CutsInAfterInvalid(side) => ("turns", Some(side), "cuts-in-after-invalid"),
            Self::SecondJumpRefused(side) => ("turns", Some(side), "tries-second-jump"),
            Self::CaptureDeclined(side) => ("turns", Some(side), "declines-capture"),
            Self::TwiceOnTwoLevels(side) => ("turns", Some(side), "twice-on-two-levels"),
            Self::MoveAfterWipeout(side) => ("turns", Some(side), "has-no-pieces"),
            Self::StartOffBoard => ("start", None, "off-the-board"),
            Self::StartOnLightSquare => ("start", None, "on-a-light-square"),
            Self::ReloadLarger => ("reloads", None, "larger"),
            Self::ReloadSmaller => ("reloads", None, "smaller"),
            Self::ReloadAfterCrowning => ("reloads", None, "after-crowning"),
            Self::ReloadInMidTurn => ("reloads", None, "in-mid-turn"),
            Self::LevelTwoToNine => ("levels", None, "2-to-9"),
            Self::LevelTenToFortyNine => ("levels", None, "10-to-49"),
            Self::LevelFifty => ("levels", None, "50"),
        };
        side.map_or(format!("{topic}/{thing}"), |side| format!("{topic}/{}-{thing}", colour(side)))
    }

    /// Whether a mistake shows only in the pieces, and so is gone with the board.
    pub(super) const fn shows_only_in_pieces(self) -> bool {
        matches!(
            self,
            Self::CrownedByStep(_)
                | Self::CrownedByJump(_)
                | Self::CrownedInCorner(_)
                | Self::KingOnHomeRow(_)
                | Self::KingOnFarRowAgain(_)
                | Self::ReloadLarger
                | Self::ReloadSmaller
                | Self::ReloadAfterCrowning
        )
    }
}

/// What happened last on a level.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Load,
    LoadInMidTurn,
    Valid(Move),
    Invalid(Side),
}

/// Just enough of a script's past to recognise milestones.
pub(super) struct History {
    levels: [Last; LevelCount::MAX.get()],
    last_valid: Option<(LevelNumber, Side)>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { levels: [Last::Load; _], last_valid: None }
    }

    /// The milestones of a `load` that replaces the boards `old`, each with the level that shows it.
    pub(super) fn load(&mut self, old: &[Position], count: LevelCount) -> Vec<(LevelNumber, Milestone)> {
        *self = Self::new();
        let mut reached = Vec::new();
        for (level, position) in count.levels().zip(old) {
            if position.turn() == Side::Second {
                self.levels[level.index()] = Last::LoadInMidTurn;
            }
            reached.extend((!position.kings().is_empty()).then_some((level, Milestone::ReloadAfterCrowning)));
        }
        if !old.is_empty() {
            reached.extend(count.levels().skip(old.len()).map(|level| (level, Milestone::ReloadLarger)));
        }
        // The level can no longer be printed, so only the totals show this one.
        let first_dropped = LevelCount::MAX.levels().take(old.len()).nth(count.get());
        reached.extend(first_dropped.map(|level| (level, Milestone::ReloadSmaller)));
        reached
    }

    /// The milestones of a move on a loaded level, made in `position`.
    pub(super) fn play(
        &mut self,
        rules: Rules,
        level: LevelNumber,
        position: &Position,
        attempt: Attempt,
        verdict: Result<Move, Reason>,
    ) -> Vec<Milestone> {
        let side = attempt.side;
        let last = std::mem::replace(&mut self.levels[level.index()], verdict.map_or(Last::Invalid(side), Last::Valid));
        let mut reached = Vec::new();
        let mut note = |holds: bool, milestone| reached.extend(holds.then_some(milestone));
        let is_early = verdict == Err(Reason::WrongTurn) && attempt.judge(rules, &position.with_turn(side)).is_ok();
        note(last == Last::LoadInMidTurn && (verdict.is_ok() || is_early), Milestone::ReloadInMidTurn);

        if let Ok(played) = verdict {
            let is_king = position.kings().contains(played.from());
            note(played.crowns() && !played.is_jump(), Milestone::CrownedByStep(side));
            note(played.crowns() && played.is_jump(), Milestone::CrownedByJump(side));
            note(played.crowns() && attempt.end().x == attempt.end().y, Milestone::CrownedInCorner(side));
            note(
                is_king && Squares::crowning_row(side.opponent()).contains(played.to()),
                Milestone::KingOnHomeRow(side),
            );
            note(is_king && Squares::crowning_row(side).contains(played.to()), Milestone::KingOnFarRowAgain(side));
            note(last == Last::Invalid(side), Milestone::RetryAfterInvalid(side));
            note(!played.is_jump() && !position.jumpers().is_empty(), Milestone::CaptureDeclined(side));
            let previous = self.last_valid.replace((level, side));
            note(previous.is_some_and(|previous| previous.1 == side), Milestone::TwiceOnTwoLevels(side));
            note((2..=9).contains(&level.0), Milestone::LevelTwoToNine);
            note((10..=49).contains(&level.0), Milestone::LevelTenToFortyNine);
            note(level.0 == 50, Milestone::LevelFifty);
        } else {
            let goes_on = matches!(last, Last::Valid(jump) if jump.is_jump() && jump.to().point() == attempt.from);
            let is_light = attempt.from.is_on_board() && Square::at(attempt.from).is_none();
            note(is_early && matches!(last, Last::Load | Last::LoadInMidTurn), Milestone::BlackTriesFirst);
            note(is_early && last == Last::Invalid(side.opponent()), Milestone::CutsInAfterInvalid(side));
            note(is_early && goes_on && attempt.distance() == 2, Milestone::SecondJumpRefused(side));
            note(position.pieces(position.turn()).is_empty(), Milestone::MoveAfterWipeout(position.turn()));
            note(verdict == Err(Reason::OffBoard) && attempt.to.is_on_board(), Milestone::StartOffBoard);
            note(verdict == Err(Reason::EmptySquare) && is_light, Milestone::StartOnLightSquare);
        }
        reached
    }
}
