//! What a student gets back, as a page of text.

use std::fmt::Write;

use super::{failure, mistake, summary, text};
use crate::check::{Outcome, Results};
use crate::grade::{Grade, Obstacle, Part};

/// Of the failures that no mistake explains.
const MOST_FAILURES: usize = 5;

/// The first thing to look at, in one line.
pub(crate) fn note(grade: &Grade) -> String {
    let results = match &grade.tested {
        Ok(results) => results,
        Err(obstacle) => return obstacle.cause.clone(),
    };
    let titles = text::in_order(results).map(|(_, found)| mistake::title(found, &*results.notation));
    let unexplained = unexplained(results).take(1);
    let others = unexplained.filter_map(|it| Some(format!("{}: {}", it.name.full, failure::message(it, results)?)));
    titles.chain(others).collect::<Vec<_>>().join("; ")
}

fn unexplained(results: &Results) -> impl Iterator<Item = &Outcome> {
    results.outcomes.iter().filter(|it| it.verdict.is_charged() && it.mistake.is_none())
}

pub(super) fn overview(grade: &Grade) -> String {
    match &grade.tested {
        Ok(results) => text::notes(results) + &text::tally(results) + "\n",
        Err(Obstacle { cause, log, .. }) => format!("Not tested: {cause}\n{log}"),
    }
}

/// What the points that are missing from one part of the mark were lost for.
pub(super) fn losses(part: &Part, results: &Results) -> String {
    let causes = summary::by_mistake(part.outcomes(results), results);
    match part.tested {
        0 if !part.is_full() && causes.is_empty() => "no case got far enough to be tested".to_owned(),
        0 if !part.is_full() => format!("no case could be tested: {causes}"),
        _ if causes.is_empty() => causes,
        tested => format!("{} of {tested} passed: {causes}", part.passed),
    }
}

pub(super) fn unexplained_failure(outcome: &Outcome, results: &Results) -> String {
    format!("FAIL {}: {}\n{}", outcome.name.full, outcome.verdict.words(), failure::report(outcome, results))
}

pub(crate) fn page(grade: &Grade) -> String {
    let Grade { name, marks, tested } = grade;
    let mark = format!("{} of {} points", marks.score(), marks.max_score());
    let mut page =
        format!("{name}: {}\n{}", if grade.is_marked() { &mark } else { "to be marked by a person" }, overview(grade));
    let Ok(results) = tested else {
        return page;
    };
    page.push('\n');
    for part in &marks.parts {
        let _ =
            writeln!(page, "{}", format!("{:<18} {}  {}", part.name(), part.points, losses(part, results)).trim_end());
    }
    if results.outcomes.iter().any(|it| it.verdict == crate::check::Verdict::Blocked) {
        page += "\nA blocked case could not be tested, and is left out of its group's mark. A group earns nothing\n\
                 while none of its cases can be tested.\n";
    }
    for (_, found) in text::in_order(results) {
        let _ = write!(page, "\nFAIL {}", text::mistake_in_full(found, results));
    }
    for outcome in unexplained(results).take(MOST_FAILURES) {
        let _ = write!(page, "\n{}", unexplained_failure(outcome, results));
    }
    page
}
