//! The X/O game: one line a move, such as `3a-4b`.

mod notation;

use self::notation::{letter, name, player, point};
use super::board_view::{BoardView, points, written};
use super::session::NOTHING_TO_UNDO;
use super::{Session, Stop};
use crate::rules::{Game, GameResult, Move, Point, Reason, Side};

const INSTRUCTION: &str = "Choose a cell position of piece to be moved and the new position. e.g., 3a-4b";
const KEYS: &str = "Type ? for the legal moves, hint, undo, or q to quit.";

/// Plays until the game is over, a player quits or the input ends.
pub(crate) fn play(session: Session<'_>) -> Result<(), Stop> {
    session.run(|session| {
        show(session, &BoardView::of(session.game()))?;
        session.console.aside(KEYS)?;
        let mut opening = "Begin Game. ";
        loop {
            if let Some(result) = session.game().result() {
                session.console.say(ending(result))?;
                if !session.offer_undo()? {
                    return Ok(());
                }
                show(session, &BoardView::of(session.game()))?;
            }
            if let Some(side) = session.game().passed() {
                session.console.say(format_args!("{} is blocked and passes.", player(side)))?;
            }
            session.console.say(format_args!("{}{}", std::mem::take(&mut opening), call(session.game().turn())))?;
            if let Some(legal) = session.computers_move()? {
                session.console.say(format_args!("The computer plays {}.", notation::path(&points(legal))))?;
                session.play(legal);
            } else {
                match choose_move(session)? {
                    Turn::Move(legal) => session.play(legal),
                    Turn::Undone => session.console.say("The move is taken back.")?,
                    Turn::Quit => return session.console.say("Goodbye."),
                }
            }
            session.console.say("")?;
            show(session, &BoardView::of(session.game()))?;
            if let Some(last) = session.game().last() {
                session.console.aside(format_args!("Last move: {}", notation::path(&points(last.legal))))?;
            }
        }
    })
}

/// The exercise's sample has no space in `PlayerO`, and transcripts are compared with it.
const fn call(side: Side) -> &'static str {
    match side {
        Side::First => "Player X – your turn.",
        Side::Second => "PlayerO – your turn.",
    }
}

fn ending(result: GameResult) -> String {
    match result {
        GameResult::Won(side) => format!("{} Won the Game", player(side)),
        GameResult::Drawn | GameResult::Stuck(_) => "Nobody can move. The game is a draw.".to_owned(),
    }
}

fn show(session: &mut Session<'_>, board: &BoardView) -> Result<(), Stop> {
    for row in (1..=8).rev() {
        let squares = (1..=8).map(|column| session.console.paint(board.square(point(row, column), letter)));
        let squares = squares.collect::<Vec<_>>().join(" | ");
        session.console.say(format_args!("{row} | {squares} |"))?;
    }
    session.console.say("    a   b   c   d   e   f   g   h\n")
}

enum Turn {
    Move(Move),
    Undone,
    Quit,
}

/// Asks until a whole move is made, at once or hop by hop, or the player does something else.
fn choose_move(session: &mut Session<'_>) -> Result<Turn, Stop> {
    let mut begun = Vec::new();
    loop {
        let answer = session.console.ask(format_args!("{}\n", instruction(session.game(), &begun)))?.to_lowercase();
        let game = *session.game();
        let reply = match answer.as_str() {
            "q" | "quit" => return Ok(Turn::Quit),
            "h" | "hint" => hint(session, &begun),
            // In the middle of a multiple jump, the hops so far are the move that is taken back.
            "u" | "undo" if !begun.is_empty() || session.undo() => return Ok(Turn::Undone),
            "u" | "undo" => NOTHING_TO_UNDO.to_owned(),
            "?" => format!("Legal moves: {}", listed(&game, &begun)),
            "" => match game.judge(&begun) {
                Ok(stopped) => return Ok(Turn::Move(stopped)),
                Err(_) => continue,
            },
            _ => match advance(&game, &begun, &answer) {
                Progress::Finished(legal) => return Ok(Turn::Move(legal)),
                Progress::Refused(why) => why,
                Progress::Begun(path) => {
                    let board = BoardView::partway(&game, &path);
                    begun = path;
                    session.console.say("")?;
                    show(session, &board)?;
                    continue;
                }
            },
        };
        session.console.say(reply)?;
    }
}

/// What is left of a good move, as it would be typed.
fn hint(session: &Session<'_>, begun: &[Point]) -> String {
    match session.hint(begun).map(points) {
        Some(path) if path != begun => format!("Hint: {}", notation::path(&path[begun.len().saturating_sub(1)..])),
        _ => "Hint: stop here.".to_owned(),
    }
}

fn instruction(game: &Game, begun: &[Point]) -> String {
    let Some(&at) = begun.last() else {
        return INSTRUCTION.to_owned();
    };
    let (who, jumps) = (player(game.turn()), listed(game, begun));
    if game.judge(begun).is_ok() {
        format!("{who} – the piece on {} may jump again: {jumps}. An empty line stops here.", name(at))
    } else {
        format!("{who} – the piece on {} must jump again: {jumps}", name(at))
    }
}

enum Progress {
    Finished(Move),
    /// The piece has come this far and can jump again.
    Begun(Vec<Point>),
    Refused(String),
}

fn advance(game: &Game, begun: &[Point], answer: &str) -> Progress {
    let Some(typed) = notation::parse(answer) else {
        return Progress::Refused(format!("That is not a move such as 3a-4b. {KEYS}"));
    };
    let path = match begun.split_last() {
        Some((at, earlier)) if typed.first() == Some(at) => [earlier, &typed].concat(),
        Some(_) if !typed.starts_with(begun) => {
            return Progress::Refused("Invalid move: a multiple jump goes on with the same piece.".to_owned());
        }
        _ => typed,
    };
    if !game.continuations(&path).is_empty() {
        return Progress::Begun(path);
    }
    match game.judge(&path) {
        Ok(legal) => Progress::Finished(legal),
        Err(reason) => Progress::Refused(refusal(game, begun, reason)),
    }
}

fn refusal(game: &Game, begun: &[Point], reason: Reason) -> String {
    if begun.is_empty() && game.is_capture_due() {
        format!("Invalid move: {reason}. Captures: {}", listed(game, begun))
    } else {
        format!("Invalid move: {reason}.")
    }
}

/// The legal moves, or what is left of those that are begun, as they would be typed.
fn listed(game: &Game, begun: &[Point]) -> String {
    let done = begun.len().saturating_sub(1);
    written(&game.continuations(begun), |path| notation::path(&path[done..])).join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{Console, ConsoleSettings, RecordedGame};
    use crate::rules::RuleSet;

    #[test]
    fn a_terminal_gets_the_last_move_in_words_and_no_echo() -> Result<(), Stop> {
        let settings = ConsoleSettings { is_typed: true, is_watched: true, paint: |square| square.letter.to_string() };
        let (mut input, mut output) = (&b"a3 b4\n"[..], Vec::new());
        play(Session::new(
            Console::new(&mut input, &mut output, settings),
            RecordedGame::new(RuleSet::Kingless),
            &mut |_| {},
        ))?;
        let shown = String::from_utf8_lossy(&output);
        assert!(shown.contains("h\n\nLast move: 3a-4b\nPlayerO") && !shown.contains("a3 b4"), "{shown}");
        Ok(())
    }
}
