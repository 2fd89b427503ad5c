//! The kinds of program that can be tested.

use std::time::Duration;

use super::contract::Protocol;
use super::file::{CommandFile, Place};
use super::misprint::Strictness;
use super::xo::Xo;
use crate::process::Program;
use crate::rules::{RuleSet, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    File,
    Stdio,
    Xo,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::File, Self::Stdio, Self::Xo];

    /// Its name, what it is for, and its rules unless others are chosen.
    pub(crate) const fn about(self) -> (&'static str, &'static str, RuleSet) {
        match self {
            Self::File => ("file", "reads checkers_in.dat and appends to checkers_out.dat", RuleSet::SingleJump),
            Self::Stdio => ("stdio", "the same on standard input and output", RuleSet::SingleJump),
            Self::Xo => ("xo", "the X/O console game, with moves such as 3a-4b", RuleSet::Kingless),
        }
    }
}

/// How programs are talked to.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) kind: Kind,
    pub(crate) rules: Rules,
    pub(crate) timeout: Duration,
    pub(crate) strictness: Strictness,
    /// To a console game's opening menus.
    pub(crate) answers: Vec<String>,
}

impl Choice {
    pub(crate) fn connect(&self, program: Program) -> Box<dyn Protocol> {
        let Self { rules, timeout, strictness, .. } = *self;
        match self.kind {
            Kind::File => Box::new(CommandFile::new(program, Place::File, rules, timeout, strictness)),
            Kind::Stdio => Box::new(CommandFile::new(program, Place::Stream, rules, timeout, strictness)),
            Kind::Xo => Box::new(Xo::new(program, self.answers.clone(), timeout)),
        }
    }
}
