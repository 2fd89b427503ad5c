//! A submission's name: the end of its path, or what its download calls the student.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::sheet::key;
use crate::text::{printable, printable_path};

/// These say nothing of whose work it is.
const COMMON_FOLDERS: [&str; 4] = ["src", "source", "sources", "code"];

/// In bytes. File systems allow 255.
const LONGEST_NAME: usize = 200;

/// What a marks folder knows of names already.
#[derive(Default)]
pub(super) struct Known {
    /// The name of each folder that was marked before and is still there.
    pub(super) folders: HashMap<PathBuf, PathBuf>,
    /// The rows of the sheet. One that has no folder goes to the submission that alone ends in its name.
    pub(super) rows: HashSet<String>,
    /// The name of a folder that is marked alone, if it is one that every student has.
    pub(super) common: Option<OsString>,
}

/// The name of `folder` if, as `hw3` in `class/bob/hw3`, it has more namesakes than siblings.
pub(super) fn common_name(folder: &Path) -> Option<OsString> {
    let folders_in = |path: &Path| {
        std::fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path()).filter(|it| it.is_dir())
    };
    let (name, parent) = (folder.file_name()?, folder.parent()?);
    // A marks folder has one for each student too.
    let namesakes = folders_in(parent.parent()?).filter(|it| it.join(name).is_dir() && !it.join("grades.csv").exists());
    (namesakes.count() > folders_in(parent).count()).then(|| name.to_owned())
}

/// A name for each of the absolute, distinct `folders`. No two are alike, and none is `reserved`.
pub(super) fn names(folders: &[PathBuf], known: &Known, reserved: &[&str]) -> Vec<PathBuf> {
    let mut taken: HashSet<_> = known.folders.values().map(|name| text(name)).collect();
    taken.extend(reserved.iter().map(|&name| name.to_owned()));

    let new = folders.iter().filter(|folder| !known.folders.contains_key(*folder));
    let of_folders = new.chain(known.folders.keys()).flat_map(|folder| endings(folder));
    let of_rows = known.rows.difference(&taken).flat_map(|row| endings(row.as_ref()).into_iter().rev().skip(1));
    let mut bearers = HashMap::<_, usize>::new();
    of_folders.chain(of_rows).for_each(|ending| *bearers.entry(text(&ending)).or_default() += 1);

    let old_roots: HashSet<_> =
        known.folders.iter().filter_map(|(folder, name)| folder.ancestors().nth(name.components().count())).collect();
    let is_above_all = |root: &&Path| folders.iter().all(|folder| folder.starts_with(root) && folder != root);
    let shared_root = folders.first().and_then(|first| first.ancestors().find(is_above_all));

    let name = |folder: &PathBuf| {
        if let Some(name) = known.folders.get(folder) {
            return name.clone();
        }
        let endings = endings(folder);
        let is_free = |name: &&PathBuf| !taken.contains(&text(name)) && bearers.get(&text(name)) == Some(&1);
        let of_a_row = endings.iter().rev().filter(is_free).find(|name| known.rows.contains(&text(name)));

        let steps_to = |is_root: &dyn Fn(&Path) -> bool| folder.ancestors().skip(1).position(is_root);
        let steps = steps_to(&|it| old_roots.contains(it)).or_else(|| steps_to(&|it| Some(it) == shared_root));
        let is_common = |name: &&PathBuf| {
            name.iter().all(|part| {
                known.common.as_deref() == Some(part) || COMMON_FOLDERS.iter().any(|it| part.eq_ignore_ascii_case(it))
            })
        };
        let long_enough = endings.iter().skip(steps.unwrap_or(0)).filter(|name| !is_common(name));

        let name = of_a_row.or_else(|| long_enough.into_iter().find(is_free)).cloned().unwrap_or_else(|| {
            // Folders can differ in nothing but what a sheet cannot show.
            let last = endings.first().map(|name| text(name)).unwrap_or_default();
            let mut numbered = (1..usize::MAX).map(|number| format!("{last} ({number})"));
            numbered.find(|name| !taken.contains(key(name)) && !bearers.contains_key(name)).unwrap_or_default().into()
        });
        taken.insert(text(&name));
        name
    };
    folders.iter().map(name).collect()
}

/// A name for each student of a download, that is fit for a folder on any system. Each has two wishes, of which the
/// first counts only if the sheet has that row.
pub(super) fn of_students<'a>(
    wishes: impl Iterator<Item = [&'a str; 2]>,
    rows: &HashSet<&str>,
    reserved: &[&str],
) -> Vec<PathBuf> {
    let fit = |wish: &str| {
        let name = printable(wish).replace(|it| "/\\:*?\"<>|\t".contains(it), "_");
        let name = key(&name[..name.floor_char_boundary(LONGEST_NAME)]).trim_start_matches('.');
        if key(name).is_empty() { "_".to_owned() } else { key(name).to_owned() }
    };
    // Some file systems ignore case.
    let mut taken: HashSet<_> = reserved.iter().map(|name| name.to_lowercase()).collect();
    let name = |wishes: [&str; 2]| {
        let [old, new] = wishes.map(fit);
        let wish = if rows.contains(old.as_str()) && !rows.contains(new.as_str()) { old } else { new };
        let numbered = (2..usize::MAX).map(|number| format!("{wish} ({number})"));
        [wish.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
            .into()
    };
    wishes.map(name).collect()
}

/// `c`, `b/c` and `a/b/c`.
fn endings(path: &Path) -> Vec<PathBuf> {
    let parts: Vec<_> = path.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    (0..parts.len()).rev().map(|start| parts[start..].iter().collect()).collect()
}

/// As the sheet knows it.
fn text(name: &Path) -> String {
    key(&printable_path(name)).to_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// An earlier name is `folder=name`, or just the name of a row.
    fn named(folders: &str, earlier: &str) -> String {
        let absolute = |folder| Path::new("/home").join(folder);
        let mut known = Known::default();
        for entry in earlier.split_whitespace() {
            known.rows.extend(entry.rsplit('=').take(1).map(str::to_owned));
            known.folders.extend(entry.split_once('=').map(|(folder, name)| (absolute(folder), name.into())));
        }
        let names = names(&folders.split(' ').map(absolute).collect::<Vec<_>>(), &known, &["grades.csv"]);
        names.iter().map(|name| printable_path(name)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_first_name_starts_below_the_shared_folder() {
        for (folders, expected) in [
            ("autograder/submission", "submission"),
            ("class/ann class/bob", "ann bob"),
            ("class/ann/src class/bob/work", "ann/src bob/work"),
            ("class/bob/src", "bob/src"),
            ("class/ann class/grades.csv", "ann class/grades.csv"),
            ("class/a\u{80} class/a\u{81}", "a\u{FFFD} (1) a\u{FFFD} (2)"),
        ] {
            assert_eq!(named(folders, ""), expected);
        }
    }

    #[test]
    fn a_name_stays_and_is_not_given_to_another() {
        for (earlier, folders, expected) in [
            ("class/bob/hw=bob/hw", "class/bob/hw", "bob/hw"),
            ("class/bob/hw=bob/hw", "class/dee/work", "dee/work"),
            ("class/bob=bob", "class/bob class/cy late/dee", "bob cy late/dee"),
            ("monday/ann=ann", "friday/ann", "friday/ann"),
            ("class/ann/hw=hw", "class/bob/hw", "bob/hw"),
        ] {
            assert_eq!(named(folders, earlier), expected);
        }
    }

    #[test]
    fn rows_of_unknown_folders_are_found_by_name() {
        for (rows, folders, expected) in [
            ("ann/hw bob/hw hw", "class/bob/hw", "bob/hw"),
            ("ann/hw bob/hw hw", "class/dee/hw", "dee/hw"),
            ("ann bob", "class/ann late/bob", "ann bob"),
            ("src", "ann/src", "src"),
            ("src", "ann/src bob/src", "ann/src bob/src"),
        ] {
            assert_eq!(named(folders, rows), expected);
        }
    }
}
