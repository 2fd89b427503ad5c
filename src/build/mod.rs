//! Finding the program among source files, and building it. Nothing that was compiled elsewhere is used.

mod c;
mod choice;
mod commands;
mod data;
mod folder;
mod java;
mod log;
mod makefile;
mod obstacle;
mod python;
mod search;
mod source;
#[cfg(test)]
mod tests;
mod words;

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) use self::data::{handed_in, named_by};
use self::folder::Attempted;
pub(crate) use self::folder::{BuildFolder, Problem, Unbuilt};
pub(crate) use self::search::{is_compiled, is_executable, is_junk};
use self::source::Language;
pub(crate) use self::source::is_source;
use crate::process::{Program, tools};
use crate::text::printable_path;

const MOST_LISTED: usize = 4;

/// Where the sources are.
#[derive(Clone, Copy)]
pub(crate) enum Sources<'a> {
    Folder(&'a Path),
    /// What these need is looked for around the first.
    Files(&'a [PathBuf]),
}

/// The first of a command's words, as far as they name source files. A script that can be started as it is, is none.
pub(crate) fn leading_sources(words: &[OsString]) -> Vec<PathBuf> {
    let starts_itself = |path: &Path| {
        let mut start = [0; 2];
        File::open(path).is_ok_and(|mut file| {
            file.metadata().is_ok_and(|it| is_executable(&it)) && file.read_exact(&mut start).is_ok() && start == *b"#!"
        })
    };
    let is_tool = |path: &Path| !path.exists() && tools::on_path(path).is_some();
    if words.first().is_some_and(|first| starts_itself(first.as_ref()) || is_tool(first.as_ref())) {
        return Vec::new();
    }
    words.iter().map(PathBuf::from).take_while(|path| is_source(path)).collect()
}

pub(crate) struct Built {
    pub(crate) program: Program,
    /// What was chosen or allowed for, a line each. None of it is a mistake.
    pub(crate) remarks: Vec<String>,
}

/// Copies the sources into the empty folder, and builds them there. Of several programs, one that has any
/// of the `clues` in its text is preferred. They are the names of the files of a run, in lower case.
pub(crate) fn build(from: Sources<'_>, clues: &[&str], here: &BuildFolder<'_>) -> Attempted<Built> {
    let mut found = match search::gather(from, here.folder) {
        Ok(found) => found,
        Err(error) => return Unbuilt::unreadable(&error).map(Err),
    };
    let has_foreign_folder = data::keep_inside(&mut found, clues, here)?;
    let (main, rivals) = match choice::main_of(&found, clues) {
        Ok(chosen) => chosen,
        Err(unbuilt) => return Ok(Err(unbuilt)),
    };
    if let Some(cause) = obstacle::needs_display(main, &found.sources, clues) {
        return Ok(Err(Unbuilt::new(Problem::NoProgram, cause)));
    }
    // Nothing is read or written here after the build, since a makefile may have left links that lead out of the sandbox.
    let mut belongings = data::belongings(main, &found, clues, here.folder);
    let commands = commands::supply(main, &found.sources, here)?;
    let built = match main.language {
        Language::C | Language::Cpp => c::build(main, &found.sources, here)?,
        Language::Java => java::build(main, &found, &mut belongings, here)?,
        Language::Python => python::build(&main.path, &found.sources, here)?,
    };
    let Built { mut program, mut remarks } = match built {
        Ok(built) => built,
        Err(unbuilt) => {
            let mut named = found.sources.iter().filter(|source| unbuilt.log.contains(source.stem()));
            return Ok(Err(match named.find_map(obstacle::not_text) {
                Some(cause) => unbuilt.because(cause),
                None => unbuilt,
            }));
        }
    };
    if !rivals.is_empty() {
        remarks.insert(0, format!("took {} for the program, not {}", printable_path(&main.path), listed(&rivals)));
    }
    remarks.extend(has_foreign_folder.then(|| allowed_for("a folder that only its author has")));
    if let Some(commands) = commands {
        program = program.with_commands(commands.folder);
        remarks.extend(commands.remark);
    }
    Ok(Ok(Built { program: program.with_belongings(belongings).guarded(here.guards, Some(here.folder)), remarks }))
}

/// The remark on a habit that works on its author's machine, and was made to work here.
fn allowed_for(habit: &str) -> String {
    format!("allowed, at no cost, for {habit}")
}

fn listed(paths: &[&Path]) -> String {
    in_words(&paths.iter().map(|path| printable_path(path)).collect::<Vec<_>>())
}

fn in_words(names: &[String]) -> String {
    match names.split_at_checked(MOST_LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
