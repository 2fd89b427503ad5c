//! Finding the first command at which a program departs, by running it on prefixes of the script.

use std::io::Write;

use super::departure::Departure;
use super::finding::Finding;
use super::{Case, Error};
use crate::script::{Command, LevelCount, LevelNumber, interpret};
use crate::text::{LineNumber, line_end};

/// Beyond this many commands, a board after each would be too much output.
const LONGEST_TRACE: usize = 20_000;

/// A command after which the script can be cut.
#[derive(Clone, Copy)]
struct Cut {
    line: LineNumber,
    level: Option<LevelNumber>,
    loaded: usize,
    /// The length of the script up to the end of this line.
    end: usize,
}

struct Search<'a, F> {
    case: &'a Case,
    cuts: Vec<Cut>,
    run: F,
}

/// A prefix that fails, by the index of its last command.
struct Failing {
    index: usize,
    probe: Case,
    finding: Finding,
}

/// `run` gives what is wrong with the program on a case. There is no departure if no prefix shows anything.
pub(super) fn locate(
    case: &Case,
    run: impl Fn(&Case) -> Result<Option<Finding>, Error>,
) -> Result<Option<Departure>, Error> {
    let search = Search { case, cuts: cuts(case), run };
    let Some(last) = search.cuts.len().checked_sub(1) else {
        return Ok(None);
    };
    let Some(mut first) = search.first_failing(last)? else {
        return Ok(None);
    };
    // A mistake can heal, as when a piece that was not crowned is captured, and then halving may pass it by.
    if let Some(earlier) = search.first_wrong_board(first.index)? {
        first = search.first_failing(earlier)?.unwrap_or(first);
    }
    Ok(Departure::new(&first.probe, search.cuts[first.index].line, &first.finding))
}

fn cuts(case: &Case) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let (mut rest, mut lines_read) = (case.script.as_slice(), 0);
    // The script has been run before, so this cannot fail.
    let _ = interpret(rest, case.options, |step| {
        while lines_read < step.line.0 {
            (rest, lines_read) = (line_end(rest).1, lines_read + 1);
        }
        let loaded = step.interpreter.levels().len();
        if loaded > 0 && *step.command != Command::Quit {
            let level = step.command.level().filter(|_| step.position().is_some());
            cuts.push(Cut { line: step.line, level, loaded, end: case.script.len() - rest.len() });
        }
        Ok(())
    });
    cuts
}

impl<F: Fn(&Case) -> Result<Option<Finding>, Error>> Search<'_, F> {
    /// Halves the prefixes up to `last`, if that one fails.
    fn first_failing(&self, last: usize) -> Result<Option<Failing>, Error> {
        let Some(mut failing) = self.try_prefix(last)? else {
            return Ok(None);
        };
        let mut passing = 0;
        while passing < failing.index {
            let middle = passing.midpoint(failing.index);
            match self.try_prefix(middle)? {
                Some(earlier) => failing = earlier,
                None => passing = middle + 1,
            }
        }
        Ok(Some(failing))
    }

    /// Runs the script up to a command, then prints every level, that command's own first, and quits.
    fn try_prefix(&self, index: usize) -> Result<Option<Failing>, Error> {
        let cut = self.cuts[index];
        let others = LevelCount::MAX.levels().take(cut.loaded).filter(|level| Some(*level) != cut.level);
        let mut script = self.case.script[..cut.end].to_vec();
        append(&mut script, cut.level.into_iter().chain(others).map(Command::Print).chain([Command::Quit]));
        Ok(self.try_script(script)?.map(|(probe, finding)| Failing { index, probe, finding }))
    }

    /// Runs the first `count` commands with a `print` after each, and gives the one whose board is wrong.
    fn first_wrong_board(&self, count: usize) -> Result<Option<usize>, Error> {
        if !(1..=LONGEST_TRACE).contains(&count) {
            return Ok(None);
        }
        let (mut script, mut start) = (Vec::new(), 0);
        for cut in &self.cuts[..count] {
            script.extend(&self.case.script[start..cut.end]);
            append(&mut script, [Command::Print(cut.level.unwrap_or(LevelNumber::FIRST))]);
            start = cut.end;
        }
        append(&mut script, [Command::Quit]);
        let printer = self.try_script(script)?.and_then(|(trace, finding)| trace.printer(finding.difference()?.block));
        // Each command has one added line after it.
        Ok(printer.and_then(|printer| {
            (1..).zip(&self.cuts[..count]).position(|(added, cut)| cut.line.0 + added >= printer.line.0)
        }))
    }

    /// Lines cannot be added to a script in UTF-16; it then has errors, and shows nothing.
    fn try_script(&self, script: Vec<u8>) -> Result<Option<(Case, Finding)>, Error> {
        let Ok(probe) = Case::new(self.case.name.clone(), script, self.case.options) else {
            return Ok(None);
        };
        Ok((self.run)(&probe)?.map(|finding| (probe, finding)))
    }
}

fn append(script: &mut Vec<u8>, commands: impl IntoIterator<Item = Command>) {
    if !script.ends_with(b"\n") {
        script.push(b'\n');
    }
    for command in commands {
        let _ = writeln!(script, "{command}");
    }
}
