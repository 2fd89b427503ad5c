//! Finding the sources, and copying them in a form that every compiler reads.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::Utf8Chunk;

use walkdir::{DirEntry, WalkDir};

use super::Sources;
use super::data::Mentions;
use super::source::{Language, Source, is_source};
use crate::host::has_extension;
use crate::text::{decoded, lines, printable};

const LARGEST_SOURCE: u64 = 4 << 20;
const ALL_SOURCES: u64 = 32 << 20;
/// A named file may lie in a home folder, so the search around it is short.
const ENTRIES_AROUND: usize = 5000;
const DEPTH_AROUND: usize = 4;
const JUNK: &str = "__MACOSX __pycache__ Thumbs.db desktop.ini node_modules venv CMakeFiles $RECYCLE.BIN";
const COMPILED: &str = "class o obj gch pch pyc pyd so dll exe";

/// The extensions of the files in which the IDEs for C and C++ list a project's sources.
const PROJECTS: [&str; 4] = ["vcxproj", "cbp", "dev", "pbxproj"];

/// What systems, editors and tools leave behind. That includes every hidden file.
pub(crate) fn is_junk(name: &str) -> bool {
    (name.starts_with('.') && name != "..")
        || name.starts_with("~$")
        || JUNK.split(' ').any(|junk| name.eq_ignore_ascii_case(junk))
}

pub(crate) fn is_executable(file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::mode(file) & 0o100 != 0;
    #[cfg(not(unix))]
    file.is_file()
}

pub(crate) fn is_compiled(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.extension().is_some_and(|extension| COMPILED.split(' ').any(|it| extension.eq_ignore_ascii_case(it)))
        || (fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
            && [*b"\x7FELF", *b"\xCF\xFA\xED\xFE"].contains(&magic))
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) sources: Vec<Source>,
    /// The files that are no source.
    pub(super) others: Vec<PathBuf>,
    /// The names of the sources that its projects list, in lower case.
    listed: BTreeSet<String>,
    bytes: u64,
}

pub(super) fn gather(from: Sources<'_>, copy: &Path) -> io::Result<Found> {
    let mut found = Found::default();
    match from {
        Sources::Folder(root) => {
            for entry in walk(root, usize::MAX) {
                let entry = entry?;
                if entry.file_type().is_file() {
                    found.add(entry.path(), entry.path().strip_prefix(root).map_err(io::Error::other)?, copy)?;
                }
            }
        }
        Sources::Files(files) => found.add_named(files, copy)?,
    }
    Ok(found)
}

/// The files of a folder come before its folders. Junk is left out, and a virtual environment of any name.
pub(super) fn walk(root: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let entries = WalkDir::new(root).max_depth(depth).sort_by_key(|it| (it.file_type().is_dir(), it.path().to_owned()));
    let is_environment = |entry: &DirEntry| entry.file_type().is_dir() && entry.path().join("pyvenv.cfg").exists();
    let is_left_out = move |entry: &DirEntry| is_junk(&entry.file_name().to_string_lossy()) || is_environment(entry);
    entries.into_iter().filter_entry(move |entry| entry.depth() == 0 || !is_left_out(entry))
}

/// The files that a program in `folder` may open, as they are seen from there. A link may lead anywhere, and is left out.
pub(super) fn files_near(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let files = walk(folder, DEPTH_AROUND).take(ENTRIES_AROUND).flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(move |file| Some(file.path().strip_prefix(folder).ok()?.to_owned()))
}

impl Found {
    /// A file that was taken out of an IDE's project stays in its folder.
    pub(super) fn is_in_project(&self, source: &Source) -> bool {
        source.path.file_name().is_some_and(|name| self.listed.contains(&name.to_string_lossy().to_lowercase()))
    }

    fn add_named(&mut self, files: &[PathBuf], copy: &Path) -> io::Result<()> {
        let files = files.iter().map(fs::canonicalize).collect::<io::Result<Vec<_>>>()?;
        let Some((first, language)) = files.first().and_then(|first| Some((first, Language::of(first)?))) else {
            return Ok(());
        };
        let source = Source::new(first.clone(), language, String::from_utf8_lossy(&read(first, language)?).into());
        // The rest of a package, or an `#include "../board.h"`, lies above the file.
        let package: PathBuf = source.package().into_iter().collect();
        let is_in_package = first.parent().is_some_and(|folder| folder.ends_with(&package));
        let up = if is_in_package { package.iter().count() } else { 0 } + usize::from(source.looks_up());
        let holds_all = |above: &&Path| files.iter().all(|file| file.starts_with(above));
        let root = first.ancestors().skip(1 + up).find(holds_all).unwrap_or(Path::new("/"));

        for file in &files {
            self.add(file, file.strip_prefix(root).map_err(io::Error::other)?, copy)?;
        }
        self.sources.iter_mut().for_each(|source| source.is_named = true);
        let around = walk(root, up + DEPTH_AROUND).take(ENTRIES_AROUND).flatten().map(DirEntry::into_path);
        let around = around.filter(|path| path.is_file() && !files.contains(path));
        let (sources, others): (Vec<_>, Vec<_>) = around.partition(|path| Language::of(path).is_some());
        let add = |found: &mut Self, path: &Path| {
            // If it is needed, the compiler or the program will say so.
            let _ = path.strip_prefix(root).map(|below| found.add(path, below, copy));
        };
        for path in sources.iter().filter(|path| Language::of(path).is_some_and(|it| it.goes_with(language))) {
            add(self, path);
        }
        // What else lies there may be anything of the user's.
        let mentions = Mentions::of(self.sources.iter());
        for path in others.iter().filter(|path| mentions.include(path)) {
            add(self, path);
        }
        Ok(())
    }

    fn add(&mut self, file: &Path, below: &Path, copy: &Path) -> io::Result<()> {
        let (target, size) = (copy.join(below), file.metadata()?.len());
        fs::create_dir_all(target.parent().unwrap_or(copy))?;
        let Some(language) = Language::of(below) else {
            self.others.push(below.to_owned());
            if size <= LARGEST_SOURCE && PROJECTS.iter().any(|it| has_extension(below, it)) {
                let text = String::from_utf8_lossy(&fs::read(file)?).to_lowercase();
                let names = text.split(['"', '=', ';', '/', '\\', '\r', '\n']).map(str::trim);
                self.listed.extend(names.filter(|name| is_source(name.as_ref())).map(str::to_owned));
            }
            // A program may read it, or include it.
            return if size <= LARGEST_SOURCE && !is_compiled(file) {
                fs::copy(file, target).map(drop)
            } else {
                Ok(())
            };
        };
        self.bytes += size;
        if size > LARGEST_SOURCE || self.bytes > ALL_SOURCES {
            return Err(io::Error::other("one is larger than 4 MiB, or all are larger than 32 MiB"));
        }
        let bytes = read(file, language)?;
        self.sources.push(Source::new(below.to_owned(), language, String::from_utf8_lossy(&bytes).into()));
        fs::write(target, bytes)
    }
}

/// Java and Python refuse bytes that are no UTF-8, even in a comment. So each such byte is written as the character
/// with its number, which keeps different names and glyphs different, whatever they were meant to look like.
fn read(file: &Path, language: Language) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(file)?.take(LARGEST_SOURCE).read_to_end(&mut bytes)?;
    let mut text = decoded(&bytes).into_owned();
    // Some editors on Windows end a file with Ctrl-Z, and old ones on macOS end a line with a carriage return alone.
    text.pop_if(|last| *last == 0x1A);
    if !text.contains(&b'\n') {
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    if language == Language::Java || (language == Language::Python && !declares_encoding(&text)) {
        let spelled = |chunk: Utf8Chunk<'_>| -> String {
            chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from)).collect()
        };
        return Ok(text.utf8_chunks().map(spelled).collect::<String>().into_bytes());
    }
    Ok(text)
}

/// Whether a Python file names an encoding other than UTF-8, as it may in its first two lines.
fn declares_encoding(text: &[u8]) -> bool {
    let mut comments = lines(text).take(2).map(printable).filter(|line| line.starts_with('#'));
    comments.any(|line| (line.contains("coding:") || line.contains("coding=")) && !line.to_lowercase().contains("utf"))
}
