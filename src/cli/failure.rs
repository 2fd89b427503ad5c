//! Why a command could not do its work. Each of these is exit code 2.

use std::io::{self, ErrorKind};

use crate::host::cause;
use crate::protocol::Guess;
use crate::script::{self, Diagnostics};
use crate::text::printable_path;
use crate::{check, golden, process, protocol};

pub(super) enum Failure {
    Message {
        text: String,
        help: Option<String>,
    },
    Script {
        name: String,
        found: Diagnostics,
    },
    /// A program that runs, but cannot be followed.
    NotUnderstood {
        text: String,
        dialogue: String,
        help: Option<&'static str>,
    },
    /// Also how clap asks for help or the version to be shown.
    Usage(clap::Error),
    /// The errors have been shown already.
    Reported,
    /// The reader of our output has had enough, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self::Message { text: text.into(), help: None }
    }

    #[must_use]
    pub(super) fn help(self, help: impl Into<String>) -> Self {
        match self {
            Self::Message { text, .. } => Self::Message { text, help: Some(help.into()) },
            other => other,
        }
    }

    pub(super) fn reading(name: &str, error: &io::Error) -> Self {
        Self::new(format!("cannot read {name}: {}", cause(error)))
    }

    pub(super) fn writing(name: &str, error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write {name}: {}", cause(error))),
        }
    }

    /// For `map_err` on a write to standard output.
    #[expect(clippy::needless_pass_by_value, reason = "`map_err` passes the error by value")]
    pub(super) fn stdout(error: io::Error) -> Self {
        Self::writing("standard output", &error)
    }

    /// A failed run of the script `name`, whose listener wrote to `output`.
    pub(super) fn running(name: &str, output: &str, error: script::Error) -> Self {
        match error {
            script::Error::Read(error) => Self::reading(name, &error),
            script::Error::Write(error) => Self::writing(output, &error),
            script::Error::Script(found) => Self::Script { name: name.to_owned(), found },
        }
    }
}

impl From<golden::Error> for Failure {
    fn from(error: golden::Error) -> Self {
        match error {
            golden::Error::Read(path, error) => Self::reading(&printable_path(&path), &error),
            golden::Error::Write(path, error) => Self::writing(&printable_path(&path), &error),
            golden::Error::Script { name, error: script::Error::Write(error) } => Self::new(format!("{name}: {error}")),
            golden::Error::Script { name, error } => Self::running(&name, "", error),
            golden::Error::Check(error) => error.into(),
        }
    }
}

impl From<check::Error> for Failure {
    fn from(error: check::Error) -> Self {
        let text = error.to_string();
        let (dialogue, help) = match error {
            check::Error::Protocol(protocol::Error::Process(error)) => return error.into(),
            check::Error::NoSuite(_) => return Self::new(text),
            check::Error::Protocol(protocol::Error::NotUnderstood { dialogue, guess, .. }) => {
                let help = guess.map(|guess| match guess {
                    Guess::WaitsAtMenu => "if it opens with menus, give --answer TEXT for each question",
                    Guess::FilesBesideItself => "give its source alone, as in `test -- sol.py`, which runs on a copy",
                    Guess::OnlyComputer => "if a menu has an entry for two players, choose it with --answer TEXT",
                    Guess::PicksFromList => "a list offers no invalid move to try, so a person has to test this game",
                    Guess::OtherSyntax => "say how a move is typed, as in --move '{row},{column} to {row},{column}'",
                    Guess::OtherKind => {
                        "to see where it goes wrong, say what it is with --protocol file, console or moves"
                    }
                });
                (dialogue, help)
            }
            check::Error::Unsteady { error_tail, .. } => {
                (error_tail, Some("look for a variable that is never set, or an index outside an array"))
            }
        };
        Self::NotUnderstood { text, dialogue: process::quote(&dialogue, 60), help }
    }
}

impl From<process::Error> for Failure {
    fn from(error: process::Error) -> Self {
        let failure = Self::new(error.to_string());
        match error {
            process::Error::Start { .. } | process::Error::Missing(_) => {
                failure.help("after the --, give a source file, an unpacked folder, or a command such as `./a.out`")
            }
            process::Error::Machine(_)
            | process::Error::Terminal(_)
            | process::Error::Sandbox(_)
            | process::Error::Scratch(_) => failure,
        }
    }
}
