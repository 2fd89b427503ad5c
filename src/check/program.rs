//! One run of a program in a fresh folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::Error;
use crate::host::interrupt;
use crate::process::{Finished, Limits, Program, read_output, scratch_folder, supervise};
use crate::script::output::{OUTPUT_FILE, SCRIPT_FILE};
use crate::text::printable;

pub(super) struct Run {
    pub(super) process: Finished,
    pub(super) output: Option<Vec<u8>>,
    /// A file that it wrote under another name, if it wrote no output file.
    pub(super) stray_file: Option<String>,
}

/// `earlier_output` is what the output file holds beforehand, if it is there at all.
pub(super) fn run(
    program: &Program,
    script: &[u8],
    earlier_output: Option<&[u8]>,
    limits: Limits,
) -> Result<Run, Error> {
    let deferral = interrupt::defer();
    let folder = scratch_folder()?;
    let output_path = folder.path().join(OUTPUT_FILE);
    fs::write(folder.path().join(SCRIPT_FILE), script).map_err(Error::scratch)?;
    earlier_output.map_or(Ok(()), |text| fs::write(&output_path, text)).map_err(Error::scratch)?;

    let process = supervise(program.command(), None, folder.path(), limits, &deferral)?;
    let output = read_output(&output_path, limits.bytes)?;
    let stray_file = output.is_none().then(|| stray_file(folder.path())).flatten();
    Ok(Run { process, output, stray_file })
}

pub(super) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn stray_file(folder: &Path) -> Option<String> {
    let names = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    names.filter(|name| name != SCRIPT_FILE && name != OUTPUT_FILE).min().map(|name| printable(name.as_encoded_bytes()))
}
