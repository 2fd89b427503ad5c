//! Timing commands side by side, and reading their peak memory.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_checkers-batch");

/// A command that runs in `folder`, in the C locale.
pub fn command(folder: &Path, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(args).env("LC_ALL", "C").stdin(Stdio::null());
    command
}

/// Runs a command that must succeed, and gives its standard output.
pub fn output(command: &mut Command) -> io::Result<Vec<u8>> {
    let output = command.output().map_err(|error| io::Error::other(format!("cannot run {command:?}: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(output.stdout)
}

/// The median wall time of each command. They take turns, so that a busy spell slows them all alike.
/// `prepare` runs before each run, untimed.
pub fn medians<const N: usize>(
    mut commands: [Command; N],
    rounds: usize,
    prepare: impl Fn(),
) -> io::Result<[Duration; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            prepare();
            let start = Instant::now();
            output(command.stdout(Stdio::null()))?;
            times.push(start.elapsed());
        }
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    }))
}

/// The peak resident memory of the binary in MiB, as GNU `time` reports it.
pub fn peak_memory(folder: &Path, args: &[&str]) -> io::Result<f64> {
    output(command(folder, "time", &["-f", "%M", "-o", "peak.txt", BINARY]).args(args).stdout(Stdio::null()))?;
    let kibibytes: f64 = std::fs::read_to_string(folder.join("peak.txt"))?.trim().parse().map_err(io::Error::other)?;
    Ok(kibibytes / 1024.0)
}

/// Compiles the C++ solution into `folder`.
pub fn build_baseline(folder: &Path) -> io::Result<PathBuf> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.cpp");
    output(&mut command(folder, "c++", &["-O2", source, "-o", "baseline"]))?;
    Ok(folder.join("baseline"))
}
