//! A scenario: things to try on a program, in no notation.

use std::fmt::Write;

use super::line::{Line, Spacing};
use crate::rules::{Move, Position, RuleSet, Rules, Side};
use crate::script::{Command, LevelCount, LevelNumber, MoveCommand};

/// Its first step is a `Load`, or else all are `List`s. A program with one board has only level 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scenario {
    pub(crate) rules: Rules,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub(crate) action: Action,
    pub(crate) role: Role,
    /// For a protocol in which white space is free.
    pub(crate) spacing: Spacing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// It only leads up to a point, and another route would do as well.
    Lead,
    /// The scenario is about it.
    Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// Starts new games on so many boards.
    Load(LevelCount),
    /// Chooses the rules from the next `Load` on.
    Rules(RuleSet),
    Setup(LevelNumber, Position),
    /// Tries a whole turn, legal or not.
    Move(MoveCommand),
    /// Plays the first hop of the legal multiple jump `jump`, then tries `with`, which must be refused.
    /// The game then stands as it did before that hop.
    Interrupt {
        jump: Box<MoveCommand>,
        with: Box<MoveCommand>,
    },
    /// Types something that is no move. It must change nothing.
    Typo(Typo),
    /// Saves the game, starts the program again and loads it. That must change nothing.
    Resume,
    /// Asks to be shown a board.
    Look(LevelNumber),
    /// Asks for the legal moves in a position, which has nothing to do with any board.
    List(Position),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Typo {
    EmptyLine,
    /// A square of the side to move, and nothing after it.
    OneSquare,
    /// Letters that name no square and no likely command.
    Nonsense,
}

impl Action {
    pub(crate) const fn is_load(&self) -> bool {
        matches!(self, Self::Load(_))
    }

    pub(crate) const fn is_look(&self) -> bool {
        matches!(self, Self::Look(_))
    }

    pub(crate) const fn set_level(&mut self, new: LevelNumber) {
        match self {
            Self::Look(level) | Self::Setup(level, _) | Self::Move(MoveCommand { level, .. }) => *level = new,
            _ => {}
        }
    }

    /// The position whose moves it asks for.
    pub(crate) const fn asked(&self) -> Option<Position> {
        if let Self::List(position) = self { Some(*position) } else { None }
    }
}

impl Scenario {
    /// A new game on one board, in which each action only leads up.
    pub(crate) fn on_one_board(rules: Rules, actions: impl IntoIterator<Item = Action>) -> Self {
        let actions = [Action::Load(LevelCount::ONE)].into_iter().chain(actions);
        Self { rules, steps: actions.map(Step::lead).collect() }
    }

    /// Each position is a point.
    pub(crate) fn listing(rules: Rules, positions: impl IntoIterator<Item = Position>) -> Self {
        Self { rules, steps: positions.into_iter().map(|position| Step::point(Action::List(position))).collect() }
    }

    /// Whether its steps are positions, of which none depends on another.
    pub(crate) fn is_listing(&self) -> bool {
        self.steps.first().is_some_and(|first| first.action.asked().is_some())
    }

    /// As a command file.
    pub(crate) fn script(&self) -> String {
        self.script_with(|_, command| Some(command))
    }

    /// `change` gives what to write for the command of each step, by its index. It must treat equal moves alike.
    pub(crate) fn script_with(&self, change: impl Fn(usize, Command) -> Option<Command>) -> String {
        let mut script = String::new();
        // The longest cases repeat a few moves, and copying a line is much quicker than writing it.
        let mut recent = [(); 4].map(|()| 0..0);
        for (index, step) in self.steps.iter().enumerate() {
            let (start, earlier) = (script.len(), index.checked_sub(recent.len()).map(|it| &self.steps[it]));
            let line = &mut recent[index % 4];
            if matches!(step.action, Action::Move(_)) && earlier == Some(step) {
                script.extend_from_within(line.clone());
            } else if let Some(command) = step.action.command().and_then(|command| change(index, command)) {
                let _ = write!(script, "{}", Line { command, spacing: step.spacing });
            }
            *line = start..script.len();
        }
        let last_spacing = self.steps.last().map(|step| step.spacing);
        let spacing = last_spacing.filter(|spacing| *spacing == Spacing::Unbroken).unwrap_or(Spacing::Plain);
        script + &Line { command: Command::Quit, spacing }.to_string()
    }

    /// The steps on one level, moved to a first level that is the only one.
    pub(crate) fn only_level(&self, level: LevelNumber) -> Self {
        let steps = self.steps.iter().filter_map(|step| step.on_only_level(level)).collect();
        Self { rules: self.rules, steps }
    }

    /// How many moves it tries, or how many positions it asks about.
    pub(crate) fn attempts(&self) -> usize {
        self.steps.iter().filter(|step| step.action.attempt().is_some() || step.action.asked().is_some()).count()
    }

    /// Those whose moves it asks for.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        self.steps.iter().filter_map(|step| step.action.asked())
    }

    /// Its first steps.
    pub(crate) fn prefix(&self, length: usize) -> Self {
        let mut steps: Vec<_> = self.steps.iter().take(length).cloned().collect();
        // That one is about the end of the script, wherever it ends.
        if let (Some(last), Some(Spacing::Unbroken)) = (steps.last_mut(), self.steps.last().map(|step| step.spacing))
            && last.spacing == Spacing::Plain
        {
            last.spacing = Spacing::Unbroken;
        }
        Self { rules: self.rules, steps }
    }
}

impl Step {
    /// Legal moves as a lead-up. The sides take turns, from `first` on.
    pub(crate) fn playing(level: LevelNumber, first: Side, moves: Vec<Move>) -> impl Iterator<Item = Self> {
        let sides = [first, first.opponent()].into_iter().cycle();
        sides.zip(moves).map(move |(side, it)| Self::lead(Action::Move(MoveCommand::playing(level, side, it))))
    }

    /// What is left of it when `level` becomes the first and only one.
    pub(crate) fn on_only_level(&self, level: LevelNumber) -> Option<Self> {
        let mut step = self.clone();
        match &mut step.action {
            Action::Load(count) => *count = LevelCount::ONE,
            Action::Rules(_) => {}
            action if action.level() == level => action.set_level(LevelNumber::FIRST),
            _ => return None,
        }
        Some(step)
    }

    pub(crate) const fn lead(action: Action) -> Self {
        Self { action, role: Role::Lead, spacing: Spacing::Plain }
    }

    pub(crate) const fn point(action: Action) -> Self {
        Self { action, role: Role::Point, spacing: Spacing::Plain }
    }
}
