//! Guessing what a program wants to hear, when it asks for something other than a move.

use super::lexicon::{ASKS_FOR, STOPS, UNWANTED, WANTED, YES_AND_NO};
use super::words::{self, is_among, mentions};

/// One thing that may be typed, and the words that go with it.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) key: String,
    pub(super) words: Vec<String>,
}

impl Choice {
    /// How many of its words are among `phrases`. The key may be the first letter of one, as in `(S)ave`.
    pub(super) fn count(&self, phrases: &str) -> usize {
        let joined = self.key.clone() + self.words.first().map_or("", String::as_str);
        let all = [&self.key].into_iter().chain(&self.words).chain((joined != self.key).then_some(&joined));
        all.filter(|word| is_among(&word.to_lowercase(), phrases)).count()
    }
}

/// The answers that `question` itself suggests, the likeliest first. It leaves out those that end or change the game.
pub(super) fn answers(question: &str) -> Vec<String> {
    let last_line = question.lines().rfind(|line| !words::words(line).is_empty()).unwrap_or("");
    let yes_or_no = yes_or_no(last_line).or_else(|| yes_or_no(question));
    let either = yes_or_no.map(|[yes, no]| {
        if mentions(last_line, WANTED) && !mentions(last_line, UNWANTED) { [yes, no] } else { [no, yes] }
    });
    let asked_for = ASKS_FOR.iter().filter(|(phrases, _)| mentions(last_line, phrases)).flat_map(|(_, it)| *it);
    let mut choices = choices(question);
    choices.retain(|choice| choice.count(UNWANTED) == 0);
    choices.sort_by_key(|choice| std::cmp::Reverse(choice.count(WANTED)));
    let named = words::tokens(question)
        .filter(|word| ["console, text, terminal, human", STOPS].iter().any(|it| is_among(&word.to_lowercase(), it)));
    let keys = choices.into_iter().map(|choice| choice.key).chain(named.map(str::to_owned));
    distinct(either.into_iter().flatten().chain(asked_for.map(|it| (*it).to_owned())).chain(keys))
}

/// Those that the question suggests, and then the `usual` ones that it does not give another meaning.
pub(super) fn answers_or(question: &str, usual: &[&str]) -> Vec<String> {
    let unwanted: Vec<_> = choices(question).into_iter().filter(|choice| choice.count(UNWANTED) > 0).collect();
    let usual = usual.iter().filter(|it| !unwanted.iter().any(|choice| choice.key.eq_ignore_ascii_case(it)));
    distinct(answers(question).into_iter().chain(usual.map(|it| (*it).to_owned())))
}

fn distinct(all: impl Iterator<Item = String>) -> Vec<String> {
    all.fold(Vec::new(), |mut kept, answer| {
        kept.extend((!kept.contains(&answer)).then_some(answer));
        kept
    })
}

/// What to type for yes, and for no.
pub(super) fn yes_or_no(text: &str) -> Option<[String; 2]> {
    let choices = choices(text);
    let keyed =
        |word| choices.iter().find(|it| it.count(word) > 0 && it.key.parse::<u8>().is_ok()).map(|it| it.key.clone());
    let spelt = |word: &str| words::tokens(text).rfind(|token| token.eq_ignore_ascii_case(word)).map(str::to_owned);
    let numbered = keyed("yes").zip(keyed("no")).filter(|(yes, no)| yes != no);
    numbered.or_else(|| YES_AND_NO.iter().find_map(|[yes, no]| spelt(yes).zip(spelt(no)))).map(Into::into)
}

/// The two answers to a question, in any language, with the one that is likelier to mean yes first.
pub(super) fn either(text: &str) -> Option<[String; 2]> {
    // Longer words, as in `(row/column)`, more often say how to type a square.
    let letters = alternatives(text).filter(|word| text.contains('?') && word.chars().count() == 1);
    yes_or_no(text).or_else(|| letters.map(str::to_owned).collect::<Vec<_>>().try_into().ok())
}

/// The entries of a menu, as in `1) Console`, `x = versus` or `Enter 'P' for a player or 'C' for the computer`.
pub(super) fn choices(text: &str) -> Vec<Choice> {
    let mut choices = Vec::new();
    let text = ["e.g.", "E.g.", "i.e."].iter().fold(text.to_owned(), |text, short| text.replace(short, ""));
    for segment in text.split(['\n', ';', ',', '?', '/', '|', '│']).flat_map(|part| part.split(" or ")) {
        let (mut lead, first) = (Vec::new(), choices.len());
        let mut rest = segment;
        for token in words::tokens(segment) {
            let (before, after) = rest.split_once(token).unwrap_or_default();
            rest = after;
            let is_marked = after.starts_with(['\'', '"', ')', ']', '>', '\u{FFFD}', '”', '’'])
                && (token.len() == 1 || before.ends_with(['\'', '"', '(', '[', '<', '\u{FFFD}', '“', '‘']));
            let is_key = is_marked || (token.len() == 1 && !is_among(token, "a, I, s"));
            if is_key {
                let is_negative = before.strip_suffix('-').is_some_and(|rest| {
                    rest.ends_with([' ', '\'', '"', '(']) || (rest.is_empty() && choices.len() == first)
                });
                let sign = if is_negative && token.parse::<u8>().is_ok() { "-" } else { "" };
                choices.push(Choice { key: [sign, token].concat(), words: Vec::new() });
            } else if let Some(choice) = choices[first..].last_mut() {
                choice.words.push(token.to_owned());
            } else {
                lead.push(token.to_owned());
            }
        }
        match &mut choices[first..] {
            // As in `for the console, type C`.
            [only] if only.words.is_empty() => only.words = lead,
            // As in `type TEXT for the console`.
            [] => {
                let is_shouted = |word: &String| word.len() <= 7 && word.chars().all(|it| it.is_ascii_uppercase());
                let is_a_title = lead.iter().all(|word| word.chars().all(char::is_uppercase));
                let key = lead.iter().position(is_shouted).filter(|_| !is_a_title).map(|index| lead.remove(index));
                choices.extend(key.map(|key| Choice { key, words: lead }));
            }
            _ => {}
        }
    }
    let others = alternatives(&text).filter(|key| choices.iter().all(|it| it.key != *key)).collect::<Vec<_>>();
    choices.splice(..0, others.into_iter().map(|key| Choice { key: key.to_owned(), words: Vec::new() }));
    choices
}

/// The words of a list in brackets, as in `(GUI/CON)` or `[two | solo]`.
fn alternatives(text: &str) -> impl Iterator<Item = &str> {
    let lists = text.split(['(', '[']).skip(1).filter_map(|rest| Some(rest.split_once([')', ']'])?.0));
    let words = lists.map(|list| list.split(['/', '|']).map(str::trim).collect::<Vec<_>>());
    let is_a_word = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    words.filter(move |all| all.len() > 1 && all.iter().all(is_a_word)).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_for_two_players_comes_first_and_the_computer_is_left_out() {
        for (question, expected) in [
            ("1. Against the computer\n2. Against another person\n3. Quit", &["2"][..]),
            ("SOLO: press 1 | TWO PLAYERS: press 2", &["2"]),
            ("(M)ove  (S)ave  (Q)uit", &["M"]),
            ("Play against the AI? (Y/N)", &["N", "Y"]),
            ("GUI or console UI? (GUI/CON): ", &["CON", "UI", "console"]),
            ("Mode [ai | hotseat]", &["hotseat"]),
            ("Jogar de novo? (s/n)", &["n", "s"]),
            ("JOGO DE DAMAS\nPress Enter to begin", &[""]),
            ("Next jump, or -1 to rest:", &["-1"]),
            ("Another square, or type done", &["done"]),
            ("That is no move. Type one, e.g., 3a-4b", &[]),
        ] {
            assert_eq!(answers(question), expected, "{question}");
        }
    }
}
