//! Bytes for a terminal as lines of characters, and lines as words.

/// A character, and the code of its colour. The usual colour is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub(super) letter: char,
    pub(super) colour: u32,
}

pub(super) type Line = Vec<Mark>;

/// A sentence in lower case, without its squares and counts.
pub(super) type Clause = Vec<String>;

pub(super) fn lines(bytes: &[u8]) -> Vec<Line> {
    let text = String::from_utf8_lossy(bytes);
    let (mut lines, mut line, mut colour) = (Vec::new(), Vec::new(), 0);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\n' => lines.push(std::mem::take(&mut line)),
            '\x1b' if letters.next() == Some('[') => {
                let codes: String =
                    std::iter::from_fn(|| letters.next_if(|next| !('@'..='~').contains(next))).collect();
                if letters.next() == Some('m') {
                    colour = recoloured(colour, &codes);
                }
            }
            '\x1b' | '\r' | '\x0c' | '\u{FE0E}' | '\u{FE0F}' => {}
            // A `char` that Java never set shows as a gap.
            '\0' | '\u{A0}' => line.push(Mark { letter: ' ', colour }),
            _ => line.push(Mark { letter: plain(letter), colour }),
        }
    }
    lines.push(line);
    lines
}

fn recoloured(mut colour: u32, codes: &str) -> u32 {
    let mut codes = codes.split(';').map(|code| code.parse::<u32>().unwrap_or(0));
    while let Some(code) = codes.next() {
        match code {
            0 | 39 => colour = 0,
            30..=37 | 90..=97 => colour = code,
            38 | 48 => {
                let parts = if codes.next() == Some(2) { 3 } else { 1 };
                let value = codes.by_ref().take(parts).fold(1, |value, part| value << 8 | part & 255);
                colour = if code == 38 { value } else { colour };
            }
            _ => {}
        }
    }
    colour
}

/// The letter that a decorated one stands for.
fn plain(letter: char) -> char {
    let shifted = |from: char, to: char| char::from_u32(letter as u32 - from as u32 + to as u32).unwrap_or(letter);
    match letter {
        'ⓐ'..='ⓩ' => shifted('ⓐ', 'a'),
        'Ⓐ'..='Ⓩ' => shifted('Ⓐ', 'A'),
        '！'..='～' => shifted('！', '!'),
        '×' | '✕' | '✖' | '✗' | '❌' => 'x',
        '⭕' => 'o',
        '‘' | '’' => '\'',
        _ => letter,
    }
}

/// The last line that is not blank.
pub(super) fn last_line(bytes: &[u8]) -> String {
    text(&lines(bytes.trim_ascii_end().rsplit(|byte| *byte == b'\n').next().unwrap_or_default()).concat())
}

pub(super) fn text(line: &[Mark]) -> String {
    line.iter().map(|mark| mark.letter).collect()
}

/// The runs of letters and digits.
pub(super) fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|token| !token.is_empty())
}

pub(super) fn clauses(line: &str) -> Vec<Clause> {
    line.split(['.', '!', '?', ';']).map(words).filter(|clause| !clause.is_empty()).collect()
}

pub(super) fn words(text: &str) -> Clause {
    let text = text.to_lowercase().replace("'s", "").replace("n't", "nt");
    let mut words = Clause::new();
    for token in tokens(&text) {
        match token.strip_prefix("player").or_else(|| token.strip_prefix('p').filter(|rest| matches!(*rest, "1" | "2")))
        {
            Some(name) if name.len() == 1 && name != "s" => words.extend(["player".to_owned(), name.to_owned()]),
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

/// Whether `word` is one of `list`, which is parted by spaces.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
