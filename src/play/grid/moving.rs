//! The dialogue of one move: the piece, its destination, and the path of a multiple jump.

use super::notation::{self, JUMP_MARK, colour, name, player};
use super::{ask, view};
use crate::play::session::NOTHING_TO_UNDO;
use crate::play::{Session, Stop};
use crate::rules::{Game, Move, Point, Reason};

const BOUNDS: &str = "rows and columns run from 1 to 8";

/// What ends the questions about a move, however far they have come.
enum Interruption {
    Undo,
    Stop(Stop),
}

impl From<Stop> for Interruption {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// Plays one move, unless the player goes back to the menu or takes a move back.
pub(super) fn take_turn(session: &mut Session<'_>) -> Result<(), Stop> {
    match choose_move(session) {
        Ok(Some(legal)) => {
            session.play(legal);
            session.console.say("")?;
            view::show(session)
        }
        Ok(None) => Ok(()),
        Err(Interruption::Undo) => undo(session),
        Err(Interruption::Stop(stop)) => Err(stop),
    }
}

pub(super) fn undo(session: &mut Session<'_>) -> Result<(), Stop> {
    if !session.undo() {
        return session.console.say(NOTHING_TO_UNDO);
    }
    session.console.say("The move is taken back.\n")?;
    view::show(session)
}

fn choose_move(session: &mut Session<'_>) -> Result<Option<Move>, Interruption> {
    while let Some(from) = choose_piece(session)? {
        if let Some(legal) = choose_destination(session, from)? {
            return Ok(Some(legal));
        }
    }
    Ok(None)
}

/// Gives nothing for an empty line, which goes back one question.
fn ask_square(session: &mut Session<'_>, prompt: &str, begun: &[Point]) -> Result<Option<Point>, Interruption> {
    loop {
        let answer = ask(session, prompt, begun)?.to_lowercase();
        match (answer.as_str(), notation::parse(&answer)) {
            ("h" | "hint", _) => view::hint(session, begun)?,
            ("u" | "undo", _) => return Err(Interruption::Undo),
            ("", square) | (_, square @ Some(_)) => return Ok(square),
            _ => session
                .console
                .say("Type a row and a column, such as 3 2. An empty line goes back; ? lists the legal moves.")?,
        }
    }
}

fn choose_piece(session: &mut Session<'_>) -> Result<Option<Point>, Interruption> {
    while let Some(from) = ask_square(session, "Piece to move (row column): ", &[])? {
        let game = session.game();
        if !game.continuations(&[from]).is_empty() {
            return Ok(Some(from));
        }
        let refusal = match game.position().piece_at(from) {
            None if from.is_on_board() => format!("There is no piece on {}.", name(from)),
            None => format!("That square is outside the bounds of the board: {BOUNDS}."),
            Some(piece) if piece.side != game.turn() => {
                format!(
                    "That piece is the wrong colour: it is {}, and {} is to move.",
                    colour(piece.side),
                    player(game.turn())
                )
            }
            Some(_) if game.is_capture_due() => {
                view::list(session, &format!("That piece cannot move: {}.", Reason::CaptureRequired), &[])?;
                continue;
            }
            Some(_) => format!("The piece on {} cannot move.", name(from)),
        };
        session.console.say(refusal)?;
    }
    Ok(None)
}

fn choose_destination(session: &mut Session<'_>, from: Point) -> Result<Option<Move>, Interruption> {
    while let Some(to) = ask_square(session, "Destination (row column, or 0 0 for a multiple jump): ", &[from])? {
        if to != JUMP_MARK {
            match session.game().judge(&[from, to]) {
                Ok(legal) => return Ok(Some(legal)),
                Err(reason) => refuse(session, &bad_move(from, to, reason), from, reason)?,
            }
        } else if let Some(path) = ask_path(session, from)? {
            match judge_jumps(session.game(), &path) {
                Ok(legal) => return Ok(Some(legal)),
                Err(reason) => refuse(session, &bad_path(session.game(), &path, reason), from, reason)?,
            }
        }
    }
    Ok(None)
}

fn ask_path(session: &mut Session<'_>, from: Point) -> Result<Option<Vec<Point>>, Interruption> {
    let mut path = vec![from];
    while let Some(next) = ask_square(session, "Jump to (row column, or 0 0 to finish): ", &path)? {
        if next == JUMP_MARK {
            return Ok(Some(path));
        }
        path.push(next);
    }
    Ok(None)
}

/// A path of one step is a legal move, but no multiple jump.
fn judge_jumps(game: &Game, path: &[Point]) -> Result<Move, Reason> {
    game.judge(path).and_then(|legal| if legal.is_jump() { Ok(legal) } else { Err(Reason::StepInPath) })
}

/// Where the rules demand a capture, the refusal lists those of the piece.
fn refuse(session: &mut Session<'_>, refusal: &str, from: Point, reason: Reason) -> Result<(), Stop> {
    match reason {
        Reason::CaptureRequired | Reason::JumpUnfinished => view::list(session, refusal, &[from]),
        _ => session.console.say(refusal),
    }
}

fn bad_move(from: Point, to: Point, reason: Reason) -> String {
    let is_jump = from.x.abs_diff(to.x) == 2 && from.y.abs_diff(to.y) == 2;
    let attempt = if is_jump { "jump" } else { "move" };
    let advice = match reason {
        Reason::OffBoard => format!("; {BOUNDS}"),
        Reason::JumpUnfinished => "; type 0 0, then each square".to_owned(),
        _ => String::new(),
    };
    format!("That is not a valid {attempt}: {reason}{advice}.")
}

/// Names the first hop that is wrong, if the fault is not the path's ending early.
fn bad_path(game: &Game, path: &[Point], reason: Reason) -> String {
    let first_fault = (2..=path.len()).find_map(|length| match judge_jumps(game, &path[..length]) {
        Ok(_) | Err(Reason::JumpUnfinished) => None,
        Err(Reason::OffBoard) => Some(format!("{}; {BOUNDS}", Reason::OffBoard)),
        Err(reason) => Some(format!("from {}, {reason}", notation::path(&path[length - 2..length]))),
    });
    let whole = if path.len() < 2 { "it has no squares".to_owned() } else { reason.to_string() };
    format!("That is not a valid path for a multiple jump: {}.", first_fault.unwrap_or(whole))
}
