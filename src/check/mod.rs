//! Holding output against what is expected: golden files, another program, a class of programs.

mod case;
mod compare;
mod departure;
mod error;
mod examiner;
mod finding;
pub(crate) mod fixtures;
pub(crate) mod fuzz;
pub(crate) mod junit;
mod locate;
mod outcome;
mod patience;
mod program;
pub(crate) mod summary;
mod verdict;

pub(crate) use case::{Case, CaseName, Caveat};
pub(crate) use compare::Strictness;
pub(crate) use error::Error;
pub(crate) use examiner::{Examiner, Terms};
pub(crate) use outcome::{Fault, Outcome};
pub(crate) use verdict::Verdict;
