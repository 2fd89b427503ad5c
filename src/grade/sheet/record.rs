//! A marked row, as it is read back.

use super::row::{KEY, MAX_SCORE, STATUS};
use crate::grade::class::Student;

pub(crate) struct Record {
    pub(crate) name: String,
    pub(crate) student: Student,
    pub(crate) status: String,
    pub(crate) score: Option<f64>,
    pub(crate) max_score: Option<f64>,
    pub(crate) note: String,
}

impl Record {
    pub(super) const COLUMNS: [&str; 7] = [KEY, "student", "id", STATUS, "score", MAX_SCORE, "note"];

    pub(super) fn new([name, student, id, status, score, max_score, note]: [&str; 7]) -> Option<Self> {
        let number = |text: &str| text.replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite());
        (!name.is_empty() && !status.is_empty()).then(|| Self {
            name: name.to_owned(),
            student: Student { name: if student.is_empty() { name } else { student }.to_owned(), id: id.to_owned() },
            status: status.to_owned(),
            score: number(score),
            max_score: number(max_score),
            note: note.to_owned(),
        })
    }
}
