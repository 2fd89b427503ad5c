//! The grades as CSV.

use std::io::{self, Write};

use csv::StringRecord;

use super::Grade;

/// Rows of the `old` sheet stay if it has the same columns, so that marking one student again loses no others.
pub(crate) fn write_sheet(out: &mut dyn Write, grades: &[Grade], old: &[u8]) -> io::Result<()> {
    let topics = grades.iter().take(1).flat_map(|grade| &grade.marks.0).map(|(topic, _)| as_text(topic.name()));
    let first_columns = ["submission", "status", "score", "max_score"].map(str::to_owned);
    let header: StringRecord = first_columns.into_iter().chain(topics).chain(["note".to_owned()]).collect();

    let mut old = csv::Reader::from_reader(old);
    let has_same_columns = old.headers().is_ok_and(|columns| *columns == header);
    let mut rows: Vec<_> = old.into_records().flatten().filter(|_| has_same_columns).collect();
    for new in grades.iter().map(row) {
        match rows.iter_mut().find(|old| old.get(0) == new.get(0)) {
            Some(old) => *old = new,
            None => rows.push(new),
        }
    }

    // Without a byte order mark, Excel garbles every name with an accent.
    if rows.iter().any(|row| !row.as_slice().is_ascii()) {
        out.write_all("\u{FEFF}".as_bytes())?;
    }
    let mut sheet = csv::Writer::from_writer(out);
    [&header].into_iter().chain(&rows).try_for_each(|row| sheet.write_record(row))?;
    sheet.flush()
}

fn row(Grade { name, status, marks, note }: &Grade) -> StringRecord {
    let points = [marks.score(), marks.max_score()].into_iter().chain(marks.0.iter().map(|(_, points)| *points));
    let cells = [as_text(name), status.code().to_owned()].into_iter().chain(points.map(|it| it.to_string()));
    cells.chain([as_text(note)]).collect()
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula, or from rounding or reformatting a number.
/// A short whole number is left alone, since it survives, and is likely a key to join on.
fn as_text(text: &str) -> String {
    let start = text.trim_start();
    let survives = start.len() <= 11 && !start.starts_with('0') && start.bytes().all(|byte| byte.is_ascii_digit());
    let looks_numeric = start.starts_with(|first: char| first.is_ascii_digit())
        && start.chars().all(|character| character.is_ascii_digit() || ".,-/:eE% ".contains(character));
    let is_at_risk = text.starts_with('\t') || start.starts_with(['=', '+', '-', '@']) || (looks_numeric && !survives);
    if is_at_risk { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_a_spreadsheet_would_change_gets_an_apostrophe() {
        for name in ["=1+1", " @SUM(A1)", "+a", "-a", "\ta", "007", "1-2", "1e5", "123456789012345678"] {
            assert_eq!(super::as_text(name), format!("'{name}"));
        }
        for name in ["ann", "o'neil-2", "20261234", "3rd", ""] {
            assert_eq!(super::as_text(name), name);
        }
    }
}
