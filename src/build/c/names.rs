//! Names that the compiler misses, and that others know unasked. The header that supplies them is their only list.

use crate::build::source::Source;

pub(super) const HEADER: &str = "names.h";
pub(super) const TEXT: &str = include_str!("stand_ins/names.h");
/// With a name after it, this is the macro that asks the header for that name.
pub(super) const PREFIX: &str = "NEEDS_";

/// How GCC, Clang and their linkers say it. The name is the first thing that the line quotes.
const SIGNS: [&str; 13] = [
    "not declared",
    "not been declared",
    "undeclared",
    "not a member of",
    "does not name a",
    "unknown type name",
    "incomplete type",
    "implicit declaration",
    "error: no member named",
    "no template named",
    "no matching function",
    "undefined",
    "referenced from",
];

/// A function that the program has in some file is only waiting for that file, and is not supplied.
pub(super) fn to_supply(log: &str, family: &[&Source]) -> Vec<&'static str> {
    let lines = log.lines().filter(|line| SIGNS.iter().any(|sign| line.contains(sign)));
    let quoted = lines.filter_map(|line| line.split(['‘', '’', '`', '\'', '"']).nth(1));
    // A call is quoted with the types of its arguments, and a template with its own.
    let missed: Vec<_> = quoted.filter_map(|text| text.split(['(', '<']).next()).flat_map(words).collect();
    let known = words(TEXT).filter_map(|word| word.strip_prefix(PREFIX));
    // After `unsigned`, the compiler takes a type such as `__int64` for a variable, and blames the next word.
    let is_missed = |name: &&str| {
        missed.contains(name) || (name.starts_with("__int") && family.iter().any(|it| it.has(&["unsigned", name])))
    };
    known.filter(|name| is_missed(name) && !family.iter().any(|source| source.has_function(name))).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}
