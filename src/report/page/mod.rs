//! The explanation as one self-contained page. The page knows no rules: it draws the rows that are recorded here.

mod limits;
mod recorder;
mod row;

use std::io::{self, Read};

use serde::Serialize;

pub(crate) use self::limits::{Excess, PAGE_LINES, REACH};
use self::recorder::{Recorder, Rows};
pub(super) use self::row::embedded;
use crate::rules::Square;
use crate::script::{self, Diagnostics, Filter, LevelNumber, Options, Summary, interpret};
use crate::text::{self, LineNumber};

// The colours and the board are those of every page.
pub(super) const THEME: &str = include_str!("assets/theme.css");
pub(super) const SHAPES: &str = include_str!("assets/shapes.html");
pub(super) const BOARD_STYLE: &str = include_str!("assets/board.css");
pub(super) const BOARD_CODE: &str = include_str!("assets/board.js");

const CODE: &str = concat!(
    include_str!("assets/replay.js"),
    include_str!("assets/board.js"),
    include_str!("assets/listing.js"),
    include_str!("assets/panels.js"),
    include_str!("assets/address.js"),
    include_str!("assets/main.js"),
);

/// What the page needs besides its rows.
#[derive(Serialize)]
struct About<'a> {
    name: &'a str,
    /// The x and y of each cell of a board.
    squares: [[i32; 2]; 32],
    only_level: Option<LevelNumber>,
    only_invalid: bool,
    opening_line: Option<LineNumber>,
    script_lines: usize,
    /// Also those that the page leaves out.
    skipped_lines: usize,
    never_loaded: Option<LevelNumber>,
    warnings: Vec<(u64, String)>,
}

pub(crate) struct Page {
    pub(crate) html: String,
    /// How many lines of the script it shows.
    pub(crate) lines: usize,
    pub(crate) warnings: Diagnostics,
    /// The level of the filter, if the script never loads it.
    pub(crate) never_loaded: Option<LevelNumber>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Script(script::Error),
    #[error(transparent)]
    TooLarge(#[from] Excess),
    #[error("line {line} is past the end of the script")]
    PastTheEnd { line: LineNumber, script_lines: usize },
}

/// The recorder fails as a listener does, with an I/O error.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().map_or_else(|error| Self::Script(script::Error::Write(error)), Self::TooLarge)
    }
}

/// Runs the script `name` and makes its page.
pub(crate) fn replay(name: &str, source: impl Read, options: Options, filter: Filter) -> Result<Page, Error> {
    let script = read_whole(source)?;
    let text = text::decoded(&script);
    let mut recorder = Recorder::new(&text, options, filter);
    let summary = interpret(&script[..], options, |step| recorder.hear(step)).map_err(|error| match error {
        script::Error::Write(error) => error.into(),
        error => Error::Script(error),
    })?;
    let rows = recorder.finish()?;
    let script_lines = text::lines(&text).count();
    if let Some(line) = filter.line.filter(|line| line.0 > script_lines as u64) {
        return Err(Error::PastTheEnd { line, script_lines });
    }
    let html = assemble(&about(name, filter, script_lines, &rows, &summary), &rows.json)?;
    Ok(Page { html, lines: rows.count, warnings: summary.warnings, never_loaded: rows.never_loaded })
}

/// The interpreter tells only of commands. The page also shows the lines between them, so it needs the whole text.
fn read_whole(source: impl Read) -> Result<Vec<u8>, Error> {
    text::read_whole(source).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => Excess::Script.into(),
        _ => Error::Script(script::Error::Read(error)),
    })
}

fn about<'a>(name: &'a str, filter: Filter, script_lines: usize, rows: &Rows, summary: &Summary) -> About<'a> {
    About {
        name,
        squares: Square::ALL.map(|square| row::pair(square.point())),
        only_level: filter.level,
        only_invalid: filter.invalid,
        opening_line: filter.line,
        script_lines,
        skipped_lines: rows.skipped,
        never_loaded: rows.never_loaded,
        warnings: summary.warnings.iter().map(|warning| (warning.line(), warning.message())).collect(),
    }
}

fn assemble(about: &About<'_>, rows: &str) -> io::Result<String> {
    Ok(format!(
        include_str!("assets/page.html"),
        style = [THEME, include_str!("assets/page.css"), include_str!("assets/screens.css"), BOARD_STYLE].concat(),
        shapes = SHAPES,
        code = CODE,
        about = embedded(about)?,
        rows = rows
    ))
}
