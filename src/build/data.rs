//! The files that a program opens: those of its own that go with it, and paths that would lead to its author's.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::BuildFolder;
use super::search::{Found, files_near, is_compiled};
use super::source::{Language, Source, is_source};
use crate::process::{Belongings, Error, FLAT_SLASH, Program, file_names, is_inside, last_name};
use crate::text::is_binary;

/// They are written again for every run.
const MOST_FILES: usize = 64;
const MOST_BYTES: usize = 1 << 20;
/// A larger file in a command is mostly a runtime, with a string for almost any name.
const LARGEST_PROGRAM: usize = 2 << 20;
/// Where people keep their work on macOS and Linux.
const HOMES: [&str; 3] = ["/Users/", "/Volumes/", "/home/"];
/// These lead out of a run's folder, as the [`HOMES`] do. Any other path that begins with a slash is the second half of
/// a sum, as in `folder + "/in.dat"`.
const OUTSIDE: [&str; 6] = ["../", "./../", "~/", "/root/", "/mnt/", "/tmp/"];
const OWN_EXECUTABLE: [&str; 3] = ["argv[0]", "/proc/self/exe", "_NSGetExecutablePath"];

/// The [`file_names`] in some sources or programs.
pub(super) struct Mentions {
    names: BTreeSet<String>,
    last_names: BTreeSet<String>,
}

impl Mentions {
    pub(super) fn of<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        Self::in_texts(sources.map(|source| &source.text))
    }

    fn in_texts(texts: impl Iterator<Item: AsRef<[u8]>>) -> Self {
        let mut names = BTreeSet::new();
        texts.for_each(|text| names.extend(file_names(text.as_ref())));
        Self { last_names: names.iter().map(|name| last_name(name)).collect(), names }
    }

    /// `level3.txt` is meant by `"level"` and by `"level%d.txt"` too.
    pub(super) fn include(&self, file: &Path) -> bool {
        let name = last_name(&file.to_string_lossy());
        let stem = name.split_once(|it: char| it.is_ascii_digit()).map(|(stem, _)| stem).filter(|it| !it.is_empty());
        let is_pattern = |stem: &str| {
            let mut rests = self.last_names.range(stem.to_owned()..).map_while(|it| it.strip_prefix(stem));
            rests.any(|rest| rest.is_empty() || rest.starts_with(['%', '{']))
        };
        self.last_names.contains(&name) || stem.is_some_and(is_pattern)
    }
}

/// Makes each path to one of the `run_files` lead into the folder of a run. Otherwise the program would read and write
/// the files on its author's machine, or their copies. Says whether a source named a folder there.
pub(super) fn keep_inside(found: &mut Found, run_files: &[&str], here: &BuildFolder<'_>) -> Result<bool, Error> {
    let all = || found.sources.iter().flat_map(|it| pieces(it.text.as_bytes()));
    // In any other program, such a path is as likely to be that of a data file.
    let names_run_file = |piece: &[u8]| is_among(run_files, &String::from_utf8_lossy(&piece[..piece.len() - 1]));
    let has_folder = all().any(|it| run_folder_for(it).is_some()) && all().any(names_run_file);
    let mended = |text: &[u8]| -> Vec<u8> {
        let mend = |piece| led_inside(piece, run_files).or_else(|| run_folder_for(piece).filter(|_| has_folder));
        pieces(text).flat_map(|piece| mend(piece).unwrap_or_else(|| piece.to_vec())).collect()
    };
    for source in &mut found.sources {
        let text = mended(source.text.as_bytes());
        if text != source.text.as_bytes() {
            here.edit(&source.path, mended)?;
            source.text = String::from_utf8_lossy(&text).into();
        }
    }
    for old in found.others.iter().filter(|file| is_among(run_files, &file.to_string_lossy())) {
        // A large one was never copied.
        let _ = fs::remove_file(here.folder.join(old));
    }
    Ok(has_folder)
}

fn pieces(source: &[u8]) -> impl Iterator<Item = &[u8]> {
    source.split_inclusive(|byte| b"\"'\n".contains(byte))
}

/// What stands for `piece` if that is a folder on its author's machine, to which the program adds the name of a file.
fn run_folder_for(piece: &[u8]) -> Option<Vec<u8>> {
    let (quote, path) = piece.split_last().filter(|(last, _)| **last != b'\n')?;
    let is_foreign = matches!(path, [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..])
        // After one backslash, a small letter may be an escape in a message, as in `X:\n`.
        || matches!(path, [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\', b'\\' | b'A'..=b'Z', ..])
        || HOMES.iter().any(|start| path.starts_with(start.as_bytes()));
    let last = path.rsplit(|byte| b"/\\".contains(byte)).next()?;
    let folder: &[u8] = if last.is_empty() { b"./" } else { b"." };
    let is_plain = !last.iter().any(|byte| b".%{".contains(byte)) && !path.contains(&b'|');
    (is_foreign && is_plain && path.len() > 5).then(|| [folder, &[*quote]].concat())
}

/// `piece` is a string of a source, with its closing quote. `None` if it can stay as it is.
fn led_inside(piece: &[u8], run_files: &[&str]) -> Option<Vec<u8>> {
    let (folder, name) = piece.split_at(piece.iter().rposition(|byte| b"/\\".contains(byte))? + 1);
    if !is_among(run_files, &String::from_utf8_lossy(name.split_last()?.1)) {
        return None;
    }
    if OUTSIDE.iter().chain(&HOMES).any(|start| folder.starts_with(start.as_bytes())) {
        return Some(piece.iter().map(|&byte| if byte == b'/' { FLAT_SLASH } else { byte }).collect());
    }
    // On Windows, `.\in.dat` and `folder + "\in.dat"` are as good as they are here with a slash.
    let start = folder.strip_suffix(br"\\").or_else(|| folder.strip_suffix(br"\"))?;
    matches!(start, b"" | b"." | b"%s" | [b'{', .., b'}']).then(|| [start, b"/", name].concat())
}

fn is_among(run_files: &[&str], name: &str) -> bool {
    run_files.contains(&last_name(name).as_str())
}

/// For a program that is built here. It may have been started in any folder above its main file.
pub(super) fn belongings(main: &Source, found: &Found, run_files: &[&str], copy: &Path) -> Belongings {
    let family = || found.sources.iter().filter(|source| source.language.goes_with(main.language));
    let has_executable = main.language.goes_with(Language::C)
        && family().any(|source| OWN_EXECUTABLE.iter().any(|sign| source.text.contains(sign)));
    let homes: Vec<_> = main.path.ancestors().skip(1).collect();
    Belongings { has_executable, ..read(copy, &found.others, &homes, Mentions::of(family()), run_files) }
}

/// For a submission in `folder` that the user's own commands build and run.
pub(crate) fn handed_in(folder: &Path, run_files: &[&str]) -> Belongings {
    let (sources, others): (Vec<_>, Vec<_>) = files_near(folder).partition(|file| is_source(file));
    let texts = sources.iter().filter_map(|source| small_file(&folder.join(source)));
    read(folder, &others, &[Path::new("")], Mentions::in_texts(texts), run_files)
}

/// For a command that was given in the user's own `folder`. What it does not name may be anything of theirs.
pub(crate) fn named_by(program: &Program, folder: &Path, run_files: &[&str]) -> Belongings {
    let mentions = Mentions::in_texts(program.given_texts().filter(|text| text.len() <= LARGEST_PROGRAM));
    let named: Vec<_> = files_near(folder).filter(|file| !is_source(file) && mentions.include(file)).collect();
    read(folder, &named, &[Path::new("")], mentions, run_files)
}

/// Reads the small data `files` below `folder`, less any old `run_files`. Each goes where it is seen from the `homes`, in
/// which the program may have been started, and where the program looks for it.
fn read(folder: &Path, files: &[PathBuf], homes: &[&Path], mentions: Mentions, run_files: &[&str]) -> Belongings {
    let paths = || mentions.names.iter().filter(|name| is_inside(name.as_ref()));
    let folders = paths().filter(|it| is_among(run_files, it)).filter_map(|it| Some(Path::new(it).parent()?.into()));
    let mut belongings = Belongings { folders: folders.collect(), ..Belongings::default() };

    let mut files: Vec<_> = files.iter().map(|file| (!mentions.include(file), file)).collect();
    files.retain(|(_, file)| !file.iter().any(|part| is_among(run_files, &part.to_string_lossy())));
    files.sort_by_key(|(is_unnamed, file)| (*is_unnamed, homes.iter().position(|home| file.starts_with(home))));
    let mut room = MOST_BYTES;
    for (is_unnamed, file) in files.into_iter().take(MOST_FILES) {
        let is_wanted = |content: &Vec<u8>| !(is_unnamed && is_binary(content));
        let Some(content) = small_file(&folder.join(file)).filter(is_wanted).map(Arc::<[u8]>::from) else { continue };
        let name = last_name(&file.to_string_lossy());
        let as_named = paths().filter(|it| !is_unnamed && last_name(it) == name).map(Path::new);
        for place in homes.iter().flat_map(|home| file.strip_prefix(home)).chain(as_named) {
            if content.len() <= room && belongings.files.len() < MOST_FILES && !belongings.files.contains_key(place) {
                room -= content.len();
                belongings.files.insert(place.to_owned(), content.clone());
            }
        }
    }
    Belongings { names: mentions.names.into_iter().collect(), ..belongings }
}

fn small_file(path: &Path) -> Option<Vec<u8>> {
    let is_small = path.metadata().is_ok_and(|file| file.len() <= MOST_BYTES as u64);
    (is_small && !is_compiled(path)).then(|| fs::read(path).ok())?
}
