//! Finding out how a program captures. It may get any one probe wrong, so each question has several.

use super::dialect::{Chain, Dialect, Further, HopForm, Hops, LENIENT, Target, partway, path, rules};
use super::screen::{self, Clause, says};
use super::session::Launcher;
use super::setting::{Setting, Visit};
use super::table::Table;
use crate::process::Error;
use crate::rules::{Captures, Jumps, Point, Side};
use crate::script::diagram::{Cell, points};

const STOPS: &str =
    "may, skip, stop, pass, done, end, decline, optional, want, wish, like, or press, or enter, or type";
const CHAINS: &str = "multiple, double, multi, chain, sequence, consecutive, successive, jumps, list, listing";

const ONTO_OWN_PIECE: [Point; 2] = [Point::new(5, 7), Point::new(4, 6)];

pub(super) fn learn(launcher: &Launcher, mut dialect: Dialect) -> Result<Dialect, Error> {
    dialect.pauses.extend(pause_after_refusal(launcher, &dialect)?);
    let singles: Vec<_> = Setting::all(1).collect();
    dialect.target = target(launcher, &dialect, &singles)?;
    dialect.captures = captures(launcher, &dialect, &singles)?;
    dialect.further = further(launcher, &dialect)?;
    dialect.may_crown = may_crown(launcher, &dialect)?;
    Ok(dialect)
}

/// What a refusal ends in, if that is no prompt and an empty line brings the usual one back.
fn pause_after_refusal(launcher: &Launcher, dialect: &Dialect) -> Result<Option<Clause>, Error> {
    launcher.with_session(|session| {
        let mut table = Table::open(dialect, session)?;
        table.enter(&dialect.hop(ONTO_OWN_PIECE[0], ONTO_OWN_PIECE[1]))?;
        if table.last.is_last() || table.last.prompted.contains(&true) {
            return Ok(None);
        }
        let pause = table.last_words();
        table.say("")?;
        let last = &table.last;
        Ok(pause.filter(|_| last.goes_on && !last.refuses && last.turn != Some(Side::Second)))
    })
}

/// A king may be drawn like any other piece, so only a refused step back shows that there are none.
fn may_crown(launcher: &Launcher, dialect: &Dialect) -> Result<bool, Error> {
    for setting in Side::ALL.into_iter().filter_map(Setting::with_far_piece) {
        let visit = setting.visit(launcher, dialect, |table| {
            table.enter(&dialect.opening(&path(setting.jump)).0)?;
            Ok(!table.last.boards.is_empty() && !table.last.shows(&setting.position))
        })?;
        if let Visit::Saw(has_moved) = visit {
            return Ok(has_moved);
        }
    }
    Ok(true)
}

fn target(launcher: &Launcher, dialect: &Dialect, settings: &[Setting]) -> Result<Target, Error> {
    for setting in settings {
        for target in [Target::Landing, Target::Victim] {
            let visit = setting.visit(launcher, &Dialect { target, ..dialect.clone() }, |table| {
                table.play(&setting.position, &path(setting.jump))?;
                let cells = table.last.board().map(|board| points().zip(*board.cells));
                let landing = cells.and_then(|mut cells| cells.find(|(point, _)| *point == setting.jump.to().point()));
                Ok(matches!(landing, Some((_, Cell::Known(Some(_))))))
            })?;
            match visit {
                Visit::Saw(true) => return Ok(target),
                Visit::Saw(false) => {}
                Visit::CapturedByItself | Visit::Strayed => break,
            }
        }
    }
    Ok(Target::Landing)
}

/// The reading that the program keeps to most. A tie goes to the one that asks less of it.
fn captures(launcher: &Launcher, dialect: &Dialect, settings: &[Setting]) -> Result<Option<Captures>, Error> {
    let (mut forced, mut optional) = (0, 0);
    for setting @ Setting { position, jump, .. } in settings {
        let steps = position.moves(LENIENT).into_iter().filter(|step| step.from() != jump.from());
        let Some(step) = steps.min_by_key(|step| (2 * step.to().point().x - 9).abs()) else { continue };
        let visit = setting.visit(launcher, dialect, |table| {
            table.enter(&dialect.opening(&path(step)).0)?;
            let last = &table.last;
            let is_refused = last.boards.is_empty() || last.shows(position) || last.shows(&position.after(*jump));
            Ok((last.shows(&position.after(step)), is_refused && last.ending.is_none()))
        })?;
        match visit {
            Visit::Saw((true, _)) => optional += 1,
            Visit::Saw((_, true)) | Visit::CapturedByItself => forced += 1,
            Visit::Saw(_) | Visit::Strayed => {}
        }
        if u8::abs_diff(forced, optional) >= 2 {
            break;
        }
    }
    Ok((forced + optional > 0).then_some(if forced > optional { Captures::Forced } else { Captures::Optional }))
}

/// What comes of typing only the first hop of a double jump.
enum FirstHop {
    Finished,
    /// With whether the turn is known to have passed.
    Halfway(Hops, bool),
    Refused,
    Wrong,
}

fn further(launcher: &Launcher, dialect: &Dialect) -> Result<Further, Error> {
    let (mut stops, mut is_unclear) = (0, dialect.wording.mentions(CHAINS));
    for setting in Setting::all(2) {
        let suits =
            |further: &Further| setting.suits(launcher, &Dialect { further: further.clone(), ..dialect.clone() });
        let jumps = match setting.visit(launcher, dialect, |table| first_hop(table, &setting))? {
            Visit::CapturedByItself | Visit::Saw(FirstHop::Finished) => return Ok(Further::Automatic),
            Visit::Strayed | Visit::Saw(FirstHop::Wrong) => continue,
            Visit::Saw(FirstHop::Refused) => Jumps::MustFinish,
            Visit::Saw(FirstHop::Halfway(_, true)) => Jumps::MayStop,
            Visit::Saw(FirstHop::Halfway(hops, false)) => {
                let forms =
                    if hops.form == HopForm::Menu { &[HopForm::Menu][..] } else { &[HopForm::Move, HopForm::Square] };
                for further in forms.iter().map(|&form| Further::Hops(Hops { form, ..hops.clone() })) {
                    if suits(&further)? {
                        return Ok(further);
                    }
                }
                is_unclear |=
                    !matches!(setting.visit(launcher, dialect, |table| has_passed(table, &setting))?, Visit::Saw(true));
                Jumps::MayStop
            }
        };
        for chain in chains(dialect.spelling.between).into_iter().take(if stops == 0 { usize::MAX } else { 2 }) {
            if suits(&Further::AtOnce(chain, jumps))? {
                return Ok(Further::AtOnce(chain, jumps));
            }
        }
        stops += usize::from(jumps == Jumps::MayStop);
        if stops == 2 {
            break;
        }
    }
    Ok(if stops > 0 && !is_unclear { Further::Absent } else { Further::Unknown })
}

fn chains(between: &'static str) -> Vec<Chain> {
    if between == "\n" {
        return vec![Chain::Ends, Chain::Squares(" "), Chain::Squares(","), Chain::Squares("-")];
    }
    let others = [
        Chain::Ends,
        Chain::Squares(","),
        Chain::Squares(" "),
        Chain::Moves(","),
        Chain::Moves(" "),
        Chain::Moves(", "),
    ];
    [Chain::Squares(between)]
        .into_iter()
        .chain(others.into_iter().filter(|it| *it != Chain::Squares(between)))
        .collect()
}

fn first_hop(table: &mut Table<'_, '_>, setting: &Setting) -> Result<FirstHop, Error> {
    let (path, position) = (path(setting.jump), &setting.position);
    table.enter(&table.dialect.hop(path[0], path[1]))?;
    let last = &table.last;
    let has_passed = last.turn == Some(position.turn().opponent()) && last.goes_on;
    Ok(if last.is_last() {
        FirstHop::Wrong
    } else if last.shows(&position.after(setting.jump)) {
        FirstHop::Finished
    } else if last.shows(position) || (last.boards.is_empty() && last.refuses) {
        FirstHop::Refused
    } else if last.boards.is_empty() || table.shows_hops(position, &path[..2]) {
        let form = if table.menu().is_empty() { HopForm::Move } else { HopForm::Menu };
        let may_stop = says(&screen::words(&last.news.join(" ")), STOPS)
            || table.dialect.wording.mentions("skip, pass, done, end turn, end your turn");
        FirstHop::Halfway(Hops { consent: table.consent(), form, may_stop }, has_passed)
    } else {
        FirstHop::Wrong
    })
}

/// Whether the other side can move after the first hop.
fn has_passed(table: &mut Table<'_, '_>, setting: &Setting) -> Result<bool, Error> {
    let hop = &path(setting.jump)[..2];
    table.enter(&table.dialect.hop(hop[0], hop[1]))?;
    let position = partway(&setting.position, hop).with_turn(setting.position.turn().opponent());
    let Some(&reply) = position.moves(rules(Captures::Forced, Jumps::One)).first() else {
        return Ok(false);
    };
    table.enter(&table.dialect.opening(&path(reply)).0)?;
    Ok(table.last.shows(&position.after(reply)))
}
