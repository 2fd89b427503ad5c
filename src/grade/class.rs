//! A class as it was downloaded: one folder or archive with everybody's work.

mod archive;
mod code_page;
mod gradescope;
mod layout;
mod listing;
mod tidy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(super) use self::archive::{Allowance, Trouble};
use self::layout::{Claim, Layout};
use self::listing::{Entry, Store};
pub(super) use self::tidy::{lack_of_work, see_through, unpack_archives};
use super::Error;

pub(crate) struct Class {
    store: Store,
    pub(super) members: Vec<Member>,
    /// What the teacher should know about the download.
    pub(crate) warnings: Vec<String>,
}

/// Whose a submission is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Student {
    pub(crate) name: String,
    /// Empty if the download gives none.
    pub(crate) id: String,
}

pub(super) struct Member {
    pub(super) student: Student,
    /// The name for the row, which stays the same in a later download.
    pub(super) name: String,
    /// What the download calls it, as a sheet from `grade class/*` does.
    pub(super) old_name: String,
    pub(super) is_late: bool,
    layout: Layout,
    /// Each with its path in the submission.
    entries: Vec<Entry>,
}

impl Class {
    /// Lists who is in it, and unpacks nothing. What is in `left_out` is the teacher's own.
    pub(crate) fn open(path: &Path, left_out: &[PathBuf]) -> Result<Self, Error> {
        let (store, mut entries) = listing::list(path, left_out).map_err(Error::reading(path))?;
        layout::unwrap(&mut entries);
        let mut warnings = Vec::new();
        if let Some(student) = gradescope::autograded(&store, &mut entries) {
            let name = gradescope::AUTOGRADED.to_owned();
            let member =
                Member { student, old_name: name.clone(), name, is_late: false, layout: Layout::Gradescope, entries };
            return Ok(Self { store, members: vec![member], warnings });
        }
        let metadata = entries.extract_if(.., |entry| entry.path == [gradescope::METADATA]).last();
        let roster = metadata.map_or(Ok(BTreeMap::new()), |file| gradescope::roster(&store, &file));
        let roster = roster.unwrap_or_else(|cause| {
            warnings.push(format!("cannot read {}, so the students' names are missing: {cause}", gradescope::METADATA));
            BTreeMap::new()
        });

        let mut members = BTreeMap::new();
        // Whoever is listed gets a row, even without a folder.
        let listed = roster.keys().map(|folder| Entry::folder(folder));
        for mut entry in entries.into_iter().chain(listed) {
            let Claim { layout, key, student, name, is_late, path } = layout::claim(&entry, &roster);
            let old_name = std::mem::replace(&mut entry.path, path).into_iter().next().unwrap_or_default();
            let new = || Member { student, name, old_name, is_late, layout, entries: Vec::new() };
            members.entry(key).or_insert_with(new).entries.push(entry);
        }
        let mut members: Vec<_> = members.into_values().collect();
        members.sort_by_cached_key(|member| member.name.to_lowercase());
        if members.is_empty() {
            return Err(Error::EmptyClass(path.to_owned()));
        }
        // `hw_3_1001_ann.c` and `hw_3_1002_bob.c` cannot be told from two files of one student.
        if let [Member { layout: Layout::Canvas, name, entries, .. }] = &members[..]
            && entries.len() > 1
        {
            warnings.push(format!(
                "the names read as a Canvas download, with all files from one student, {name}; \
                 if they are from several, name each after its student"
            ));
        }
        Ok(Self { store, members, warnings })
    }

    /// Writes one member's files into the empty folder `copy`, under the names that the student gave them.
    pub(super) fn extract(&self, member: &Member, copy: &Path, allowance: &mut Allowance) -> Result<(), Trouble> {
        self.store.extract(&member.entries, copy, allowance)?;
        if member.layout == Layout::Canvas {
            tidy::drop_version_numbers(copy)?;
        }
        Ok(())
    }
}
