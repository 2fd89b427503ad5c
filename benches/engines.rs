//! What `--protocol moves` costs beside a fast engine.

mod measure;

use std::fs;
use std::io;

use measure::{BINARY, command, medians, output, peak_memory};

const GAMES: u32 = 5000;
const POSITIONS: u32 = 64 * GAMES;

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/main.rs");
    output(&mut command(folder, "rustc", &["--edition=2024", "-O", source, "-o", "engine"]))?;
    let (games, fewer) = (GAMES.to_string(), (GAMES / 10).to_string());
    let fuzz = |games| ["fuzz", "--protocol", "moves", "--seed", "1", "--runs", games, "--"];

    fs::write(folder.join("asked.fen"), "")?;
    output(command(folder, BINARY, &fuzz(&games)).args([
        "sh",
        "-c",
        "tee -a \"$0\" | \"$1\"",
        "asked.fen",
        "./engine",
    ]))?;
    for (answers, switches) in [("moves", "NeverFlushes"), ("moves and FENs", "NeverFlushes Fens")] {
        let program: Vec<_> = ["./engine"].into_iter().chain(switches.split(' ')).collect();
        let args = |games| [&fuzz(games)[..], &program].concat();
        let alone = command(folder, "sh", &["-c", &format!("./engine {switches} < asked.fen")]);
        let [both, engine] = medians([command(folder, BINARY, &args(&games)), alone], 5, || ())?;
        let [ours, theirs] =
            [both.saturating_sub(engine), engine].map(|time| time.as_secs_f64() * 1e6 / f64::from(POSITIONS));
        println!("{answers}: {ours:.1} µs a position, beside the engine's {theirs:.1}");
        let [small, large] = [peak_memory(folder, &args(&fewer))?, peak_memory(folder, &args(&games))?];
        println!("  peak memory: {small:.0} MiB for {} positions, {large:.0} MiB for {POSITIONS}", POSITIONS / 10);
    }
    Ok(())
}
