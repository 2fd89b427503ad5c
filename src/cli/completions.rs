//! `checkers-batch completions`, made from the definition of the command line.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure, Status, console};

/// Write a tab-completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  checkers-batch completions bash > ~/.local/share/bash-completion/completions/checkers-batch
  checkers-batch completions fish > ~/.config/fish/completions/checkers-batch.fish")]
pub(super) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    // Into memory first, because the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    console::print(match args.shell {
        // It spells the hyphen in our name in two ways, and then completes nothing after a subcommand.
        Shell::Bash => script.replace("checkers__subcmd__batch", "checkers__batch"),
        Shell::Zsh => mend_zsh(&script).unwrap_or(script),
        _ => script,
    })?;
    Ok(Status::Fine)
}

/// The generator expects a script and then a subcommand, but the first word is one or the other.
fn mend_zsh(script: &str) -> Option<String> {
    const ARGUMENTS: &str = "_arguments \"${_arguments_options[@]}\" : \\\n";
    let (before, rest) = script.split_once(ARGUMENTS)?;
    let (options, rest) = rest.split_once("'::script")?;
    let restore_words = "words=(checkers-batch $words); (( CURRENT += 1 ))";
    let after_script =
        format!("    ;;\n    (script)\n{restore_words}\n{ARGUMENTS}{options}&& ret=0\n    ;;\nesac\n}}\n");
    let (body, helpers) = rest.split_once('\n')?.1.split_once("    ;;\nesac\n}\n")?;
    let body = body
        .replace("$line[2]", "$line[1]")
        .replacen("\":: :_checkers-batch_commands\"", "':: :{_checkers-batch_commands; _files}'", 1)
        .replacen("    case $state in", "    [[ $state && $line[1] == *[./]* ]] && state=script\n    case $state in", 1)
        // After the first of the paths, the form with two colons would offer no option.
        .replace("\n'*::", "\n'*:");
    Some(format!("{before}{ARGUMENTS}{options}{body}{after_script}{helpers}"))
}
