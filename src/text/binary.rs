//! Telling text from other files.

/// Whether a file that begins so is no text. It must have been decoded, since UTF-16 is full of zeros.
///
/// Text may hold a stray control character, and old files are padded with them at their end.
pub(crate) fn is_binary(text: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 3] = [b"\x7FELF", b"%PDF-", b"\x89PNG"];
    const SNIFFED: usize = 1024;
    const MOST_CONTROLS: usize = 16;
    let unpadded = text.iter().take(SNIFFED).rev().skip_while(|byte| byte.is_ascii_control());
    let controls = unpadded.filter(|byte| byte.is_ascii_control() && !(b'\t'..=b'\r').contains(byte));
    SIGNATURES.iter().any(|signature| text.starts_with(signature)) || controls.count() > MOST_CONTROLS
}
