//! Turning a text file of any common encoding into ASCII-compatible bytes.

use std::borrow::Cow;
use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How a file was saved, as far as its first bytes tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// ASCII, UTF-8 or a code page, without a byte order mark.
    Plain,
    Utf8WithBom,
    Utf16,
}

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged, valid UTF-8 or not.
///
/// A file that is plainly no text gives an [`ErrorKind::InvalidData`] error that says what it is.
pub(crate) fn decode<'a>(mut source: impl Read + 'a) -> io::Result<(Box<dyn Read + 'a>, Encoding)> {
    let mut head = Vec::with_capacity(4);
    source.by_ref().take(4).read_to_end(&mut head)?;
    if let Some(format) = foreign_format(&head) {
        return Err(io::Error::new(ErrorKind::InvalidData, format!("it is {format}; save it as plain text in UTF-8")));
    }
    let missing_bom: &[u8] = match head[..] {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => &[],
        [1..=0xFF, 0, 1..=0xFF, 0] => &[0xFF, 0xFE],
        [0, 1..=0xFF, 0, 1..=0xFF] => &[0xFE, 0xFF],
        [0xEF, 0xBB, 0xBF, ..] => {
            return Ok((Box::new(Cursor::new(head.split_off(3)).chain(source)), Encoding::Utf8WithBom));
        }
        _ => return Ok((Box::new(Cursor::new(head).chain(source)), Encoding::Plain)),
    };
    let marked = missing_bom.chain(Cursor::new(head)).chain(source);
    Ok((Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(marked)), Encoding::Utf16))
}

/// [`decode`] for text in memory. What cannot be decoded is left as it is.
pub(crate) fn decoded(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut text = Vec::new();
    match decode(bytes) {
        Ok((mut reader, encoding)) if encoding != Encoding::Plain => {
            reader.read_to_end(&mut text).map_or(bytes.into(), |_| text.into())
        }
        _ => bytes.into(),
    }
}

fn foreign_format(head: &[u8]) -> Option<&'static str> {
    match head {
        [0xFF, 0xFE, 0, 0] | [0, 0, 0xFE, 0xFF] => Some("in UTF-32"),
        b"PK\x03\x04" => Some("a zip archive, such as a Word or Excel file"),
        b"\xD0\xCF\x11\xE0" => Some("a Word or Excel file"),
        b"{\\rt" => Some("rich text (RTF)"),
        [0x1F, 0x8B, ..] => Some("compressed with gzip"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(bytes: &[u8]) -> io::Result<(Vec<u8>, Encoding)> {
        let (mut reader, encoding) = decode(bytes)?;
        let mut text = Vec::new();
        reader.read_to_end(&mut text)?;
        Ok((text, encoding))
    }

    #[test]
    fn every_encoding_gives_the_same_text() -> io::Result<()> {
        for (bytes, encoding) in [
            (&b"ab"[..], Encoding::Plain),
            (b"\xEF\xBB\xBFab", Encoding::Utf8WithBom),
            (b"\xFF\xFEa\0b\0", Encoding::Utf16),
            (b"\xFE\xFF\0a\0b", Encoding::Utf16),
            (b"a\0b\0", Encoding::Utf16),
            (b"\0a\0b", Encoding::Utf16),
        ] {
            assert_eq!(read_all(bytes)?, (b"ab".to_vec(), encoding));
        }
        Ok(())
    }

    #[test]
    fn a_file_that_is_no_text_is_named() {
        for (bytes, name) in [(&b"PK\x03\x04."[..], "zip"), (b"{\\rtf1", "RTF"), (b"\xFF\xFE\0\0", "UTF-32")] {
            assert!(read_all(bytes).is_err_and(|error| error.to_string().contains(name)), "{name}");
        }
    }
}
