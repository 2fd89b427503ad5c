//! Playing the first few moves, to hear how a program asks for each line of a move and what it asks in between.

use super::driver::Driver;
use super::launcher::Launcher;
use super::prompts::{Prompts, Turn};
use super::reading::Cue;
use super::style::{LENIENT, Style};
use super::template::Form;
use super::ways::{Care, Place};
use crate::process::Error;
use crate::rules::{Piece, Point, Position, Side};

const fn step(from: (i32, i32), to: (i32, i32)) -> [Point; 2] {
    [Point::new(from.0, from.1), Point::new(to.0, to.1)]
}

/// Openings in which no capture is on offer. The later ones are for a program that gets an earlier one wrong.
pub(super) const OPENINGS: [[[Point; 2]; 4]; 3] = [
    [step((6, 6), (7, 5)), step((3, 3), (2, 4)), step((7, 7), (6, 6)), step((2, 2), (3, 3))],
    [step((4, 6), (3, 5)), step((5, 3), (6, 4)), step((5, 7), (4, 6)), step((4, 2), (5, 3))],
    [step((2, 6), (1, 5)), step((7, 3), (8, 4)), step((3, 7), (2, 6)), step((6, 2), (7, 3))],
];

pub(super) enum Turns {
    /// Each side has moved.
    Both(Box<Style>),
    /// It asks the second player as it asked the first, and refuses each move.
    OnlyFirst(Box<Style>),
    Computer,
    Unclear,
}

/// `style` has got the first move of that opening played.
pub(super) fn learn(launcher: &Launcher, style: Style, opening: usize) -> Result<Turns, Error> {
    let style = with_a_line_for_each_prompt(launcher, style, opening)?;
    // Where the board is turned for the second player, its squares may be counted as they are then drawn.
    let own = style.syntax.views[0];
    let turned = [own.turned(), own.upside_down(), own.mirrored()].map(Some);
    let views = [Some(own)].into_iter().chain(turned.into_iter().filter(|_| style.drawing.is_turned()));
    let mut best = None::<(usize, Style)>;
    for (view, opening) in views.flatten().flat_map(|view| (opening..OPENINGS.len()).map(move |it| (view, it))) {
        let mut guess = style.clone();
        guess.syntax.views[1] = view;
        let Some((moves, learnt)) = play(launcher, guess, opening)? else { return Ok(Turns::Computer) };
        if best.as_ref().is_none_or(|(most, _)| moves > *most) {
            best = Some((moves, learnt));
        }
        if moves == OPENINGS[opening].len() {
            break;
        }
    }
    Ok(match best {
        Some((2.., style)) => Turns::Both(Box::new(style)),
        Some((1, style)) if !style.drawing.is_turned() => Turns::OnlyFirst(Box::new(style)),
        _ => Turns::Unclear,
    })
}

/// A program that skips white space takes a move on any number of lines. Only one line for each of its prompts keeps
/// the rest of a refused move from being read as the next.
fn with_a_line_for_each_prompt(launcher: &Launcher, style: Style, opening: usize) -> Result<Style, Error> {
    let Form { within, between, .. } = &style.syntax.form;
    let choices = |gap: &String| {
        if gap == " " || gap == "\n" { vec![" ".to_owned(), "\n".to_owned()] } else { vec![gap.clone()] }
    };
    let mut guesses = Vec::new();
    for (within, between) in
        choices(within).into_iter().flat_map(|it| choices(between).into_iter().map(move |other| (it.clone(), other)))
    {
        let mut guess = style.clone();
        guess.syntax.form = Form { within, between, ..guess.syntax.form };
        guesses.extend((guess.syntax.form.within != "\n" || guess.syntax.form.between == "\n").then_some(guess));
    }
    if guesses.len() < 2 {
        return Ok(style);
    }
    let score = |guess: &Style| {
        let Ok(first) = Position::START.judge_path(LENIENT, &OPENINGS[opening][0]) else { return Ok(None) };
        let mut driver = Driver::open(launcher, guess)?;
        let is_played = driver.plays(&Position::START, first)?;
        let prompts = driver.now.prompts.iter().skip(1).filter(|reply| reply.cue != Cue::Silence).count();
        Ok(is_played.then_some((prompts, std::cmp::Reverse(driver.now.prompts.len()))))
    };
    let scores = super::launcher::at_once(&guesses, score)?;
    let best = guesses.into_iter().zip(scores).filter(|(_, score)| score.is_some()).max_by_key(|(_, score)| *score);
    Ok(best.map_or(style, |(guess, _)| guess))
}

/// The number of moves that came out right, and what was learnt from them. `None` if the other side moved by itself.
fn play(launcher: &Launcher, mut style: Style, opening: usize) -> Result<Option<(usize, Style)>, Error> {
    // The first move is typed blindly. What it shows of the prompts guides the others.
    for most in [1, OPENINGS[opening].len()] {
        let mut learnt = style.clone();
        let (mut driver, mut position, mut turns) = (Driver::open(launcher, &style)?, Position::START, Vec::new());
        let mut right = 0;
        for hop in &OPENINGS[opening][..most] {
            let Ok(step) = position.judge_path(LENIENT, hop) else { break };
            let (lines, after) = (driver.now.lines.clone(), position.after(step));
            driver.begin();
            driver.type_move(&position, step)?;
            let (replies, said) = (driver.now.prompts.clone(), driver.now.lines.len() - driver.now.last.lines.len());
            let place = driver.settle(&[after], if most == 1 { Care::Hasty } else { Care::Usual })?;
            driver.now.lines.drain(..said);
            if replies.len() == style.literal(Side::First, hop[0], hop[1]).map_or(0, |it| it.split('\n').count()) {
                turns.push(Turn { lines, replies });
            }
            if after.moves(LENIENT).iter().any(|reply| driver.shows(&after.after(*reply))) {
                return Ok(None);
            }
            let Some(board) = driver.now.boards.last().filter(|board| board.shows(&after)) else { break };
            // It may mark the two squares of the last move.
            for (point, content) in hop.iter().zip([None, Some(Piece::pawn(position.turn()))]) {
                board.glyph(&after, *point).into_iter().for_each(|it| learnt.drawing.legend.add(it, content));
            }
            if most > 1 && place != Place::Ready {
                if has_computer_after_pause(&driver, &after)? {
                    return Ok(None);
                }
                let is_asked_alike = right == 0 && style.prompts.resembles(&driver.now.last.cue, 0);
                turns.extend(
                    is_asked_alike
                        .then(|| Turn { lines: driver.now.lines.clone(), replies: vec![driver.now.last.clone()] }),
                );
                right += usize::from(is_asked_alike || right > 0);
                break;
            }
            (position, right) = (after, right + 1);
            learnt.menu = driver.now.question.clone().or(learnt.menu);
        }
        learnt.prompts = Prompts::learn(&turns);
        learnt.ways = driver.ways.clone();
        learnt.text = turns
            .iter()
            .flat_map(|turn| turn.lines.iter().chain(turn.replies.iter().skip(1).flat_map(|it| &it.lines)))
            .cloned()
            .collect::<Vec<_>>()
            .join("\n");
        drop(driver);
        if most > 1 || right == 0 {
            return Ok(Some((right, learnt)));
        }
        style = learnt;
    }
    Ok(Some((0, style)))
}

fn has_computer_after_pause(driver: &Driver<'_>, position: &Position) -> Result<bool, Error> {
    let mut fork = driver.fork();
    fork.say("", crate::protocol::LineKind::Answer)?;
    Ok(position.moves(LENIENT).iter().any(|reply| fork.shows(&position.after(*reply))))
}
