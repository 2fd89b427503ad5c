//! Turning outcomes into marks: one point for each group of cases, and one for the format.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use crate::check::{Outcome, Results, Verdict, by_group};

/// In hundredths, rounded down, so that only a flawless group gets its whole point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u32);

impl Points {
    pub(crate) const ONE: Self = Self(100);

    fn share(part: usize, whole: usize) -> Self {
        Self((part * 100).checked_div(whole).and_then(|share| share.try_into().ok()).unwrap_or(0))
    }

    pub(crate) fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.2}", self.number()))
    }
}

/// One column of the sheet.
pub(crate) struct Part {
    /// `None` for the format.
    group: Option<String>,
    pub(crate) points: Points,
    pub(crate) passed: usize,
    pub(crate) tested: usize,
    /// The indices of its outcomes that did not pass.
    others: Vec<usize>,
}

impl Part {
    fn of_group(group: &str, members: &[&(usize, &Outcome)]) -> Self {
        let passed = members.iter().filter(|(_, it)| has_right_results(it)).count();
        // Otherwise a second mistake could raise a mark, by hiding the cases that the first one fails.
        let is_tested = |it: &Outcome| (it.verdict != Verdict::Blocked || it.is_foregone) && !it.is_undecided();
        let tested = members.iter().filter(|(_, it)| is_tested(it)).count();
        let is_beyond_us = !members.is_empty() && members.iter().all(|(_, it)| it.is_undecided());
        let others = members.iter().filter(|(_, it)| !has_right_results(it)).map(|(index, _)| *index).collect();
        let points = if is_beyond_us { Points::ONE } else { Points::share(passed, tested) };
        Self { group: Some(group.to_owned()), points, passed, tested, others }
    }

    fn of_format(outcomes: &[Outcome]) -> Self {
        let others: Vec<_> = (0..outcomes.len()).filter(|it| outcomes[*it].verdict == Verdict::FormatOnly).collect();
        let tested = outcomes.iter().filter(|it| has_right_results(it)).count();
        let passed = tested - others.len();
        Self { group: None, points: Points::share(passed, tested), passed, tested, others }
    }

    pub(crate) fn name(&self) -> &str {
        self.group.as_deref().unwrap_or("format")
    }

    pub(crate) fn is_full(&self) -> bool {
        self.points == Points::ONE
    }

    /// Those that did not pass.
    pub(crate) fn outcomes<'a>(&'a self, results: &'a Results) -> impl Iterator<Item = &'a Outcome> {
        self.others.iter().filter_map(|index| results.outcomes.get(*index))
    }
}

pub(crate) struct Marks {
    pub(crate) parts: Vec<Part>,
}

impl Marks {
    /// A submission that could not be tested has no outcomes.
    pub(super) fn new(groups: &[String], outcomes: &[Outcome]) -> Self {
        let numbered: Vec<_> = outcomes.iter().enumerate().collect();
        let members: HashMap<_, _> = by_group(&numbered, |(_, outcome)| &outcome.name).into_iter().collect();
        let part = |group: &String| Part::of_group(group, members.get(group.as_str()).map_or(&[], Vec::as_slice));
        Self { parts: groups.iter().map(part).chain([Part::of_format(outcomes)]).collect() }
    }

    pub(crate) fn score(&self) -> Points {
        Points(self.parts.iter().map(|part| part.points.0).sum())
    }

    pub(crate) fn max_score(&self) -> Points {
        Points(self.parts.iter().map(|_| Points::ONE.0).sum())
    }
}

fn has_right_results(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::Passed | Verdict::FormatOnly)
}
