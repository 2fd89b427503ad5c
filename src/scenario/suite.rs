//! The built-in suite.
//!
//! Its games were found by the search in `suite/`, and are stored so that the suite starts at once and marks
//! stay comparable between releases. A test holds the stored file against the search.

#[cfg(test)]
mod builder;
mod derived;
#[cfg(test)]
mod near_misses;
#[cfg(test)]
mod stories;
#[cfg(test)]
mod tests;

use super::attempt::PLAIN;

const STORED: &str = include_str!("suite/cases.txt");
/// Comes before each name in the stored file. It has its own line break, since a script may end without one.
const HEADING: &str = "\n## ";

/// A `group/name` and a script.
pub(crate) type Case = (String, String);

/// The suite for the default rules, the simplest group first.
pub(crate) fn cases() -> impl Iterator<Item = Case> {
    let stored = STORED.split(HEADING).filter_map(|case| case.split_once('\n'));
    let mut cases: Vec<_> = stored.map(|(name, script)| (name.to_owned(), script.to_owned())).collect();
    cases.extend(derived::cases(PLAIN, &cases));
    by_group(cases).into_iter()
}

fn group(name: &str) -> &str {
    name.split_once('/').map_or(name, |(group, _)| group)
}

/// Gathers each group at the place of its first case.
fn by_group(mut cases: Vec<Case>) -> Vec<Case> {
    let groups: Vec<_> = cases.iter().map(|(name, _)| group(name).to_owned()).collect();
    cases.sort_by_cached_key(|(name, _)| groups.iter().position(|first| first == group(name)));
    cases
}
