//! Writing scripts and measuring them: situations, seeded games, the built-in suite, coverage and shrinking.

mod attempt;
mod coverage;
mod generator;
mod line;
mod milestone;
mod random;
mod route;
mod scene;
mod search;
mod shrink;
mod situation;
mod steering;
mod step;
pub(crate) mod suite;

pub(crate) use coverage::Coverage;
pub(crate) use generator::{Generator, Percent, Plan};
pub(crate) use line::{Line, Spacing, script_text};
pub(crate) use random::Seed;
pub(crate) use scene::Scene;
pub(crate) use search::Search;
pub(crate) use shrink::{Judge, shrink};
pub(crate) use steering::Pace;
pub(crate) use step::{Action, Role, Scenario, Step, Typo};
