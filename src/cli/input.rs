//! Opening the file that a command reads.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use same_file::Handle;

use super::Failure;
use crate::script::output::SCRIPT_FILE;
use crate::text::printable_path;

pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file, or standard input for `-`.
pub(super) struct Input {
    /// How messages refer to it.
    pub(super) name: String,
    file: Option<File>,
}

impl Input {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        if is_dash(path) {
            return Ok(Self { name: "<stdin>".to_owned(), file: None });
        }
        let name = printable_path(path);
        match File::open(path) {
            Ok(file) => Ok(Self { name, file: Some(file) }),
            Err(error) => Err(Failure::reading(&name, &error)),
        }
    }

    /// Like [`Input::open`], with advice for someone who has no script yet.
    pub(super) fn open_script(path: &Path) -> Result<Self, Failure> {
        if path == Path::new(SCRIPT_FILE) && path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
            return Err(Failure::new(format!("there is no {SCRIPT_FILE} in this folder")).help(HOW_TO_BEGIN));
        }
        Self::open(path)
    }

    pub(super) fn is_typed(&self) -> bool {
        self.file.is_none() && io::stdin().is_terminal()
    }

    /// Refuses to go on if writing to `output`, or to standard output for `-`, would change this file.
    pub(super) fn refuse_as_output(&self, output: &Path) -> Result<(), Failure> {
        let ours = self.file.as_ref().map_or_else(Handle::stdin, |file| Handle::from_file(file.try_clone()?));
        let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|found| found.is_file());
        // Opening a FIFO would block.
        let theirs = if is_dash(output) {
            Handle::stdout().ok()
        } else {
            output.is_file().then(|| Handle::from_path(output).ok()).flatten()
        };
        if ours.is_ok_and(|ours| is_regular(&ours) && Some(ours) == theirs) {
            let failure = Failure::new(format!("{} is both the input and the output file", self.name));
            return Err(failure.help("send the output to another file"));
        }
        Ok(())
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => io::stdin().read(buffer),
        }
    }
}

const HOW_TO_BEGIN: &str = "\
name a script, as in `checkers-batch game.dat`, or save these lines as checkers_in.dat:

    load 1
    move 1 red 2 6 3 5
    print 1
    quit

`checkers-batch --help` shows the rest.";
