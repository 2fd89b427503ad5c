//! The grid game: a menu, rows and columns, and boards in files. Red is on top and moves first.

pub(crate) mod board_file;
mod moving;
mod notation;
mod view;

use super::{Stop, Table};
use crate::rules::{Point, Position};
use crate::text::printable;

/// On two lines, so that the board with its column numbers still fits a terminal of 24.
const MENU: &str = "\
Checker game options:
(M)ove a piece   (L)oad a game   (S)ave game   (Q)uit game";

/// Where boards are kept. It tells the player by itself why a load or a save failed.
pub(crate) trait Shelf {
    fn load(&mut self, name: &str) -> Option<Position>;
    /// Whether saving under this name would replace a board. Nothing else is ever replaced.
    fn holds(&self, name: &str) -> bool;
    /// Whether it was saved.
    fn save(&mut self, name: &str, position: &Position) -> bool;
}

/// Plays until the game is over, a player quits or the input ends.
pub(crate) fn play(table: Table<'_>, shelf: &mut dyn Shelf) -> Result<(), Stop> {
    table.host(|table| {
        view::show(table)?;
        while table.game().outcome().is_none() {
            table.console.say(format_args!("\n{MENU}"))?;
            let prompt = format!("{}, your choice: ", notation::player(table.game().turn()));
            match ask(table, &prompt, &[])?.to_lowercase().as_str() {
                "m" | "move" => moving::take_turn(table)?,
                "l" | "load" => load(table, shelf)?,
                "s" | "save" => save(table, shelf)?,
                "q" | "quit" => return table.console.say("Goodbye."),
                "" => {}
                _ => table.console.say("Type M, L, S or Q, or ? for the legal moves.")?,
            }
        }
        Ok(())
    })
}

/// Asks until the answer is not `?`, which lists the legal moves that go on from `begun`.
fn ask(table: &mut Table<'_>, prompt: &str, begun: &[Point]) -> Result<String, Stop> {
    loop {
        let answer = table.console.ask(prompt)?;
        if answer != "?" {
            return Ok(answer);
        }
        view::list(table, "Legal moves:", begun)?;
    }
}

fn load(table: &mut Table<'_>, shelf: &mut dyn Shelf) -> Result<(), Stop> {
    let name = ask(table, "File to load: ", &[])?;
    if name.is_empty() {
        return Ok(());
    }
    let Some(position) = shelf.load(&name) else {
        return table.console.say("Nothing was loaded. The game goes on.");
    };
    table.load(position);
    table.console.say(format_args!("Loaded {}.\n", printable(name)))?;
    view::show(table)
}

fn save(table: &mut Table<'_>, shelf: &mut dyn Shelf) -> Result<(), Stop> {
    let name = ask(table, "File to save to: ", &[])?;
    if name.is_empty() {
        return Ok(());
    }
    let shown = printable(&name);
    let may_write = !shelf.holds(&name) || table.console.confirm(format_args!("{shown} exists. Replace it?"))?;
    if may_write && shelf.save(&name, &table.game().position()) {
        table.console.say(format_args!("Saved to {shown}."))
    } else {
        table.console.say("Nothing was saved. The game goes on.")
    }
}
