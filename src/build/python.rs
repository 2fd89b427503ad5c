//! Checking a program in Python, and choosing how to start it. A syntax error is a failed build, as in other languages.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::folder::{Attempted, BuildFolder, Problem, Unbuilt};
use super::source::Source;
use super::{Built, allowed_for};
use crate::process::{Error, Program};

/// What `start.py` allows for without a remark, each with the words in a source that call for it. A program that has
/// them may well run on every system.
const PRECAUTIONS: [(&str, &[&str]); 6] = [
    ("home", &["Path.home", "expanduser", "USERPROFILE"]),
    ("terminal", &["getlogin", "get_terminal_size"]),
    ("code-page", &["ansi\"", "ansi'", "ANSI\"", "ANSI'", "mbcs"]),
    ("sleep", &["time.sleep", "import sleep"]),
    ("own-place", &["__file__", "argv[0]", "sys.path[0]"]),
    ("windll", &["ctypes.windll", "import windll"]),
];

/// What `check.py` may find and `start.py` can allow for, each with its remark.
fn allowances() -> [(&'static str, String); 3] {
    [
        ("package", "ran it as a package".to_owned()),
        ("search-path", "looked for its modules in all its folders".to_owned()),
        ("windows", allowed_for("`msvcrt` or `winsound` of Windows")),
    ]
}

pub(super) fn build(main: &Path, all: &[Source], here: &BuildFolder<'_>) -> Attempted<Built> {
    let python = interpreter().ok_or_else(|| Error::Missing("python3".to_owned()))?;
    let check = here.write_stand_in("check.py", include_str!("python/check.py"))?;
    let (findings, checked) = here.ask(python, [&check, &Path::new(".").join(main)])?;
    let has_found = |finding: &str| findings.lines().any(|line| line == finding);
    let obstacle = match findings.lines().find_map(|line| line.strip_prefix("missing ")) {
        _ if has_found("python-2") => Some("it is written in Python 2, and only Python 3 is run".to_owned()),
        _ if has_found("newer-python")
            && let Err(unbuilt) = &checked =>
        {
            Some(format!("it seems to need a newer Python than this machine's; {}", unbuilt.cause))
        }
        Some(module) => Some(format!("it imports {module}, which is neither handed in nor installed here")),
        None => None,
    };
    match (checked, obstacle) {
        (Err(unbuilt), Some(cause)) => return Ok(Err(unbuilt.because(cause))),
        (Err(unbuilt), None) => return Ok(Err(unbuilt)),
        (Ok(()), Some(cause)) => return Ok(Err(Unbuilt::new(Problem::Rejected, cause))),
        (Ok(()), None) => {}
    }

    let (mut allowances, mut remarks): (Vec<_>, Vec<_>) =
        allowances().into_iter().filter(|(it, _)| has_found(it)).unzip();
    let is_in_a_source = |sign: &&str| all.iter().any(|source| source.text.contains(sign));
    allowances.extend(PRECAUTIONS.iter().filter(|(_, signs)| signs.iter().any(is_in_a_source)).map(|(it, _)| it));
    let unused: Vec<_> = findings.lines().filter(|line| line.starts_with("unused=")).collect();
    remarks.extend((!unused.is_empty()).then(|| allowed_for("an unused import of a module that is not installed")));
    allowances.extend(unused);
    let main = OsString::from(here.folder.join(main));
    let arguments = if allowances.is_empty() {
        vec![main]
    } else {
        let start = here.write_stand_in("start.py", include_str!("python/start.py"))?;
        vec![start.into(), here.folder.into(), main, allowances.join(" ").into()]
    };

    Ok(Ok(Built { program: Program::exact(python.into(), arguments), remarks }))
}

/// Python itself. What is on the `PATH` may be a version manager's script, which takes longer than a whole run.
fn interpreter() -> Option<&'static Path> {
    static PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        ["python3", "python"].into_iter().find_map(|name| {
            let question = ["-I", "-c", "import sys; print(sys.executable)"];
            let answer = Command::new(name).args(question).stdin(Stdio::null()).output().ok()?;
            Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim_end())).filter(|path| path.is_file())
        })
    });
    PYTHON.as_deref()
}
