//! Finding out a program's house rules, and its ways with captures, kings and refusals.

mod captures;
mod jumps;
mod kings;

use super::game::Game;
use super::launcher::Launcher;
use super::style::{Saving, Style};
use crate::protocol::Error;
use crate::rules::{Point, Side};
use crate::scenario::{Action, Scenario, Typo};
use crate::script::{LevelNumber, MoveCommand};

/// First moves that are wrong in each way that a program may have other words for. Those by a piece that can move
/// come first, since only they can show that the program keeps the piece.
const REFUSALS: [[(i32, i32); 2]; 7] = [
    [(4, 6), (4, 5)],
    [(4, 6), (5, 7)],
    [(4, 6), (2, 4)],
    [(8, 6), (9, 5)],
    [(5, 7), (4, 6)],
    [(3, 5), (4, 4)],
    [(3, 3), (4, 4)],
];

pub(super) fn learn(launcher: &Launcher, mut style: Style) -> Result<Style, Error> {
    learn_refusals(launcher, &mut style)?;
    captures::learn(launcher, &mut style)?;
    jumps::learn(launcher, &mut style)?;
    kings::learn(launcher, &mut style)?;
    style.saving = style.menu.as_deref().map_or(Saving::NotOffered, Saving::in_menu);
    Ok(style)
}

/// Each run would otherwise search for the same ways on after a refusal.
fn learn_refusals(launcher: &Launcher, style: &mut Style) -> Result<(), Error> {
    let attempt = |ends: [(i32, i32); 2]| {
        let [from, to] = ends.map(|(x, y)| Point::new(x, y));
        Action::Move(MoveCommand::new(LevelNumber::FIRST, Side::First, from, to))
    };
    let attempts = REFUSALS.map(attempt).into_iter().chain([Action::Typo(Typo::EmptyLine)]);
    let scenario = Scenario::on_one_board(style.rules(), attempts);
    let mut game = Game::new(launcher, style, &scenario)?;
    game.play()?;
    let ways = game.driver.ways.clone();
    drop(game);
    style.ways = ways;
    Ok(())
}
