//! CSV that can be edited in place: a line that is not changed is written as it was read.

/// One record, which may span lines of the file.
#[derive(Default)]
pub(super) struct Line {
    cells: Vec<String>,
    /// The text that the cells were read from, until one changes.
    source: Option<String>,
    /// Empty lines are no records, and are kept here.
    breaks: Option<String>,
}

impl Line {
    pub(super) fn cells(&self) -> &[String] {
        &self.cells
    }

    pub(super) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn set(&mut self, column: usize, text: String) {
        self.widen(column + 1);
        if self.cells[column] != text {
            (self.cells[column], self.source) = (text, None);
        }
    }

    pub(super) fn widen(&mut self, width: usize) {
        if self.cells.len() < width {
            self.cells.resize(width, String::new());
            self.source = None;
        }
    }
}

pub(super) struct Table {
    pub(super) lines: Vec<Line>,
    pub(super) separator: u8,
    /// The empty lines at the top.
    lead: String,
}

const LINE_BREAKS: [char; 2] = ['\r', '\n'];

impl Table {
    pub(super) fn of_one_empty_line() -> Self {
        Self { lines: vec![Line::default()], separator: b',', lead: String::new() }
    }

    /// `None` if a quotation mark is never closed, so that it would swallow each new line.
    pub(super) fn parse(text: &str, separator: u8) -> Option<Self> {
        const LAST: &str = "last";
        let closed = format!("{text}\n{LAST}");
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(closed.as_bytes());
        let mut records = reader.records().collect::<Result<Vec<_>, _>>().ok()?;
        records.pop().filter(|last| last.as_slice() == LAST)?;

        // From the end, since a line runs up to the start of the next.
        let mut rest = text;
        let mut lines = Vec::with_capacity(records.len());
        for record in records.iter().rev() {
            let line = rest.get(usize::try_from(record.position()?.byte()).ok()?..)?.trim_start_matches(LINE_BREAKS);
            let source = line.trim_end_matches(LINE_BREAKS);
            lines.push(Line {
                cells: record.iter().map(str::to_owned).collect(),
                source: Some(source.to_owned()),
                breaks: Some(line[source.len()..].to_owned()).filter(|breaks| !breaks.is_empty()),
            });
            rest = &rest[..rest.len() - line.len()];
        }
        lines.reverse();
        Some(Self { lines, separator, lead: rest.to_owned() })
    }

    pub(super) fn text(&self) -> String {
        let first = self.lines.first().and_then(|line| line.breaks.as_deref()).unwrap_or_default();
        let usual_break = ["\r\n", "\r"].into_iter().find(|it| first.starts_with(it)).unwrap_or("\n");
        let mut text = self.lead.clone();
        for line in &self.lines {
            match &line.source {
                Some(source) => text += source,
                None => text += &self.joined(&line.cells),
            }
            text += line.breaks.as_deref().unwrap_or(usual_break);
        }
        text
    }

    fn joined(&self, cells: &[String]) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(self.separator).from_writer(Vec::new());
        // Writing to memory cannot fail.
        let _ = writer.write_record(cells);
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end_matches('\n').to_owned()
    }
}
