//! The dispatcher: applies commands to a fixed array of boards. No I/O.

use super::{Command, LevelCount, LevelNumber, MoveCommand};
use crate::rules::{Move, Position, Reason, RuleSet, Rules};

/// The four numbers that `quit` writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Moves that were played.
    pub valid_moves: u64,
    /// Moves that broke a rule and changed nothing.
    pub invalid_moves: u64,
    /// Pawns of both colours on the loaded levels.
    pub pawns: u64,
    /// Kings of both colours on the loaded levels.
    pub kings: u64,
}

/// Which moves the totals count. The exercise leaves that open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TotalsSpan {
    #[default]
    WholeRun,
    SinceLoad,
}

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Loaded(LevelCount),
    Moved {
        before: Position,
        played: Move,
    },
    Refused(Reason),
    Printed(Position),
    Quit,
    RulesChosen,
    SetUp(Position),
    /// A `print` or `setup` named a level that is not loaded.
    Ignored,
}

#[derive(Clone, Debug)]
pub(crate) struct Interpreter {
    levels: [Position; LevelCount::MAX.get()],
    loaded: usize,
    rules: Rules,
    next_rules: Rules,
    span: TotalsSpan,
    valid_moves: u64,
    invalid_moves: u64,
}

impl Interpreter {
    pub(crate) fn new(span: TotalsSpan) -> Self {
        Self {
            levels: [Position::START; _],
            loaded: 0,
            rules: RuleSet::default().rules(),
            next_rules: RuleSet::default().rules(),
            span,
            valid_moves: 0,
            invalid_moves: 0,
        }
    }

    /// Plays by `rules` from the next `load` on, as after a `rules` command.
    #[must_use]
    pub(crate) fn with_rules(self, rules: Rules) -> Self {
        Self { next_rules: rules, ..self }
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, command: &Command) -> Event {
        match command {
            Command::Load(count) => self.load(*count),
            Command::Move(order) => self.play(order),
            Command::Print(level) => self.position(*level).map_or(Event::Ignored, Event::Printed),
            Command::Quit => Event::Quit,
            Command::Rules(set) => {
                self.next_rules = set.rules();
                Event::RulesChosen
            }
            Command::Setup(level, position) => match self.level_mut(*level) {
                Some(slot) => {
                    *slot = *position;
                    Event::SetUp(*position)
                }
                None => Event::Ignored,
            },
        }
    }

    fn load(&mut self, count: LevelCount) -> Event {
        self.loaded = count.get();
        self.levels[..self.loaded].fill(Position::START);
        self.rules = self.next_rules;
        if self.span == TotalsSpan::SinceLoad {
            (self.valid_moves, self.invalid_moves) = (0, 0);
        }
        Event::Loaded(count)
    }

    #[inline(always)]
    fn play(&mut self, order: &MoveCommand) -> Event {
        let rules = self.rules;
        let Some(position) = self.level_mut(order.level) else {
            return self.refuse(Reason::NoSuchLevel);
        };
        let before = *position;
        match before.judge(rules, order.side, order.from, order.to, &order.further) {
            Ok(played) => {
                *position = before.after(played);
                self.valid_moves += 1;
                Event::Moved { before, played }
            }
            Err(reason) => self.refuse(reason),
        }
    }

    #[inline(always)]
    fn refuse(&mut self, reason: Reason) -> Event {
        self.invalid_moves += 1;
        Event::Refused(reason)
    }

    #[inline(always)]
    fn level_mut(&mut self, level: LevelNumber) -> Option<&mut Position> {
        self.levels.get_mut(level.index()).filter(|_| level.index() < self.loaded)
    }

    /// The loaded levels, from level 1 on.
    pub(crate) fn levels(&self) -> &[Position] {
        &self.levels[..self.loaded]
    }

    #[inline]
    pub(crate) fn position(&self, level: LevelNumber) -> Option<Position> {
        self.levels().get(level.index()).copied()
    }

    /// The rules of the loaded levels.
    pub(crate) const fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn totals(&self) -> Totals {
        let mut totals =
            Totals { valid_moves: self.valid_moves, invalid_moves: self.invalid_moves, pawns: 0, kings: 0 };
        for position in self.levels() {
            totals.pawns += u64::from((position.occupied() - position.kings()).len());
            totals.kings += u64::from(position.kings().len());
        }
        totals
    }
}
