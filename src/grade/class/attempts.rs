//! Which attempt counts, where a download has all that a student ever handed in.

use std::collections::BTreeSet;

use super::archive::Kind;
use super::blackboard::is_receipt;
use super::listing::Entry;
use super::tidy::is_document;
use crate::host::has_extension;

/// One attempt of a student. A later attempt compares as greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attempt {
    /// From the year down to the second, if it can be read.
    pub(super) time: Option<[u32; 6]>,
    /// As the download writes it. Empty if the layout has no attempts.
    pub(super) label: String,
}

/// The entries of the latest attempt, with a remark if there were others. A report or a sample run that was handed in
/// afterwards does not take the program's place. `None` if the attempts cannot be put in order.
pub(super) fn latest(entries: Vec<(Attempt, Entry)>) -> Option<(Vec<Entry>, Option<String>)> {
    let all: BTreeSet<_> = entries.iter().map(|(attempt, _)| attempt).collect();
    if all.len() > 1 && all.iter().any(|attempt| attempt.time.is_none()) {
        return None;
    }
    let is_work = |entry: &Entry| {
        entry.kind != Kind::Folder
            && !is_receipt(entry)
            && entry.path.last().is_some_and(|name| !is_document(name) && !has_extension(name.as_ref(), "dat"))
    };
    let chosen = entries.iter().map(|(attempt, entry)| (is_work(entry), attempt)).max()?.1.clone();
    let remark = (all.len() > 1).then(|| format!("of {} attempts, took that of {}", all.len(), chosen.label));
    Some((entries.into_iter().filter(|(attempt, _)| *attempt == chosen).map(|(_, entry)| entry).collect(), remark))
}
