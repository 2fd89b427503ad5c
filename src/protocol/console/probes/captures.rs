//! How a capture is typed, and whether it must be made.

use crate::protocol::console::driver::Intent;
use crate::protocol::console::launcher::Launcher;
use crate::protocol::console::lead_up::{CHOICES, LeadUp, SINGLE_JUMPS, Visit};
use crate::protocol::console::lexicon::JUMPS;
use crate::protocol::console::question;
use crate::protocol::console::style::{CaptureForm, LENIENT, Style, path};
use crate::protocol::console::ways::{Care, Place};
use crate::protocol::{CaptureRule, Error, Guess};
use crate::rules::Move;
use crate::script::diagram::{Cell, cell_at};

pub(super) fn learn(launcher: &Launcher, style: &mut Style) -> Result<(), Error> {
    let mut votes = Vec::new();
    for lead_up in SINGLE_JUMPS.iter() {
        if matches!(lead_up.visit(launcher, style)?, Visit::CapturedByItself) {
            style.captures = Some(CaptureRule::Automatic);
            for choice in CHOICES.iter() {
                if learn_form(launcher, style, choice, true)? {
                    break;
                }
            }
            return Ok(());
        }
        // A refused step shows that captures are forced only where the capture is then played.
        if learn_form(launcher, style, lead_up, votes.is_empty())? {
            votes.push(rule(launcher, style, lead_up)?);
        }
        if matches!(votes[..], [Some(one), Some(other)] if one == other) {
            break;
        }
    }
    let has_own_entry = |menu: &String| question::choices(menu).iter().any(|choice| choice.count(JUMPS) > 0);
    if votes.is_empty() && style.menu.as_ref().is_some_and(has_own_entry) {
        let expected = "a capture to be typed like any other move, but its menu has an entry for that".to_owned();
        return Err(Error::NotUnderstood {
            expected,
            ending: None,
            dialogue: style.text.clone().into(),
            guess: Some(Guess::OtherSyntax),
        });
    }
    if votes.len() > 1
        && !style.ends_captures
        && let Some(dialogue) = question_after_capture(launcher, style)?
    {
        let expected = "the next move after a capture, but it asks something that was not understood".to_owned();
        return Err(Error::NotUnderstood { expected, ending: None, dialogue, guess: Some(Guess::OtherSyntax) });
    }
    if votes.is_empty() {
        // A program that cannot capture may still show that it lets a capture go by.
        for lead_up in SINGLE_JUMPS.iter() {
            votes.push(rule(launcher, style, lead_up)?.filter(|rule| *rule == CaptureRule::Optional));
        }
    }
    // A tie goes to the rule that asks less of the program.
    let rules =
        [CaptureRule::Automatic, CaptureRule::Forced, CaptureRule::Huffed, CaptureRule::ByPiece, CaptureRule::Optional];
    let count = |rule: &CaptureRule| votes.iter().filter(|vote| **vote == Some(*rule)).count();
    style.captures = rules.into_iter().max_by_key(count).filter(|rule| count(rule) > 0);
    Ok(())
}

/// Says whether the capture was played. Other forms than the style's are tried if it `is_open` yet.
fn learn_form(launcher: &Launcher, style: &mut Style, lead_up: &LeadUp, is_open: bool) -> Result<bool, Error> {
    let (form, LeadUp { position, point, .. }) = (&style.syntax.form, lead_up);
    let signs = ["x", " x ", ":"].map(CaptureForm::Sign).into_iter().filter(|_| form.between != "\n");
    let verbs = ["jump ", "j ", "capture "].map(CaptureForm::Verb).into_iter().filter(|_| form.before.len() > 1);
    let others: Vec<_> = [CaptureForm::Victim].into_iter().chain(signs).chain(verbs).filter(|_| is_open).collect();
    for capture in [style.capture].into_iter().chain(others) {
        let guess = Style { capture, ..style.clone() };
        let Visit::There(mut driver) = lead_up.visit(launcher, &guess)? else { return Ok(false) };
        let (after, has_menu) = (position.after(*point), !driver.menu(position.turn()).is_empty());
        driver.begin();
        driver.type_move(position, *point)?;
        let captures_on_choice = !has_menu && driver.now.entered.len() < guess.prompts.lines();
        let place = driver.settle(&[after, *position], Care::Usual)?;
        let landing = driver.now.boards.last().and_then(|board| cell_at(&board.cells(&after), point.to().point()));
        let is_played = matches!(landing, Some(Cell::Known(Some(_)))) || driver.played_ahead(&after).is_some();
        let reply = driver.witnesses(&after).first().copied().filter(|_| driver.now.boards.is_empty());
        if is_played || reply.map_or(Ok(false), |reply| driver.plays(&after, reply))? {
            (style.capture, style.ways) = (capture, driver.ways.clone());
            style.captures_on_choice |= captures_on_choice;
            style.ends_captures |= place == Place::Ready;
            return Ok(true);
        }
    }
    Ok(false)
}

/// The dialogue, if a capture is shown rightly and the program then waits for something other than a move.
fn question_after_capture(launcher: &Launcher, style: &Style) -> Result<Option<Vec<u8>>, Error> {
    for lead_up in SINGLE_JUMPS.iter() {
        if let Visit::There(mut driver) = lead_up.visit(launcher, style)?
            && driver.plays(&lead_up.position, lead_up.point)?
            && !driver.has_ended()
            && driver.asked().is_empty()
        {
            return Ok(Some(driver.session.record()));
        }
    }
    Ok(None)
}

/// What becomes of a step while a capture is on offer.
fn rule(launcher: &Launcher, style: &mut Style, lead_up: &LeadUp) -> Result<Option<CaptureRule>, Error> {
    let mut steps = lead_up.position.moves(LENIENT);
    steps.retain(|step| !step.is_jump());
    steps.sort_by_key(|step| (2 * step.to().point().x - 9).abs());
    let step_by = |is_jumper: bool| steps.iter().copied().find(|it| (it.from() == lead_up.point.from()) == is_jumper);
    let (Some(by_other), Some(by_jumper)) = (step_by(false), step_by(true)) else { return Ok(None) };
    Ok(match decline(launcher, style, lead_up, by_other)? {
        Some(CaptureRule::Optional) => match decline(launcher, style, lead_up, by_jumper)? {
            Some(CaptureRule::Forced | CaptureRule::Automatic) => Some(CaptureRule::ByPiece),
            _ => Some(CaptureRule::Optional),
        },
        other => other,
    })
}

fn decline(launcher: &Launcher, style: &mut Style, lead_up: &LeadUp, step: Move) -> Result<Option<CaptureRule>, Error> {
    let (position, hops) = (&lead_up.position, path(step));
    let (Visit::There(mut driver), Some(text)) =
        (lead_up.visit(launcher, style)?, style.hop(position.turn(), hops[0], hops[1]))
    else {
        return Ok(None);
    };
    if !driver.menu(position.turn()).is_empty() {
        return Ok(Some(CaptureRule::Automatic));
    }
    driver.begin();
    driver.enter(&text, position, Intent::Legal)?;
    driver.settle(&[position.after(step), *position], Care::Usual)?;
    let rule = match () {
        () if driver.shows(&position.after(step)) => Some(CaptureRule::Optional),
        () if driver.shows(&position.after(lead_up.point)) => Some(CaptureRule::Automatic),
        () if driver.shows_huff(position, &hops) => Some(CaptureRule::Huffed),
        () => (!driver.has_left(position) && !driver.has_ended()).then_some(CaptureRule::Forced),
    };
    let ways = driver.ways.clone();
    drop(driver);
    style.ways = ways;
    Ok(rule)
}
