//! What we write for zsh, man and GitHub Actions, held against those tools.

use crate::folder::{Folder, assert_contains};

/// Types its argument and a tab into an interactive zsh, and prints the line as it then stands.
const COMPLETE: &str = r#"
zmodload zsh/zpty
cat > setup <<'END'
fpath=($PWD/functions $fpath)
autoload -U compinit && compinit -u -D
finish() { print -r -- $BUFFER > completed; exit }
zle -N finish; bindkey -e; bindkey '^T' finish
PS1='ready> '
END
zpty shell TERM=dumb zsh -f -i
zpty -w shell 'source ./setup'
zpty -r shell seen '*ready> *'
zpty -n -w shell "$1"$'\t\C-t'
while zpty -r shell seen; do :; done
cat completed
"#;

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_commands_files_and_the_options_after_either() {
    let script = Folder::new().run("completions zsh").fine();
    let folder = Folder::new().with("functions/_checkers-batch", script).with("driver", COMPLETE).with("week2.dat", "");
    for (typed, rest) in [
        ("expl", "ain"),
        ("wee", "k2.dat"),
        ("--overw", "rite"),
        ("week2.dat --overw", "rite"),
        ("explain --inv", "alid"),
        ("explain wee", "k2.dat"),
        ("test --ble", "ss"),
        ("test week2.dat --ble", "ss"),
        ("play xo --rules eng", "lish"),
        ("pdn ch", "eck"),
    ] {
        let line = folder.shell(&format!("timeout 60 zsh -f driver 'checkers-batch {typed}'")).fine();
        assert_eq!(line.trim_end(), format!("checkers-batch {typed}{rest}"));
    }
}

#[test]
fn the_single_man_page_holds_every_command_and_points_to_no_other() {
    let page = Folder::new().run("man").fine();
    assert!(!page.contains("(1)") && page.matches("\n.TH ").count() == 1, "{page}");
    for part in [".SH \"PLAY XO\"\n", "\\-\\-optional\\-captures", "\\-\\-fail\\-under"] {
        assert_contains(&page, part);
    }
}

#[test]
fn a_folder_of_man_pages_has_each_that_they_point_to() {
    let folder = Folder::new();
    folder.run("man .").fine();
    let names = folder.names();
    let pages = names.iter().map(|name| folder.read(name).replace("\\-", "-")).collect::<String>();
    let pointers: Vec<_> = pages.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert_eq!(pointers.len(), names.len() - 1);
    assert!(pointers.iter().all(|name| names.contains(&format!("{name}.1"))), "{pointers:?}");
}

#[test]
#[ignore = "needs actionlint"]
fn the_workflow_in_the_manual_passes_actionlint() {
    let (_, block) = include_str!("../../docs/ci.md").split_once("```yaml\n").unwrap();
    let folder = Folder::new().with("workflow.yml", block.split_once("```").unwrap().0);
    assert_eq!(folder.shell("actionlint workflow.yml").fine(), "");
}
