use std::collections::HashSet;

use super::{HEADING, STORED, Setting, cases, examples, search};
use crate::rules::{RuleSet, Rules};
use crate::scenario::Coverage;
use crate::scenario::situation::Situation;
use crate::script::{Options, Tolerance};

/// With `UPDATE_SUITE=1` this stores what the search finds.
#[test]
#[ignore = "searches for seconds; .ci/run runs it"]
fn the_stored_suite_is_what_the_search_finds() -> std::io::Result<()> {
    let found = search(Setting::new(Rules::default(), None));
    let text: String = found.iter().flat_map(|(name, script)| [HEADING, name, "\n", script]).collect();
    if std::env::var_os("UPDATE_SUITE").is_some() {
        return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/scenario/suite/cases.txt"), text);
    }
    assert!(text == STORED, "the search finds another suite; see docs/architecture.md");
    Ok(())
}

#[test]
fn the_suite_is_strict_and_covers_everything() -> Result<(), crate::Error> {
    let mut coverage = Coverage::default();
    for (_, script) in cases() {
        coverage.add(script.as_bytes(), Options { tolerance: Tolerance::Strict, ..Options::default() })?;
    }
    assert_eq!(coverage.names(false), [""; 0]);
    Ok(())
}

#[test]
fn each_case_has_a_name_of_its_own() {
    assert_eq!(cases().map(|(name, _)| name).collect::<HashSet<_>>().len(), cases().count());
}

#[test]
fn the_possible_situations_are_those_that_some_board_allows() {
    for rules in RuleSet::ALL.map(RuleSet::rules) {
        let found: Vec<_> = examples::by_situation(rules).into_keys().collect();
        assert_eq!(found, Situation::all(rules).collect::<Vec<_>>(), "{rules:?}");
    }
}
