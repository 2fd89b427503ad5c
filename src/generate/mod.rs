//! Writing scripts and measuring them: situations, seeded games, the built-in suite, coverage and shrinking.

mod attempt;
mod coverage;
mod generator;
mod line;
mod milestone;
mod random;
mod route;
mod scene;
mod shrink;
mod situation;
mod steering;
pub(crate) mod suite;

pub(crate) use coverage::Coverage;
pub(crate) use generator::{Generator, Percent, Plan};
pub(crate) use line::{Line, script_text};
pub(crate) use random::Seed;
pub(crate) use shrink::{Judge, shrink};
pub(crate) use steering::Pace;
