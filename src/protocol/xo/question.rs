//! Questions other than that for a move: yes or no, and menus.

use super::screen::{self, is_among};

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
