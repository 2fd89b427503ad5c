//! The numbered grid, and the news that goes under it.

use super::notation::{self, letter, player, point};
use crate::play::board_view::{BoardView, points, written};
use crate::play::{Session, Stop};
use crate::rules::{GameResult, Played, Point};
use crate::text::counted;

const COLUMNS: &str = "   1 2 3 4 5 6 7 8";
const DASHES: &str = "   - - - - - - - -";

/// Shows the board, the move that led to it, and any pass or ending.
pub(super) fn show(session: &mut Session<'_>) -> Result<(), Stop> {
    let game = session.game();
    let board = BoardView::of(game);
    let mut lines = vec![COLUMNS.to_owned(), DASHES.to_owned()];
    for row in 1..=8 {
        let squares = (1..=8).map(|column| session.console.paint(board.square(point(row, column), letter)));
        lines.push(format!("{row} |{}|", squares.collect::<Vec<_>>().join("|")));
        lines.push(DASHES.to_owned());
    }
    lines.extend(game.last().map(last_move));
    lines.extend(game.passed().map(|side| format!("{} is blocked and passes.", player(side))));
    lines.extend(game.result().map(ending));
    session.console.say(lines.join("\n"))
}

fn last_move(Played { before, legal }: Played) -> String {
    let mut parts = vec![format!("{} moved {}", player(before.turn()), notation::path(&points(legal)))];
    parts.extend(legal.is_jump().then(|| format!("captured {}", counted(legal.captured().len(), "piece"))));
    parts.extend(legal.crowns().then(|| "was crowned".to_owned()));
    parts.join(" and ") + "."
}

fn ending(result: GameResult) -> String {
    match result {
        GameResult::Won(side) => format!("{} has won the game.", player(side)),
        GameResult::Drawn => "Both players are blocked. The game is a draw.".to_owned(),
        GameResult::Stuck(side) => format!("{} has no move left. The game is over.", player(side)),
    }
}

/// Lists the legal moves that go on from `begun`.
pub(super) fn list(session: &mut Session<'_>, title: &str, begun: &[Point]) -> Result<(), Stop> {
    let moves = written(&session.game().continuations(begun), notation::path);
    session.console.say(format_args!("{title}\n  {}", moves.join("\n  ")))
}

/// Names a good move that goes on from `begun`, or from the start if none does.
pub(super) fn hint(session: &mut Session<'_>, begun: &[Point]) -> Result<(), Stop> {
    let advice = session.hint(begun).or_else(|| session.hint(&[]));
    advice.map_or(Ok(()), |legal| session.console.say(format_args!("Hint: {}", notation::path(&points(legal)))))
}
