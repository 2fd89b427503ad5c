//! Reading a scenario from a command file.

use super::line::{Line, Spacing};
use super::referee::Referee;
use super::step::{Action, Role, Scenario, Step};
use super::topic::Topic;
use crate::rules::{Move, Rules};
use crate::script::Command;

impl Step {
    /// `None` for `quit`, with which every scenario ends.
    pub(crate) fn of_line(line: &Line) -> Option<Self> {
        let action = match &line.command {
            Command::Load(count) => Action::Load(*count),
            Command::Move(attempt) => Action::Move(attempt.clone()),
            Command::Print(level) => Action::Look(*level),
            Command::Rules(set) => Action::Rules(*set),
            Command::Setup(level, position) => Action::Setup(*level, *position),
            Command::Quit => return None,
        };
        Some(Self { spacing: line.spacing, ..Self::lead(action) })
    }
}

impl Spacing {
    /// The spacing with which `command` is written as `text`, the blank lines after it included.
    pub(crate) fn of(command: &Command, text: &[u8]) -> Self {
        let is_tidy = |text: &[u8]| !text.windows(2).any(|pair| pair[0] <= b' ' && pair[1] <= b' ');
        if !text.contains(&b'\t') && is_tidy(text) && text.ends_with(b"\n") && !text.starts_with(b"\n") {
            return Self::Plain;
        }
        let writes_it = |&spacing: &Self| Line { command: command.clone(), spacing }.to_string().as_bytes() == text;
        Self::ALL.into_iter().find(writes_it).unwrap_or(if text.contains(&b'\t') { Self::Tabs } else { Self::Plain })
    }
}

impl Scenario {
    /// A command file does not say which moves it is about, so that is read from its topic and its shape.
    pub(crate) fn of_lines(rules: Rules, lines: &[Line], topic: Option<Topic>) -> Self {
        let mut steps: Vec<_> = lines.iter().filter_map(Step::of_line).collect();
        if let (Some(last), Some(Spacing::Unbroken)) = (steps.last_mut(), lines.last().map(|line| line.spacing)) {
            last.spacing = Spacing::Unbroken;
        }
        let mut referee = Referee::new(rules);
        let verdicts: Vec<_> = steps.iter().map(|step| referee.apply(&step.action).verdict).collect();
        for (index, verdict) in verdicts.iter().enumerate() {
            let Some(verdict) = verdict else { continue };
            let is_shown = steps.get(index + 1).is_some_and(|next| matches!(next.action, Action::Look(_)));
            let is_before_refusal = matches!(verdicts.get(index + 1), Some(Some(Err(_))));
            let is_point = match topic {
                Some(Topic::Step | Topic::Capture) => is_shown,
                Some(Topic::Rule(_) | Topic::WholeGames) => verdict.is_err(),
                Some(Topic::OptionalCaptures) => verdict.is_err() || is_shown,
                Some(Topic::Turns | Topic::MultipleJumps | Topic::Crowning | Topic::Endings) => {
                    verdict.is_err() || is_shown || is_before_refusal
                }
                Some(Topic::Printing | Topic::Totals | Topic::Reloads) => {
                    steps.len() < LONGEST_STORY && verdict.is_ok_and(Move::crowns)
                }
                _ => false,
            };
            if is_point {
                steps[index].role = Role::Point;
            }
        }
        Self { rules, steps }
    }
}

/// A longer case is about its bulk, and no one move matters to it.
const LONGEST_STORY: usize = 100;
