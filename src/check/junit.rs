//! Outcomes as `JUnit` XML, which CI services show.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Outcome, Verdict};

const NAME: &str = "checkers-batch";

pub(crate) fn write(out: &mut dyn Write, outcomes: &[Outcome]) -> io::Result<()> {
    let mut suite = TestSuite::new(NAME);
    suite.add_test_cases(outcomes.iter().map(test_case));
    let mut report = Report::new(NAME);
    report.add_test_suite(suite);
    report.serialize(out).map_err(io::Error::other)
}

fn test_case(outcome: &Outcome) -> TestCase {
    let mut status = match outcome.verdict() {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::BadCase => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if let Some(fault) = &outcome.fault {
        status
            .set_type(fault.verdict().code())
            .set_message(fault.message())
            .set_description(fault.report(&outcome.name.full));
    }
    let mut case = TestCase::new(outcome.name.full.as_str(), status);
    case.set_classname(outcome.name.group.as_str());
    case
}
