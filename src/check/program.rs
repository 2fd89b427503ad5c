//! The program under test, and one run of it in a fresh folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use super::Error;
use super::process::{Finished, Limits, supervise};
use crate::host::interrupt;
use crate::script::output::{OUTPUT_FILE, SCRIPT_FILE};
use crate::text::printable;

pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
}

pub(super) struct Run {
    pub(super) process: Finished,
    pub(super) output: Option<Vec<u8>>,
    /// A file that it wrote under another name, if it wrote no output file.
    pub(super) stray_file: Option<String>,
}

impl Program {
    /// Words that name paths in `home` are made absolute, since each run is in a folder of its own.
    pub(crate) fn new(words: &[OsString], home: &Path) -> Self {
        let (name, arguments) = words.split_first().map_or((OsStr::new(""), words), |(name, rest)| (name, rest));
        let name = match anchored(name.as_ref(), home) {
            // A folder named `java` is not the program.
            Some(path) if !path.is_dir() => path.into(),
            _ => name.to_owned(),
        };
        // A list such as Java's `.:lib` counts too.
        let list = |word| {
            let paths = std::env::split_paths(word).map(|path| anchored(&path, home)).collect::<Option<Vec<_>>>()?;
            std::env::join_paths(paths).ok()
        };
        let resolve = |word: &'_ OsString| anchored(word.as_ref(), home).map(OsString::from);
        let arguments =
            arguments.iter().map(|word| resolve(word).or_else(|| list(word)).unwrap_or_else(|| word.clone()));
        Self { name, arguments: arguments.collect() }
    }

    /// `earlier_output` is what the output file holds beforehand, if it is there at all.
    pub(super) fn run(&self, script: &[u8], earlier_output: Option<&[u8]>, limits: Limits) -> Result<Run, Error> {
        let deferral = interrupt::defer();
        let folder = scratch_folder()?;
        let output_path = folder.path().join(OUTPUT_FILE);
        fs::write(folder.path().join(SCRIPT_FILE), script).map_err(Error::scratch)?;
        earlier_output.map_or(Ok(()), |text| fs::write(&output_path, text)).map_err(Error::scratch)?;

        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        let process = supervise(command, folder.path(), limits, &deferral)?;
        // Opening a FIFO of that name would block.
        let output = output_path.is_file().then(|| read_at_most(&output_path, limits.bytes).ok()).flatten();
        let stray_file = output.is_none().then(|| stray_file(folder.path())).flatten();
        Ok(Run { process, output, stray_file })
    }
}

pub(super) fn scratch_folder() -> Result<tempfile::TempDir, Error> {
    let parent = path::absolute(std::env::temp_dir()).map_err(Error::scratch)?;
    tempfile::Builder::new().prefix("checkers-batch-").tempdir_in(parent).map_err(Error::scratch)
}

pub(super) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The names of the exercise's two files always mean those of the run.
fn anchored(word: &Path, home: &Path) -> Option<PathBuf> {
    let is_of_the_run = [SCRIPT_FILE, OUTPUT_FILE].map(Path::new).contains(&word.strip_prefix(".").unwrap_or(word));
    let path = home.join(word);
    (!word.as_os_str().is_empty() && !is_of_the_run && path.exists()).then(|| path::absolute(path).ok())?
}

fn stray_file(folder: &Path) -> Option<String> {
    let names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    names.filter(|name| name != SCRIPT_FILE && name != OUTPUT_FILE).min().map(|name| printable(name.as_encoded_bytes()))
}
