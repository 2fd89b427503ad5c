//! What a student gets back: a page of text, and the same for Gradescope.

use std::fmt::Write;

use serde_json::json;

use super::marks::{Points, Topic};
use super::{Grade, Obstacle};
use crate::check::{Case, Fault, Outcome, summary};
use crate::text::{lines, printable};

const MOST_CAUSES: usize = 5;
const MOST_SCRIPT_LINES: usize = 40;

/// The name and text of each file.
pub(super) fn files(
    grade: &Grade,
    cases: &[Case],
    tested: &Result<Vec<Outcome>, Obstacle>,
) -> [(&'static str, String); 2] {
    let outcomes = tested.as_deref().unwrap_or_default();
    let overview = match tested {
        Ok(outcomes) => summary::tally(outcomes) + "\n",
        Err(Obstacle { cause, log, .. }) => format!("Not tested: {cause}\n{log}"),
    };
    [
        ("feedback.txt", page(grade, &overview, cases, outcomes)),
        ("results.json", gradescope(grade, &overview, cases, outcomes)),
    ]
}

fn page(Grade { name, marks, .. }: &Grade, overview: &str, cases: &[Case], outcomes: &[Outcome]) -> String {
    let mut text = format!("{name}: {} of {} points\n{overview}", marks.score(), marks.max_score());
    if !outcomes.is_empty() {
        text.push('\n');
        for (topic, points) in &marks.0 {
            let failures = summary::failures_by_verdict(outcomes.iter().filter(|it| topic.is_marked_down_by(it)));
            let _ = writeln!(text, "{}", format!("{:<18} {points}  {failures}", topic.name()).trim_end());
        }
    }
    for (outcome, fault) in summary::causes(outcomes).into_iter().take(MOST_CAUSES) {
        let _ = write!(text, "\n{}", failure(outcome, fault, cases));
    }
    text
}

/// A student has no copy of the case, so its lines up to the departure are given, if they are few.
fn failure(outcome: &Outcome, fault: &Fault, cases: &[Case]) -> String {
    let mut text =
        format!("FAIL {}: {}\n{}", outcome.name.full, fault.verdict().words(), fault.report(&outcome.name.full));
    let last = fault.departure.as_ref().and_then(|departure| usize::try_from(departure.line.0).ok());
    if let Some((case, last)) =
        cases.iter().find(|case| case.name == outcome.name).zip(last.filter(|last| *last <= MOST_SCRIPT_LINES))
    {
        text += "\nThe script up to that line:\n";
        for line in lines(&case.script).take(last) {
            let _ = writeln!(text, "    {}", printable(line));
        }
    }
    text
}

/// The fields are those of Gradescope's autograder specification. It shows `output` as plain text.
fn gradescope(grade: &Grade, overview: &str, cases: &[Case], outcomes: &[Outcome]) -> String {
    let test = |(topic, points): &(Topic, Points)| {
        let reasons = summary::causes(outcomes.iter().filter(|outcome| topic.is_marked_down_by(outcome)));
        json!({
            "name": topic.name(),
            "score": points.number(),
            "max_score": Points::ONE.number(),
            "output": reasons.first().map(|(outcome, fault)| failure(outcome, fault, cases)).unwrap_or_default(),
            "visibility": "visible",
        })
    };
    let tests: Vec<_> = grade.marks.0.iter().map(test).collect();
    let score = grade.marks.score().number();
    format!("{:#}\n", json!({ "score": score, "output": overview, "tests": tests }))
}
