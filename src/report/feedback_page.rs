//! What a student gets back, as a page with boards.

use std::fmt::Write;

use super::html::{self, Text};
use super::page::{BOARD_CODE, BOARD_STYLE, SHAPES, embedded};
use super::{departure, feedback, frames, mistake, note, text};
use crate::check::{Kind, Mistake, Placed, Results};
use crate::grade::{Grade, Untested};

pub(crate) const FILE: &str = "feedback.html";

pub(crate) fn page(grade: &Grade) -> String {
    let Grade { student, marks, remarks, tested, .. } = grade;
    let mark = format!("{} <span class=\"faint\">of {} points</span>", marks.score(), marks.max_score());
    let mut body = format!(
        "<header>\n<h1><bdi>{}</bdi></h1>\n<p id=\"mark\">{}</p>\n",
        Text(&student.name),
        if grade.is_marked() { &mark } else { "To be marked by a person" },
    );
    let tally = tested.iter().map(text::tally);
    let notes = tested.iter().flat_map(|results| &results.notes).map(note::sentence);
    for line in tally.chain(remarks.iter().map(|remark| format!("Note: {remark}."))).chain(notes) {
        let _ = writeln!(body, "<p class=\"faint\">{}</p>", Text(&line));
    }
    body += "</header>\n";
    let (style, code) = match tested {
        Err(Untested { cause, log, .. }) => {
            body += &section("attention", &format!("Not tested: {cause}"), &preformatted(log));
            ("", String::new())
        }
        Ok(results) => {
            write_results(&mut body, grade, results);
            (BOARD_STYLE, [BOARD_CODE, include_str!("assets/feedback.js")].concat())
        }
    };
    let style = [style, include_str!("assets/feedback.css")].concat();
    html::document(&format!("Feedback for {}", student.name), &style, &body, &code)
}

fn write_results(body: &mut String, grade: &Grade, results: &Results) {
    for (index, found) in text::in_order(results) {
        let title = format!("Your program {}", mistake::title(found, &*results.notation));
        let shown =
            if grade.secret_mistakes.contains(&index) { paragraph(feedback::SECRET) } else { example(found, results) };
        *body += &section("mistake", &title, &shown);
    }
    for (title, details) in feedback::other_failures(grade, results) {
        *body += &section("mistake", &title, &preformatted(&details));
    }

    let mut table = "<table id=\"parts\">\n".to_owned();
    for part in &grade.marks.parts {
        let _ = writeln!(
            table,
            "<tr><th scope=\"row\">{}{}<td class=\"number{}\">{} of {}<td class=\"faint\">{}</tr>",
            Text(part.name()),
            if part.is_hidden { " <span class=\"faint\">(hidden)</span>" } else { "" },
            if part.is_full() { "" } else { " lost" },
            part.points,
            part.worth,
            Text(&feedback::losses(part, results)),
        );
    }
    table += "</table>\n";
    table.extend(feedback::about_blocked(results).map(paragraph));
    *body += &section("parts", "The points", &table);
    let style = embedded(&frames::board_style(&*results.notation)).unwrap_or_default();
    let _ = writeln!(body, "{SHAPES}<script type=\"application/json\" id=\"board-style\">{style}</script>");
}

fn example(found: &Mistake, results: &Results) -> String {
    let notation = &*results.notation;
    let as_text = text::example(found, results);
    let (step, steps_back) = match (&found.kind, &found.example) {
        // A position has no steps to go through, and its text has the square numbers.
        (Kind::Play { .. }, Some(example)) if example.0.action().asked().is_none() => example,
        (Kind::Slip(_), None) => return paragraph(&as_text),
        _ => return preformatted(&as_text),
    };
    let placed = Placed::as_typed(step, *steps_back, notation);
    let lines = [departure::headline(&placed, notation)].into_iter().chain(departure::explanation(&placed, notation));
    let mut shown: String = lines.map(|line| paragraph(&sentence(&line))).collect();
    let frames = embedded(&frames::of(step, notation)).unwrap_or_default();
    let _ = write!(shown, include_str!("assets/example.html"), frames = frames);
    shown += &preformatted(&[departure::totals(step), departure::complaint(&step.complaint)].concat());
    let _ = writeln!(
        shown,
        "<details><summary>The input, and the boards as text</summary>{}</details>",
        preformatted(&as_text)
    );
    shown
}

fn sentence(line: &str) -> String {
    let mut letters = line.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn section(class: &str, title: &str, content: &str) -> String {
    format!("<section class=\"{class}\">\n<h2>{}</h2>\n{content}</section>\n", Text(title))
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p>{}</p>\n", Text(text)) }
}

fn preformatted(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<pre tabindex=\"0\">{}</pre>\n", Text(text)) }
}
