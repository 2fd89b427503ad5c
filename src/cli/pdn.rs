//! `checkers-batch pdn`.

use super::{Failure, Status};

/// Check real games
#[derive(clap::Args)]
#[command(hide = true)]
pub(super) struct Args {}

pub(super) fn run(_: &Args) -> Result<Status, Failure> {
    Err(Failure::new("`pdn` is not built yet"))
}
