//! The explanation as one self-contained page. The page knows no rules: it draws the rows that are recorded here.

mod limits;
mod recorder;
mod row;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Serialize;

use self::limits::{Excess, SCRIPT_BYTES, refusal};
use self::recorder::Recorder;
use super::filter::Filter;
use crate::cli::input::{Input, is_dash};
use crate::cli::{Failure, Status, console, draw};
use crate::host;
use crate::rules::Square;
use crate::script::{self, LevelNumber, Options, Summary, interpret};
use crate::text::{self, LineNumber, counted, printable_path};

const STYLE: &str = concat!(include_str!("page/assets/page.css"), include_str!("page/assets/board.css"));
const CODE: &str = concat!(
    include_str!("page/assets/replay.js"),
    include_str!("page/assets/board.js"),
    include_str!("page/assets/listing.js"),
    include_str!("page/assets/panels.js"),
    include_str!("page/assets/main.js"),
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
    warnings: Vec<(u64, String)>,
}

pub(super) fn write(script: &Path, options: Options, filter: Filter, file: &Path) -> Result<Status, Failure> {
    let opened = Input::open_script(script);
    opened.iter().try_for_each(|input| input.refuse_as_output(file))?;
    refuse_script(file)?;
    let mut input = opened?;
    let script = read_whole(&mut input)?;
    let name = &input.name;
    let text = text::decoded(&script);

    let mut recorder = Recorder::new(&text, options, filter);
    let summary = interpret(&script[..], options, |step| recorder.hear(step)).map_err(|error| match error {
        script::Error::Write(error) => refusal(name, &error),
        error => Failure::running(name, "the page", error),
    })?;
    let rows = recorder.finish().map_err(|error| refusal(name, &error))?;
    let script_lines = text::lines(&text).count();
    if let Some(line) = filter.line().filter(|line| line.0 > script_lines as u64) {
        return Err(Failure::new(format!(
            "line {line} is past the end of {name}, which has {}",
            counted(script_lines, "line")
        )));
    }
    let page =
        assemble(&about(name, filter, script_lines, &summary), &rows.json).map_err(|error| refusal(name, &error))?;
    console::eprint(draw::diagnostics(name, &summary.warnings));

    if is_dash(file) {
        console::print(page)?;
    } else {
        let file_name = printable_path(file);
        host::write(file, page).map_err(|error| Failure::writing(&file_name, &error))?;
        console::remark(format_args!("Wrote {} to {file_name}; open it in a browser.", counted(rows.count, "line")));
    }
    Ok(Status::Fine)
}

/// `explain --html game.dat` reads as if `--html` were a switch, and would put a page in the place of that script.
fn refuse_script(file: &Path) -> Result<(), Failure> {
    let has_commands = file.is_file() && File::open(file).is_ok_and(script::is_script);
    if has_commands || file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat")) {
        let failure =
            Failure::new(format!("`--html` names the page to write, but {} looks like a script", printable_path(file)));
        return Err(failure.help("name both, as in `checkers-batch explain game.dat --html game.html`"));
    }
    Ok(())
}

/// The interpreter tells only of commands. The page also shows the lines between them, so it needs the whole text.
fn read_whole(input: &mut Input) -> Result<Vec<u8>, Failure> {
    let mut script = Vec::new();
    match input.take(SCRIPT_BYTES as u64 + 1).read_to_end(&mut script) {
        Ok(length) if length > SCRIPT_BYTES => Err(refusal(&input.name, &Excess::Script.into())),
        Ok(_) => Ok(script),
        Err(error) => Err(Failure::reading(&input.name, &error)),
    }
}

fn about<'a>(name: &'a str, filter: Filter, script_lines: usize, summary: &Summary) -> About<'a> {
    About {
        name,
        squares: Square::ALL.map(|square| row::pair(square.point())),
        only_level: filter.level(),
        only_invalid: filter.invalid,
        opening_line: filter.line(),
        script_lines,
        warnings: summary.warnings.iter().map(|warning| (warning.line(), warning.message())).collect(),
    }
}

fn assemble(about: &About<'_>, rows: &str) -> io::Result<String> {
    Ok(format!(
        include_str!("page/assets/page.html"),
        style = STYLE,
        code = CODE,
        about = embedded(about)?,
        rows = rows
    ))
}

/// JSON that can stand in a `<script>` element: without a `<`, no text can end the element or open a comment.
fn embedded(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
