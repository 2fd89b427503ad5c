//! The program under test.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;

#[derive(Clone)]
pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
}

impl Program {
    /// Words that name paths in `home` are made absolute, since each run is in a folder of its own.
    /// The names in `local` always mean files of the run.
    pub(crate) fn new(words: &[OsString], home: &Path, local: &[&str]) -> Self {
        let anchored = |word: &Path| anchored(word, home, local);
        let (name, arguments) = words.split_first().map_or((OsStr::new(""), words), |(name, rest)| (name, rest));
        let name = match anchored(name.as_ref()) {
            // A folder named `java` is not the program.
            Some(path) if !path.is_dir() => path.into(),
            _ => name.to_owned(),
        };
        // A list such as Java's `.:lib` counts too.
        let list = |word| {
            let paths = std::env::split_paths(word).map(|path| anchored(&path)).collect::<Option<Vec<_>>>()?;
            std::env::join_paths(paths).ok()
        };
        let resolve = |word: &'_ OsString| anchored(word.as_ref()).map(OsString::from);
        let arguments =
            arguments.iter().map(|word| resolve(word).or_else(|| list(word)).unwrap_or_else(|| word.clone()));
        Self { name, arguments: arguments.collect() }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command
    }
}

fn anchored(word: &Path, home: &Path, local: &[&str]) -> Option<PathBuf> {
    let is_of_the_run = local.iter().any(|name| Path::new(name) == word.strip_prefix(".").unwrap_or(word));
    let path = home.join(word);
    (!word.as_os_str().is_empty() && !is_of_the_run && path.exists()).then(|| path::absolute(path).ok())?
}
