//! The built-in suite.
//!
//! Its games were found by the search in `suite/`, and are stored so that the suite starts at once and marks
//! stay comparable between releases. A test holds the stored file against the search.

#[cfg(test)]
mod builder;
#[cfg(test)]
mod near_misses;
#[cfg(test)]
mod stories;
#[cfg(test)]
mod tests;

const STORED: &str = include_str!("suite/cases.txt");
/// Comes before each name in the stored file. It has its own line break, since a script may end without one.
const HEADING: &str = "\n## ";

/// Each case's `group/name` and script, the simplest first.
pub(crate) fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    STORED.split(HEADING).filter_map(|case| case.split_once('\n'))
}
