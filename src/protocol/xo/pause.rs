//! Places where a program only waits to be told to go on.

use super::question;
use super::screen::{self, Clause, is_among, says};

/// With these, a sentence asks for more than a key.
const BESIDE_A_KEY: &str =
    "or, and, then, after, otherwise, type, done, submit, confirm, quit, exit, resign, help, hint";
const STOPS: &str = "skip, stop, pass, finish, end, without, no more";
const JUMPS: &str = "jump, jumps, jumping, hop, again, another, next move";

/// The last words of a reply.
pub(super) fn last_words(reply: &[u8]) -> Option<Clause> {
    screen::clauses(&screen::last_line(reply)).pop()
}

/// The line that gets past the pause in which `reply` ends, if it does. `known` are last words that were found to be
/// one. Once the game is on, `prompt` has the words that asked for its first move.
pub(super) fn way_past(reply: &[u8], known: &[Clause], prompt: Option<&[String]>) -> Option<String> {
    let last_line = screen::last_line(reply);
    let last = screen::clauses(&last_line).pop()?;
    if known.contains(&last) {
        return Some(String::new());
    }
    formality(&last_line).or_else(|| in_a_game(reply, &last_line, &last, prompt?))
}

/// A pause, or a request to confirm, that is one wherever it stands.
fn formality(last_line: &str) -> Option<String> {
    let words = screen::words(last_line);
    if says(&words, "are you sure, confirm") {
        return question::yes_or_no(last_line).map(|[yes, _]| yes);
    }
    let is_pause = says(&words, "any key, enter to, return to, enter key to, enter when")
        && says(&words, "continue, start, begin, proceed, ready, play")
        && says(&words, "press, hit")
        && !says(&words, "or, move, jump");
    is_pause.then(String::new)
}

fn in_a_game(reply: &[u8], last_line: &str, last: &[String], prompt: &[String]) -> Option<String> {
    if says(&screen::words(last_line), "try again, retry")
        && let Some([yes, _]) = question::yes_or_no(last_line)
    {
        return Some(yes);
    }
    let from_press = |words: &[String]| -> Clause {
        let words = words.iter().skip_while(|word| !is_among(word, "press hit"));
        words.filter(|word| !is_among(word, "x o 1 2")).cloned().collect()
    };
    let asks_for_a_key = says(&from_press(last), "enter, return, key") && !says(last, BESIDE_A_KEY);
    // There the key declines a jump, and a move is wanted as much.
    let is_a_choice = says(last, STOPS) && says(&screen::words(&String::from_utf8_lossy(reply)), JUMPS);
    (asks_for_a_key && !is_a_choice && from_press(last) != from_press(prompt)).then(String::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_pressed_only_where_nothing_else_is_wanted() {
        let prompt = screen::words("Player X, your move (press Enter to play it):");
        for (reply, expected) in [
            ("Invalid move, press Enter to try again.", Some("")),
            ("Press Enter, Player O.", Some("")),
            ("Piece captured! Press Enter to go on.", Some("")),
            ("You must jump again. Press Enter.", Some("")),
            ("Press Enter to end your turn.", Some("")),
            ("Invalid move. Try again? (y/n)", Some("y")),
            ("Invalid move. Try again:", None),
            ("Jump again? (y/n)", None),
            ("Type another jump, or press Enter to end your turn:", None),
            ("You may jump again.\nPress Enter to end your turn.", None),
            ("Type your move and press Enter:", None),
            ("Player O, your move (press Enter to play it):", None),
        ] {
            assert_eq!(way_past(reply.as_bytes(), &[], Some(&prompt)).as_deref(), expected, "{reply}");
        }
    }
}
