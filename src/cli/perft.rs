//! `checkers-batch perft`.

use super::{Failure, Status};

/// Count positions
#[derive(clap::Args)]
#[command(hide = true)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<Status, Failure> {
    Err(Failure::new("`perft` is not built yet"))
}
