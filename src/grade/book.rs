//! The marks folder: the names in it, its sheet and its feedback. Several runs may share one.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::class::Class;
use super::naming::{self, Known};
use super::sheet::{Mismatch, Record, Row, Sheet, key};
use super::submission::{self, Origin, Submission};
use super::{Error, register};
use crate::host::{self, interrupt};
use crate::process::Shortage;

const SHEET: &str = "grades.csv";
pub(crate) const INDEX: &str = "index.html";
const RESERVED: [&str; 3] = [SHEET, INDEX, register::FILE];
const LARGEST_SHEET: u64 = 64 << 20;
/// Saving on the way takes at most one part in this many of the time, however long the sheet.
const SAVING_SHARE: u32 = 50;

/// What the teacher should know about the sheet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Warning {
    #[error("cannot add to the old sheet, because {1}; it is kept as {path}", path = .0.display())]
    SetAside(PathBuf, Mismatch),
    #[error("the sheet is now in UTF-8, since its encoding lacks some new letters; the old one is kept as {}", .0.display())]
    Recoded(PathBuf),
    #[error("the sheet has more than one row for {0}; only the first was changed")]
    RepeatedRow(String),
}

pub(crate) struct Book {
    out: PathBuf,
    progress: Mutex<Progress>,
}

struct Progress {
    /// By the submissions' order.
    unsaved: BTreeMap<usize, Row>,
    /// The rows that this run has added, which stand in that order whichever was done first.
    added: HashMap<String, usize>,
    next_save: Instant,
    warnings: Vec<Warning>,
}

impl Book {
    /// Names the submissions at `paths`, and creates `out` unless it is refused.
    pub(crate) fn open(out: &Path, paths: &[PathBuf]) -> Result<(Self, Vec<Submission>), Error> {
        let folders = submission::folders(paths, out)?;
        // A lone submission may hold `out` itself.
        let holds_out = |folder: &Path| folders.len() > 1 && out.ancestors().any(|above| is_same(above, folder));
        if folders.is_empty() || folders.iter().any(|folder| holds_out(folder)) {
            return Err(Error::IntoSubmissions);
        }
        fs::create_dir_all(out).map_err(Error::writing(out))?;
        let real_out = out.canonicalize().map_err(Error::reading(out))?;

        let (mut names, mut is_refused) = (Vec::new(), false);
        let common = if let [folder] = &folders[..] { naming::common_name(folder) } else { None };
        let register = out.join(register::FILE);
        let registered = host::append(&register, |file| {
            let rows = read(&out.join(SHEET))?.unwrap_or_default().names().map(str::to_owned).collect();
            let known = Known { folders: register::read(&real_out)?, rows, common };
            names = naming::names(&folders, &known, &RESERVED);
            is_refused = names.iter().zip(&folders).any(|(name, folder)| is_same(&out.join(name), folder));
            if is_refused {
                return Err(ErrorKind::InvalidInput.into());
            }
            let new = names.iter().zip(&folders).filter(|(_, folder)| !known.folders.contains_key(*folder));
            register::write(file, &real_out, new)
        });
        registered.map_err(|error| if is_refused { Error::IntoSubmissions } else { Error::Write(register, error) })?;

        Ok(Self::with(out, folders.into_iter().map(Origin::Folder).zip(names)))
    }

    /// The same for the download at `path`. Its students are known by their names, so they need no register.
    pub(crate) fn open_for(out: &Path, path: &Path, mut class: Class) -> Result<(Self, Vec<Submission>), Error> {
        let sheet = read(&out.join(SHEET)).map_err(Error::reading(out))?.unwrap_or_default();
        let members = std::mem::take(&mut class.members);
        let wishes = members.iter().map(|member| [member.old_name.as_str(), member.name.as_str()]);
        let names = naming::of_students(wishes, &sheet.names().collect(), &RESERVED);
        if is_same(out, path) || names.iter().any(|name| is_same(&out.join(name), path)) {
            return Err(Error::IntoSubmissions);
        }
        fs::create_dir_all(out).map_err(Error::writing(out))?;
        let class = Arc::new(class);
        Ok(Self::with(out, members.into_iter().map(|member| Origin::Download(Arc::clone(&class), member)).zip(names)))
    }

    fn with(out: &Path, named: impl Iterator<Item = (Origin, PathBuf)>) -> (Self, Vec<Submission>) {
        let progress = Progress {
            unsaved: BTreeMap::new(),
            added: HashMap::new(),
            next_save: Instant::now(),
            warnings: Vec::new(),
        };
        let submissions = named.enumerate().map(|(number, (origin, place))| Submission { number, origin, place });
        (Self { out: out.to_owned(), progress: Mutex::new(progress) }, submissions.collect())
    }

    /// Every marked row of the sheet as it is saved now, with the folder of its feedback if its name can be one.
    pub(crate) fn records(&self) -> Result<Vec<(Record, Option<PathBuf>)>, Error> {
        let sheet = read(&self.sheet()).map_err(Error::reading(&self.sheet()))?.unwrap_or_default();
        let folder = |name: &Path| register::is_sound(name).then(|| self.out.join(name));
        Ok(sheet
            .records()
            .map(|record| (folder(record.name.as_ref()), record))
            .map(|(it, record)| (record, it))
            .collect())
    }

    pub(crate) fn sheet(&self) -> PathBuf {
        self.out.join(SHEET)
    }

    /// Writes all of a submission's files or none, and then takes its row.
    /// Rows are saved on the way, so that a run that is stopped keeps those that are done.
    pub(super) fn enter(&self, submission: &Submission, files: &[(&str, String)], row: Row) -> Result<(), Error> {
        let folder = self.out.join(&submission.place);
        fs::create_dir_all(&folder).and_then(|()| write_together(&folder, files)).map_err(Error::writing(&folder))?;

        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        progress.unsaved.insert(submission.number, row);
        let start = Instant::now();
        if start >= progress.next_save {
            // `close` tries again, and tells.
            let _ = self.save(&mut progress);
            progress.next_save = start + start.elapsed() * SAVING_SHARE;
        }
        Ok(())
    }

    /// Saves the last rows. The warnings hold even if that fails.
    pub(crate) fn close(&self) -> (Vec<Warning>, Result<(), Error>) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let saved = if progress.unsaved.is_empty() { Ok(()) } else { interrupt::saving(|| self.save(&mut progress)) };
        (std::mem::take(&mut progress.warnings), saved.map_err(Error::writing(&self.sheet())))
    }

    /// Reads the sheet anew each time, under the register's lock, since another run may have added to it.
    fn save(&self, progress: &mut Progress) -> io::Result<()> {
        host::append(&self.out.join(register::FILE), |_| {
            let mut warnings = Vec::new();
            let merged = read(&self.sheet())?.and_then(|old| progress.merged_into(old, &mut warnings));
            let (sheet, mismatch) = match merged {
                Ok(sheet) => (sheet, None),
                Err(mismatch) => {
                    (progress.merged_into(Sheet::default(), &mut warnings).map_err(io::Error::other)?, Some(mismatch))
                }
            };
            match (sheet.bytes(), mismatch) {
                (Ok(bytes), None) => host::write(&self.sheet(), bytes)?,
                (Err(bytes), None) => warnings.push(Warning::Recoded(self.supersede(&bytes)?)),
                (Ok(bytes) | Err(bytes), Some(why)) => warnings.push(Warning::SetAside(self.supersede(&bytes)?, why)),
            }
            progress.unsaved.clear();
            progress.warnings.append(&mut warnings);
            Ok(())
        })
    }

    /// Writes a new sheet, and gives the name that the old one has now.
    fn supersede(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let mut names = (1..u32::MAX).map(|number| self.out.join(format!("grades-old-{number}.csv")));
        let kept = names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(self.sheet(), &kept)?;
        host::write(&self.sheet(), bytes).or_else(|error| fs::rename(&kept, self.sheet()).and(Err(error)))?;
        Ok(kept)
    }
}

impl Progress {
    fn merged_into(&mut self, mut sheet: Sheet, warnings: &mut Vec<Warning>) -> Result<Sheet, Mismatch> {
        let (mut names, mut repeated) = (HashSet::new(), HashSet::new());
        for name in sheet.names().map(str::to_owned) {
            repeated.extend(names.replace(name));
        }
        sheet.merge(&self.unsaved.values().collect::<Vec<_>>())?;
        for (&number, row) in &self.unsaved {
            let name = key(row.name());
            warnings.extend(repeated.take(name).map(Warning::RepeatedRow));
            if !names.contains(name) {
                self.added.insert(name.to_owned(), number);
            }
        }
        sheet.order_by(|name| self.added.get(name).copied());
        Ok(sheet)
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.is_dir() && other.is_dir() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// A fault of the machine is an error, since it says nothing about the sheet.
fn read(path: &Path) -> io::Result<Result<Sheet, Mismatch>> {
    let bytes = fs::metadata(path).and_then(|file| match file.len() {
        _ if !file.is_file() => Err(io::Error::other("it is not a file")),
        0..=LARGEST_SHEET => fs::read(path),
        _ => Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_SHEET >> 20))),
    });
    match bytes {
        Ok(bytes) => Ok(Sheet::parse(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Ok(Sheet::default())),
        Err(error) if Shortage::behind(&error).is_some() => Err(error),
        Err(error) => Ok(Err(Mismatch::Unreadable(host::cause(&error)))),
    }
}

/// Each file is put in place only when all after it are written too.
fn write_together(folder: &Path, files: &[(&str, String)]) -> io::Result<()> {
    let Some(((name, text), rest)) = files.split_first() else {
        return Ok(());
    };
    host::replace(&folder.join(name), |file| {
        file.write_all(text.as_bytes()).and_then(|()| write_together(folder, rest))
    })
}
