//! `perft` and `pdn check`.

fn main() {}
