//! Running a child process within limits, and leaving nothing of it behind.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Error;
use super::group::Group;
use crate::host::interrupt::Deferral;
use crate::text::{lines, printable};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// For each of the two streams, and for each file at the top of its folder.
    pub(crate) bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    TooMuchOutput(u64),
}

pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) elapsed: Duration,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

/// How much is kept of the end of each stream.
const STREAM_TAIL: u64 = 64 * 1024;

/// Runs `command` in `folder`, with nothing on standard input. The caller holds `deferral` for as long as the folder.
pub(crate) fn supervise(
    mut command: Command,
    folder: &Path,
    limits: Limits,
    deferral: &Deferral,
) -> Result<Finished, Error> {
    // Files, not pipes: a child that is left behind would hold a pipe open for ever.
    let stream = || tempfile::tempfile().and_then(|file| Ok((file.try_clone()?, file))).map_err(Error::Scratch);
    let ((stdout, their_stdout), (stderr, their_stderr)) = (stream()?, stream()?);
    command.current_dir(folder).env("PWD", folder).stdin(Stdio::null()).stdout(their_stdout).stderr(their_stderr);
    let is_flooding = || {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        // A core dump is a crash, not output.
        let files =
            files.filter(|file| !file.file_name().as_encoded_bytes().starts_with(b"core")).map(|file| file.metadata());
        files.chain([stdout.metadata(), stderr.metadata()]).flatten().any(|file| file.len() > limits.bytes)
    };

    deferral.check().map_err(Error::Scratch)?;
    let start = Instant::now();
    let mut group = Group::start(command)?;
    let ending = loop {
        deferral.check().map_err(Error::Scratch)?;
        let (exit, elapsed) = (group.try_wait().map_err(Error::Scratch)?, start.elapsed());
        match exit {
            _ if (exit.is_some() || elapsed > Duration::from_millis(4)) && is_flooding() => {
                break Ending::TooMuchOutput(limits.bytes);
            }
            Some(status) => break Ending::Exited(status),
            None if elapsed > limits.time => break Ending::TimedOut(limits.time),
            // Most runs take a millisecond, so the first looks come quickly.
            None => sleep((elapsed / 4).clamp(Duration::from_micros(250), Duration::from_millis(10))),
        }
    };
    let elapsed = start.elapsed();
    drop(group);
    Ok(Finished { ending, elapsed, stdout: tail(stdout)?, stderr: tail(stderr)? })
}

fn tail(mut stream: File) -> Result<Vec<u8>, Error> {
    let mut read = || -> io::Result<_> {
        let mut bytes = Vec::new();
        stream.seek(SeekFrom::Start(stream.metadata()?.len().saturating_sub(STREAM_TAIL)))?;
        (&stream).take(STREAM_TAIL).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(Error::Scratch)
}

/// The last `count` lines of a stream, safe to print and set off by a bar.
pub(crate) fn quote(stream: &[u8], count: usize) -> String {
    let all: Vec<_> = lines(stream.trim_ascii_end()).collect();
    let last = &all[all.len().saturating_sub(count)..];
    last.iter().flat_map(|line| ["| ".to_owned(), printable(&line[..line.len().min(200)]), "\n".to_owned()]).collect()
}
