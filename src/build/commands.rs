//! Stand-ins for the commands of Windows with which programs clear the screen or wait for a key.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::folder::{BuildFolder, STAND_INS};
use super::in_words;
use super::source::Source;
use crate::process::Error;

const COMMANDS: [&str; 8] = ["chcp", "cls", "cmd", "cmd.exe", "color", "mode", "pause", "title"];
/// How C, Java and Python start a command. Its text is the string that follows.
const STARTERS: [&str; 6] = ["system", "ProcessBuilder", "exec", "call", "run", "Popen"];
const SCRIPT: &str = r#"#!/bin/sh
case "${0##*/} $*" in *[Cc][Ll][Ss]*) if [ -t 1 ]; then printf '\033[2J\033[H'; fi; esac
"#;

pub(super) struct Commands {
    /// It belongs at the end of the program's `PATH`.
    pub(super) folder: PathBuf,
    /// `None` if the program seems to know other systems too.
    pub(super) remark: Option<String>,
}

/// Writes those that the program starts, in the letter case that they have in its sources.
pub(super) fn supply(main: &Source, all: &[Source], here: &BuildFolder<'_>) -> Result<Option<Commands>, Error> {
    // Another program may lie beside it.
    let is_part = |it: &&Source| it.path == main.path || !it.can_start() || all.iter().any(|user| user.uses(it));
    let sources: Vec<_> = all.iter().filter(|it| it.language.goes_with(main.language)).filter(is_part).collect();
    let names: BTreeSet<_> = sources.iter().flat_map(|source| started(&source.text)).collect();
    if cfg!(windows) || names.is_empty() {
        return Ok(None);
    }
    for name in &names {
        #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix marks what may be started"))]
        let path = here.write_stand_in(name, SCRIPT)?;
        #[cfg(unix)]
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).map_err(Error::Scratch)?;
    }
    let is_portable = sources.iter().any(|source| source.text.contains("clear\"") || source.text.contains("clear'"));
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    let remark = (!is_portable).then(|| super::allowed_for(&format!("{} of Windows", in_words(&names))));
    Ok(Some(Commands { folder: here.folder.join(STAND_INS), remark }))
}

fn started(text: &str) -> impl Iterator<Item = &str> {
    let calls = STARTERS.iter().flat_map(|starter| text.split(starter).skip(1));
    let arguments = calls.filter_map(|rest| rest.trim_start().strip_prefix('('));
    let words = arguments.filter_map(|rest| rest.split(['"', '\'']).nth(1)?.split([' ', '>']).next());
    words.filter(|word| COMMANDS.iter().any(|command| command.eq_ignore_ascii_case(word)))
}
