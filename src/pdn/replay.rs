//! Playing a record's main line.

use std::iter;
use std::ops::Range;

use super::notation::{Notation, alternatives};
use super::problem::{Located, Problem, Quoted, Warning};
use super::record::{Record, Step};
use super::tags::{shown, unquoted, without_counters};
use super::token::Token;
use crate::rules::{Move, Position, Reason, Side};

/// The most positions that are followed at once to tell which path a capture took.
const MOST_LINES: usize = 64;
const MOST_WARNINGS: usize = 10;

/// How far a game could be played.
#[derive(Clone, Debug)]
pub(crate) struct Replayed {
    pub(crate) plies: u32,
    /// None if not even the starting position is known.
    pub(crate) last_position: Option<Position>,
    pub(crate) problem: Option<Located<Problem>>,
    pub(crate) warnings: Vec<Located<Warning>>,
}

#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// The board is set to anything but the usual start, or set again.
    SetUp(Position),
    Played(Side, Move),
}

pub(super) fn replay(record: &Record<'_>, listen: impl FnMut(Turn)) -> Replayed {
    let replayed = Replayed { plies: 0, last_position: None, problem: None, warnings: Vec::new() };
    let mut replay = Replay { record, replayed };
    replay.replayed.problem = replay.play(listen).err();
    let mut replayed = replay.replayed;
    // Text after a problem may be the problem's doing.
    let limit = replayed.problem.as_ref().map_or(usize::MAX, |problem| problem.offset);
    replayed.warnings.extend(record.warnings.iter().filter(|warning| warning.offset < limit).cloned());
    replayed
}

struct Replay<'a> {
    record: &'a Record<'a>,
    replayed: Replayed,
}

impl Replay<'_> {
    fn play(&mut self, mut listen: impl FnMut(Turn)) -> Result<(), Located<Problem>> {
        let Record { tags, steps, unreadable, .. } = self.record;
        if let Some(value) = tags.other_game() {
            return Err(Located { offset: self.record.offset_of(value), what: Problem::OtherGame(shown(value)) });
        }
        if let (Some(unreadable), []) = (unreadable, steps) {
            return Err(unreadable.clone());
        }
        let mut position = match tags.fen.filter(|fen| !fen.trim_ascii().is_empty()) {
            Some(fen) => self.set_up(fen, steps)?,
            None => Position::START,
        };
        if position != Position::START {
            listen(Turn::SetUp(position));
        }

        // The steps before `unplayed` were hops of an earlier move.
        let (mut plies, mut unplayed) = (0, 0);
        let result = steps.iter().enumerate().try_for_each(|(index, step)| {
            let Some(notation) = step.notation else {
                position = self.set_up_again(index)?;
                listen(Turn::SetUp(position));
                return Ok(());
            };
            let played = match notation.judge(&position) {
                Ok(played) if !may_hide_detour(&position, played) => played,
                // A later hop starts on a piece of the side that has moved, so it is never legal.
                _ if index < unplayed => return Ok(()),
                _ => {
                    let (notation, hops) = join_hops(&position, notation, &steps[index + 1..]);
                    unplayed = index + hops;
                    self.read_short_capture(position, notation, index..unplayed, plies + 1)?
                }
            };
            listen(Turn::Played(position.turn(), played));
            position = position.after(played);
            plies += 1;
            Ok(())
        });
        (self.replayed.plies, self.replayed.last_position) = (plies, Some(position));
        result.and_then(|()| unreadable.clone().map_or(Ok(()), Err))
    }

    /// A side to move of `?` is the side whose piece moves first in `later`.
    fn set_up(&mut self, fen: &[u8], later: &[Step]) -> Result<Position, Located<Problem>> {
        let offset = self.record.offset_of(fen);
        let text = unquoted(fen);
        let text = without_counters(&text);
        let parsed = match text.strip_prefix('?') {
            None => text.parse(),
            Some(lists) => format!("B{lists}").parse().map(|position: Position| {
                let mover = later.first().and_then(|step| position.piece_at(step.notation?.start()));
                position.with_turn(mover.map_or(Side::First, |piece| piece.side))
            }),
        };
        let position = parsed.map_err(|error| Located { offset, what: Problem::Fen(error) })?;
        let stranded: Vec<_> = position.stranded_pawns().iter().map(|at| at.number().to_string()).collect();
        if !stranded.is_empty() {
            self.warn(offset, Warning::Stranded(stranded.join(" and ")));
        }
        Ok(position)
    }

    #[cold]
    fn set_up_again(&mut self, index: usize) -> Result<Position, Located<Problem>> {
        let steps = self.record.steps;
        let fen = match self.record.token_of(steps[index]) {
            Some((Token::Setup(fen), _)) => fen,
            _ => &self.record.text[..0],
        };
        self.set_up(fen, &steps[index + 1..])
    }

    /// Reads what may be a multiple jump with squares left out.
    #[inline(never)]
    fn read_short_capture(
        &mut self,
        position: Position,
        notation: Notation,
        hops: Range<usize>,
        ply: u32,
    ) -> Result<Move, Located<Problem>> {
        let record = self.record;
        let step = record.steps[hops.start];
        let text_of = |hop: &Step| record.token_of(*hop).map(|(_, text)| shown(text));
        let written = || Quoted {
            number: record.move_number(hops.start),
            ply,
            text: record.steps[hops.clone()].iter().filter_map(text_of).collect::<Vec<_>>().join(" "),
        };
        let what = match notation.readings(&position).as_deref() {
            Ok(&[only]) => return Ok(only),
            Ok(readings) => match best_fit(&position, readings, &record.steps[hops.end..])[..] {
                [first, ..] if notation.judge(&position) == Ok(first) => return Ok(first),
                [chosen] => {
                    self.warn(step.offset(), Warning::PathChosen { written: written(), chosen: chosen.to_string() });
                    return Ok(chosen);
                }
                _ => Problem::Ambiguous { written: written(), readings: alternatives(readings) },
            },
            Err(&reason) => {
                Problem::Illegal { written: written(), reason, explanation: notation.explain(&position, reason) }
            }
        };
        Err(Located { offset: step.offset(), what })
    }

    fn warn(&mut self, offset: usize, what: Warning) {
        if self.replayed.warnings.len() < MOST_WARNINGS {
            self.replayed.warnings.push(Located { offset, what });
        }
    }
}

/// Only a king can reach the end of a legal capture by a longer way.
#[inline]
fn may_hide_detour(position: &Position, played: Move) -> bool {
    played.is_jump() & position.kings().contains(played.from())
}

/// A jump that must go on takes in the `later` moves that continue it, as in `1x10 10x19`.
/// Gives the whole move, and in how many parts it is written.
#[inline(never)]
fn join_hops(position: &Position, mut notation: Notation, later: &[Step]) -> (Notation, usize) {
    let mut hops = 1;
    while let Some(longer) = later.get(hops - 1).and_then(|step| notation.joined(step.notation?))
        && notation.judge(position) == Err(Reason::JumpUnfinished)
    {
        (notation, hops) = (longer, hops + 1);
    }
    (notation, hops)
}

/// The moves up to the next setup, each with any hops that continue it.
fn whole_moves(steps: &[Step]) -> impl Iterator<Item = Notation> {
    let mut written = steps.iter().map_while(|step| step.notation).peekable();
    iter::from_fn(move || {
        let mut notation = written.next()?;
        while let Some(longer) = written.peek().and_then(|next| notation.joined(*next)) {
            notation = longer;
            written.next();
        }
        Some(notation)
    })
}

/// The readings that fit the later moves for longest, in their order.
fn best_fit(position: &Position, readings: &[Move], later: &[Step]) -> Vec<Move> {
    let mut lines: Vec<_> = readings.iter().map(|reading| position.after(*reading)).enumerate().collect();
    for notation in whole_moves(later) {
        let onward = |&(reading, position): &(usize, Position)| {
            let moves = notation.readings(&position).unwrap_or_default();
            moves.into_iter().map(move |played| (reading, position.after(played)))
        };
        let mut fitting: Vec<_> = lines.iter().flat_map(onward).collect();
        if fitting.is_empty() {
            break;
        }
        fitting.sort_unstable();
        fitting.dedup();
        lines = fitting;
        if lines.len() > MOST_LINES || lines.iter().all(|(reading, _)| *reading == lines[0].0) {
            break;
        }
    }
    lines.dedup_by_key(|(reading, _)| *reading);
    lines.into_iter().map(|(reading, _)| readings[reading]).collect()
}
