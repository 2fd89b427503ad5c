//! Talking to each kind of program: a [`Scenario`](crate::scenario::Scenario) goes in, and observations come out.
//! Knows no verdict.

mod contract;
mod notation;
mod observation;
mod xo;

pub(crate) use contract::{Abilities, Error, Manner, Protocol, Slip};
pub(crate) use notation::{Layout, Notation};
pub(crate) use observation::{Breakdown, Observation, Run, Standing};
pub(crate) use xo::Xo;
