//! The first command at which a program goes wrong, and what it did there.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use super::Case;
use super::compare::{Difference, Mark, Pair, RUN_OF_SPACES, TAB, diagrams};
use super::finding::Finding;
use super::outcome::PROGRAM_SIDES;
use crate::rules::{Position, Reason};
use crate::script::diagram::{Diagram, cells, side_by_side};
use crate::script::{Command, Event, LevelCount, LevelNumber, Step, interpret, narrate};
use crate::text::{LineNumber, lines, printable};

/// How a program mishandled a command. Departures with the same lapse are likely one mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lapse {
    Accepted(Reason),
    Refused,
    ChangedBoard(Reason),
    WrongBoard,
    WrongTotals,
    /// It crashed, hung or stopped writing.
    BrokeDown,
}

pub(crate) struct Departure {
    pub(crate) line: LineNumber,
    pub(crate) command: String,
    pub(super) lapse: Lapse,
    event: Event,
    effect: String,
    hints: Vec<String>,
    /// The board before a move, unless it is another level that went wrong.
    before: Option<Position>,
    pub(super) wrong_level: Option<LevelNumber>,
    finding: Finding,
}

impl Departure {
    /// `finding` is what is wrong with `probe`, a script that is cut after `line`.
    pub(super) fn new(probe: &Case, line: LineNumber, finding: &Finding) -> Option<Self> {
        let difference = finding.difference();
        let wrong_level =
            difference.filter(|found| found.board.is_some()).and_then(|found| probe.printer(found.block)?.level);
        let mut last_moves = [None; LevelCount::MAX.get()];
        let mut departure = None;
        interpret(probe.script.as_slice(), probe.options, |step| {
            let level = step.command.level();
            let last_move = level.and_then(|level| last_moves.get_mut(level.index()));
            if step.line == line {
                let before = match step.event {
                    Event::Moved { before, .. } => Some(before),
                    Event::Refused(_) => step.position(),
                    _ => None,
                };
                let before = before.filter(|_| wrong_level.is_none() || wrong_level == level);
                let lapse = difference.map_or(Lapse::BrokeDown, |found| lapse(step.event, before, found));
                let mut hints = spacing_hints(probe, step);
                if hints.is_empty() {
                    hints.extend(turn_hint(step, lapse, last_move.and_then(|last| *last)));
                }
                departure = Some(Self {
                    line,
                    command: printable(step.text()).chars().take(100).collect(),
                    lapse,
                    event: step.event,
                    effect: narrate::effect(step),
                    hints,
                    before,
                    wrong_level,
                    finding: finding.clone(),
                });
            } else if let (Command::Move(_), Some(last)) = (step.command, last_move) {
                *last = Some((step.line, step.event));
            } else if let Event::Loaded(_) = step.event {
                last_moves.fill(Some((step.line, step.event)));
            }
            Ok(())
        })
        .ok()?;
        departure
    }

    /// Why the command is invalid, if it is.
    pub(crate) const fn reason(&self) -> Option<Reason> {
        if let Event::Refused(reason) = self.event { Some(reason) } else { None }
    }

    pub(crate) fn headline(&self) -> String {
        let is_move = matches!(self.event, Event::Moved { .. } | Event::Refused(_));
        let this = if is_move { "this move" } else { "this command" };
        let what = match (self.lapse, self.reason().map(Reason::code)) {
            (Lapse::Accepted(reason), _) => {
                format!("your program accepted this move; it is invalid: {}", reason.code())
            }
            (Lapse::Refused, _) => "your program refused this move; it is valid".to_owned(),
            (Lapse::ChangedBoard(reason), _) => {
                format!("your program changed the board for this move; it is invalid: {}", reason.code())
            }
            (Lapse::WrongBoard, _) => match self.wrong_level.filter(|_| self.before.is_none()) {
                Some(level) => format!("your program's board for level {level} is wrong after {this}"),
                None => format!("your program's board is wrong after {this}"),
            },
            (Lapse::WrongTotals, Some(code)) => format!("your program miscounted this move; it is invalid: {code}"),
            (Lapse::WrongTotals, None) => format!("your program's totals are wrong after {this}"),
            (Lapse::BrokeDown, _) if self.finding.difference().is_some() => {
                format!("your program's output is incomplete once the script has {this}")
            }
            (Lapse::BrokeDown, _) => format!("{} once the script has {this}", self.finding.headline(PROGRAM_SIDES)),
        };
        format!("line {}: {what}", self.line)
    }

    fn boards(&self) -> String {
        let level = self.wrong_level.map(|level| format!(", level {level}")).unwrap_or_default();
        let before = self.before.map(|before| (cells(&before), Diagram::new("before", &before)));
        let Some(after) = self.finding.difference().and_then(|found| found.board) else {
            return before.map(|(_, diagram)| side_by_side(&[diagram])).unwrap_or_default();
        };
        let beside = |expected: &str, found: &str| side_by_side(&diagrams(&after, Pair { expected, found }));
        match before {
            Some((cells, _)) if cells == after.expected => beside("before, and expected after", "your program, after"),
            Some((cells, _)) if cells == after.found => beside("expected after", "before, and your program after"),
            Some((_, diagram)) => side_by_side(&[diagram]) + "\n" + &beside("expected after", "your program, after"),
            None => beside(&format!("expected{level}"), &format!("your program{level}")),
        }
    }
}

impl Display for Departure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n    {}\n    {}", self.headline(), self.command, self.effect)?;
        self.hints.iter().try_for_each(|hint| writeln!(f, "    note: {hint}"))?;
        let rest = self.finding.difference().map(|found| match self.lapse {
            Lapse::BrokeDown => found.details(PROGRAM_SIDES),
            _ => found.totals_table(PROGRAM_SIDES),
        });
        let parts = [self.boards(), rest.unwrap_or_default()];
        parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| write!(f, "\n{part}"))
    }
}

fn lapse(event: Event, before: Option<Position>, found: &Difference) -> Lapse {
    let counted =
        |total: usize| found.totals.map_or(Ordering::Equal, |pair| pair.found[total].cmp(&pair.expected[total]));
    let (valid, invalid) = (counted(0), counted(1));
    let stood_still = found.board.zip(before).is_some_and(|(after, before)| after.found == cells(&before));
    match (event, found.board) {
        (_, None) if found.totals.is_none_or(|totals| !totals.differs()) => Lapse::BrokeDown,
        (Event::Refused(reason), _) if valid.is_gt() && invalid.is_lt() => Lapse::Accepted(reason),
        (Event::Refused(reason), Some(_)) if before.is_some() => Lapse::ChangedBoard(reason),
        (Event::Moved { .. }, _) if stood_still && valid.is_lt() => Lapse::Refused,
        (_, Some(_)) => Lapse::WrongBoard,
        (_, None) => Lapse::WrongTotals,
    }
}

const UNUSUAL: [Mark; 4] = [
    ("white space at its end", |line| line.ends_with(b" ") || line.ends_with(b"\t")),
    TAB,
    RUN_OF_SPACES,
    ("a capital letter", |line| line.iter().any(u8::is_ascii_uppercase)),
];

/// A mistake in reading shows as one about the rules, so the first use of unusual spacing is pointed out.
fn spacing_hints(probe: &Case, step: &Step<'_>) -> Vec<String> {
    let earlier: Vec<_> = (1..step.line.0).zip(lines(&probe.script)).map(|(_, line)| line).collect();
    let is_blank = |line: &&[u8]| line.trim_ascii().is_empty();
    let follows_first_blanks =
        earlier.iter().position(is_blank).is_some_and(|first| earlier[first..].iter().all(is_blank));
    let novelties = UNUSUAL.iter().filter(|(_, has)| has(step.text()) && !earlier.iter().any(|line| has(line)));
    let blank = follows_first_blanks.then(|| "the line before is blank, and must be skipped".to_owned());
    blank.into_iter().chain(novelties.map(|(what, _)| format!("this is the first line with {what}"))).collect()
}

/// Whose turn it is cannot be printed, so a mistake about it shows only at the next move.
fn turn_hint(step: &Step<'_>, lapse: Lapse, last_move: Option<(LineNumber, Event)>) -> Option<String> {
    if !matches!(lapse, Lapse::Refused | Lapse::Accepted(Reason::WrongTurn)) {
        return None;
    }
    let declines =
        matches!(step.event, Event::Moved { before, played } if !played.is_jump() && !before.jumpers().is_empty());
    Some(match last_move? {
        (line, Event::Refused(_)) => format!("the move on line {line} was invalid, which leaves the turn as it was"),
        _ if declines => "a capture was on offer, but need not be taken".to_owned(),
        (line, Event::Moved { played, .. }) if played.is_jump() => format!("the jump on line {line} ended that turn"),
        (line, Event::Loaded(_)) => format!("after the `load` on line {line}, red moves first on each level"),
        _ => return None,
    })
}
