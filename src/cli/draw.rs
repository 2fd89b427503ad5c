//! Drawing errors and warnings as a compiler would.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::script::{Diagnostics, Severity};
use crate::text::{Place, counted};

const fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    }
}

fn render(group: Group<'_>, help: Option<&str>) -> String {
    let group = group.elements(help.map(|help| Level::HELP.message(help)));
    let text = Renderer::styled().term_width(100).render(&[group]);
    text.lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
}

/// A message that has no place in a file.
pub(super) fn message(severity: Severity, text: &str, help: Option<&str>) -> String {
    render(Group::with_title(level(severity).primary_title(text)), help)
}

/// A message with its file, line and column, and the line with a caret.
pub(super) fn placed(severity: Severity, name: &str, place: &Place, text: &str, help: Option<&str>) -> String {
    // The space gives an empty line, and the end of any line, something to point at.
    let snippet = Snippet::source(format!("{} ", place.text))
        .path(name)
        .line_start(usize::try_from(place.line.0).unwrap_or(usize::MAX))
        .annotation(AnnotationKind::Primary.span(place.span.clone()));
    render(level(severity).primary_title(text).element(snippet), help) + "\n"
}

/// Everything found in the script `name`, and a count of what was not kept.
pub(super) fn diagnostics(name: &str, found: &Diagnostics) -> String {
    let mut text = String::new();
    for one in found.iter() {
        text += &placed(one.severity, name, &one.place, &one.message(), one.help().as_deref());
    }
    for (severity, noun) in [(Severity::Warning, "more warning"), (Severity::Error, "more error")] {
        if let more @ 1.. = found.count(severity).saturating_sub(Diagnostics::KEPT) {
            let _ = writeln!(text, "{name}: {} not shown, {} in all", counted(more, noun), found.count(severity));
        }
    }
    text
}
