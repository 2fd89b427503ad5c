//! Questions other than that for a move: pauses, yes or no, and menus.

use super::screen::{self, Clause, is_among, says};

/// One thing that may be typed, and the words that go with it.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) key: String,
    pub(super) words: Vec<String>,
}

/// What to type for yes, and for no.
pub(super) fn yes_or_no(text: &str) -> Option<[String; 2]> {
    let choices = choices(text);
    let keyed = |word: &str| {
        let mut found = choices.iter().filter(|choice| choice.words.iter().any(|it| it.eq_ignore_ascii_case(word)));
        found.next().map(|choice| choice.key.clone())
    };
    let spelt = |word: &str| screen::tokens(text).rfind(|token| token.eq_ignore_ascii_case(word)).map(str::to_owned);
    let numbered = keyed("yes").zip(keyed("no")).filter(|(yes, no)| yes != no && yes.parse::<u8>().is_ok());
    let pair = spelt("y").zip(spelt("n")).or(numbered).or_else(|| spelt("yes").zip(spelt("no")));
    pair.or_else(|| spelt("true").zip(spelt("false"))).map(Into::into)
}

/// The line that gets past a pause, or past a request to confirm, if `last_line` is one.
pub(super) fn formality(last_line: &str) -> Option<String> {
    let words = screen::words(last_line);
    if says(&words, "are you sure, confirm") {
        return yes_or_no(last_line).map(|[yes, _]| yes);
    }
    let is_pause = says(&words, "any key, enter to, return to, enter key to, enter when")
        && says(&words, "continue, start, begin, proceed, ready, play")
        && says(&words, "press, hit")
        && !says(&words, "or, move, jump");
    is_pause.then(String::new)
}

/// Last words after which a program only waits for Enter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pause(Clause);

impl Pause {
    /// Of an instruction to press a key, only the first words count: a name may follow.
    pub(super) fn of(last_line: &str) -> Option<Self> {
        let clause = screen::clauses(last_line).pop()?;
        let start = clause.iter().position(|word| is_among(word, "press hit"));
        Some(Self(start.map_or_else(|| clause.clone(), |start| clause[start..].iter().take(4).cloned().collect())))
    }

    pub(super) fn names_a_key(&self) -> bool {
        says(&self.0, "press, hit") && says(&self.0, "enter, return, key")
    }
}

/// The entries of a menu, as in `1) Console`, `x = versus` or `Enter 'P' for a player or 'C' for the computer`.
pub(super) fn choices(text: &str) -> Vec<Choice> {
    let mut choices = Vec::new();
    for segment in text.split(['\n', ';', ',', '?', '/']).flat_map(|part| part.split(" or ")) {
        let (mut lead, first) = (Vec::new(), choices.len());
        let mut rest = segment;
        for token in screen::tokens(segment) {
            let (before, after) = rest.split_once(token).unwrap_or_default();
            rest = after;
            let is_marked = after.starts_with(['\'', '"', ')', ']', '>', '\u{FFFD}', '”'])
                && (token.len() == 1 || before.ends_with(['\'', '"', '(', '[', '<', '\u{FFFD}', '“']));
            let is_shouted = token.len() <= 7 && token.len() > 1 && token.chars().all(|it| it.is_ascii_uppercase());
            let is_key = is_marked || (token.len() == 1 && !is_among(token, "a I s"));
            if is_key || (is_shouted && choices.len() == first) {
                choices.push(Choice { key: token.to_owned(), words: Vec::new() });
            } else if let Some(choice) = choices[first..].last_mut() {
                choice.words.push(token.to_owned());
            } else {
                lead.push(token.to_owned());
            }
        }
        // As in `for the console, type C`.
        if let [only] = &mut choices[first..]
            && only.words.is_empty()
        {
            only.words = lead;
        }
    }
    choices
}
