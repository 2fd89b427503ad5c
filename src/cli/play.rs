//! `checkers-batch play`.

use super::{Failure, Status};

/// Play at the terminal
#[derive(clap::Args)]
#[command(hide = true)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<Status, Failure> {
    Err(Failure::new("`play` is not built yet"))
}
