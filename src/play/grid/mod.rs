//! The grid game: a menu, rows and columns, and boards in files. Red is on top and moves first.

pub(crate) mod board_file;
mod moving;
mod notation;
mod view;

use super::{Session, Stop};
use crate::rules::{Point, Position};
use crate::text::printable;

/// On two lines, so that the board with its column numbers still fits a terminal of 24.
const MENU: &str = "\
Checker game options:
(M)ove a piece   (L)oad a game   (S)ave game   (Q)uit game   (H)int   (U)ndo";

/// Where boards are kept. It tells the player by itself why a load or a save failed.
pub(crate) trait BoardStore {
    fn load(&mut self, name: &str) -> Option<Position>;
    /// Whether saving under this name would replace a board. Nothing else is ever replaced.
    fn holds(&self, name: &str) -> bool;
    /// Whether it was saved.
    fn save(&mut self, name: &str, position: &Position) -> bool;
}

/// Plays until the game is over, a player quits or the input ends.
pub(crate) fn play(session: Session<'_>, store: &mut dyn BoardStore) -> Result<(), Stop> {
    session.run(|session| {
        session.explain_idle_computer()?;
        view::show(session)?;
        loop {
            if session.game().result().is_some() {
                if !session.offer_undo()? {
                    return Ok(());
                }
                view::show(session)?;
            }
            if let Some(legal) = session.computers_move()? {
                session.play(legal);
                session.console.say("\nThe computer's move:")?;
                view::show(session)?;
                continue;
            }
            session.console.say(format_args!("\n{MENU}"))?;
            let prompt = format!("{}, your choice: ", notation::player(session.game().turn()));
            match ask(session, &prompt, &[])?.to_lowercase().as_str() {
                "m" | "move" => moving::take_turn(session)?,
                "h" | "hint" => view::hint(session, &[])?,
                "u" | "undo" => moving::undo(session)?,
                "l" | "load" => load(session, store)?,
                "s" | "save" => save(session, store)?,
                "q" | "quit" => return session.console.say("Goodbye."),
                "" => {}
                _ => session.console.say("Type M, L, S, Q, H or U, or ? for the legal moves.")?,
            }
        }
    })
}

/// Asks until the answer is not `?`, which lists the legal moves that go on from `begun`.
fn ask(session: &mut Session<'_>, prompt: &str, begun: &[Point]) -> Result<String, Stop> {
    loop {
        let answer = session.console.ask(prompt)?;
        if answer != "?" {
            return Ok(answer);
        }
        view::list(session, "Legal moves:", begun)?;
    }
}

fn load(session: &mut Session<'_>, store: &mut dyn BoardStore) -> Result<(), Stop> {
    let name = ask(session, "File to load: ", &[])?;
    if name.is_empty() {
        return Ok(());
    }
    let Some(position) = store.load(&name) else {
        return session.console.say("Nothing was loaded. The game goes on.");
    };
    session.load(position);
    session.console.say(format_args!("Loaded {}.\n", printable(name)))?;
    session.explain_idle_computer()?;
    view::show(session)
}

fn save(session: &mut Session<'_>, store: &mut dyn BoardStore) -> Result<(), Stop> {
    let name = ask(session, "File to save to: ", &[])?;
    if name.is_empty() {
        return Ok(());
    }
    let shown = printable(&name);
    let may_write = !store.holds(&name) || session.console.confirm(format_args!("{shown} exists. Replace it?"))?;
    if may_write && store.save(&name, &session.game().position()) {
        session.console.say(format_args!("Saved to {shown}."))
    } else {
        session.console.say("Nothing was saved. The game goes on.")
    }
}
