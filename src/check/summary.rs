//! Boiling hundreds of outcomes down to what a person should read.

use std::fmt::Write;

use super::{Case, Fault, Outcome, Verdict};
use crate::text::counted;

/// The outcomes of each group, in the order in which the groups first come up.
pub(crate) fn groups(outcomes: &[Outcome]) -> Vec<(&str, Vec<&Outcome>)> {
    let mut groups: Vec<(&str, Vec<_>)> = Vec::new();
    for outcome in outcomes {
        match groups.iter_mut().rfind(|(name, _)| *name == outcome.name.group) {
            Some((_, members)) => members.push(outcome),
            None => groups.push((&outcome.name.group, vec![outcome])),
        }
    }
    groups
}

/// The indices of the failures that are worth locating: the shortest with each verdict in each group.
pub(crate) fn representatives(cases: &[Case], outcomes: &[Outcome]) -> Vec<usize> {
    let kind = |index: &usize| (&outcomes[*index].name.group, outcomes[*index].verdict());
    let mut failing: Vec<_> = (0..outcomes.len()).filter(|index| outcomes[*index].fault.is_some()).collect();
    failing.sort_by_key(|index| (kind(index), cases[*index].script.len()));
    failing.dedup_by_key(|index| kind(index));
    failing
}

/// One failure for each likely cause, the earliest departures first. One mistake usually fails many cases.
pub(crate) fn causes<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Vec<(&'a Outcome, &'a Fault)> {
    let mut failures: Vec<_> =
        outcomes.into_iter().filter_map(|outcome| Some((outcome, outcome.fault.as_ref()?))).collect();
    let is_located = |(_, fault): &(&Outcome, &Fault)| fault.departure.is_some();
    if failures.iter().any(is_located) {
        failures.retain(|failure| is_located(failure) || !failure.1.verdict().has_a_place());
    }
    failures.retain(|(_, fault)| fault.verdict() != Verdict::Skipped);
    failures.sort_by_key(|(_, fault)| fault.departure.as_ref().map(|departure| departure.line));
    let mut seen = Vec::new();
    failures.retain(|(_, fault)| {
        let cause = fault.departure.as_ref().map(|departure| departure.lapse).ok_or(fault.verdict());
        let is_new = !seen.contains(&cause);
        seen.push(cause);
        is_new
    });
    failures
}

/// Such as `3 wrong board, 1 crashed`.
pub(crate) fn failures_by_verdict<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> String {
    let mut verdicts: Vec<_> = outcomes.into_iter().map(Outcome::verdict).filter(|it| *it != Verdict::Passed).collect();
    verdicts.sort();
    let counts = verdicts.chunk_by(Verdict::eq).map(|same| format!("{} {}", same.len(), same[0].words()));
    counts.collect::<Vec<_>>().join(", ")
}

/// A line for each group with a failure.
pub(crate) fn table(outcomes: &[Outcome]) -> String {
    let mut text = String::new();
    for (name, members) in groups(outcomes) {
        let passed = members.iter().filter(|outcome| outcome.fault.is_none()).count();
        if passed < members.len() {
            let _ = writeln!(text, "{name:<18}{passed:>3}/{:<3} {}", members.len(), failures_by_verdict(members));
        }
    }
    text
}

/// Such as `400 of 403 cases passed; 3 wrong board`.
pub(crate) fn tally(outcomes: &[Outcome]) -> String {
    let passed = outcomes.iter().filter(|outcome| outcome.fault.is_none()).count();
    let tally = format!("{passed} of {} passed", counted(outcomes.len(), "case"));
    if passed == outcomes.len() { tally } else { format!("{tally}; {}", failures_by_verdict(outcomes)) }
}
