//! Turns a run into the rows of a page.

use std::io;

use super::limits::{Excess, PAGE_BYTES, PAGE_LINES, REACH};
use super::row::{Action, Board, Loaded, Row, embedded};
use crate::rules::{Position, Side};
use crate::script::{Command, Filter, Interpreter, LevelCount, LevelNumber, Options, Step};
use crate::text::{LineNumber, line_end, printable};

#[derive(Default)]
pub(super) struct Rows {
    /// The items of an array, one to a line.
    pub(super) json: String,
    pub(super) count: usize,
    /// The lines of the whole script that say something but are not run.
    pub(super) skipped: usize,
    /// The level of the filter, until it is loaded.
    pub(super) never_loaded: Option<LevelNumber>,
}

pub(super) struct Recorder<'a> {
    filter: Filter,
    /// The script from the start of `line` on.
    unread: &'a [u8],
    line: LineNumber,
    /// The state after the last command that was heard.
    state: Interpreter,
    has_quit: bool,
    /// What the rows so far have told the page. Lines that are left out change boards too, so rows carry
    /// the difference from this, not from the line before.
    told_loaded: Option<Loaded>,
    told_boards: [Option<(Position, Option<Side>)>; LevelCount::MAX.get()],
    rows: Rows,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(text: &'a [u8], options: Options, filter: Filter) -> Self {
        Self {
            filter,
            unread: text,
            line: LineNumber::FIRST,
            state: Interpreter::new(options.totals),
            has_quit: false,
            told_loaded: None,
            told_boards: [None; _],
            rows: Rows { never_loaded: filter.level, ..Rows::default() },
        }
    }

    pub(super) fn hear(&mut self, step: &Step<'_>) -> io::Result<()> {
        while self.line < step.line {
            self.take_line(None)?;
        }
        self.state.clone_from(step.interpreter);
        self.has_quit = *step.command == Command::Quit;
        self.rows.never_loaded.take_if(|level| step.interpreter.position(*level).is_some());
        self.take_line(Some(step))
    }

    pub(super) fn finish(mut self) -> io::Result<Rows> {
        while !self.unread.is_empty() {
            self.take_line(None)?;
        }
        Ok(self.rows)
    }

    fn take_line(&mut self, step: Option<&Step<'_>>) -> io::Result<()> {
        let (line, (text, rest)) = (self.line, line_end(self.unread));
        (self.line, self.unread) = (line.next(), rest);
        let skipped = if step.is_none() { self.why_skipped(text) } else { None };
        self.rows.skipped += usize::from(skipped.is_some());
        let is_near = self.filter.line.is_none_or(|wanted| wanted.0.abs_diff(line.0) <= REACH);
        // A comment line belongs to no level, so it is left out as soon as any command is.
        if !is_near || !step.map_or(self.filter.shows_every_command(), |step| self.filter.shows(step)) {
            return Ok(());
        }
        if self.rows.count == PAGE_LINES {
            return Err(Excess::Lines.into());
        }
        let row = Row {
            line,
            text: printable(text),
            action: step.map(Action::of),
            skipped,
            totals: self.state.totals().numbers(),
            loaded: self.changed_loaded(),
            boards: self.changed_boards(),
        };
        self.rows.json += if self.rows.count == 0 { "\n" } else { ",\n" };
        self.rows.json += &embedded(&row)?;
        self.rows.count += 1;
        if self.rows.json.len() > PAGE_BYTES { Err(Excess::Bytes.into()) } else { Ok(()) }
    }

    /// Why a line was not run, unless it is blank or a comment. The run itself keeps only its first warnings.
    fn why_skipped(&self, text: &[u8]) -> Option<String> {
        Some(match Command::parse(&String::from_utf8_lossy(text)) {
            Ok(None) => return None,
            _ if self.has_quit => "nothing after `quit` is run".to_owned(),
            Ok(Some(_)) => "it comes before the first `load`".to_owned(),
            Err(error) => error.to_string(),
        })
    }

    fn changed_loaded(&mut self) -> Option<Loaded> {
        let loaded = Loaded::new(self.state.levels().len(), self.state.rules());
        (self.told_loaded.replace(loaded) != Some(loaded)).then_some(loaded)
    }

    fn changed_boards(&mut self) -> Vec<Board> {
        let mut boards = Vec::new();
        for ((level, position), told) in LevelCount::MAX.levels().zip(self.state.levels()).zip(&mut self.told_boards) {
            let winner = position.winner(self.state.rules());
            if self.filter.has_level(level) && told.replace((*position, winner)) != Some((*position, winner)) {
                boards.push(Board::new(level, position, winner));
            }
        }
        boards
    }
}
