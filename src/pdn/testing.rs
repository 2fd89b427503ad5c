//! What must hold for any bytes at all. The property tests and the fuzzer share it.

#![allow(clippy::unwrap_used)]

use super::{Archive, Dialect, Entry, ScriptWriter, Status};
use crate::rules::Position;
use crate::script::{Event, Options, Tolerance, interpret};
use crate::text::lines;

/// Reading ends without a panic, messages are safe and point into the text, and the legal games
/// make scripts that run without an invalid move, to the same last positions.
pub(crate) fn check_any_input(bytes: &[u8]) {
    let Ok(mut archive) = Archive::open(bytes) else {
        return;
    };
    let (mut full, mut plain, mut last_positions) = (Vec::new(), Vec::new(), Vec::new());
    let mut writers = [ScriptWriter::new(&mut full, Dialect::Full), ScriptWriter::new(&mut plain, Dialect::Plain)];
    let line_count = lines(bytes).count() as u64;
    while let Ok(Some(entry)) = archive.next_entry() {
        let Entry::Game(game) = entry else {
            continue;
        };
        assert!(!game.record.text.is_empty(), "the reader is stuck");
        let problem = game.replayed.problem.iter().map(|found| (game.line_of(found), found.what.to_string()));
        let warnings = game.replayed.warnings.iter().map(|found| (game.line_of(found), found.what.to_string()));
        for (line, message) in problem.chain(warnings) {
            assert!(game.line <= line && line.0 <= line_count, "line {line} of {line_count}");
            assert!(!message.contains(char::is_control), "{message:?}");
        }
        if game.status() == Status::Legal {
            last_positions.push(game.replayed.last_position.unwrap());
        }
        for writer in &mut writers {
            writer.add(&game).unwrap();
        }
    }
    for writer in writers {
        writer.finish().unwrap();
    }
    assert_eq!(printed_by(&full, Tolerance::Normal), last_positions);
    assert!(printed_by(&plain, Tolerance::Strict).len() <= last_positions.len());
}

fn printed_by(script: &[u8], tolerance: Tolerance) -> Vec<Position> {
    let mut printed = Vec::new();
    if !script.is_empty() {
        let summary = interpret(script, Options { tolerance, ..Options::default() }, |step| {
            if let Event::Printed(position) = step.event {
                printed.push(position);
            }
            Ok(())
        })
        .unwrap();
        assert_eq!(summary.totals.invalid_moves, 0);
    }
    printed
}
