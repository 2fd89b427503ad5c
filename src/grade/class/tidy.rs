//! Making a copied submission look as it did on the student's machine.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive::{Allowance, Trouble};
use super::unpacking::{is_archive, unpack};
use crate::build::{is_junk, is_source};
use crate::process::Shortage;
use crate::text::printable_path;

const MOST_ARCHIVES_DEEP: usize = 3;
const DOCUMENTS: [&str; 17] = [
    "pdf", "doc", "docx", "odt", "rtf", "pages", "md", "html", "png", "jpg", "jpeg", "gif", "svg", "vsd", "vsdx",
    "drawio", "pptx",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !is_junk(&entry.file_name().to_string_lossy())).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// Replaces each archive by a folder of the same name. Gives a line for each one that cannot be read.
pub(in crate::grade) fn unpack_archives(folder: &Path, allowance: &mut Allowance) -> Result<Vec<String>, Trouble> {
    let (mut unread, mut open) = (Vec::new(), vec![(folder.to_owned(), 0)]);
    while let Some((current, depth)) = open.pop() {
        let files = files(&current);
        // One that lies deep among sources is a library.
        let has_sources = files.iter().any(|file| is_source(file));
        for file in files.iter().filter(|file| is_archive(file) && (!has_sources || file.parent() == Some(&current))) {
            if depth == MOST_ARCHIVES_DEEP {
                return Err(Trouble::DeepArchives);
            }
            let unpacked = tempfile::tempdir_in(folder)?;
            match unpack(file, unpacked.path(), allowance) {
                Err(Trouble::Unreadable(error)) if Shortage::behind(&error).is_none() => {
                    let name = printable_path(file.strip_prefix(folder).unwrap_or(file));
                    unread.push(format!("cannot unpack {name}: {}", Trouble::from(error)));
                }
                done => {
                    done?;
                    fs::remove_file(file)?;
                    fs::rename(unpacked.keep(), file)?;
                    open.push((file.clone(), depth + 1));
                }
            }
        }
    }
    Ok(unread)
}

/// Whether a file of this name is written for people.
pub(super) fn is_document(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with("readme") || DOCUMENTS.contains(&name.rsplit('.').next().unwrap_or_default())
}

fn is_aside(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_junk(&name) || (is_document(&name) && path.is_file())
}

/// Why no command could find a program in the folder, if that is plain to see.
pub(in crate::grade) fn lack_of_work(folder: &Path) -> Option<String> {
    let files = files(folder);
    files.iter().all(|file| is_aside(file) || is_archive(file)).then(|| {
        match files.first().and_then(|it| it.file_name()) {
            Some(name) => format!("there is no program, only documents such as {}", printable_path(name.as_ref())),
            None => "the submission is empty".to_owned(),
        }
    })
}

/// The folder in which the work begins: a lone folder is entered, unless the teacher's `commands` speak of it.
pub(in crate::grade) fn see_through(folder: &Path, commands: &str) -> PathBuf {
    let words: Vec<_> = commands.split(|it: char| it.is_whitespace() || "/\\:;&|'\"=.".contains(it)).collect();
    let mut folder = folder.to_owned();
    loop {
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let entries: Vec<_> = entries.filter(|path| !is_aside(path)).collect();
        let is_spoken_of =
            |only: &Path| commands.contains("*/") || words.iter().any(|word| !word.is_empty() && only.ends_with(word));
        match &entries[..] {
            [only] if only.is_dir() && !is_spoken_of(only) => folder.clone_from(only),
            _ => return folder,
        }
    }
}
