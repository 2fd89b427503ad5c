//! Which of the sources is the program.

use std::path::Path;

use super::folder::{Problem, Unbuilt};
use super::search::Found;
use super::source::Source;
use super::{listed, obstacle};

/// Folders whose programs serve the real one.
const ASIDE: [&str; 7] = ["benchmarks", "doc", "docs", "examples", "scripts", "testing", "tools"];

/// Words in the name of a file or folder that holds an earlier version.
const EARLIER: [&str; 8] = ["old", "older", "draft", "backup", "bak", "copy", "previous", "unused"];

/// With the other programs that a person might have chosen.
pub(super) fn main_of<'a>(found: &'a Found, clues: &[&str]) -> Result<(&'a Source, Vec<&'a Path>), Unbuilt> {
    let all = &found.sources;
    let is_asked_for = |source: &Source| source.is_named || !all.iter().any(|it| it.is_named);
    let mut left: Vec<_> = all.iter().filter(|source| is_asked_for(source) && source.can_start()).collect();
    let is_used = |source: &Source| all.iter().any(|it| !it.is_test() && !it.is_window() && it.uses(source));
    narrow(&mut left, |source| !source.is_surely_test());
    narrow(&mut left, Source::does_something);
    narrow(&mut left, |source| source.stem() == "__main__");
    narrow(&mut left, |source| !source.is_window());
    narrow(&mut left, |source| source.stem().to_lowercase().contains("console"));
    narrow(&mut left, |source| !is_used(source));
    left.sort_by_key(|source| source.path.iter().count());
    let mut distinct: Vec<&Source> = Vec::new();
    for source in left {
        if !distinct.iter().any(|other| other.text == source.text) {
            distinct.push(source);
        }
    }

    // What follows is a guess, so it is told.
    let mut left = distinct.clone();
    let has_clue = |source: &Source| clues.iter().any(|clue| source.text.contains(clue));
    narrow(&mut left, |source| found.is_in_project(source));
    narrow(&mut left, |source| !is_earlier_version(&source.path));
    narrow(&mut left, |source| !source.path.iter().any(|part| is_unpacked_archive(Path::new(part))));
    narrow(&mut left, |source| !source.is_test());
    narrow(&mut left, |source| has_clue(source) || all.iter().any(|it| source.uses(it) && has_clue(it)));
    narrow(&mut left, |source| !source.path.iter().any(|part| ASIDE.iter().any(|it| part.eq_ignore_ascii_case(it))));
    let paths = |sources: &[&'a Source]| sources.iter().map(|source| source.path.as_path()).collect::<Vec<_>>();
    match left[..] {
        [] => Err(Unbuilt::new(Problem::NoProgram, obstacle::why_no_program(found))),
        [main] => Ok((main, paths(&distinct).into_iter().filter(|path| *path != main.path).collect())),
        _ => {
            let cause = format!("it is unclear which program is meant: {}", listed(&paths(&left)));
            Err(Unbuilt::new(Problem::SeveralPrograms, cause))
        }
    }
}

/// Keeps those that are preferred, if there are any.
fn narrow(sources: &mut Vec<&Source>, is_preferred: impl Fn(&Source) -> bool) {
    if sources.len() > 1 && sources.iter().any(|source| is_preferred(source)) {
        sources.retain(|source| is_preferred(source));
    }
}

fn is_earlier_version(path: &Path) -> bool {
    let path = path.to_string_lossy().replace("Old", " old").to_lowercase();
    path.split(|it: char| !it.is_alphabetic()).any(|word| EARLIER.contains(&word))
}

/// An archive beside the sources tends to hold an earlier version.
fn is_unpacked_archive(folder: &Path) -> bool {
    folder.extension().is_some_and(|it| ["zip", "tar", "gz", "tgz"].iter().any(|kind| it.eq_ignore_ascii_case(kind)))
}
