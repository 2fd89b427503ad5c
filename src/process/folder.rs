//! The scratch folder of a run.

use std::path;

use super::Error;

pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, Error> {
    let parent = path::absolute(std::env::temp_dir()).map_err(Error::Scratch)?;
    tempfile::Builder::new().prefix("checkers-batch-").tempdir_in(parent).map_err(Error::Scratch)
}
