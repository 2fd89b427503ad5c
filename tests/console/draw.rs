//! Several ways to draw a board.

use std::sync::Mutex;

use crate::board::Board;
use crate::notation::{labels, name};
use crate::switch::Switch::{
    Bare, Clears, Coloured, Emoji, Grid, GridExercise, HidesCrowns, LateCrowns, Lists, NumberedSquares, Redraws,
    RowOneOnTop, Tall, TurnsBoard, TwoLetters,
};

/// The last board that was drawn.
static DRAWN: Mutex<Option<Board>> = Mutex::new(None);

fn glyph(piece: Option<char>) -> String {
    let Some(piece) = piece else {
        let is_blank = Grid.on() || Tall.on() || GridExercise.on();
        return if Emoji.on() || TwoLetters.on() {
            "  "
        } else if is_blank {
            " "
        } else if Bare.on() {
            "."
        } else {
            "_"
        }
        .to_owned();
    };
    let index = "xoXO".find(piece).unwrap_or(0) % if HidesCrowns.on() { 2 } else { 4 };
    match () {
        () if Coloured.on() => format!("\x1b[1;{}m{}\x1b[0m", [31, 34][index % 2], ["●", "♚"][index / 2]),
        () if Emoji.on() => ["🔴", "⚪", "🟥", "⬜"][index].to_owned(),
        () if TwoLetters.on() => ["BP", "WP", "BK", "WK"][index].to_owned(),
        () if GridExercise.on() => "rwRW"[index..=index].to_owned(),
        () => "xoXO"[index..=index].to_owned(),
    }
}

pub fn draw(board: &Board) {
    let Ok(mut drawn) = DRAWN.lock() else { return };
    let earlier = drawn.replace(board.clone());
    let is_turned = TurnsBoard.on() && board.turn == 'o';
    let order = |is_rising: bool| (0..8).map(move |index| if is_rising { index } else { 7 - index });
    let cell = |square| {
        let had_king = |king| earlier.as_ref().is_some_and(|it| it.pieces.iter().any(|piece| piece.1 == king));
        glyph(board.at(square).map(|it| if LateCrowns.on() && !had_king(it) { it.to_ascii_lowercase() } else { it }))
    };
    if let Some(earlier) = earlier.as_ref().filter(|_| Redraws.on()) {
        let squares = (0..8).flat_map(|row| (0..8).map(move |column| (row, column)));
        for square in squares.filter(|it| earlier.at(*it) != board.at(*it)) {
            print!("\x1b[{};{}H{}", 8 - square.0, 5 + 4 * square.1, cell(square));
        }
        return print!("\x1b[11;1H\x1b[J");
    } else if Clears.on() || Redraws.on() {
        print!("\x1b[2J\x1b[H");
    }
    let columns: Vec<_> = order(!is_turned).map(|column| labels((0, column))[1].clone()).collect();
    let rule = "+---".repeat(8) + "+";
    if Grid.on() {
        println!("  {}\n{rule}", columns.join("   ").to_uppercase());
    } else if NumberedSquares.on() {
        println!("CHECKERS\n");
    }
    for row in order(RowOneOnTop.on() != is_turned) {
        let (cells, [label, _]) =
            (order(!is_turned).map(|column| cell((row, column))).collect::<Vec<_>>(), labels((row, 0)));
        match () {
            () if NumberedSquares.on() => {
                let shown = |(column, cell): (i32, &String)| match cell.as_str() {
                    "_" if (row + column) % 2 == 0 => format!("{:>2} ", name((row, column))),
                    cell => format!(" {} ", cell.replace('_', " ")),
                };
                println!("{}", (0..).zip(&cells).map(shown).collect::<String>());
            }
            () if Bare.on() => println!("{}", cells.concat()),
            () if Lists.on() => println!("{cells:?}"),
            () if Grid.on() => println!(": {} : {label}\n{rule}", cells.join(" : ")),
            () if Tall.on() => {
                println!("  {0}\n{label} |  {1}  |\n  {0}", "|     ".repeat(8) + "|", cells.join("  |  "));
            }
            () if TwoLetters.on() => println!("{label} {}", cells.concat()),
            () => println!("{label} | {} |", cells.join(" | ")),
        }
    }
    if !Bare.on() && !Grid.on() && !Lists.on() && !NumberedSquares.on() {
        println!("    {}", columns.join("   "));
    }
}
