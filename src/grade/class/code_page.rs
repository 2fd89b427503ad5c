//! The names in an archive. Older ones do not say which code page they are in, so it is guessed from all of them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The letters from 0x80 up in code page 850, which Windows uses for archives in western Europe. It agrees with the
/// American 437 wherever both have a letter, but for the Greek ones.
const WESTERN: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø.Ø..áíóúñÑ...............ÁÂÀ..............ãÃ........\
                       ðÐÊËÈıÍÎÏ.....Ì.ÓßÔÒõÕ.þÞÚÛÙýÝ..................";

pub(super) fn decode(names: &[impl AsRef<[u8]>]) -> Vec<String> {
    let legacy: Vec<_> = names.iter().map(AsRef::as_ref).filter(|name| str::from_utf8(name).is_err()).collect();
    let legacy = legacy.join(&b'\n');
    let guess = (!is_western(&western(&legacy))).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&legacy, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let decode = |name: &[u8]| match (str::from_utf8(name), guess) {
        (Ok(name), _) => name.to_owned(),
        (_, Some(encoding)) => encoding.decode_without_bom_handling(name).0.into_owned(),
        (_, None) => western(name),
    };
    names.iter().map(|name| decode(name.as_ref())).collect()
}

fn western(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match byte.checked_sub(0x80) {
        None => char::from(*byte),
        Some(at) => WESTERN.chars().nth(at.into()).filter(|it| *it != '.').unwrap_or(char::REPLACEMENT_CHARACTER),
    };
    bytes.iter().map(letter).collect()
}

/// Western words have few accents, no signs in them, and no accented capital after a small letter.
fn is_western(text: &str) -> bool {
    let words: Vec<_> =
        text.split(|it: char| it.is_ascii() && !it.is_alphabetic()).filter(|it| !it.is_ascii()).collect();
    let letters = || words.iter().flat_map(|word| word.chars());
    let is_odd = |(before, it): (char, char)| before.is_lowercase() && it.is_uppercase() && !it.is_ascii();
    letters().all(char::is_alphabetic)
        && letters().filter(|it| !it.is_ascii()).count() * 5 <= letters().count() * 2
        && !words.iter().any(|word| word.chars().zip(word.chars().skip(1)).any(is_odd))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, IBM866, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn names_survive_in_the_code_pages_that_systems_write() {
        assert_eq!(WESTERN.chars().count(), 128);
        let dos = [&b"Jos\x82/a.c"[..], b"M\x81ller", b"Jo\xC6o", b"S\x9Bren Wei\xE1"];
        assert_eq!(decode(&dos), ["José/a.c", "Müller", "João", "Søren Weiß"]);
        for (encoding, names) in [
            (UTF_8, ["José", "张伟"]),
            (WINDOWS_1252, ["José García", "Jürgen Müller"]),
            (IBM866, ["Иван Петров/main.cpp", "Ольга Смирнова"]),
            (WINDOWS_1251, ["Иван Петров/main.cpp", "Ольга Смирнова"]),
            (SHIFT_JIS, ["山田太郎/表.cpp", "佐藤さくら"]),
            (GBK, ["张伟/作业.cpp", "王秀英"]),
            (BIG5, ["陳大文/作業.cpp", "林志明"]),
            (EUC_KR, ["김민준/과제.cpp", "이서연"]),
        ] {
            assert_eq!(decode(&names.map(|name| encoding.encode(name).0)), names, "{}", encoding.name());
        }
    }
}
