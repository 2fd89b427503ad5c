//! Small helpers for messages.

use std::fmt::Display;
use std::path::Path;

/// Text that cannot steer a terminal: each control character but the tab becomes one visible character.
pub(crate) fn printable(raw: impl AsRef<[u8]>) -> String {
    let visible = |character| match character {
        '\t' => Some('\t'),
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(character)),
        '\x7F'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}' => None,
        _ => Some(character),
    };
    let text = String::from_utf8_lossy(raw.as_ref());
    text.chars().map(|character| visible(character).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The candidate that `word` is most likely a slip for, if any is near.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(32).flat_map(char::to_lowercase).collect();
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, candidate), candidate))
        .filter(|(distance, candidate)| *distance <= (candidate.len() / 3).max(1))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_bad_bytes_become_visible() {
        assert_eq!(printable(b"a\x1B[2J\t\xFF\xC2\x9B\n"), "a\u{241B}[2J\t\u{FFFD}\u{FFFD}\u{240A}");
    }

    #[test]
    fn only_near_words_are_suggested() {
        let suggest = |word| closest(word, ["load", "move", "print", "quit"]);
        assert_eq!(["MVOE", "prnt", "exit", "board"].map(suggest), [Some("move"), Some("print"), None, None]);
    }
}
