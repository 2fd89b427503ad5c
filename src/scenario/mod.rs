//! What to try on a program, under any `Rules`: the situations that a move can test, and what is built on them,
//! which is the suites, seeded games, coverage and shrinking. Nothing here runs a program or judges one.

mod attempt;
mod case;
pub(crate) mod console_suite;
mod coverage;
mod from_script;
mod generator;
mod line;
mod milestone;
pub(crate) mod positions;
mod random;
mod referee;
pub(crate) mod route;
mod rule;
mod scene;
mod search;
mod shrink;
mod situation;
mod steering;
mod step;
pub(crate) mod suite;
mod topic;

pub(crate) use case::{Case, CaseName};
pub(crate) use coverage::Coverage;
pub(crate) use generator::{Generator, Percent, Plan};
pub(crate) use line::{Line, Spacing, script_text};
pub(crate) use random::Seed;
pub(crate) use referee::{Referee, Ruling};
pub(crate) use scene::Scene;
pub(crate) use search::Search;
pub(crate) use shrink::{Judge, shrink};
pub(crate) use steering::Pace;
pub(crate) use step::{Action, Role, Scenario, Step, Typo};
pub(crate) use topic::Topic;
