//! Finding out with a few short scripts which conventions a program follows.
//!
//! A convention is taken on only if a probe then comes out exactly right, so a mistake in the rules is never
//! explained away as one.

use super::elsewhere::script_names;
use super::habits::{Habits, row_words};
use super::launcher::{Place, Places, Printed};
use super::levels::Levels;
use super::player::Player;
use crate::protocol::contract::{Answers, Error, Guess};
use crate::protocol::convention::{Convention, Flip};
use crate::protocol::observation::{Breakdown, Run};
use crate::protocol::printout::Printout;
use crate::rules::{Piece, Point, Position, Rules, Side};
use crate::scenario::{Action, Referee, Scenario, Search};
use crate::script::diagram::{Cell, cells, points};
use crate::script::output::{OUTPUT_FILE, cell};
use crate::script::{LevelCount, LevelNumber, MoveCommand};
use crate::text::{decoded, lines, printable};

const LOOK: Action = Action::Look(LevelNumber::FIRST);

/// The words of a printed board, in the order of [`points`].
type Words = Vec<Vec<u8>>;

struct Prober<'a> {
    player: Player<'a>,
    rules: Rules,
}

pub(super) fn learn(player: Player<'_>, rules: Rules, places: &Places) -> Result<Habits, Error> {
    let prober = Prober { player, rules };
    let mut plain = Habits::new(places.clone());
    let game = prober.scenario([LOOK, opening(), LOOK].into_iter().chain(prober.way_to_kings()).chain([LOOK]));
    let printed = player.launch(&game, &plain, true)?;
    let overwrites = printed.overwrote;
    plain.bad_end = printed.run.breakdown.filter(|_| printed.output.as_deref().is_ok_and(has_totals));
    let said = printed.run.error_tail.clone();
    if shows(&game, &player.read(printed, &game, &plain)) {
        return if overwrites { prober.find_looks(Habits { overwrites, ..plain }) } else { Ok(plain) };
    }
    let (found, start) = prober.find_files(&plain, &said)?;
    let Some(start) = start else {
        return Ok(found);
    };
    let found = prober.find_geometry(&found, &start)?.unwrap_or(found);
    prober.find_king_names(prober.find_looks(prober.find_spare_count(found)?)?)
}

/// Its numbers stay on the board however they are misread.
fn opening() -> Action {
    Action::Move(MoveCommand::new(LevelNumber::FIRST, Side::First, Point::new(4, 6), Point::new(3, 5)))
}

fn reply() -> Action {
    Action::Move(MoveCommand::new(LevelNumber::FIRST, Side::Second, Point::new(5, 3), Point::new(6, 4)))
}

/// Whether the run shows a board at the end, and every board that it shows is right.
fn shows(scenario: &Scenario, run: &Run) -> bool {
    let mut referee = Referee::new(scenario.rules);
    let mut boards = scenario.steps.iter().zip(&run.observations).map(|(step, seen)| {
        let after = referee.apply(&step.action).after;
        seen.board.as_ref().map(|board| **board == cells(&after))
    });
    run.observations.last().is_some_and(|last| last.board.is_some()) && boards.all(|is_right| is_right != Some(false))
}

/// The last eight lines that look like rows.
fn last_board(output: &[u8]) -> Option<Words> {
    let output = decoded(output);
    let rows: Vec<_> = lines(&output).filter_map(row_words).collect();
    let words: Words = rows.last_chunk::<8>()?.iter().flatten().map(|word| word.to_vec()).collect();
    Some(words)
}

/// The program's words that differ from the exercise's, if `words` shows `position` with one word for each content.
fn names_in(words: &Words, position: &Position, habits: &Habits) -> Option<Vec<(&'static str, String)>> {
    let mut names: Vec<(&str, String)> = Vec::new();
    for point in points() {
        let ours = cell(position.piece_at(point).map(|piece| habits.exchanged(piece)));
        let theirs = printable(words.get(points().position(|at| at == habits.printed_at(point))?)?);
        match names.iter().find(|known| known.0 == ours || known.1 == theirs) {
            Some(known) if known.0 != ours || known.1 != theirs => return None,
            Some(_) => {}
            None => names.push((ours, theirs)),
        }
    }
    names.retain(|(ours, theirs)| ours != theirs);
    Some(names)
}

impl Prober<'_> {
    fn scenario(&self, actions: impl IntoIterator<Item = Action>) -> Scenario {
        Scenario::on_one_board(self.rules, actions)
    }

    fn after(&self, scenario: &Scenario) -> Position {
        Referee::last_ruling(self.rules, &scenario.steps).map_or(Position::START, |ruling| ruling.after)
    }

    /// The moves after [`opening`] to a king of each colour, or just a reply where the rules have no kings.
    fn way_to_kings(&self) -> Vec<Action> {
        let start = self.after(&self.scenario([opening()]));
        let rows_left = |position: &Position, side| {
            let rows = position.pieces(side).iter().map(|square| match position.piece_on(square) {
                Some(piece) if piece == Piece::king(side) => 0,
                _ => square.point().y.abs_diff(if side == Side::First { 1 } else { 8 }),
            });
            rows.min()
        };
        let distance = |position: &Position| Side::ALL.into_iter().map(|side| rows_left(position, side)).sum();
        let search = Search { width: 40, ..Search::new(self.rules) };
        let Some(route) = self.rules.crowning.then(|| search.route(&start, Side::First, distance)).flatten() else {
            return vec![reply()];
        };
        let sides = [Side::Second, Side::First].into_iter().cycle();
        sides.zip(route).map(|(side, it)| Action::Move(MoveCommand::playing(LevelNumber::FIRST, side, it))).collect()
    }

    /// The last board of a run, in the program's own words.
    fn words_after(&self, scenario: &Scenario, habits: &Habits) -> Result<Option<Words>, Error> {
        let output = self.player.launch(scenario, habits, false)?.output.unwrap_or_default();
        Ok(words_of(&output))
    }

    /// [`Prober::find_output`], with the script under another name if only that makes it show the starting position.
    fn find_files(&self, plain: &Habits, said: &[u8]) -> Result<(Habits, Option<Words>), Error> {
        let usual = self.find_output(plain.clone());
        if plain.places.input != Place::File || !matches!(usual, Ok((_, None)) | Err(Error::NotUnderstood { .. })) {
            return usual;
        }
        for name in script_names(&self.player.launcher.program, said) {
            let named = Habits { places: Places { other_input: Some(name), ..plain.places.clone() }, ..plain.clone() };
            if self.player.launch(&self.scenario([LOOK]), &named, false)?.output == Err(None) {
                continue;
            }
            match self.find_output(named) {
                Ok((_, None)) | Err(Error::NotUnderstood { .. }) => {}
                found => return found,
            }
        }
        usual
    }

    /// Where the output goes and how levels are counted, with the first board if there is one.
    fn find_output(&self, mut found: Habits) -> Result<(Habits, Option<Words>), Error> {
        let (start, places) = (self.scenario([LOOK]), found.places.clone());
        let mut printed = self.player.launch(&start, &found, true)?;
        let is_stuck = printed.run.breakdown.is_some_and(|it| !matches!(it, Breakdown::Crashed(_)));
        if printed.output == Err(None) && !is_stuck && places.other_input.is_none() {
            let mut from_elsewhere = found.clone();
            from_elsewhere.places.input = if found.places.input == Place::File { Place::Stream } else { Place::File };
            let second = self.player.launch(&start, &from_elsewhere, true)?;
            if second.output != Err(None) {
                (found, printed) = (from_elsewhere, second);
            }
        }
        found.overwrites = printed.overwrote && printed.output.is_ok();
        match &printed.output {
            Err(Some(Convention::WritesStandardOutput)) => found.places.output_file = None,
            Err(Some(_)) => found.places.output_file.clone_from(&printed.stray),
            Ok(output) if printed.run.breakdown.is_some() && words_of(output).is_some() => {
                (found.bad_end, found.has_totals) = (printed.run.breakdown, has_totals(output));
            }
            _ => {}
        }
        // Waiting for a hang again and again would take too long.
        let is_worth_asking = !is_stuck || found.bad_end.is_some();
        if let Some(found) = is_worth_asking.then(|| self.find_board(&found)).transpose()?.flatten() {
            return Ok(found);
        }
        let output = self.player.launch(&self.scenario([]), &found, false)?.output.unwrap_or_default();
        if !has_totals(&output) || !is_of_the_exercise(&output) {
            return Err(not_understood(printed, &places));
        }
        let has_broken_down = printed.run.breakdown.is_some() || printed.bad_exit.is_some();
        let print_crashes = has_broken_down && !printed.output.as_deref().is_ok_and(has_totals);
        Ok((Habits { answers: Answers::NoLook, print_crashes, ..found }, None))
    }

    /// The way of counting levels in which a board is shown, with that board if it is the starting position.
    fn find_board(&self, found: &Habits) -> Result<Option<(Habits, Option<Words>)>, Error> {
        let mut any_board = None;
        for levels in Levels::IN_PRINTS {
            let candidate = Habits { levels, ..found.clone() };
            let printed = self.player.launch(&self.scenario([LOOK]), &candidate, false)?;
            let output = printed.output.unwrap_or_default();
            // A console game shows a starting board too, whatever it is given.
            let is_meant_for_us = found.places.output_file.is_some() || is_of_the_exercise(&output);
            let Some(words) = words_of(&output).filter(|_| is_meant_for_us) else { continue };
            let candidate = Habits { has_totals: has_totals(&output), ..candidate };
            let flips = [None].into_iter().chain(Flip::ALL.map(Some));
            let mut views = flips.map(|prints| Habits { prints, ..candidate.clone() });
            if views.any(|view| names_in(&words, &Position::START, &view).is_some()) {
                return Ok(Some((candidate, Some(words))));
            }
            any_board = any_board.or(Some(candidate));
        }
        Ok(any_board.map(|found| (Habits { levels: Levels::FromOne, ..found }, None)))
    }

    /// The first way of writing a move that the program plays, and the way of printing in which that shows.
    fn find_geometry(&self, found: &Habits, start: &Words) -> Result<Option<Habits>, Error> {
        let mut step = self.scenario([opening(), LOOK]);
        let after = self.after(&step);
        let views = |base: &Habits| -> Vec<_> {
            let flips = [None].into_iter().chain(Flip::ALL.map(Some));
            let view = |prints| {
                let view = Habits { prints, ..base.clone() };
                Some(Habits { names: names_in(start, &Position::START, &view)?, ..view })
            };
            let mut views: Vec<_> = flips.filter_map(view).collect();
            views.sort_by_key(|view| view.names.len());
            views
        };
        for candidate in ways_to_write_a_move(found) {
            // In Python an index of -1 means the last level, so that must not be the first.
            let two = LevelCount::new(2).filter(|_| matches!(candidate.levels, Levels::FromZero(_)));
            step.steps[0].action = Action::Load(two.unwrap_or(LevelCount::ONE));
            let printed = self.player.launch(&step, &candidate, false)?;
            if matches!(printed.run.breakdown, Some(Breakdown::TimedOut(_))) {
                break;
            }
            let Some(words) = words_of(&printed.output.unwrap_or_default()) else { continue };
            let shows_it = |view: &Habits| names_in(&words, &after, view).is_some_and(|it| it == view.names);
            if let Some(view) = views(&candidate).into_iter().find(shows_it) {
                return Ok(Some(view));
            }
        }
        Ok(views(found).into_iter().next())
    }

    fn find_spare_count(&self, found: Habits) -> Result<Habits, Error> {
        if !matches!(found.levels, Levels::LastMissing { .. }) {
            return Ok(found);
        }
        let totals = self.player.play(&self.scenario([]), &found)?.totals;
        Ok(Habits { levels: totals.map_or(found.levels, |totals| found.levels.counting(totals)), ..found })
    }

    /// Whether a `print` in the middle of a game does harm, or is lost.
    fn find_looks(&self, found: Habits) -> Result<Habits, Error> {
        let only_last = Habits { answers: Answers::LastLook, ..found.clone() };
        let game = self.scenario([opening(), LOOK, reply(), LOOK]);
        // The output may be opened anew at each `load`.
        let reload = found.overwrites.then(|| self.scenario([LOOK, Action::Load(LevelCount::ONE), LOOK]));
        for game in [game].into_iter().chain(reload) {
            if !shows(&game, &self.player.play(&game, &found)?) && shows(&game, &self.player.play(&game, &only_last)?) {
                return Ok(only_last);
            }
        }
        Ok(found)
    }

    fn find_king_names(&self, found: Habits) -> Result<Habits, Error> {
        let game = self.scenario([opening()].into_iter().chain(self.way_to_kings()).chain([LOOK]));
        let names = self.words_after(&game, &found)?.and_then(|words| names_in(&words, &self.after(&game), &found));
        let keeps_the_others = |names: &Vec<_>| found.names.iter().all(|name| names.contains(name));
        Ok(Habits { names: names.filter(keeps_the_others).unwrap_or(found.names.clone()), ..found })
    }
}

/// The likeliest first.
fn ways_to_write_a_move(found: &Habits) -> impl Iterator<Item = Habits> {
    let reads = [None, Some(Flip::Swapped), Some(Flip::UpsideDown), Some(Flip::Mirrored), Some(Flip::HalfTurn)];
    let sides_and_origins = [(false, false), (true, false), (false, true), (true, true)];
    let levels = [found.levels].into_iter().chain(found.levels.others_in_moves().iter().copied());
    let bases = levels.flat_map(move |levels| sides_and_origins.map(|(black, zero)| (levels, black, zero)));
    bases.flat_map(move |(levels, black_starts, squares_from_zero)| {
        reads.map(|reads| Habits { levels, squares_from_zero, black_starts, reads, ..found.clone() })
    })
}

fn has_totals(output: &[u8]) -> bool {
    Printout::read(output).totals.is_some()
}

/// Whether it has the exercise's own words for cells or for totals.
fn is_of_the_exercise(output: &[u8]) -> bool {
    let (printout, text) = (Printout::read(output), decoded(output).to_ascii_lowercase());
    let is_named = |word: &&[u8]| memchr::memmem::find(&text, word).is_some();
    let has_cells = printout.boards.iter().flatten().any(|cell| matches!(cell, Cell::Known(Some(_))));
    has_cells || (printout.totals.is_some() && [&b"pawn"[..], b"total"].iter().any(is_named))
}

fn not_understood(printed: Printed, places: &Places) -> Error {
    let place = places.output_file.as_ref().map_or("on standard output".to_owned(), |_| format!("in {OUTPUT_FILE}"));
    let said = printed.run.files.into_iter().skip(1).flat_map(|(_, text)| text).collect();
    Error::NotUnderstood {
        expected: format!("a board or the totals {place} after the lines `load 1`, `print 1` and `quit`"),
        ending: printed.run.breakdown.or(printed.bad_exit.map(Breakdown::Crashed)),
        dialogue: said,
        guess: Some(Guess::OtherKind),
    }
}

/// The last board, however it is laid out if it uses the right words.
fn words_of(output: &[u8]) -> Option<Words> {
    let word = |shown: &Cell| if let Cell::Known(piece) = shown { Some(cell(*piece).into()) } else { None };
    let known = Printout::read(output).boards.last().and_then(|board| board.iter().map(word).collect());
    known.or_else(|| last_board(output))
}
