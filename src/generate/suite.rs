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
/// Starts the line that names a case in the stored file.
const HEADING: &str = "## ";

/// Each case's `group/name` and script, the simplest first.
pub(crate) fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    STORED.split(HEADING).filter_map(|case| case.split_once('\n'))
}
