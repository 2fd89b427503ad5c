//! Text as people save and type it: encodings, lines, places in a file, safe display. Calls no other module.

mod decode;
mod lines;
mod place;
mod words;

pub(crate) use decode::{Encoding, decode, decoded};
pub(crate) use lines::{LineNumber, last_line, line_end, lines};
pub(crate) use place::Place;
pub(crate) use words::{closest, counted, printable, printable_path};
