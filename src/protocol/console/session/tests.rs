#![expect(clippy::unwrap_used)]

use std::time::Duration;

use super::super::screen::text;
use super::*;
use crate::process::Program;

/// It replies with the number of its process, and with all the lines that it has had.
const ECHO: &str = r#"while read line; do all="$all$line"; echo "$$ $all"; done"#;

fn launcher(script: &str) -> Launcher {
    Launcher::new(Program::exact("sh".into(), vec!["-c".into(), script.into()]), Duration::from_mins(1))
}

/// Which process has replied, and to which lines.
fn say(session: &mut Session<'_>, line: &str) -> (String, String) {
    let reply = text(&session.say(line, LineKind::Move).unwrap().lines[0]);
    reply.split_once(' ').map(|(process, lines)| (process.to_owned(), lines.to_owned())).unwrap()
}

#[test]
fn a_fork_goes_on_with_the_running_program_and_leaves_its_parent_as_it_was() {
    let launcher = launcher(ECHO);
    let (mut parent, _) = Session::start(&launcher).unwrap();
    let (first, _) = say(&mut parent, "a");
    assert_eq!(say(&mut parent.fork_at(1).0, "b"), (first.clone(), "ab".to_owned()));
    let (second, lines) = say(&mut parent, "c");
    assert_eq!(lines, "ac");
    assert_ne!(second, first);
    assert_eq!(parent.record(), format!("a\n{first} a\nc\n{second} ac\n").as_bytes());
}

#[test]
fn only_a_fork_takes_a_reply_that_is_known() {
    let launcher = launcher(ECHO);
    let start = || Session::start(&launcher).unwrap().0;
    let known = say(&mut start(), "a");
    let mut fork = start().fork_at(0).0;
    assert_eq!(say(&mut fork, "a"), known);
    assert_eq!(say(&mut fork, "b").1, "ab");
    assert_ne!(say(&mut start(), "a").0, known.0);
}

#[test]
fn a_reply_is_not_known_where_the_program_began_differently() {
    let launcher = launcher(&format!("echo $$; {ECHO}"));
    let start = || Session::start(&launcher).unwrap().0;
    assert_ne!(say(&mut start(), "a").0, say(&mut start().fork_at(0).0, "a").0);
}
