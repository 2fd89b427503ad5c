//! Turning outcomes into marks: one point for each group of cases, and one for the format.

use std::fmt::{self, Display, Formatter};

use crate::check::{Case, Outcome, Verdict};

/// In hundredths, rounded down, so that only a flawless group gets its whole point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u32);

impl Points {
    pub(super) const ONE: Self = Self(100);

    fn share(part: usize, whole: usize) -> Self {
        Self((part * 100).checked_div(whole).and_then(|share| share.try_into().ok()).unwrap_or(0))
    }

    pub(super) fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.2}", self.number()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Group(String),
    Format,
}

impl Topic {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Group(name) => name,
            Self::Format => "format",
        }
    }

    /// Whether this outcome took points from this topic.
    pub(super) fn is_marked_down_by(&self, outcome: &Outcome) -> bool {
        match self {
            Self::Group(name) => outcome.name.group == *name && !has_right_results(outcome),
            Self::Format => outcome.verdict() == Verdict::FormatOnly,
        }
    }
}

pub(crate) struct Marks(pub(super) Vec<(Topic, Points)>);

impl Marks {
    /// A submission that could not be tested has no outcomes.
    pub(super) fn new(cases: &[Case], outcomes: &[Outcome]) -> Self {
        let mut marks: Vec<(Topic, Points)> = Vec::new();
        for group in cases.iter().map(|case| &case.name.group) {
            if !marks.iter().rev().any(|(topic, _)| topic.name() == group) {
                let right = outcomes.iter().filter(|it| it.name.group == *group && has_right_results(it)).count();
                let all = cases.iter().filter(|case| case.name.group == *group).count();
                marks.push((Topic::Group(group.clone()), Points::share(right, all)));
            }
        }
        let passed = outcomes.iter().filter(|outcome| outcome.fault.is_none()).count();
        marks.push((Topic::Format, Points::share(passed, outcomes.iter().filter(|it| has_right_results(it)).count())));
        Self(marks)
    }

    pub(crate) fn score(&self) -> Points {
        Points(self.0.iter().map(|(_, points)| points.0).sum())
    }

    pub(crate) fn max_score(&self) -> Points {
        Points(self.0.iter().map(|_| Points::ONE.0).sum())
    }
}

fn has_right_results(outcome: &Outcome) -> bool {
    matches!(outcome.verdict(), Verdict::Passed | Verdict::FormatOnly)
}
