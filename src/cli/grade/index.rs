//! Writing the page of the class.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::{Failure, console};
use crate::grade::{Book, INDEX};
use crate::host;
use crate::report::class_page::{self, Entry};
use crate::report::gradescope::{self, Findings};
use crate::text::printable_path;

pub(super) fn write(book: &Book, out: &Path) -> Result<(), Failure> {
    let findings = |folder: PathBuf| Findings::read(&fs::read(folder.join(gradescope::FILE)).ok()?);
    let records = book.records()?.into_iter();
    let class: Vec<_> = records.map(|(record, folder)| Entry { record, findings: folder.and_then(findings) }).collect();
    let path = out.join(INDEX);
    if class.is_empty() {
        return Ok(());
    }
    if path.exists() && !(path.is_file() && fs::read(&path).is_ok_and(|old| class_page::is_ours(&old))) {
        console::warn(&format!("{} is not a page of marks, so it is left as it is", printable_path(&path)));
        return Ok(());
    }
    host::write(&path, class_page::page(&class)).map_err(|error| Failure::writing(&printable_path(&path), &error))
}
