mod anything;
mod boundaries;
mod limits;
mod paths;
mod syntax;

use std::io::Read;

use super::{Archive, Entry};

/// A line for each game, such as `legal 2` with its plies, then one for its problem and each warning.
fn told(source: impl Read) -> Vec<String> {
    let mut lines = Vec::new();
    let read = Archive::open(source).and_then(|mut archive| {
        while let Some(entry) = archive.next_entry()? {
            match entry {
                Entry::Skipped(line, warning) => lines.push(format!("{line}: {warning}")),
                Entry::Game(game) => {
                    let replayed = &game.replayed;
                    lines.push(format!("{} {}", game.status().code(), replayed.plies));
                    lines.extend(replayed.problem.iter().map(|one| format!("{}: {}", game.line_of(one), one.what)));
                    lines.extend(replayed.warnings.iter().map(|one| format!("{}: {}", game.line_of(one), one.what)));
                }
            }
        }
        Ok(())
    });
    lines.extend(read.err().map(|error| error.to_string()));
    lines
}

#[track_caller]
fn assert_told(text: impl AsRef<[u8]>, expected: &[&str]) {
    let text = text.as_ref();
    assert_eq!(told(text), expected, "{}", String::from_utf8_lossy(&text[..text.len().min(200)]));
}
