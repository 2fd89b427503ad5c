//! A solution to the exercise with switchable mistakes: `student [QUIRK]`.
//! It shares no code with the crate, and needs only `rustc`.

mod game;
mod moves;
mod quirk;

use std::fs::{self, File};
use std::io::{self, Write};

use game::Game;
use quirk::Quirk;

fn main() -> io::Result<()> {
    let name = std::env::args().nth(1).unwrap_or_else(|| "Plain".to_owned());
    let all = [Quirk::RIGHT, Quirk::RULE_MISTAKES, Quirk::OTHER_MISTAKES, Quirk::RARE_MISTAKES].concat();
    let quirk = all.into_iter().find(|quirk| format!("{quirk:?}") == name).ok_or(io::Error::other("no such quirk"))?;

    let mut game = Game::new(quirk);
    game.run(&fs::read_to_string("checkers_in.dat")?);
    match quirk {
        Quirk::WritesToStdout => io::stdout().write_all(game.output.as_bytes())?,
        Quirk::Overwrites | Quirk::OverwritesAtEachPrint => fs::write("checkers_out.dat", game.output)?,
        _ => File::options().append(true).create(true).open("checkers_out.dat")?.write_all(game.output.as_bytes())?,
    }
    std::process::exit(i32::from(quirk == Quirk::ExitsWithOne))
}
