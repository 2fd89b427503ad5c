//! The dialogue of one move: the piece, its destination, and the path of a multiple jump.

use super::notation::{self, JUMP_MARK, colour, name, player};
use super::{ask, view};
use crate::play::{Game, Stop, Table};
use crate::rules::{Move, Point, Reason};

const BOUNDS: &str = "rows and columns run from 1 to 8";

/// Plays one move, unless the player goes back to the menu.
pub(super) fn take_turn(table: &mut Table<'_>) -> Result<(), Stop> {
    while let Some(from) = choose_piece(table)? {
        if let Some(legal) = choose_destination(table, from)? {
            table.play(legal);
            table.console.say("")?;
            return view::show(table);
        }
    }
    Ok(())
}

/// Gives nothing for an empty line, which goes back one question.
fn ask_square(table: &mut Table<'_>, prompt: &str, begun: &[Point]) -> Result<Option<Point>, Stop> {
    loop {
        let answer = ask(table, prompt, begun)?;
        let square = notation::parse(&answer);
        if square.is_some() || answer.is_empty() {
            return Ok(square);
        }
        table.console.say("Type a row and a column, such as 3 2. An empty line goes back; ? lists the legal moves.")?;
    }
}

fn choose_piece(table: &mut Table<'_>) -> Result<Option<Point>, Stop> {
    while let Some(from) = ask_square(table, "Piece to move (row column): ", &[])? {
        let game = table.game();
        if !game.moves_on_from(&[from]).is_empty() {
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
                view::list(table, &format!("That piece cannot move: {}.", Reason::CaptureRequired), &[])?;
                continue;
            }
            Some(_) => format!("The piece on {} cannot move.", name(from)),
        };
        table.console.say(refusal)?;
    }
    Ok(None)
}

fn choose_destination(table: &mut Table<'_>, from: Point) -> Result<Option<Move>, Stop> {
    while let Some(to) = ask_square(table, "Destination (row column, or 0 0 for a multiple jump): ", &[from])? {
        if to != JUMP_MARK {
            match table.game().judge(&[from, to]) {
                Ok(legal) => return Ok(Some(legal)),
                Err(reason) => refuse(table, &bad_move(from, to, reason), from, reason)?,
            }
        } else if let Some(path) = ask_path(table, from)? {
            match judge_jumps(table.game(), &path) {
                Ok(legal) => return Ok(Some(legal)),
                Err(reason) => refuse(table, &bad_path(table.game(), &path, reason), from, reason)?,
            }
        }
    }
    Ok(None)
}

fn ask_path(table: &mut Table<'_>, from: Point) -> Result<Option<Vec<Point>>, Stop> {
    let mut path = vec![from];
    while let Some(next) = ask_square(table, "Jump to (row column, or 0 0 to finish): ", &path)? {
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
fn refuse(table: &mut Table<'_>, refusal: &str, from: Point, reason: Reason) -> Result<(), Stop> {
    match reason {
        Reason::CaptureRequired | Reason::JumpUnfinished => view::list(table, refusal, &[from]),
        _ => table.console.say(refusal),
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
