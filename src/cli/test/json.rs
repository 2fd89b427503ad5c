//! Outcomes as JSON, one object for each case.

use std::io::{self, Write};

use serde::Serialize;

use crate::check::{Fault, Outcome};
use crate::cli::console;
use crate::rules::Reason;
use crate::text::LineNumber;

#[derive(Serialize)]
struct Record<'a> {
    case: &'a str,
    group: &'a str,
    verdict: &'static str,
    line: Option<LineNumber>,
    departure: Option<Departure<'a>>,
    message: Option<String>,
}

#[derive(Serialize)]
struct Departure<'a> {
    line: LineNumber,
    text: &'a str,
    reason: Option<&'static str>,
}

pub(super) fn write(out: &mut dyn Write, outcomes: &[Outcome]) -> io::Result<()> {
    outcomes.iter().try_for_each(|outcome| {
        let fault = outcome.fault.as_ref();
        let departure = fault.and_then(|fault| fault.departure.as_ref());
        let record = Record {
            case: &outcome.name.full,
            group: &outcome.name.group,
            verdict: outcome.verdict().code(),
            line: fault.and_then(|fault| fault.line),
            departure: departure.map(|it| Departure {
                line: it.line,
                text: &it.command,
                reason: it.reason().map(Reason::code),
            }),
            message: fault.map(Fault::message),
        };
        console::write_json(out, &record)
    })
}
