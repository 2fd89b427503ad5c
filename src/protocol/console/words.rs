//! Lines as words.

use super::lexicon::PLAYER;

/// Words in lower case, without squares and counts.
pub(super) type Clause = Vec<String>;

/// What is typed to see how a program takes text that is no move.
pub(super) const NONSENSE: &str = "zz";

/// The runs of letters and digits.
pub(super) fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|token| !token.is_empty())
}

pub(super) fn clauses(line: &str) -> Vec<Clause> {
    line.split(['.', '!', '?', ';']).map(words).filter(|clause| !clause.is_empty()).collect()
}

/// A player's number is kept, since it is a name.
pub(super) fn words(text: &str) -> Clause {
    let text = text.to_lowercase().replace(['’', '‘'], "'").replace("'s", "").replace("n't", "nt");
    let mut words = Clause::new();
    for token in tokens(&text).filter(|token| *token != NONSENSE) {
        match token.strip_prefix("player").or_else(|| token.strip_prefix('p').filter(|rest| matches!(*rest, "1" | "2")))
        {
            Some(name) if name.len() == 1 && name != "s" => words.extend(["player".to_owned(), name.to_owned()]),
            _ if is_among(token, PLAYER) => words.push("player".to_owned()),
            _ if !token.contains(|letter: char| letter.is_ascii_digit()) => words.push(token.to_owned()),
            _ if token.len() == 1 && words.last().is_some_and(|last| last == "player") => words.push(token.to_owned()),
            _ => {}
        }
    }
    words
}

/// Whether `clause` has one of `phrases`, which are parted by commas.
pub(super) fn says(clause: &[String], phrases: &str) -> bool {
    phrases.split(',').any(|phrase| {
        let phrase: Vec<_> = phrase.split_whitespace().collect();
        !phrase.is_empty() && clause.windows(phrase.len()).any(|window| window == phrase)
    })
}

/// Whether `text` has one of `phrases`.
pub(super) fn mentions(text: &str, phrases: &str) -> bool {
    says(&words(text), phrases)
}

/// Whether `word` is one of `phrases`.
pub(super) fn is_among(word: &str, phrases: &str) -> bool {
    phrases.split(',').any(|listed| listed.trim() == word)
}

/// Whether `word` is a name that was typed as one of `answers`. A shorter answer is the key of a menu.
pub(super) fn is_typed_name(word: &str, answers: &[String]) -> bool {
    word.len() > 2 && answers.iter().any(|answer| answer.eq_ignore_ascii_case(word))
}

/// Whether most words of the two are the same.
pub(super) fn are_alike(one: &[String], other: &[String]) -> bool {
    let shared = one.iter().filter(|word| other.contains(word)).count();
    4 * shared >= one.len() + other.len() && shared > 0
}

/// Eight labels such as `a` to `h` or `8` to `1`, if the line has just those.
pub(super) fn sequence(line: &str) -> Option<[char; 8]> {
    let labels: [char; 8] = line.chars().filter(char::is_ascii_alphanumeric).collect::<Vec<_>>().try_into().ok()?;
    let runs = |step: i32| labels.windows(2).all(|pair| pair[1] as i32 - pair[0] as i32 == step);
    (runs(1) || runs(-1)).then_some(labels)
}
