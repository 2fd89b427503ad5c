//! The `checkers-batch` command.

fn main() -> std::process::ExitCode {
    checkers_batch::command_line()
}
