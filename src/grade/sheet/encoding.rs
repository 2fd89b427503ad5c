//! The encodings that spreadsheets save in, both ways.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const BOM: &str = "\u{FEFF}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// Becomes UTF-8 with a byte order mark when it must, since Excel garbles accents without one.
    Ascii,
    Utf8 {
        has_bom: bool,
    },
    Utf16 {
        is_big_endian: bool,
        has_bom: bool,
    },
    /// Gives every byte back as it was, so text in another code page survives too.
    Windows1252,
}

impl Encoding {
    /// `None` if the bytes are no text, or would not come back as they are.
    pub(super) fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let (found, bom) = encoding_rs::Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
            [1..=0xFF, 0, ..] => (UTF_16LE, 0),
            [0, 1..=0xFF, ..] => (UTF_16BE, 0),
            _ if str::from_utf8(bytes).is_ok() => (UTF_8, 0),
            _ => (WINDOWS_1252, 0),
        });
        let text = found.decode_without_bom_handling_and_without_replacement(&bytes[bom..])?;
        let has_bom = bom > 0;
        let encoding = match found {
            _ if found == WINDOWS_1252 => Self::Windows1252,
            _ if found != UTF_8 => Self::Utf16 { is_big_endian: found == UTF_16BE, has_bom },
            _ if bytes.is_ascii() => Self::Ascii,
            _ => Self::Utf8 { has_bom },
        };
        (!text.contains('\0')).then(|| (encoding, text.into_owned()))
    }

    /// `None` if the encoding lacks one of the characters.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let marked = |has_bom| [if has_bom { BOM } else { "" }, text].concat();
        match self {
            Self::Ascii => Some(Self::for_excel(text)),
            Self::Utf8 { has_bom } => Some(marked(has_bom).into()),
            Self::Utf16 { is_big_endian, has_bom } => {
                let bytes = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(marked(has_bom).encode_utf16().flat_map(bytes).collect())
            }
            Self::Windows1252 => {
                let (bytes, _, has_lost_some) = WINDOWS_1252.encode(text);
                (!has_lost_some).then(|| bytes.into_owned())
            }
        }
    }

    pub(super) fn for_excel(text: &str) -> Vec<u8> {
        [if text.is_ascii() { "" } else { BOM }, text].concat().into()
    }
}
