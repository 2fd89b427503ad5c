//! A mark as the `results.json` of Gradescope's autograder specification.

use serde_json::json;

use super::{feedback, text};
use crate::check::Results;
use crate::grade::{Grade, Part, Points};

/// Shown exactly as it is, so that boards keep their columns and a program's words are never taken for HTML.
const FORMAT: &str = "text";

pub(crate) fn results(grade: &Grade) -> String {
    let test = |part: &Part| {
        json!({
            "name": part.name(),
            "score": part.points.number(),
            "max_score": Points::ONE.number(),
            "output": grade.tested.as_ref().map(|results| explanation(part, results)).unwrap_or_default(),
            "output_format": FORMAT,
            "visibility": "visible",
        })
    };
    let results = json!({
        "score": grade.marks.score().number(),
        "output": feedback::overview(grade),
        "output_format": FORMAT,
        "test_output_format": FORMAT,
        "tests": grade.marks.parts.iter().map(test).collect::<Vec<_>>(),
    });
    format!("{results:#}\n")
}

fn explanation(part: &Part, results: &Results) -> String {
    let charged: Vec<_> = part.outcomes(results).filter(|it| it.verdict.is_charged()).collect();
    let mistakes = text::in_order(results).filter(|(index, _)| charged.iter().any(|it| it.mistake == Some(*index)));
    let unexplained =
        charged.iter().find(|it| it.mistake.is_none()).map(|it| feedback::unexplained_failure(it, results));
    let parts = [feedback::losses(part, results)].into_iter().filter(|losses| !losses.is_empty());
    let parts = parts.map(|losses| losses + "\n").chain(mistakes.map(|(_, it)| text::mistake_in_full(it, results)));
    parts.chain(unexplained).collect::<Vec<_>>().join("\n")
}
