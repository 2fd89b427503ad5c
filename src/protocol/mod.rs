//! Talking to each kind of program: a [`Scenario`](crate::scenario::Scenario) goes in, and observations come out.
//! Knows no verdict.

mod case_format;
mod choice;
mod contract;
mod file;
mod listed;
mod misprint;
mod moves;
mod notation;
mod note;
mod observation;
mod printout;
mod remembered;
mod slip;
mod xo;

pub(crate) use case_format::CaseFormat;
pub(crate) use choice::{Choice, Kind, Misfit};
pub(crate) use contract::{Abilities, Error, Manner, Printed, Protocol};
pub(crate) use file::{ScriptNotation, script_of};
pub(crate) use listed::{Listed, MoveList};
pub(crate) use misprint::{Misprint, Pair, Strictness};
pub(crate) use notation::Notation;
pub(crate) use note::{Axis, BoardStyle, JumpStyle, MoveStyle, Note};
pub(crate) use observation::{Breakdown, Observation, Run, Standing};
pub(crate) use printout::Printout;
pub(crate) use slip::{Flip, Numbering, Slip, ZeroBased};
