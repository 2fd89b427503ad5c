//! `perft` on one and two threads, and `pdn check` against `wc -w`. It needs GNU `time`.

mod measure;

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use checkers_batch::{Position, RuleSet, Side};
use measure::{BINARY, command, medians, output, peak_memory};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const MEGABYTE: usize = 1_000_000;

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    perft(folder.path())?;
    pdn_check(folder.path(), random_games().as_bytes())
}

fn perft(folder: &Path) -> io::Result<()> {
    let on = |jobs| command(folder, BINARY, &["perft", "12", "--jobs", jobs]);
    if output(&mut on("2"))? != b"388623673\n" {
        return Err(io::Error::other("perft 12 gave a wrong count"));
    }
    let [one, two] = medians([on("1"), on("2")], 5, || ())?;
    println!("perft 12, one thread    {one:>9.2?}");
    println!("perft 12, two threads   {two:>9.2?}   {:.2} times as fast", one.div_duration_f64(two));
    Ok(())
}

fn pdn_check(folder: &Path, games: &[u8]) -> io::Result<()> {
    let args = ["pdn", "check", "games.pdn"];
    for megabytes in [20, 200] {
        let mut file = File::create(folder.join("games.pdn"))?;
        for _ in 0..(megabytes * MEGABYTE).div_ceil(games.len()) {
            file.write_all(games)?;
        }
        let counts = output(&mut command(folder, BINARY, &args))?;
        let commands = [command(folder, BINARY, &args), command(folder, "wc", &["-w", "games.pdn"])];
        let [check, wc] = medians(commands, 7, || ())?;
        print!("\n{megabytes} MB: {}", String::from_utf8_lossy(&counts));
        println!("wc -w                   {wc:>9.2?}");
        println!("pdn check               {check:>9.2?}   {:.2} times as long", check.div_duration_f64(wc));
        println!("peak memory             {:>5.1} MiB", peak_memory(folder, &args)?);
    }
    Ok(())
}

/// A megabyte of games, laid out like a tournament archive: too many for a branch predictor to learn.
fn random_games() -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut text = String::new();
    while text.len() < MEGABYTE {
        text += "[Event \"Random play\"]\n[Black \"First mover\"]\n[White \"Second mover\"]\n[Result \"*\"]\n";
        let mut position = Position::START;
        for ply in 0..30 + random.next_u32() % 40 {
            let moves = position.moves(RuleSet::English.rules());
            let Some(&played) = moves.get(random.next_u32() as usize % moves.len().max(1)) else {
                break;
            };
            if position.turn() == Side::First {
                let _ = write!(text, "{}. ", ply / 2 + 1);
            }
            let _ = write!(text, "{played}{}", if ply % 10 == 9 { '\n' } else { ' ' });
            position = position.after(played);
        }
        text += "*\n\n";
    }
    text
}
