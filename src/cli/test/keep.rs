//! Saving the files of each failing run.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::check::Outcome;
use crate::cli::Failure;
use crate::text::printable_path;

pub(super) fn save(root: &Path, outcomes: &[Outcome]) -> Result<(), Failure> {
    for outcome in outcomes.iter().filter(|outcome| !outcome.files.is_empty()) {
        let name = Path::new(outcome.name.full.strip_suffix(".dat").unwrap_or(&outcome.name.full));
        let below: PathBuf = name.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let folder = root.join(below);
        fs::create_dir_all(&folder)
            .and_then(|()| outcome.files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes)))
            .map_err(|error| Failure::writing(&printable_path(&folder), &error))?;
    }
    Ok(())
}
