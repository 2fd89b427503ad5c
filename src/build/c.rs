//! Building C and C++: plainly at first, and after that as the author's compiler may have done it.

mod includes;
mod liberties;
mod names;
mod underlined;
mod units;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use self::includes::Includes;
use self::liberties::Liberties;
use self::units::Units;
use super::folder::{Attempted, BuildFolder, Problem, STAND_INS, Unbuilt};
use super::source::{Language, Source};
use super::{Built, in_words, makefile};
use crate::process::{Error, Program};

const PROGRAM: &str = if cfg!(windows) { ".program.exe" } else { ".program" };
/// For each standard. A try that gets further brings new errors to light.
const MOST_TRIES: u32 = 16;

/// One way to read the sources. They are tried in turn.
struct Standard {
    compiler: &'static str,
    options: &'static str,
    /// Whether the files in C are compiled as C, in a program that is in C++.
    keeps_c_apart: bool,
    /// It completes "built ...", and is empty for the usual way.
    remark: &'static str,
}

const fn standard(compiler: &'static str, options: &'static str, remark: &'static str) -> Standard {
    Standard { compiler, options, keeps_c_apart: false, remark }
}

const FOR_C: &[Standard] = &[
    standard("cc", "", ""),
    standard(
        "cc",
        "-std=gnu11 -fgnu89-inline -Wno-implicit -Wno-int-conversion -Wno-incompatible-pointer-types",
        "as C11",
    ),
    standard("cc", "-std=gnu89", "as C89"),
    standard("c++", "", "as C++"),
];

const FOR_CPP: &[Standard] = &[
    standard("c++", "", ""),
    Standard { keeps_c_apart: true, ..standard("c++", "", "with its .c files as C") },
    standard("c++", "-std=gnu++14", "as C++14"),
    standard("c++", "-std=gnu++2b", "as C++23"),
    standard("c++", "-std=gnu++98", "as C++98"),
    // Visual Studio needs no definition of a class's constant, and an optimiser seldom does.
    standard("c++", "-O1", "with optimisation"),
];

/// Options that are added once the compiler or the linker has said any of the `signs`.
#[derive(PartialEq, Eq)]
struct Allowance {
    signs: &'static [&'static str],
    options: &'static str,
    /// It completes "allowed for ...".
    remark: &'static str,
}

/// A proper `main` is put after the renamed one, and calls it.
const VOID_MAIN: Allowance = Allowance {
    signs: &["main’ must return", "main' must return"],
    options: "-Dmain=stand_in_main",
    remark: "`void main`",
};

const ALLOWANCES: &[Allowance] = &[
    Allowance {
        signs: &["multiple definition", "duplicate symbol"],
        options: "-fcommon",
        remark: "a variable defined in a header",
    },
    VOID_MAIN,
    Allowance {
        signs: &["[-fpermissive]", "extra qualification"],
        options: "-fpermissive -fms-extensions",
        remark: "what only lenient compilers accept",
    },
    Allowance {
        signs: &["as different kind of", "ambiguating new declaration"],
        options: "-include ./.stand-ins/own_names.h",
        remark: "a name that this machine's library has too",
    },
    Allowance {
        signs: &["converting to execution character set", "error: stray '\\3", "error: stray ‘\\3"],
        options: "-finput-charset=ISO-8859-1",
        remark: "letters in an 8-bit encoding",
    },
    Allowance { signs: &["narrowing"], options: "-Wno-narrowing", remark: "narrowing conversions" },
    Allowance { signs: &["`pthread_"], options: "-pthread", remark: "threads" },
    Allowance { signs: &["`initscr'", "\"_initscr\""], options: "-lncurses", remark: "the curses library" },
];

const PROPER_MAIN: &[u8] = include_bytes!("c/stand_ins/void_main.h");
const UNDEFINED: [&str; 3] = ["undefined reference", "undefined symbol", "Undefined symbols"];

pub(super) fn build(main: &Source, all: &[Source], here: &BuildFolder<'_>) -> Attempted<Built> {
    let mut family: Vec<_> = all.iter().filter(|source| source.language.goes_with(main.language)).collect();
    family.sort_by_key(|source| main.distance(source));
    let units = Units::of(main, &family);
    let mut build = Build {
        here,
        main,
        units: &units,
        includes: Includes::new(&family),
        liberties: Liberties::default(),
        as_written: None,
        names: BTreeSet::new(),
        allowances: Vec::new(),
    };
    let mut failure: Option<Unbuilt> = None;
    for standard in if units.first().iter().all(|unit| unit.language == Language::C) { FOR_C } else { FOR_CPP } {
        if standard.keeps_c_apart && !units.has_c() {
            continue;
        }
        let unbuilt = match build.persist(standard, &family)? {
            Ok(()) => return Ok(Ok(build.finished(standard))),
            Err(unbuilt) => unbuilt,
        };
        // A file of C++ may be named as one of C, and its standard headers have no extension.
        let is_lacking = |header: &str| standard.compiler == "c++" || header.contains('.');
        let is_hopeless = unbuilt.problem != Problem::Rejected || includes::missing(&unbuilt.log).any(is_lacking);
        // The usual standard's errors are the ones to read, unless another gets as far as the linker.
        if failure.as_ref().is_none_or(|first| !first.says(&UNDEFINED) && unbuilt.says(&UNDEFINED)) {
            failure = Some(unbuilt);
        }
        if is_hopeless {
            break;
        }
    }
    let failure = failure.unwrap_or_else(|| Unbuilt::new(Problem::NoProgram, "there is nothing to compile".to_owned()));
    if failure.problem == Problem::Rejected
        && let Some(built) = makefile::build(main, here)?
    {
        return Ok(Ok(built));
    }
    // An error in a line that has been rewritten would be of no use to its author.
    let failure = build.as_written.filter(|_| failure.says(&[liberties::CAST])).unwrap_or(failure);
    let lacking = includes::missing(&failure.log).next().map(str::to_owned);
    Ok(Err(match lacking {
        Some(header) => failure.because(format!("it includes {header}, which is neither handed in nor installed here")),
        None => failure,
    }))
}

/// All that has been allowed for so far.
struct Build<'a> {
    here: &'a BuildFolder<'a>,
    main: &'a Source,
    units: &'a Units<'a>,
    includes: Includes<'a>,
    liberties: Liberties,
    /// The last failure before any of those was mended.
    as_written: Option<Unbuilt>,
    names: BTreeSet<&'static str>,
    allowances: Vec<&'static Allowance>,
}

impl Build<'_> {
    /// Compiles again for as long as the errors show something new to allow for, or that files are lacking.
    fn persist(&mut self, standard: &Standard, family: &[&Source]) -> Attempted<()> {
        let (mut units, mut larger) = (self.units.first(), self.units.larger());
        // What another standard seemed to need would only be in the way, and in the remarks.
        (self.names, self.allowances) = (BTreeSet::new(), Vec::new());
        let mut tries = 0;
        loop {
            tries += 1;
            let unbuilt = match self.compile(standard, units)? {
                Err(unbuilt) if unbuilt.problem == Problem::Rejected && tries < MOST_TRIES => unbuilt,
                result => return Ok(result),
            };
            if !self.allow_for(&unbuilt, family)? {
                match larger.next().filter(|_| unbuilt.says(&UNDEFINED)) {
                    Some(more) => units = more,
                    None => return Ok(Err(unbuilt)),
                }
            }
        }
    }

    /// Whether anything has changed.
    fn allow_for(&mut self, unbuilt: &Unbuilt, family: &[&Source]) -> Result<bool, Error> {
        includes::write_stand_ins(self.here)?;
        // Without a header, every other error means nothing.
        if includes::missing(&unbuilt.log).next().is_some() {
            return self.includes.mend(&unbuilt.log, self.here);
        }
        let has_mended = self.liberties.mend(&unbuilt.log, family, self.here)?;
        if has_mended {
            self.as_written.get_or_insert_with(|| unbuilt.clone());
        }
        let before = self.names.len() + self.allowances.len();
        self.names.extend(names::to_supply(&unbuilt.log, family));
        for allowance in ALLOWANCES.iter().filter(|allowance| unbuilt.says(allowance.signs)) {
            if !self.allowances.contains(&allowance) {
                self.allowances.push(allowance);
                if *allowance == VOID_MAIN {
                    let with_main =
                        |text: &[u8]| [text.strip_suffix(PROPER_MAIN).unwrap_or(text), PROPER_MAIN].concat();
                    self.here.edit(&self.main.path, with_main)?;
                }
            }
        }
        Ok(has_mended || self.names.len() + self.allowances.len() > before)
    }

    /// Without optimisation, as in a beginner's own build: it turns slips such as a missing `return` into crashes.
    fn compile(&self, standard: &Standard, units: &[&Source]) -> Attempted<()> {
        let dotted = |path: &Path| OsString::from(Path::new(".").join(path));
        let mut arguments: Vec<OsString> = ["-w", "-o", PROGRAM].map(Into::into).into();
        arguments.extend(self.units.folders().flat_map(|folder| ["-iquote".into(), dotted(folder)]));
        for unit in units {
            let is_apart = standard.keeps_c_apart && unit.language == Language::C;
            arguments.extend(is_apart.then(|| "-xc".into()));
            arguments.push(dotted(&unit.path));
            arguments.extend(is_apart.then(|| "-xnone".into()));
        }
        let options = self.allowances.iter().map(|allowance| allowance.options).chain([standard.options, "-lm"]);
        arguments.extend(options.flat_map(str::split_whitespace).map(OsString::from));
        // These come after the options, since a header among those must be the first that is read.
        let headers = [(names::HEADER, !self.names.is_empty()), (liberties::HEADER, self.liberties.need_header())];
        let headers = headers.into_iter().filter_map(|(header, is_needed)| is_needed.then_some(header));
        arguments.extend(headers.flat_map(|header| ["-include".into(), dotted(&Path::new(STAND_INS).join(header))]));
        arguments.extend(self.names.iter().map(|name| format!("-D{}{name}", names::PREFIX).into()));
        self.here.run(standard.compiler, &arguments)
    }

    fn finished(&self, standard: &Standard) -> Built {
        let names: Vec<_> = self.names.iter().map(|name| format!("`{name}`")).collect();
        let mut allowed = self.includes.remarks();
        allowed.extend((!names.is_empty()).then(|| format!("the undeclared {}", in_words(&names))));
        allowed.extend(self.allowances.iter().map(|allowance| allowance.remark.to_owned()));
        allowed.extend(self.liberties.remarks());
        let built = (!standard.remark.is_empty()).then(|| format!("built {}", standard.remark));
        let allowed = (!allowed.is_empty()).then(|| super::allowed_for(&allowed.join("; ")));
        let program = Program::exact(self.here.folder.join(PROGRAM).into(), Vec::new());
        Built { program, remarks: built.into_iter().chain(allowed).collect() }
    }
}
