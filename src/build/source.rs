//! One source file, and what can be seen in it without compiling it.

use std::path::{Path, PathBuf};

use super::words;

const WINDOW_LIBRARIES: [&str; 8] = ["javafx", "swing", "awt", "tkinter", "pygame", "PyQt5", "PyQt6", "turtle"];
const TEST_LIBRARIES: [&str; 3] = ["junit", "unittest", "pytest"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Java,
    Python,
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "py" | "pyw" => Some(Self::Python),
            _ if is_header(path) => Some(Self::Cpp),
            _ => None,
        }
    }

    /// Whether one program can have files in both.
    pub(super) fn goes_with(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|it| matches!(it, Self::C | Self::Cpp))
    }
}

/// Whether the file is in a language that can be built.
pub(crate) fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

pub(super) fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["h", "hpp", "hh", "hxx", "inc", "inl", "ipp", "tpp"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// The file in an `#include` line.
#[derive(Clone, Copy)]
pub(super) struct Include<'a> {
    pub(super) name: &'a str,
    /// With its quotes or angle brackets.
    pub(super) with_brackets: &'a str,
}

impl Include<'_> {
    /// As on Windows, letter case does not count, and a backslash ends a folder.
    fn parts_in_common(self, file: &Source) -> usize {
        let pairs = self.name.rsplit(['/', '\\']).zip(file.path.iter().rev());
        pairs.take_while(|(written, real)| real.eq_ignore_ascii_case(written)).count()
    }

    pub(super) fn fits(self, file: &Source) -> bool {
        self.parts_in_common(file) > 0
    }

    /// The first of those that it fits best.
    pub(super) fn among<'a>(self, files: &[&'a Source]) -> Option<&'a Source> {
        let closeness = |file: &&Source| (self.parts_in_common(file), file.path.ends_with(self.name));
        files.iter().copied().rev().filter(|file| self.fits(file)).max_by_key(closeness)
    }
}

pub(super) struct Source {
    /// Below the folder of the build.
    pub(super) path: PathBuf,
    pub(super) language: Language,
    pub(super) text: String,
    pub(super) words: Vec<String>,
    /// Whether the user asked for this file.
    pub(super) is_named: bool,
}

impl Source {
    pub(super) fn new(path: PathBuf, language: Language, text: String) -> Self {
        Self { path, language, words: words::split(&text, language == Language::Python), text, is_named: false }
    }

    pub(super) fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    pub(super) fn has(&self, phrase: &[&str]) -> bool {
        self.words.windows(phrase.len()).any(|words| words == phrase)
    }

    /// Each word with how many braces are open around it.
    pub(super) fn depths(&self) -> impl Iterator<Item = (usize, usize)> {
        self.words.iter().enumerate().scan(0_usize, |depth, (index, word)| {
            *depth = (*depth + usize::from(word == "{")).saturating_sub((word == "}").into());
            Some((index, *depth))
        })
    }

    pub(super) fn can_start(&self) -> bool {
        match self.language {
            Language::Python => self.stem() != "__init__" && self.stem() != "setup",
            Language::Java => self.has(&["void", "main", "("]),
            Language::C | Language::Cpp => {
                !is_header(&self.path) && ["main", "_tmain"].iter().any(|it| self.has(&[it, "("]))
            }
        }
    }

    /// A Python file that only defines things would do nothing.
    pub(super) fn does_something(&self) -> bool {
        let is_action = |line: &str| {
            let first = line.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
            let is_call = line.contains('(') && !line.split('(').next().is_some_and(|head| head.contains('='));
            ["if", "for", "while", "with", "try"].contains(&first)
                || (is_call && !["", "def", "class", "import", "from"].contains(&first))
        };
        self.language != Language::Python || self.text.lines().any(is_action)
    }

    /// Its name alone may say so, though a beginner gives such a name to the real program too.
    pub(super) fn is_test(&self) -> bool {
        let name = self.stem();
        name.to_lowercase().starts_with("test")
            || ["Test", "Tests", "_test", "_tests"].iter().any(|it| name.ends_with(it))
            || self.is_surely_test()
    }

    pub(super) fn is_surely_test(&self) -> bool {
        let mut folders = self.path.parent().into_iter().flatten();
        folders.any(|folder| folder == "test" || folder == "tests")
            || TEST_LIBRARIES.iter().any(|library| self.has(&[library]))
    }

    /// It uses a library for windows, and does not read the console.
    pub(super) fn is_window(&self) -> bool {
        WINDOW_LIBRARIES.iter().any(|library| self.has(&[library])) && !self.reads_console()
    }

    pub(super) fn reads_console(&self) -> bool {
        let ways: [&[&str]; 4] = [&["System", ".", "in"], &["System", ".", "console"], &["input", "("], &["stdin"]];
        ways.iter().any(|words| self.has(words))
    }

    /// Whether it declares or defines this function, outside any class.
    pub(super) fn has_function(&self, name: &str) -> bool {
        let is_there = |index: usize| matches!(&self.words[index..], [word, next, ..] if word == name && next == "(");
        self.depths().any(|(index, depth)| depth == 0 && is_there(index))
    }

    /// Whether it needs a file from above its own folder.
    pub(super) fn looks_up(&self) -> bool {
        self.includes().any(|include| include.name.starts_with(".."))
    }

    pub(super) fn includes(&self) -> impl Iterator<Item = Include<'_>> {
        self.text.lines().filter_map(|line| {
            let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
            let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
            Some(Include { name, with_brackets: &rest[..name.len() + 2] })
        })
    }

    pub(super) fn uses(&self, other: &Self) -> bool {
        let is_used = || match self.language {
            Language::C | Language::Cpp => self.includes().any(|include| include.fits(other)),
            Language::Java => self.has(&[other.stem()]),
            Language::Python => {
                let is_import = |line: &&str| ["import ", "from "].iter().any(|it| line.trim_start().starts_with(it));
                let mut names = self.text.lines().filter(is_import).flat_map(|line| line.split([' ', ',', '.']));
                names.any(|name| name == other.stem())
            }
        };
        self.stem() != other.stem() && self.language.goes_with(other.language) && is_used()
    }

    /// How many steps lead from its folder to the other's. Of two copies of a file, the nearer one is meant.
    pub(super) fn distance(&self, other: &Self) -> (usize, usize) {
        let shared = self.path.iter().zip(&other.path).take_while(|(one, other)| one == other).count();
        (self.path.iter().count() - shared, other.path.iter().count() - shared)
    }

    /// The parts of a Java file's package.
    pub(super) fn package(&self) -> Vec<&str> {
        let declared = self.words.first().is_some_and(|first| first == "package") && self.language == Language::Java;
        let words = self.words.iter().skip(1).take_while(|word| declared && *word != ";");
        words
            .map(String::as_str)
            .filter(|word| word.starts_with(|it: char| it.is_alphanumeric() || it == '_'))
            .collect()
    }
}
