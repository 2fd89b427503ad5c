//! The numbered grid, and the news that goes under it.

use super::notation::{self, letter, player, point};
use crate::play::game::{Outcome, Played, points, written};
use crate::play::{Stop, Table};
use crate::rules::Point;
use crate::text::counted;

const COLUMNS: &str = "   1 2 3 4 5 6 7 8";
const DASHES: &str = "   - - - - - - - -";

/// Shows the board, the move that led to it, and any pass or ending.
pub(super) fn show(table: &mut Table<'_>) -> Result<(), Stop> {
    let game = table.game();
    let scene = game.scene();
    let mut lines = vec![COLUMNS.to_owned(), DASHES.to_owned()];
    for row in 1..=8 {
        let squares = (1..=8).map(|column| table.console.paint(scene.square(point(row, column), letter)));
        lines.push(format!("{row} |{}|", squares.collect::<Vec<_>>().join("|")));
        lines.push(DASHES.to_owned());
    }
    lines.extend(game.last().map(last_move));
    lines.extend(game.passed().map(|side| format!("{} is blocked and passes.", player(side))));
    lines.extend(game.outcome().map(ending));
    table.console.say(lines.join("\n"))
}

fn last_move(Played { before, legal }: Played) -> String {
    let mut parts = vec![format!("{} moved {}", player(before.turn()), notation::path(&points(legal)))];
    parts.extend(legal.is_jump().then(|| format!("captured {}", counted(legal.captured().len(), "piece"))));
    parts.extend(legal.crowns().then(|| "was crowned".to_owned()));
    parts.join(" and ") + "."
}

fn ending(outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(side) => format!("{} has won the game.", player(side)),
        Outcome::Drawn => "Both players are blocked. The game is a draw.".to_owned(),
        Outcome::Stuck(side) => format!("{} has no move left. The game is over.", player(side)),
    }
}

/// Lists the legal moves that go on from `begun`.
pub(super) fn list(table: &mut Table<'_>, title: &str, begun: &[Point]) -> Result<(), Stop> {
    let moves = written(&table.game().moves_on_from(begun), notation::path);
    table.console.say(format_args!("{title}\n  {}", moves.join("\n  ")))
}
