//! Several ways to draw a board.

use crate::board::Board;
use crate::switch::Switch::{Bare, Coloured, Grid, HidesCrowns, RowOneOnTop, TurnsBoard};

pub fn draw(board: &Board) {
    let is_turned = TurnsBoard.on() && board.turn == 'o';
    let order = |is_rising: bool| (0..8_u8).map(move |index| if is_rising { index } else { 7 - index });
    let letters: Vec<_> = order(!is_turned).map(|column| char::from(b'a' + column).to_string()).collect();
    let rule = "+---".repeat(8) + "+";
    if Grid.on() {
        println!("  {}\n{rule}", letters.join("   ").to_uppercase());
    }
    for row in order(RowOneOnTop.on() != is_turned) {
        let cell = |column: u8| match board.at((row.into(), column.into())) {
            Some(piece) if Coloured.on() => format!("\x1b[1;{}m●\x1b[0m", if piece == 'x' { 31 } else { 34 }),
            Some(piece) if HidesCrowns.on() => piece.to_ascii_lowercase().to_string(),
            Some(piece) => piece.to_string(),
            None if Grid.on() => " ".to_owned(),
            None => if Bare.on() { "." } else { "_" }.to_owned(),
        };
        let cells: Vec<_> = order(!is_turned).map(cell).collect();
        if Bare.on() {
            println!("{}", cells.concat());
        } else if Grid.on() {
            println!(": {} : {}\n{rule}", cells.join(" : "), row + 1);
        } else {
            println!("{} | {} |", row + 1, cells.join(" | "));
        }
    }
    if !Bare.on() && !Grid.on() {
        println!("    {}", letters.join("   "));
    }
}
