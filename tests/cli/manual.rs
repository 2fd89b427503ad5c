//! The examples in the README and the manual are real. In them, a line of `...` stands for any lines.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::folder::{BINARY, Folder, fixture};

/// Each command of the `console` blocks, with the lines that it is shown to print.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(_, Vec<_>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples.last_mut().unwrap().1.push(line),
            }
        }
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// The examples' `./a.out` lets a piece jump a pawn of its own side, and their `./game` lets one step backward.
fn follow(page: &str, folder: Folder) {
    let folder = folder.with_student().with("a.out", "#!/bin/sh\nexec \"${0%/*}/student\" JumpsOwnPawn\n");
    fs::set_permissions(folder.path("a.out"), fs::Permissions::from_mode(0o755)).unwrap();
    let folder =
        folder.with_program("console", "console").with("game", "#!/bin/sh\nexec \"${0%/*}/console\" Menus StepsBack\n");
    fs::set_permissions(folder.path("game"), fs::Permissions::from_mode(0o755)).unwrap();
    let folder = folder.with_program("engine", "engine");
    let folder = folder.with("adapter", "#!/bin/sh\nexec \"${0%/*}/engine\" StartStaysOccupied\n");
    fs::set_permissions(folder.path("adapter"), fs::Permissions::from_mode(0o755)).unwrap();
    symlink(fixture(""), folder.path("fixtures")).unwrap();
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let examples = examples(&text);
    assert!(!examples.is_empty(), "{page} has no examples");
    let programs = Path::new(BINARY).parent().unwrap().display();
    for (command, shown) in examples {
        let printed = folder.shell(&format!("PATH='{programs}':$PATH LC_ALL=C; {{ {command}; }} 2>&1")).stdout;
        assert!(matches(&shown, &printed.trim_end().lines().collect::<Vec<_>>()), "{page}: $ {command}\n{printed}");
    }
}

#[test]
fn the_readme_is_true() {
    follow("README.md", Folder::new());
}

#[test]
fn the_manual_is_true() {
    for page in ["language", "explain", "ci", "checking", "console", "engines", "marking", "testing", "pdn"] {
        follow(&format!("docs/{page}.md"), Folder::with_script(fs::read(fixture("checkers_in.dat")).unwrap()));
    }
}
