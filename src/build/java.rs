//! Building Java: the main class and what it uses, wherever the files lie and whatever they are called.

mod own_place;
mod stand_in;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{Attempted, BuildFolder, Problem, Unbuilt};
use super::search::Found;
use super::source::{Language, Source};
use super::{Built, allowed_for, listed};
use crate::process::{Belongings, Error, Program};

const CLASSES: &str = ".classes";
/// Each file is put here under the name that Java demands.
const TREE: &str = ".java";
/// A program starts often and runs briefly.
const QUICK_START: [&str; 3] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
/// Java takes neither from its environment, and a sandbox lets a program write only in the folder of its run.
const OWN_FOLDERS: [&str; 2] = ["-Djava.io.tmpdir=.", "-Duser.home=."];
/// Maven, Gradle and the IDEs put folders of these names on the class path.
const RESOURCES: [&str; 2] = ["resources", "res"];
/// How `javac` tells of what came after it: new syntax, and the additions to the library that beginners meet.
const NEWER_JAVA: [&str; 8] = [
    "preview feature",
    "not supported in -source",
    "method getFirst()",
    "method getLast()",
    "method removeFirst()",
    "method removeLast()",
    "method reversed()",
    "variable IO\n",
];

#[derive(Clone, Copy)]
struct Attempt {
    /// Switches on what this Java has on trial, and a later one has for good.
    previews: bool,
    leaves_out_windows: bool,
}

const ATTEMPTS: [Attempt; 4] = [
    Attempt { previews: false, leaves_out_windows: false },
    Attempt { previews: true, leaves_out_windows: false },
    Attempt { previews: false, leaves_out_windows: true },
    Attempt { previews: true, leaves_out_windows: true },
];

/// The text of each file to compile, by its place in the tree.
type Files = BTreeMap<PathBuf, String>;

/// Its classes are added to its `belongings`, if it looks for its files beside them.
pub(super) fn build(
    main: &Source,
    found: &Found,
    belongings: &mut Belongings,
    here: &BuildFolder<'_>,
) -> Attempted<Built> {
    let mut family: Vec<_> = found.sources.iter().filter(|source| source.language == Language::Java).collect();
    family.sort_by_key(|source| main.distance(source));
    let mut places = HashSet::new();
    family.retain(|source| places.insert(place(source)));

    let (starter, class) = starter(main);
    let packages = family.iter().map(|source| stand_in::package(&source.package()));
    let common: Files = packages.chain(starter).collect();
    let uses_javafx = reached(main, &family, |_| true).iter().any(|source| source.has(&["javafx"]));
    let libraries = if uses_javafx { javafx() } else { Vec::new() };

    let mut failures: Vec<Unbuilt> = Vec::new();
    for Attempt { previews, leaves_out_windows } in ATTEMPTS {
        let is_kept = |source: &Source| !leaves_out_windows || source.path == main.path || !source.is_window();
        let (kept, windows): (Vec<_>, Vec<_>) = reached(main, &family, is_kept).into_iter().partition(|it| is_kept(it));
        if (leaves_out_windows && windows.is_empty())
            || (previews && !failures.iter().any(|it| it.says(&["--enable-preview"])))
        {
            continue;
        }
        let mut files: Files =
            kept.iter().map(|it| (place(it), without_unused_imports(it))).chain(common.clone()).collect();
        files.extend(windows.iter().map(|it| (place(it), stand_in::window(it, class_name(it), &kept))));
        files.extend(leaves_out_windows.then(stand_in::application));
        match compile(&files, &libraries, previews, here)? {
            Err(unbuilt) if unbuilt.problem == Problem::Rejected => failures.push(unbuilt),
            Err(unbuilt) => return Ok(Err(unbuilt)),
            Ok(()) => {
                let built = here.folder.join(CLASSES);
                let in_run = own_place::in_run(&kept, &built, belongings)?;
                let own = [built].into_iter().chain(resources(main, found).into_iter().map(|it| here.folder.join(it)));
                let path = class_path(in_run.into_iter().chain(own).chain(libraries));
                let options = QUICK_START.into_iter().chain(OWN_FOLDERS).chain(previews.then_some("--enable-preview"));
                let arguments = options.map(OsString::from).chain(["-cp".into(), path, class.into()]).collect();
                let windows: Vec<_> = windows.iter().map(|window| window.path.as_path()).collect();
                let remarks = [
                    previews.then(|| allowed_for("features of a newer Java")),
                    leaves_out_windows
                        .then(|| format!("left out {}, a window that does not compile here", listed(&windows))),
                ];
                let remarks = remarks.into_iter().flatten().collect();
                return Ok(Ok(Built { program: Program::exact("java".into(), arguments), remarks }));
            }
        }
    }
    let first = failures.into_iter().next();
    Ok(Err(explained(
        first.unwrap_or_else(|| Unbuilt::new(Problem::NoProgram, "there is nothing to compile".to_owned())),
        main,
    )))
}

/// An IDE adds an import for a name that was typed by mistake, and it may be of a library that only the IDE has.
fn without_unused_imports(source: &Source) -> String {
    let is_unused = |name: &str| {
        let class = name.rsplit('.').next().unwrap_or(name);
        name.chars().all(|it| it.is_alphanumeric() || "._".contains(it))
            && class != name
            && source.words.iter().filter(|word| *word == class).count() == 1
    };
    let statements = source.text.split_inclusive(';').map(|statement| match statement.rsplit_once("import ") {
        Some((before, name)) if name.strip_suffix(';').is_some_and(is_unused) => before,
        _ => statement,
    });
    statements.collect()
}

fn explained(unbuilt: Unbuilt, main: &Source) -> Unbuilt {
    let absent = |line: &str| Some(line.split_once("error: package ")?.1.strip_suffix(" does not exist")?.to_owned());
    // A misspelt `system.out` is taken for a package too, but no library's has a name of one word.
    let package = unbuilt.log.lines().filter_map(absent).find(|package| package.contains('.'));
    match package {
        Some(package) if package.starts_with("javafx") => {
            unbuilt.because("it uses JavaFX, which is not installed here".to_owned())
        }
        Some(package) => {
            unbuilt.because(format!("it imports {package}, which is neither among its sources nor installed here"))
        }
        None if unbuilt.says(&NEWER_JAVA) || main.has_function("main") => {
            let cause = format!("it seems to need a newer Java than this machine's; {}", unbuilt.cause);
            unbuilt.because(cause)
        }
        None => unbuilt,
    }
}

/// The folders in which `getResource` finds the program's data on its author's machine.
fn resources(main: &Source, found: &Found) -> BTreeSet<PathBuf> {
    let is_for_data = |folder: &&Path| RESOURCES.iter().any(|name| folder.ends_with(name));
    let named = found.others.iter().filter_map(|file| file.ancestors().skip(1).find(is_for_data));
    named.chain(main.path.ancestors().nth(1 + main.package().len())).map(Path::to_owned).collect()
}

/// The classes that a file declares outside any other, each with the index of its name.
fn classes(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    let is_keyword = |index: usize| ["class", "interface", "enum", "record"].contains(&source.words[index].as_str());
    let keywords = source.depths().filter(move |(index, depth)| *depth == 0 && is_keyword(*index));
    let names = keywords.filter_map(|(index, _)| Some((index + 1, source.words.get(index + 1)?.as_str())));
    names.filter(|(_, name)| name.starts_with(|it: char| it.is_alphabetic() || it == '_'))
}

/// The public class, which the file must be named after.
fn class_name(source: &Source) -> &str {
    let is_public = |index: usize| source.words[index.saturating_sub(4)..index].iter().any(|word| word == "public");
    let public = classes(source).find(|(index, _)| is_public(*index));
    public.or_else(|| classes(source).next()).map_or(source.stem(), |(_, name)| name)
}

fn place(source: &Source) -> PathBuf {
    source.package().into_iter().collect::<PathBuf>().join(format!("{}.java", class_name(source)))
}

/// The class to start, and its file if it is ours. Java opens a display before it starts an `Application`, and only
/// the newest starts a `main` that has no arguments or is not static.
fn starter(main: &Source) -> (Option<(PathBuf, String)>, String) {
    let method = main.words.windows(3).position(|words| words == ["void", "main", "("]).unwrap_or(0);
    let class = classes(main).take_while(|(index, _)| *index < method).last().map_or(main.stem(), |(_, name)| name);
    let full = |class| [main.package(), vec![class]].concat().join(".");
    let modifiers = || main.words[..method].iter().rev().take_while(|word| !["{", "}", ";"].contains(&word.as_str()));
    let [is_public, is_static] = ["public", "static"].map(|wanted| modifiers().any(|word| word == wanted));
    let has_arguments = main.words.get(method + 3).is_some_and(|word| word != ")");
    let is_usual =
        main.has(&["public", "static", "void", "main", "(", "String"]) || (is_public && is_static && has_arguments);
    if is_usual && !main.has(&["extends", "Application"]) {
        return (None, full(class));
    }
    let owner = if is_static { class.to_owned() } else { format!("new {class}()") };
    let call = format!("{owner}.main({})", if has_arguments { "a" } else { "" });
    (Some(stand_in::starter(&main.package(), &call)), full(stand_in::STARTER))
}

/// `main`, the files whose classes it names, and so on from each file that `is_followed`.
fn reached<'a>(main: &'a Source, family: &[&'a Source], is_followed: impl Fn(&Source) -> bool) -> Vec<&'a Source> {
    let mut rest: Vec<_> =
        family.iter().filter(|it| it.path != main.path).map(|it| (*it, classes(it).collect())).collect();
    let (mut reached, mut next) = (vec![main], 0);
    while let Some(&source) = reached.get(next) {
        if is_followed(source) {
            let words: HashSet<_> = source.words.iter().map(String::as_str).collect();
            let is_named = |(other, classes): &mut (&Source, Vec<(usize, &str)>)| {
                let is_in_sight =
                    other.package() == source.package() || other.package().iter().all(|it| words.contains(it));
                is_in_sight && classes.iter().any(|(_, name)| words.contains(name))
            };
            reached.extend(rest.extract_if(.., is_named).map(|(other, _)| other));
        }
        next += 1;
    }
    reached
}

/// The jars in the folder that the library's manual has its users name, or else in Debian's.
fn javafx() -> Vec<PathBuf> {
    let folder = std::env::var_os("PATH_TO_FX").unwrap_or_else(|| "/usr/share/openjfx/lib".into());
    let files = std::path::absolute(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
    let mut jars: Vec<_> = files.map(|it| it.path()).filter(|it| it.extension() == Some("jar".as_ref())).collect();
    jars.sort();
    jars
}

fn class_path(paths: impl Iterator<Item = PathBuf>) -> OsString {
    std::env::join_paths(paths).unwrap_or_default()
}

fn compile(files: &Files, libraries: &[PathBuf], previews: bool, here: &BuildFolder<'_>) -> Attempted<()> {
    let mut arguments: Vec<OsString> = QUICK_START.iter().map(|option| format!("-J{option}").into()).collect();
    // Joining strings in the usual way makes the runtime generate classes at every start.
    arguments.extend(
        ["-XDstringConcat=inline", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", CLASSES, "-cp"].map(Into::into),
    );
    arguments.push(class_path([PathBuf::from(CLASSES)].into_iter().chain(libraries.iter().cloned())));
    if previews {
        arguments.extend(["--enable-preview".into(), "-source".into(), version(here)?.into()]);
    }
    for (place, text) in files {
        let path = Path::new(TREE).join(place);
        let file = here.folder.join(&path);
        let folders = [file.parent().unwrap_or(here.folder), &here.folder.join(CLASSES)].map(fs::create_dir_all);
        if let Err(error) = folders.into_iter().collect::<Result<(), _>>().and_then(|()| fs::write(&file, text)) {
            return Unbuilt::unreadable(&error).map(Err);
        }
        arguments.push(path.into());
    }
    let built = here.run("javac", arguments)?;
    let without_tree = |text: String| text.replace(&format!(" {TREE}/"), " ");
    Ok(built.map_err(|it| Unbuilt { cause: without_tree(it.cause), log: without_tree(it.log), ..it }))
}

/// `17` for `javac 17.0.15`.
fn version(here: &BuildFolder<'_>) -> Result<String, Error> {
    let (answer, _) = here.ask("javac", ["-version"])?;
    Ok(answer.trim_start_matches("javac ").chars().take_while(char::is_ascii_digit).collect())
}
