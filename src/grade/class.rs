//! A class: whose work is where, in a download or in the folders that were listed.

mod archive;
mod attempts;
mod blackboard;
mod brightspace;
mod environments;
mod gradescope;
mod layout;
mod listed;
mod listing;
mod tidy;
mod unpacking;
mod versions;
mod wrapper;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub(super) use self::archive::{Allowance, Trouble, name_of};
use self::gradescope::Roster;
use self::layout::Claim;
pub(crate) use self::layout::{Doubt, Layout};
pub(super) use self::listed::is_same;
use self::listing::{Entry, Store};
pub(super) use self::tidy::{lack_of_work, see_through, unpack_archives};
use super::fingerprint::Fingerprint;
use super::student::{Student, composed};

pub(crate) struct Class {
    store: Store,
    pub(super) members: Vec<Member>,
    /// The download, or the listed folders, with no links in their paths.
    pub(super) sources: Vec<PathBuf>,
    pub(super) is_download: bool,
    /// The documents that lie beside the students' work and are nobody's.
    pub(crate) left_out: Vec<String>,
    /// Why the names of a Gradescope export cannot be read.
    pub(crate) roster_error: Option<String>,
}

pub(super) struct Member {
    pub(super) student: Student,
    pub(super) layout: Layout,
    /// What the download calls the first file or folder of the work.
    pub(super) top: String,
    /// Where the work is, as [`place`] gives it. An archive counts as a folder.
    pub(super) place: PathBuf,
    pub(super) is_late: bool,
    /// Which of several attempts or uploads was taken, a line each.
    pub(super) remarks: Vec<String>,
    /// Each with its path in the submission. `None` if it cannot be told which attempt is the latest.
    entries: Option<Vec<Entry>>,
}

/// Why there is no class to mark.
#[derive(Debug)]
pub(super) enum Error {
    Read(PathBuf, std::io::Error),
    Unclear(PathBuf, Doubt),
}

impl Class {
    /// The course system that has named the work of several students in it.
    pub(super) fn course_system(&self) -> Option<Layout> {
        // A student's own files, such as `board_1_2.cpp`, can pass for those of Canvas, so it takes a few more.
        self.members.get(2).map(|member| member.layout).filter(|layout| *layout != Layout::Plain)
    }

    /// Lists who is in the folder or archive, and unpacks nothing. The teacher's `own_files` may lie in it.
    pub(super) fn download(path: &Path, own_files: &[PathBuf]) -> Result<Self, Error> {
        let unreadable = |error| Error::Read(path.to_owned(), error);
        let unclear = |doubt| Error::Unclear(path.to_owned(), doubt);
        let real = path.canonicalize().map_err(unreadable)?;
        let (store, mut entries) = listing::list(&real, &real_paths(own_files)).map_err(unreadable)?;
        let home = real.join(wrapper::unwrap(&store, &mut entries).map_err(unclear)?);
        let mut class = Self::new(store, vec![real], true);
        if let Some(student) = gradescope::autograded(&class.store, &mut entries) {
            let top = gradescope::AUTOGRADED.to_owned();
            let (layout, place) = (Layout::Autograder, home.join(&top));
            class.members.push(Member {
                student,
                layout,
                top,
                place,
                is_late: false,
                remarks: Vec::new(),
                entries: Some(entries),
            });
            return Ok(class);
        }
        let roster = class.take_roster(&mut entries);
        // Every student in the roster gets a row, even one who has no folder.
        entries.extend(roster.keys().map(|folder| Entry::folder(folder)));
        let layout = layout::recognise(&entries, &roster).map_err(unclear)?;
        if layout != Layout::Plain {
            let strays = entries.extract_if(.., |entry| layout.claim(entry, &roster).is_none());
            class.left_out = strays.map(|entry| entry.top().to_owned()).collect();
        }
        class.gather(entries.into_iter().map(|entry| (home.as_path(), layout, &roster, entry)));
        class.members.sort_by_cached_key(|member| member.name().to_lowercase());
        Ok(class)
    }

    /// The same for `paths`, in their order. Each is read as it would be in a download of the folder that holds it.
    pub(super) fn listed(paths: &[PathBuf], own_files: &[PathBuf]) -> Result<Self, Error> {
        let own_files = real_paths(own_files);
        let listed = listed::resolve(paths, &own_files).map_err(|(path, error)| Error::Read(path, error))?;
        let mut class = Self::new(Store::Folder, listed.iter().map(|it| it.path.clone()).collect(), false);
        let mut homes = BTreeMap::new();
        for home in listed.iter().map(listed::Listed::home) {
            homes.entry(home).or_insert_with(|| {
                let mut siblings = listed::siblings(home, &own_files);
                let roster = class.take_roster(&mut siblings);
                (layout::recognise(&siblings, &roster).unwrap_or_else(|doubt| doubt.likeliest()), roster)
            });
        }
        let found = listed.iter().filter_map(|it| Some((it, homes.get(it.home())?)));
        class.gather(found.flat_map(|(it, (layout, roster))| {
            let entries = it.entries(&own_files).into_iter().filter(|entry| entry.path != [gradescope::METADATA]);
            entries.map(move |entry| (it.home(), *layout, roster, entry))
        }));
        Ok(class)
    }

    const fn new(store: Store, sources: Vec<PathBuf>, is_download: bool) -> Self {
        Self { store, members: Vec::new(), sources, is_download, left_out: Vec::new(), roster_error: None }
    }

    fn take_roster(&mut self, entries: &mut Vec<Entry>) -> Roster {
        let file = entries.extract_if(.., |entry| entry.path == [gradescope::METADATA]).last();
        let roster = file.map(|file| gradescope::roster(&self.store, &file)).transpose();
        roster.map_err(|cause| self.roster_error = Some(cause)).ok().flatten().unwrap_or_default()
    }

    /// Gives each entry, with the folder that it is in and that folder's layout, to its student.
    fn gather<'a>(&mut self, entries: impl Iterator<Item = (&'a Path, Layout, &'a Roster, Entry)>) {
        let (mut numbers, mut claimed) = (HashMap::new(), Vec::new());
        for (home, layout, roster, mut entry) in entries {
            let claim = layout.claim(&entry, roster).unwrap_or_else(|| Claim::plain(&entry));
            let Claim { layout, key, student, is_late, attempt, upload, path } = claim;
            let (top, place) = (entry.top().to_owned(), place(&home.join(key.replace('/', "_"))));
            let number = *numbers.entry(place.clone()).or_insert_with(|| {
                let member = Member { student, layout, top, place, is_late, remarks: Vec::new(), entries: None };
                claimed.push((member, Vec::new()));
                claimed.len() - 1
            });
            entry.path = path;
            claimed[number].1.push((upload, (attempt, entry)));
        }
        let from_blackboard = claimed.iter().filter(|(member, _)| member.layout == Layout::Blackboard);
        let names: Vec<_> = from_blackboard.map(|(member, _)| member.student.name.as_str()).collect();
        let title = blackboard::title(&names).to_owned();
        for (mut member, mut entries) in claimed {
            entries.sort_by_key(|(upload, _)| *upload);
            if let Some((mut entries, remark)) = attempts::latest(entries.into_iter().map(|it| it.1).collect()) {
                member.remarks.extend(remark);
                if member.layout == Layout::Canvas {
                    member.remarks.extend(versions::restore(&self.store, &mut entries));
                } else if member.layout == Layout::Blackboard {
                    member.student = blackboard::use_receipt(&self.store, &mut entries, &member.student.name, &title);
                }
                member.entries = Some(entries);
            }
            self.members.push(member);
        }
    }

    /// How many students it has, and their layout unless they are plain folders that were listed.
    pub(crate) fn size_and_layout(&self) -> (usize, Option<Layout>) {
        let layout = self.members.first().map(|first| first.layout);
        let is_shared = |layout: &Layout| self.members.iter().all(|member| member.layout == *layout);
        (self.members.len(), layout.filter(is_shared).filter(|layout| self.is_download || *layout != Layout::Plain))
    }

    /// What no submission may read. Beside a listed folder lie those of the students who were not listed.
    pub(crate) fn secrets(&self) -> Vec<PathBuf> {
        let homes = self.sources.iter().filter(|_| !self.is_download).filter_map(|source| source.parent());
        let all: BTreeSet<_> = homes.map(Path::to_owned).chain(self.sources.iter().cloned()).collect();
        all.into_iter().collect()
    }

    pub(super) fn fingerprint(&self, member: &Member) -> Option<Fingerprint> {
        self.store.fingerprint(member.entries.as_ref()?)
    }

    /// Writes one member's files into the empty folder `copy`, under the names that the student gave them.
    pub(super) fn extract(&self, member: &Member, copy: &Path, allowance: &mut Allowance) -> Result<(), Trouble> {
        self.store.extract(member.entries.as_ref().ok_or(Trouble::Unordered)?, copy, allowance)
    }
}

impl Member {
    /// The name that a course system gives the student, which is the same in a later download.
    pub(super) fn name(&self) -> String {
        if self.layout == Layout::Autograder { self.top.clone() } else { layout::name(&self.student) }
    }
}

/// A path as it is compared with that of an earlier run.
pub(super) fn place(path: &Path) -> PathBuf {
    composed(&name_of(path.as_os_str().as_encoded_bytes())).into()
}

fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().flat_map(|path| path.canonicalize()).collect()
}
