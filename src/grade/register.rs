//! The file in a marks folder that says which folder each name was given to.
//!
//! It is CSV of `name,folder`, only ever added to, and a later line wins. Folders are relative to the marks folder, so
//! that a course can be moved or copied whole.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

pub(super) const FILE: &str = ".submissions.csv";

/// The name of each folder that is still there. `out` is absolute and holds no links.
pub(super) fn read(out: &Path) -> io::Result<HashMap<PathBuf, PathBuf>> {
    let bytes = match fs::read(out.join(FILE)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&bytes[..]);
    let lines = reader.byte_records().flatten().filter_map(|line| Some((path(line.get(0)?), path(line.get(1)?))));
    let lines: Vec<_> = lines.filter(|(name, _)| is_sound(name)).collect();

    let (mut folders, mut names) = (HashMap::new(), HashSet::new());
    for (name, relative) in lines.into_iter().rev() {
        let folder = resolved(out, &relative);
        if names.insert(name.clone()) && folder.symlink_metadata().is_ok() {
            folders.entry(folder).or_insert(name);
        }
    }
    Ok(folders)
}

/// Feedback is written below a name, so one that leads elsewhere is damage.
pub(super) fn is_sound(name: &Path) -> bool {
    name.file_name().is_some() && name.components().all(|it| matches!(it, Component::Normal(_)))
}

pub(super) fn write<'a>(
    file: &mut dyn Write,
    out: &Path,
    names_and_folders: impl Iterator<Item = (&'a PathBuf, &'a PathBuf)>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    for (name, folder) in names_and_folders {
        writer.write_record([name, &relative(out, folder)].map(|path| path.as_os_str().as_encoded_bytes()))?;
    }
    writer.flush()
}

fn relative(out: &Path, folder: &Path) -> PathBuf {
    let shared = out.components().zip(folder.components()).take_while(|(one, other)| one == other).count();
    out.components().skip(shared).map(|_| Component::ParentDir).chain(folder.components().skip(shared)).collect()
}

fn resolved(out: &Path, relative: &Path) -> PathBuf {
    let mut folder = out.to_owned();
    for part in relative.components() {
        if part == Component::ParentDir {
            folder.pop();
        } else {
            folder.push(part);
        }
    }
    folder
}

fn path(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    String::from_utf8_lossy(bytes).into_owned().into()
}
