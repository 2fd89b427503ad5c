//! Several ways to ask for a move.

use std::io::{self, Write};

use crate::board::{Board, Square, is_on_board};
use crate::switch::Switch::{
    CrashesOffBoard, EnterQuits, FloodsOnTypo, HopList, KeepsPiece, LetterFirst, PausesAfterTypo, TwoPrompts, Victim,
};

pub fn ask(prompt: &str) -> String {
    print!("{prompt}");
    let mut line = String::new();
    if !matches!(io::stdout().flush().and_then(|()| io::stdin().read_line(&mut line)), Ok(1..)) {
        std::process::exit(0);
    }
    line.trim().to_owned()
}

fn ask_or_quit(prompt: &str) -> String {
    let line = ask(if EnterQuits.on() { "Your move (or press Enter to quit): " } else { prompt });
    if EnterQuits.on() && line.is_empty() {
        std::process::exit(0);
    }
    line
}

pub fn name((row, column): Square) -> String {
    let letter = ('a'..='h').zip(0..).find(|it| it.1 == column).map_or('?', |it| it.0);
    if LetterFirst.on() { format!("{letter}{}", row + 1) } else { format!("{}{letter}", row + 1) }
}

fn square(text: &str) -> Option<Square> {
    let &[first, second] = text.as_bytes() else { return None };
    let (row, column) = if LetterFirst.on() { (second, first) } else { (first, second) };
    let square = (i32::from(row) - i32::from(b'1'), i32::from(column) - i32::from(b'a'));
    assert!(is_on_board(square) || !CrashesOffBoard.on(), "index out of bounds");
    is_on_board(square).then_some(square)
}

/// The squares that a piece is to stand on.
pub fn path(board: &Board, prompt: &str) -> Option<Vec<Square>> {
    let mut path = if TwoPrompts.on() { in_two(board)? } else { on_one_line(&ask_or_quit(prompt))? };
    if let (true, &[from, to]) = (Victim.on(), &path[..]) {
        ((from.0 - to.0).abs() == 1).then_some(())?;
        path[1] = if board.at(to).is_some() { (2 * to.0 - from.0, 2 * to.1 - from.1) } else { to };
    }
    Some(path)
}

fn on_one_line(line: &str) -> Option<Vec<Square>> {
    while FloodsOnTypo.on() && !line.contains('-') {
        println!("Please type a move.");
    }
    if PausesAfterTypo.on() && !line.contains('-') {
        ask("Invalid format. OK? ");
    }
    let parts = if HopList.on() { line.split(',').collect() } else { vec![line] };
    (!HopList.on() || parts.iter().all(|part| part.len() == 5)).then_some(())?;
    let mut path = parts.iter().flat_map(|part| part.split('-')).map(square).collect::<Option<Vec<_>>>()?;
    path.dedup();
    (path.len() > 1).then_some(path)
}

fn in_two(board: &Board) -> Option<Vec<Square>> {
    let from = square(&ask("Which piece? ")).filter(|&from| board.owner(from) == Some(board.turn))?;
    loop {
        match square(&ask("Where to? ")) {
            Some(to) if board.allows(from, to) => return Some(vec![from, to]),
            _ if KeepsPiece.on() => println!("It cannot go there."),
            _ => return None,
        }
    }
}
