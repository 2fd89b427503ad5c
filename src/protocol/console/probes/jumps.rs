//! How a multiple jump is typed, and whether it may stop early.

use crate::process::Error;
use crate::protocol::console::driver::Driver;
use crate::protocol::console::launcher::{Launcher, at_once};
use crate::protocol::console::lead_up::{DOUBLE_JUMPS, LeadUp, Visit};
use crate::protocol::console::lexicon::CHAINS;
use crate::protocol::console::question;
use crate::protocol::console::style::{Chain, Further, HopForm, Hops, LENIENT, Style, path};
use crate::protocol::console::ways::{Care, Place, Ways};
use crate::protocol::{CaptureRule, LineKind};
use crate::rules::Position;

/// What comes of typing only the first hop of a double jump.
struct FirstHop {
    /// The ways in which the program may be waiting for the second.
    guesses: Vec<Further>,
    /// The opponent can move after it, if need be after some answer.
    may_stop: bool,
    /// It is not played, or the opponent is to move at once.
    is_final: bool,
    ways: Ways,
}

/// How well a guess gets a double jump played, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// The piece gets to the last square, and takes only one of its two victims. The guess is then right, and the program
    /// is wrong. If both were still there, the program might be waiting to take them off at the end of the turn.
    LeavesVictim,
}

pub(super) fn learn(launcher: &Launcher, style: &mut Style) -> Result<(), Error> {
    // Its words may tell of a way that none of the guesses fits.
    let (mut stops, mut is_unclear) = (0, style.mentions(CHAINS) && style.bracket().is_none());
    for lead_up in DOUBLE_JUMPS.iter() {
        // So that a turn can be seen to stop where the piece could jump on.
        let stopping = Style { further: Further::Absent, ..style.clone() };
        let first = match lead_up.visit(launcher, &stopping)? {
            Visit::There(driver) => first_hop(*driver, lead_up)?,
            Visit::CapturedByItself if style.captures == Some(CaptureRule::Automatic) => {
                style.further = Further::Automatic;
                return Ok(());
            }
            Visit::CapturedByItself | Visit::Strayed => None,
        };
        let Some(FirstHop { guesses, may_stop, is_final, ways }) = first else { continue };
        let chains = chains(style).into_iter().map(Further::AtOnce).take(if stops == 0 { usize::MAX } else { 3 });
        let guesses: Vec<_> = guesses.into_iter().chain(chains).collect();
        let (likeliest, others) = guesses.split_at(1);
        let mut best = None;
        for guesses in [likeliest].into_iter().chain(others.chunks(4)) {
            let suits = |further: &Further| {
                let ways = if *further == Further::Automatic { style.ways.clone() } else { ways.clone() };
                try_whole(launcher, &Style { further: further.clone(), ways, ..style.clone() }, lead_up)
            };
            let tried = at_once(guesses, suits)?.into_iter().zip(guesses).filter_map(|(it, guess)| Some((it?, guess)));
            // Where the opponent is to move, the piece may have landed there by a move out of turn.
            let tried = tried.filter(|((fit, _), _)| *fit == Fit::Exact || !is_final);
            best = best.into_iter().chain(tried).min_by_key(|((fit, _), _)| *fit);
            if matches!(best, Some(((Fit::Exact, _), _))) {
                break;
            }
        }
        if let Some(((_, ways), further)) = best {
            (style.further, style.may_stop) = (further.clone(), may_stop && *further != Further::Automatic);
            style.ways = ways;
            return Ok(());
        }
        style.ways = ways;
        if may_stop && stops == 0 {
            let hop = lead_up.position.judge_path(LENIENT, &path(lead_up.point)[..2]);
            style.cut_short = lead_up.route.iter().copied().chain(hop).collect();
        }
        stops += usize::from(may_stop);
        is_unclear |= !is_final;
        if stops == 2 {
            break;
        }
    }
    style.further = if stops > 0 && !is_unclear { Further::Absent } else { Further::Unknown };
    Ok(())
}

/// `None` if the program makes something else of it.
fn first_hop(mut driver: Driver<'_>, LeadUp { position, point, .. }: &LeadUp) -> Result<Option<FirstHop>, Error> {
    let (hops, style) = (path(*point), driver.style);
    let Ok(hop) = position.judge_path(LENIENT, &hops[..2]) else { return Ok(None) };
    driver.begin();
    driver.type_move(position, hop)?;
    let (shows_board, passed) = (driver.shows_hops(position, &hops[..2]), position.after(hop));
    let mut first =
        FirstHop { guesses: vec![Further::Automatic], may_stop: false, is_final: false, ways: driver.ways.clone() };
    if driver.shows(&position.after(*point)) {
        return Ok(Some(first));
    } else if driver.has_ended() || (driver.has_left(position) && !shows_board) {
        return Ok(None);
    }
    let (last, asks_as_usual) = (driver.now.last.clone(), driver.asked() == [0]);
    let has_menu = !driver.menu(position.turn()).is_empty();
    let called = style.prompts.called(&driver.now.lines);
    let mut offered = question::either(last.lines.last().map_or("", String::as_str)).map(Vec::from).unwrap_or_default();
    let at_question = driver.fork();
    let is_usual = driver.settle(&[passed], Care::Hasty)? == Place::Ready;
    if is_usual || driver.settle(&[passed], Care::Usual)? == Place::Ready {
        let reply = driver.witnesses(&passed).first().copied();
        driver.held.clear();
        first.may_stop = reply.map_or(Ok(false), |reply| driver.plays(&passed, reply))?;
    }
    if first.may_stop {
        first.ways = driver.ways.clone();
    } else if let Some(no) = offered.last()
        && moves_again_after(at_question, no, &passed)?
    {
        // It means to let a jump stop, so the cases in which one does must be played.
        first.may_stop = true;
        first.ways.add_answer(last.cue.clone(), no);
        driver.ways = first.ways.clone();
    }
    first.is_final = is_usual && (first.may_stop || !shows_board);
    // A program that lets either side move would seem to take the second hop, as a move of its own.
    if first.may_stop && called == Some(passed.turn()) {
        return Ok(Some(FirstHop { guesses: Vec::new(), ..first }));
    }
    // The question may as well be whether to stop as whether to go on. The answer that stops is tried last.
    offered.sort_by_key(|answer| driver.ways.answer_to(&last.cue) == Some(answer));
    let known = style.ways.answer_to(&last.cue).cloned();
    let mut answers: Vec<Vec<_>> = vec![Vec::new()];
    if !asks_as_usual {
        answers.splice(..0, offered.into_iter().map(|answer| vec![answer]));
        answers.extend(known.into_iter().chain([String::new()]).map(|answer| vec![answer]));
    }
    answers.dedup();
    // A program that wants only a square may refuse the first of two, and take the second.
    let forms = match (has_menu, asks_as_usual) {
        (true, _) => &[HopForm::Menu][..],
        (_, true) => &[HopForm::Move, HopForm::Square],
        _ => &[HopForm::Square, HopForm::Move],
    };
    let hops = answers.iter().flat_map(|answers| {
        forms
            .iter()
            .map(|&form| Further::Hops(Hops { answers: answers.clone(), form, shows_board, cue: last.cue.clone() }))
    });
    // A pause before a hop that plays itself would swallow a guess, so that is ruled out first.
    first.guesses.truncate(usize::from(!asks_as_usual));
    first.guesses.extend(hops);
    Ok(Some(first))
}

/// Whether the side that has just moved to reach `position` can make a step after this answer.
fn moves_again_after(mut driver: Driver<'_>, answer: &str, position: &Position) -> Result<bool, Error> {
    let again = position.with_turn(position.turn().opponent());
    driver.say(answer, LineKind::Answer)?;
    let step = driver.witnesses(&again).into_iter().find(|played| !played.is_jump());
    step.map_or(Ok(false), |step| driver.plays(&again, step))
}

/// If `style` gets the whole jump played, gives how well, and the ways that are known after it.
fn try_whole(launcher: &Launcher, style: &Style, lead_up: &LeadUp) -> Result<Option<(Fit, Ways)>, Error> {
    let Visit::There(mut driver) = lead_up.visit(launcher, style)? else { return Ok(None) };
    let after = lead_up.position.after(lead_up.point);
    driver.begin();
    driver.type_move(&lead_up.position, lead_up.point)?;
    let has_menu = !driver.menu(lead_up.position.turn()).is_empty();
    let care = if style.further == Further::Automatic && !has_menu { Care::Wary } else { Care::Hasty };
    // The board shows that Enter is the way past a pause, even if the program goes wrong after the last hop.
    if care == Care::Wary && driver.asked().is_empty() && !driver.shows(&after) {
        let mut fork = driver.fork();
        fork.say("", LineKind::Answer)?;
        if fork.shows(&after) {
            driver.ways.add_answer(driver.now.last.cue.clone(), "");
            return Ok(Some((Fit::Exact, driver.ways)));
        }
    }
    driver.settle(&[after], care)?;
    let stays = |victim| driver.shows(&after.with(victim, lead_up.position.piece_on(victim)));
    let fit = driver.shows(&after).then_some(Fit::Exact);
    let fit = fit.or_else(|| lead_up.point.captured_squares().any(stays).then_some(Fit::LeavesVictim));
    Ok(fit.map(|fit| (fit, driver.ways.clone())))
}

fn chains(style: &Style) -> Vec<Chain> {
    let sign = style.jump_sign();
    let squares = |gaps: &[&str]| gaps.iter().map(|gap| Chain::Squares((*gap).to_owned())).collect::<Vec<_>>();
    let bracketed = [false, true].map(|includes_start| Chain::Bracketed { includes_start });
    let mut chains: Vec<_> = bracketed.into_iter().filter(|_| style.bracket().is_some() && sign == "\n").collect();
    chains.extend(squares(if sign == "\n" { &[] } else { std::slice::from_ref(&sign) }));
    chains.push(Chain::Ends);
    if style.syntax.form.within != "\n" {
        chains.extend(
            squares(&[" ", ",", "-", ", ", ";"]).into_iter().filter(|it| *it != Chain::Squares(sign.to_owned())),
        );
    }
    let moves = [",", " ", ", ", ";"].map(|gap| Chain::Moves(gap.to_owned()));
    chains.extend(moves.into_iter().filter(|_| sign != "\n"));
    chains
}
