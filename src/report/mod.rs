//! Results in words, for people and for other tools.

pub(crate) mod kinds;
pub(crate) mod page;
