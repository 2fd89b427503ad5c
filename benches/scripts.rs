//! The main job beside a C++ solution, and the speed of `gen`.

mod measure;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use measure::{BINARY, build_baseline, command, medians, output, peak_memory};

const SCRIPT: &str = "checkers_in.dat";
const OUTPUT: &str = "checkers_out.dat";

struct Workload {
    name: &'static str,
    moves: u64,
    moves_per_print: u64,
    rounds: usize,
}

const MIXED: Workload = Workload { name: "5 million moves", moves: 5_000_000, moves_per_print: 100, rounds: 7 };
const PRINTING: Workload = Workload { name: "a print every 2 moves", moves: 1_000_000, moves_per_print: 2, rounds: 7 };
const TINY: Workload = Workload { name: "ten lines", moves: 6, moves_per_print: 3, rounds: 501 };

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let baseline = build_baseline(folder)?;
    println!("{:<24}{:>16}{:>12}{:>12}{:>9}", "workload", "checkers-batch", "baseline", "wc -l", "ratio");
    for workload in [MIXED, PRINTING, TINY] {
        write_script(folder, &workload)?;
        race(folder, &baseline, &workload)?;
    }

    for moves in [MIXED.moves, 10 * MIXED.moves] {
        write_script(folder, &Workload { moves, ..MIXED })?;
        println!("peak memory on {moves} moves: {:.1} MiB", peak_memory(folder, &["--overwrite"])?);
    }
    let [time] = medians([generator(folder, 5_000_000)], 3, || ())?;
    println!("gen: {:.1} million moves a second", 5.0 / time.as_secs_f64());
    Ok(())
}

fn generator(folder: &Path, moves: u64) -> std::process::Command {
    command(folder, BINARY, &["gen", "--seed", "1", "--levels", "50", "--invalid", "20", "--moves", &moves.to_string()])
}

/// The moves and loads of `gen`, with prints at a fixed rate, and with tabs, wide gaps and empty lines mixed in.
fn write_script(folder: &Path, workload: &Workload) -> io::Result<()> {
    let generated = folder.join("generated.dat");
    output(generator(folder, workload.moves).stdout(File::create(&generated)?))?;
    let mut script = BufWriter::new(File::create(folder.join(SCRIPT))?);
    let mut moves = 0;
    for line in BufReader::new(File::open(&generated)?).lines() {
        let line = line?;
        match line.split(' ').take(2).collect::<Vec<_>>()[..] {
            ["print", _] => {}
            ["move", level] => {
                moves += 1;
                match moves % 23 {
                    7 => writeln!(script, "{}", line.replace(' ', "\t"))?,
                    14 => writeln!(script, "{} ", line.replace(' ', "  "))?,
                    21 => writeln!(script, "{line}\n")?,
                    _ => writeln!(script, "{line}")?,
                }
                if moves % workload.moves_per_print == 0 {
                    writeln!(script, "print {level}")?;
                }
            }
            _ => writeln!(script, "{line}")?,
        }
    }
    script.into_inner()?.sync_all()?;
    fs::remove_file(generated)
}

fn race(folder: &Path, baseline: &Path, workload: &Workload) -> io::Result<()> {
    let remove_output = || drop(fs::remove_file(folder.join(OUTPUT)));
    let written_by = |program: &Path| {
        remove_output();
        output(&mut command(folder, program, &[])).and_then(|_| fs::read(folder.join(OUTPUT)))
    };
    if written_by(BINARY.as_ref())? != written_by(baseline)? {
        return Err(io::Error::other(format!("the outputs differ on {}", workload.name)));
    }
    let runners =
        [command(folder, BINARY, &[]), command(folder, baseline, &[]), command(folder, "wc", &["-l", SCRIPT])];
    let [ours, theirs, floor] =
        medians(runners, workload.rounds, remove_output)?.map(|time| time.as_secs_f64() * 1000.0);
    println!("{:<24}{ours:>13.2} ms{theirs:>9.2} ms{floor:>9.2} ms{:>8.2}x", workload.name, theirs / ours);
    Ok(())
}
