//! Characters that word processors and web pages leave in a text, and that no reader sees.

/// A page break, a soft hyphen, a joiner, or a mark of writing direction.
const fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\x0C' | '\u{AD}' | '\u{61C}' | '\u{200C}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}'
    )
}

/// The length of the invisible character that `text` starts with, or 0.
pub(crate) fn invisible_len(text: &[u8]) -> usize {
    const LATIN_1_SOFT_HYPHEN: u8 = 0xAD;
    let first = text[..text.len().min(3)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    match first {
        Some(character) if is_invisible(character) => character.len_utf8(),
        _ => usize::from(text.first() == Some(&LATIN_1_SOFT_HYPHEN)),
    }
}

/// A line as its reader sees it.
pub(crate) fn visible(line: &[u8]) -> Vec<u8> {
    let mut seen = Vec::with_capacity(line.len() + 1);
    for chunk in line.utf8_chunks() {
        seen.extend(chunk.valid().split(is_invisible).flat_map(str::bytes));
        seen.extend(chunk.invalid().iter().filter(|byte| invisible_len(&[**byte]) == 0));
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_seen_is_dropped() {
        assert_eq!(visible("\x0C\u{200E}bl\u{AD}ack í\u{2069}".as_bytes()), "black í".as_bytes());
        assert_eq!(visible(b"bl\xADack \xE9"), b"black \xE9");
    }
}
