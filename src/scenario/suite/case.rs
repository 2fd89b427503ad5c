//! A case of the suite, and its group.

/// A `group/name` and a script.
pub(crate) type Case = (String, String);

pub(crate) fn group(name: &str) -> &str {
    name.split_once('/').map_or(name, |(group, _)| group)
}

/// Gathers each group at the place of its first case.
pub(super) fn by_group(mut cases: Vec<Case>) -> Vec<Case> {
    let groups: Vec<_> = cases.iter().map(|(name, _)| group(name).to_owned()).collect();
    cases.sort_by_cached_key(|(name, _)| groups.iter().position(|first| first == group(name)));
    cases
}
