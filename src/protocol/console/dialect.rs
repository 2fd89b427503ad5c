//! A style in the terms of the checker: its rules, its conventions and the notes on it.

use std::sync::Arc;

use super::demands::Exercise;
use super::notation::Names;
use super::style::{CaptureForm, Chain, Further, HopForm, Hops, Kings, Style};
use crate::protocol::{
    Abilities, Answers, BoardStyle, Convention, Dialect, JumpStyle, Kind, MoveStyle, Notation, Note,
};
use crate::rules::{Jumps, Point, Side};
use crate::scenario::suite::Medium;
use crate::scenario::{Scenario, Step, Topic};
use crate::script::LevelNumber;

/// A double jump, for an example.
const JUMP: [Point; 3] = [Point::new(8, 6), Point::new(6, 4), Point::new(4, 2)];

pub(super) fn dialect(style: &Style, are_answers_guessed: bool, sleeps: bool) -> Dialect {
    let names = Names::new(style.clone());
    let (kind, rules) = (Kind::of_game(style.demands.exercise), style.demands.rules);
    let found =
        rules.map_or(Note::FoundGame { kind, has_kings: style.demands.has_kings() }, |it| Note::Found(kind, it));
    let mut notes = vec![found, Note::Dialect(board_style(&names), move_style(style))];
    if are_answers_guessed && !style.start.answers.is_empty() {
        notes.push(Note::GuessedAnswers(style.start.answers.clone()));
    }
    notes.extend(style.demands.captures().is_none().then_some(Note::Captures(style.captures)));
    notes.extend((style.kings == Kings::Hidden && style.demands.has_kings()).then_some(Note::HiddenCrowns));
    let needs_jumps = style.demands.rules.is_none_or(|rules| rules.jumps != Jumps::One);
    let is_out_of_reach = needs_jumps && style.further == Further::Unknown;
    notes.extend(is_out_of_reach.then_some(Note::MultipleJumpsUnchecked));
    let conventions = [
        style.has_wrong_starter().then_some(Convention::SecondSideStarts),
        (needs_jumps && style.further == Further::Absent).then(|| Convention::NoMultipleJumps(cut_short(style))),
    ];
    Dialect {
        rules: style.rules(),
        medium: Medium::Game { saves: style.demands.exercise == Some(Exercise::Grid) },
        abilities: Abilities { answers: Answers::EachStep, has_levels: false, sleeps },
        out_of_reach: is_out_of_reach.then_some(Topic::MultipleJumps),
        notation: Arc::new(names),
        conventions: conventions.into_iter().flatten().collect(),
        notes,
    }
}

fn cut_short(style: &Style) -> Arc<Scenario> {
    let moves = Step::playing(LevelNumber::FIRST, Side::First, style.cut_short.clone());
    Arc::new(Scenario::on_one_board(style.rules(), moves.map(|step| step.action)))
}

fn board_style(names: &Names) -> BoardStyle {
    let [row, column] = names.style.drawing.view.place(Point::new(4, 8));
    let edge = match (row, column) {
        (0, _) => "top",
        (7, _) => "bottom",
        (_, 0) => "left",
        _ => "right",
    };
    BoardStyle { side: names.side(Side::First).to_owned(), edge }
}

fn move_style(style: &Style) -> MoveStyle {
    let jump = style.opening(Side::First, &JUMP).map(|it| it.0).unwrap_or_default();
    let multiple_jumps = match &style.further {
        Further::Unknown | Further::Absent => None,
        Further::Automatic => Some(JumpStyle::Automatic),
        Further::Hops(Hops { form: HopForm::Menu, .. }) => Some(JumpStyle::Menu),
        Further::Hops(hops) if hops.answers.iter().any(|it| !it.is_empty()) => Some(JumpStyle::HopsAfterQuestion),
        Further::Hops(Hops { form: HopForm::Square, .. }) => Some(JumpStyle::Destinations),
        Further::Hops(_) => Some(JumpStyle::Hops),
        Further::AtOnce(Chain::Ends) => Some(JumpStyle::Ends(jump)),
        Further::AtOnce(_) => Some(JumpStyle::Whole(jump)),
    };
    let step = style.hop(Side::First, JUMP[0], Point::new(7, 5)).unwrap_or_default();
    let capture = style.hop(Side::First, JUMP[0], JUMP[1]).filter(|_| style.capture != CaptureForm::Landing);
    MoveStyle {
        step,
        capture,
        names_victim: style.capture == CaptureForm::Victim,
        multiple_jumps,
        may_stop: style.may_stop,
    }
}
