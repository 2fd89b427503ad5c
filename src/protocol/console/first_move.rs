//! Finding out how a move is typed and who begins. Each guess has a start of its own, since a wrong one may end the
//! program or leave it waiting for more.

use std::collections::HashSet;

use avt::Color;

use super::drawing::Drawing;
use super::first_turns::{self, OPENINGS, Turns};
use super::guesses::{self, Cost, Picture};
use super::launcher::{Launcher, at_once};
use super::lexicon::{ASKS_FOR, COLOURS};
use super::reading::Reading;
use super::session::Page;
use super::start::Start;
use super::style::{LENIENT, Style};
use super::syntax::Syntax;
use super::template::{self, Template};
use super::view::View;
use super::{question, words};
use crate::process::{Ending, Error};
use crate::protocol::LineKind;
use crate::rules::{Piece, Position, Side};

/// How many guesses are made at once, before what the program said to them is searched for examples.
const ROUNDS: [usize; 3] = [1, 3, 8];
const LATER_ROUNDS: usize = 24;
const LATER_GUESSES: usize = 12;
/// Each costs the time limit.
const MOST_HANGS: usize = 8;
/// The program may have a quarrel with one first move, so there are others.
const COST_OF_ANOTHER_MOVE: Cost = 4;

/// A place in the opening at which the program may be waiting for a move.
pub(super) struct Node {
    pub(super) start: Start,
    /// There are none if it has shown no board yet.
    pub(super) drawings: Vec<Drawing>,
    /// All else that it has said.
    pub(super) lines: Vec<String>,
    pub(super) asks_for_move: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Likeliest,
    All,
}

/// Each failure has a dialogue that shows it.
pub(super) enum Outcome {
    Found(Box<Style>),
    Computer(Vec<u8>),
    NoMove { record: Vec<u8>, tried: Vec<String> },
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Guess {
    syntax: Syntax,
    /// The other side than in the node's drawings begins.
    is_swapped: bool,
    opening: usize,
}

impl Guess {
    fn text(&self) -> String {
        let [from, to] = OPENINGS[self.opening][0].map(|at| self.syntax.square(Side::First, at).unwrap_or_default());
        let form = &self.syntax.form;
        [&*form.before, &from, &form.between, &to, &form.after].concat()
    }
}

/// What came of a guess.
struct Try {
    style: Option<Style>,
    has_computer_replied: bool,
    last: Reading,
    record: Vec<u8>,
}

pub(super) fn find(
    launcher: &Launcher,
    node: &Node,
    template: Option<&Template>,
    effort: Effort,
) -> Result<Outcome, Error> {
    let (mut heard, mut tried, mut ranked) = (node.lines.clone(), HashSet::new(), Vec::new());
    let (mut record, mut texts, mut hangs, mut second_best) = (None, Vec::new(), 0, None);
    let (mut lengths, mut promising) = (HashSet::new(), Vec::new());
    let later = std::iter::repeat_n(LATER_GUESSES, if effort == Effort::All { LATER_ROUNDS } else { 0 });
    for (round, count) in ROUNDS.into_iter().chain(later).enumerate() {
        if round <= ROUNDS.len() {
            ranked = rank(node, &heard, template);
        }
        let untried = promising.iter().chain(&ranked).filter(|it| tried.insert((*it).clone()));
        let guesses: Vec<_> = untried.take(count).cloned().collect();
        for (guess, tried) in guesses.iter().zip(at_once(&guesses, |guess| attempt(launcher, node, guess))?) {
            let turns = tried.style.map(|style| first_turns::learn(launcher, style, guess.opening)).transpose()?;
            match turns {
                _ if tried.has_computer_replied => return Ok(Outcome::Computer(tried.record)),
                Some(Turns::Computer) => return Ok(Outcome::Computer(tried.record)),
                Some(Turns::Both(style)) => return Ok(Outcome::Found(style)),
                Some(Turns::OnlyFirst(style)) => second_best = second_best.or(Some((round, style))),
                Some(Turns::Unclear) | None => {}
            }
            // A first reply that is long enough for a board may follow a move that was understood, and then misplayed.
            let length = tried.last.lines.len();
            if node.drawings.is_empty() && length >= 8 && lengths.insert(length) {
                promising.extend((0..OPENINGS.len()).map(|opening| Guess { opening, ..guess.clone() }));
            }
            hangs += usize::from(matches!(tried.last.ending, Some(Ending::TimedOut(_))));
            heard.extend(tried.last.lines.into_iter().rev().take(12));
            record.get_or_insert(tried.record);
            texts.push(guess.text());
        }
        if hangs >= MOST_HANGS || second_best.as_ref().is_some_and(|(found, _)| round > found + 1) {
            break;
        }
    }
    let no_move = || Outcome::NoMove { record: record.unwrap_or_default(), tried: texts };
    Ok(second_best.map_or_else(no_move, |(_, style)| Outcome::Found(style)))
}

fn rank(node: &Node, heard: &[String], template: Option<&Template>) -> Vec<Guess> {
    let examples = template::examples(heard);
    let pictures: Vec<_> = match node.drawings.first() {
        Some(drawing) => {
            let sides = [drawing.clone(), drawing.swapped()].into_iter().zip([false, true]);
            let picture = |it: &Drawing| Picture { view: it.view, labels: [it.rows, it.columns] };
            sides.map(|(it, is_swapped)| (oddness_as_first(&it, &node.lines), picture(&it), is_swapped)).collect()
        }
        None => View::all().take(4).map(|view| (0, Picture { view, labels: [None; 2] }, false)).collect(),
    };
    let mut ranked = Vec::new();
    for (oddness, picture, is_swapped) in pictures {
        for (cost, syntax) in guesses::syntaxes(picture, &examples, template) {
            let openings = (0..OPENINGS.len()).zip(0..);
            let guess = |opening| Guess { syntax: syntax.clone(), is_swapped, opening };
            ranked.extend(openings.map(|(it, more)| (oddness + cost + more * COST_OF_ANOTHER_MOVE, guess(it))));
        }
    }
    ranked.sort_by_key(|(cost, _)| *cost);
    ranked.into_iter().map(|(_, guess)| guess).collect()
}

/// A program that lets either side begin shows only by its words which one should.
fn oddness_as_first(drawing: &Drawing, lines: &[String]) -> Cost {
    let is_named = |side: Side, word: &String| {
        let (letter, glyph) = (drawing.letter(side), drawing.legend.glyph(Piece::pawn(side)));
        let colour = glyph.and_then(|glyph| match glyph.pen.foreground()? {
            Color::Indexed(index @ 0..16) => Some(COLOURS[usize::from(index % 8)]),
            _ => None,
        });
        let is_initial = COLOURS.contains(&word.as_str()) && letter.starts_with(&word[..1]);
        *word == letter || is_initial || colour == Some(word)
    };
    let named = |line: &String| {
        let words = words::words(line);
        let [first, second] = Side::ALL.map(|side| words.iter().any(|word| is_named(side, word)));
        (first != second).then_some(first)
    };
    // It must cost more than a step that the right side refuses.
    match lines.iter().rev().take(6).find_map(named) {
        Some(false) => COST_OF_ANOTHER_MOVE + 1,
        Some(true) => 0,
        None => Cost::from(drawing.letter(Side::Second) == "x"),
    }
}

fn attempt(launcher: &Launcher, node: &Node, guess: &Guess) -> Result<Try, Error> {
    let [from, to] = OPENINGS[guess.opening][0];
    let after =
        Position::START.judge_path(LENIENT, &[from, to]).map_or(Position::START, |it| Position::START.after(it));
    let text = guess.text();
    let (mut session, mut page) = (node.start.open(launcher)?.0, Page::default());
    for line in text.split('\n') {
        page = session.say(line, LineKind::Move)?;
    }
    // The board may come only once the move has been confirmed.
    let asked = Reading::new(node.drawings.first(), &page);
    let last_line = asked.lines.last().filter(|_| asked.boards.is_empty() && asked.ending.is_none());
    let is_pause = |line: &&String| words::mentions(line, ASKS_FOR[4].0);
    let answer = last_line.and_then(|line| Some(question::yes_or_no(line)?[0].clone()));
    let answer = answer.or_else(|| last_line.filter(is_pause).map(|_| String::new()));
    if let Some(answer) = &answer {
        page = session.say(answer, LineKind::Answer)?;
    }
    let mut drawings: Vec<_> =
        node.drawings.iter().map(|it| if guess.is_swapped { it.swapped() } else { it.clone() }).collect();
    if drawings.is_empty() && page.ending.is_none() {
        drawings = Drawing::learn(&page.lines, &after);
    }
    let last_board = |drawing: &Drawing| Reading::new(Some(drawing), &page).boards.pop();
    let showing = |position: Position| {
        drawings
            .iter()
            .flat_map(Drawing::with_each_turn)
            .find(|it| last_board(it).is_some_and(|board| board.shows(&position)))
    };
    let style = showing(after).filter(|_| page.ending.is_none()).map(|drawing| {
        let mut style = Style::new(node.start.clone(), drawing, guess.syntax.clone());
        if let Some(answer) = &answer {
            style.ways.add_answer(asked.cue.clone(), answer);
            style.confirmation = Some((asked.cue.clone(), answer.clone()));
        }
        style
    });
    let is_changed = drawings.first().and_then(last_board).is_some_and(|board| !board.shows(&Position::START));
    let has_computer_replied = style.is_none()
        && is_changed
        && after.moves(LENIENT).into_iter().any(|reply| showing(after.after(reply)).is_some());
    let last = Reading::new(drawings.first(), &page);
    Ok(Try { style, has_computer_replied, last, record: session.record() })
}

/// Whether a number, or one for a piece and one for its move, makes a move that no square has been named for.
pub(super) fn picks_from_list(launcher: &Launcher, node: &Node) -> Result<bool, Error> {
    let Some(drawing) = node.drawings.first() else { return Ok(false) };
    let (mut session, _) = node.start.open(launcher)?;
    let is_a_step = |page: &Page| {
        let shows_step = |drawing: Drawing| {
            let boards = Reading::new(Some(&drawing), page).boards;
            let mut steps = Position::START.moves(LENIENT).into_iter().map(|step| Position::START.after(step));
            steps.any(|after| boards.iter().any(|board| board.shows(&after)))
        };
        [drawing.clone(), drawing.swapped()].into_iter().any(shows_step)
    };
    Ok(is_a_step(&session.say("1", LineKind::Move)?) || is_a_step(&session.say("1", LineKind::Move)?))
}
