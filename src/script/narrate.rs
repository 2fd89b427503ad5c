//! What a command did, in plain words.

use std::fmt::Write;

use super::{Command, Event, MoveCommand, Step, colour};
use crate::rules::{Move, Piece, Point, Position, Reason, Side, Square};
use crate::text::{counted, printable};

/// The command, tidied, unless it has a number too large to hold.
pub(crate) fn command(step: &Step<'_>) -> String {
    let tidy = step.command.to_string();
    if tidy.contains(&i32::MAX.to_string()) { printable(step.text().trim_ascii()) } else { tidy }
}

/// What the command changed, or why it changed nothing.
pub(crate) fn effect(step: &Step<'_>) -> String {
    let mut text = match (step.command, step.event) {
        (_, Event::Moved { before, played }) => OF_SCRIPTS.valid_move(&before, played),
        (Command::Move(order), Event::Refused(reason)) => invalid_move(step.position(), order, reason),
        (_, Event::Refused(reason)) => reason.to_string(),
        (_, Event::Loaded(count)) => format!("sets up {}", counted(count, "fresh board")),
        (_, Event::Printed(_)) => "prints the board".to_owned(),
        (_, Event::Quit) => "writes the totals".to_owned(),
        (_, Event::RulesChosen) => "applies from the next `load` on".to_owned(),
        (_, Event::SetUp(position)) => format!("sets the board, with {} to move", colour(position.turn())),
        (_, Event::Ignored) => "does nothing: that level is not loaded".to_owned(),
    };
    if let Some(side) = step.winner() {
        let _ = write!(text, "; {} wins the game", colour(side));
    }
    text
}

pub(crate) fn point(point: Point) -> String {
    format!("({},{})", point.x, point.y)
}

/// What a notation calls sides and squares.
pub(crate) struct Names<'a> {
    pub(crate) side: &'a dyn Fn(Side) -> &'static str,
    pub(crate) point: &'a dyn Fn(Point) -> String,
    pub(crate) has_kings: bool,
}

const OF_SCRIPTS: Names<'static> = Names { side: &colour, point: &point, has_kings: true };

impl Names<'_> {
    fn piece(&self, piece: Option<Piece>) -> String {
        match piece {
            Some(piece) if self.has_kings => format!("{} {}", (self.side)(piece.side), piece.rank.name()),
            Some(piece) => format!("piece of {}", (self.side)(piece.side)),
            None => "piece".to_owned(),
        }
    }

    /// Such as `red pawn steps to (3,5)`.
    pub(crate) fn valid_move(&self, before: &Position, played: Move) -> String {
        let verb = if played.is_jump() { "jumps" } else { "steps" };
        let (piece, point) =
            (|square| self.piece(before.piece_on(square)), |square: Square| (self.point)(square.point()));
        let mut text = format!("{} {verb} to {}", piece(played.from()), point(played.to()));
        for (index, square) in played.captured().iter().enumerate() {
            let lead = if index == 0 { ", captures" } else { " and" };
            let _ = write!(text, "{lead} the {} on {}", piece(square), point(square));
        }
        if played.crowns() {
            text += ", is crowned";
        }
        text
    }

    /// The reason with the squares and pieces that it is about, where the move has only one hop to blame.
    pub(crate) fn invalid_move(&self, position: &Position, order: &MoveCommand, reason: Reason) -> Option<String> {
        let point = self.point;
        let holds = |at: Point| format!("{} holds a {}", point(at), self.piece(position.piece_at(at)));
        let between = Point::new(order.from.x.midpoint(order.to.x), order.from.y.midpoint(order.to.y));
        let is_one_hop = order.further.is_empty();
        Some(match reason {
            Reason::WrongTurn => format!("it is {}'s turn", (self.side)(position.turn())),
            Reason::EmptySquare => format!("there is no piece on {}", point(order.from)),
            Reason::OpponentsPiece => holds(order.from),
            Reason::Occupied if is_one_hop => holds(order.to),
            Reason::NothingToJump if is_one_hop => format!("there is no piece on {} to jump over", point(between)),
            Reason::JumpsOwnPiece if is_one_hop => format!("{reason}, and {}", holds(between)),
            Reason::CaptureRequired => {
                let jumpers: Vec<_> = position.jumpers().iter().map(Square::point).map(point).collect();
                format!("{reason}, from {}", jumpers.join(" or "))
            }
            _ => return None,
        })
    }
}

fn invalid_move(position: Option<Position>, order: &MoveCommand, reason: Reason) -> String {
    let Some(position) = position else {
        return reason.to_string();
    };
    match reason {
        Reason::WrongTurn => format!("it is {}'s turn on level {}", colour(position.turn()), order.level),
        Reason::OffBoard => "x and y run from 1 to 8".to_owned(),
        Reason::Backward => {
            let way = if order.side == Side::First { "down, to a lower" } else { "up, to a higher" };
            format!("a {} pawn only moves {way} y", colour(order.side))
        }
        _ => OF_SCRIPTS.invalid_move(&position, order, reason).unwrap_or_else(|| reason.to_string()),
    }
}
