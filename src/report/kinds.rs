//! Recognising an earlier report, which a new one may replace.

use memchr::memmem;

use crate::host::Kind;
use crate::script::kinds::SCRIPT_EXTENSION;

/// The root element decides, since other XML has `testsuite` elements further in.
pub(crate) const JUNIT: Kind = Kind::new("JUnit report", |old| {
    let mut tags = old.head.split(|byte| *byte == b'<');
    let is_markup = tags.next().is_some_and(|before| before.trim_ascii().is_empty());
    is_markup && tags.find(|tag| !tag.starts_with(b"?")).is_some_and(|root| root.starts_with(b"testsuite"))
})
.never_named(SCRIPT_EXTENSION);

/// A page of the user's own is a source file.
pub(crate) const REPLAY_PAGE: Kind = Kind::new("replay page", |old| {
    old.head.starts_with(b"<!DOCTYPE html>")
        && memmem::find(old.head, br#"<script type="application/json" id="about">"#).is_some()
})
.never_named(SCRIPT_EXTENSION);
