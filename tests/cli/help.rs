//! Help and usage errors.

use insta::assert_snapshot;

use crate::folder::{Folder, assert_contains};

#[test]
fn every_command_has_help_with_an_example() {
    let folder = Folder::new();
    let mut waiting = vec![String::new()];
    while let Some(command) = waiting.pop() {
        let page = folder.run(&format!("{command} --help")).fine();
        assert_contains(&page, &format!("\n  checkers-batch{command} "));
        assert_contains(&page, "Examples:");
        let listed = page.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let below: Vec<_> =
            names.filter(|name| !["", "help"].contains(name)).map(|name| format!("{command} {name}")).collect();
        waiting.extend(below.into_iter().rev());
        assert_snapshot!(format!("help{}", command.replace(' ', "_")), page);
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    for args in ["explian", "explian game.dat", "Explain --json"] {
        assert_contains(&Folder::new().run(args).refused(), "did you mean `checkers-batch explain`?");
    }
}

#[test]
fn a_script_may_be_named_like_a_command() {
    let folder = Folder::new().with("explains", "load 1\nquit\n").with("explain", "load 1\nquit\n");
    assert_eq!(folder.run("explains -o -").fine(), folder.run("./explain -o -").fine());
}

#[test]
fn options_that_contradict_each_other_are_refused() {
    assert_contains(&Folder::new().run("--strict --keep-going").refused(), "cannot be used with");
}

#[test]
fn completions_and_the_man_page_know_every_command() {
    let folder = Folder::new();
    for args in ["completions bash", "completions zsh", "completions fish", "completions powershell"] {
        let script = folder.run(args).fine();
        for word in ["reset-totals-on-load", "fail-under", "perft"] {
            assert_contains(&script, word);
        }
    }
    assert_contains(&folder.run("man").fine(), ".TH checkers-batch 1");
    assert_eq!(folder.run("man pages").fine(), "");
    assert_contains(&folder.read("pages/checkers-batch-grade.1"), "\\-\\-build");
}
