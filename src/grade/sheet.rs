//! The grades as CSV. The sheet is the teacher's: marking changes only its own cells of the rows that it marks.

mod encoding;
mod record;
mod row;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use self::encoding::Encoding;
pub(crate) use self::record::Record;
use self::row::{Cell, KEY, Kind, MAX_SCORE, STATUS};
pub(super) use self::row::{Row, key};
use self::table::{Line, Table};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// Why new marks cannot go into a sheet.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("it is not CSV text")]
    NoText,
    #[error("it has no column `{0}`")]
    NoColumn(String),
    #[error("it has more than one column `{0}`")]
    RepeatedColumn(String),
    #[error("a quotation mark in it is never closed")]
    OpenQuote,
    #[error("its marks are out of {0}")]
    OtherMaximum(String),
}

pub(super) struct Sheet {
    table: Table,
    /// Which line is the header. A title may stand above it.
    header: usize,
    key_column: usize,
    encoding: Encoding,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { table: Table::of_one_empty_line(), header: 0, key_column: 0, encoding: Encoding::Ascii }
    }
}

impl Sheet {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Mismatch> {
        let (encoding, text) = Encoding::decode(bytes).ok_or(Mismatch::NoText)?;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut mismatch = Mismatch::NoColumn(KEY.to_owned());
        for separator in SEPARATORS.into_iter().filter(|separator| text.as_bytes().contains(separator)) {
            let Some(table) = Table::parse(&text, separator) else {
                mismatch = Mismatch::OpenQuote;
                continue;
            };
            let key_column = |line: &Line| columns_named(line, KEY).first().copied().filter(|_| line.cells().len() > 2);
            let header = table.lines.iter().enumerate().find_map(|(index, line)| Some((index, key_column(line)?)));
            if let Some((header, key_column)) = header {
                return Ok(Self { table, header, key_column, encoding });
            }
        }
        Err(mismatch)
    }

    /// The [`key`] of each row.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.rows().iter().map(|line| key(line.get(self.key_column)))
    }

    /// The rows that have a status, which leaves out the teacher's own.
    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let header = &self.table.lines[self.header];
        // A group may have the name of another column. Groups stand after `status` and before `note`.
        let column = |name| {
            let same = columns_named(header, name);
            if name == "note" { same.last().copied() } else { same.first().copied() }
        };
        let columns = Record::COLUMNS.map(column);
        self.rows().iter().filter_map(move |line| Record::new(columns.map(|it| it.map_or("", |it| key(line.get(it))))))
    }

    /// Changes the first row of each name, or adds one at the end. On a mismatch, nothing is changed.
    pub(super) fn merge(&mut self, rows: &[&Row]) -> Result<(), Mismatch> {
        let Some(first) = rows.first() else {
            return Ok(());
        };
        let found = self.find_columns(&first.cells)?;
        let decimal_mark = self.decimal_mark(&first.cells, &found);
        let columns = self.add_columns(&first.cells, found);
        let width = self.table.lines[self.header].cells().len();
        let mut places = HashMap::new();
        for (name, place) in self.names().zip(self.header + 1..) {
            places.entry(name.to_owned()).or_insert(place);
        }
        for row in rows {
            let old = places.get(key(&row.name)).copied();
            let place = old.unwrap_or(self.table.lines.len());
            self.table.lines.extend(old.is_none().then(Line::default));
            let line = &mut self.table.lines[place];
            line.widen(width);
            let status = row.cells.iter().zip(&columns).find(|(cell, _)| cell.column == STATUS);
            let has_same_status = status.is_some_and(|(cell, &column)| cell.value == line.get(column));
            for (Cell { kind, value, .. }, &column) in row.cells.iter().zip(&columns) {
                match kind {
                    // We had no mark for it then either, so whatever stands there is a person's.
                    Kind::Number | Kind::Group if value.is_empty() && has_same_status => {}
                    Kind::Suggestion if !line.get(column).is_empty() => {}
                    Kind::Text | Kind::Suggestion => line.set(column, value.clone()),
                    Kind::Number | Kind::Group => line.set(column, value.replace('.', decimal_mark)),
                }
            }
        }
        Ok(())
    }

    /// Puts the rows that have a rank in that order, in the places that they hold. The others stay where they are.
    pub(super) fn order_by(&mut self, rank: impl Fn(&str) -> Option<usize>) {
        let ranked = self.names().zip(self.header + 1..).filter_map(|(name, place)| Some((rank(name)?, place)));
        let mut ranked: Vec<_> = ranked.collect();
        let places: Vec<_> = ranked.iter().map(|(_, place)| *place).collect();
        ranked.sort_unstable();
        let lines: Vec<_> = ranked.iter().map(|(_, place)| std::mem::take(&mut self.table.lines[*place])).collect();
        places.into_iter().zip(lines).for_each(|(place, line)| self.table.lines[place] = line);
    }

    /// The file in its own encoding, or else, as the error, in UTF-8.
    pub(super) fn bytes(&self) -> Result<Vec<u8>, Vec<u8>> {
        let text = self.table.text();
        self.encoding.encode(&text).ok_or_else(|| Encoding::for_excel(&text))
    }

    fn rows(&self) -> &[Line] {
        &self.table.lines[self.header + 1..]
    }

    /// Where each cell goes, if the sheet has its column.
    fn find_columns(&self, cells: &[Cell]) -> Result<Vec<Option<usize>>, Mismatch> {
        let header = &self.table.lines[self.header];
        let is_new = header.cells().is_empty();
        let ours: HashSet<_> = cells.iter().map(|cell| key(&cell.column)).collect();
        // A group may be called `note`, so a name's columns are taken in turn.
        let mut unused = HashMap::new();
        let mut found = Vec::new();
        for cell in cells {
            let name = key(&cell.column);
            let same = unused.entry(name).or_insert_with(|| {
                let is_another_of_ours = |title: &str| title != name && ours.contains(title);
                let mut same = columns_named(header, name);
                same.retain(|&column| !is_another_of_ours(key(header.get(column))));
                same.into_iter()
            });
            let column = same.next();
            if column.is_none() && cell.kind == Kind::Group && !is_new {
                return Err(Mismatch::NoColumn(name.to_owned()));
            }
            // Two columns of the teacher's may have this name, and neither is ours.
            if cell.kind == Kind::Suggestion && cells.iter().filter(|it| it.column == cell.column).count() == 1 {
                same.for_each(drop);
            }
            found.push(column);
        }
        if let Some(name) = unused.into_iter().filter(|(_, rest)| rest.len() > 0).map(|(name, _)| name).min() {
            return Err(Mismatch::RepeatedColumn(name.to_owned()));
        }
        if let Some((cell, Some(column))) = cells.iter().zip(&found).find(|(cell, _)| cell.column == MAX_SCORE) {
            self.check_maximum(*column, &cell.value)?;
        }
        Ok(found)
    }

    /// A group that has been dropped looks like a column of the teacher's. Only the maximum tells them apart.
    fn check_maximum(&self, column: usize, ours: &str) -> Result<(), Mismatch> {
        let hundredths = |text: &str| Some(format!("{:.2}", key(text).replace(',', ".").parse::<f64>().ok()?));
        let theirs: Vec<_> = self.rows().iter().filter_map(|line| hundredths(line.get(column))).collect();
        match theirs.first() {
            Some(other) if hundredths(ours).is_some_and(|ours| !theirs.contains(&ours)) => {
                Err(Mismatch::OtherMaximum(other.clone()))
            }
            _ => Ok(()),
        }
    }

    /// That of the marks on the sheet. Spreadsheets separate by semicolons where the comma is taken for this.
    fn decimal_mark(&self, cells: &[Cell], columns: &[Option<usize>]) -> &'static str {
        let numeric = cells.iter().zip(columns).filter(|(cell, _)| matches!(cell.kind, Kind::Number | Kind::Group));
        let mut marks =
            numeric.filter_map(|(_, column)| *column).flat_map(|it| self.rows().iter().map(move |row| row.get(it)));
        let mark_in =
            |text: &str| [".", ","].into_iter().find(|mark| text.trim().trim_matches(char::is_numeric) == *mark);
        marks.find_map(mark_in).unwrap_or(if self.table.separator == b';' { "," } else { "." })
    }

    /// New columns go to the right of everything, so that no formula's references move.
    fn add_columns(&mut self, cells: &[Cell], found: Vec<Option<usize>>) -> Vec<usize> {
        let lines = &mut self.table.lines[self.header..];
        let old_width = lines.iter().map(|line| line.cells().len()).max().unwrap_or(0);
        let mut width = old_width;
        let columns = cells.iter().zip(found).map(|(cell, column)| {
            column.unwrap_or_else(|| {
                lines[0].set(width, cell.column.clone());
                width += 1;
                width - 1
            })
        });
        let columns = columns.collect();
        if width > old_width {
            for line in lines {
                line.widen(width);
            }
        }
        columns
    }
}

/// `Max Score` will do for `max_score`, but only if it must: a teacher's `Note` may stand beside our `note`.
fn columns_named(header: &Line, name: &str) -> Vec<usize> {
    let such_that = |is_same: fn(&str, &str) -> bool| -> Vec<_> {
        (0..header.cells().len()).filter(|&column| is_same(key(header.get(column)), name)).collect()
    };
    let exact = such_that(str::eq);
    if exact.is_empty() { such_that(|one, other| letters(one).eq(letters(other))) } else { exact }
}

fn letters(title: &str) -> impl Iterator<Item = char> {
    title.chars().filter(|it| !" _-".contains(*it)).flat_map(char::to_lowercase)
}
