//! The interpreter against a naive solution on arrays.

use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::{any, proptest};

use crate::folder::seeded;
use crate::student::{Game, Quirk};

/// Turns random draws into a script. Most moves start from a piece of the side to move and go near it,
/// so that games get as far as kings.
fn script(draws: &[[u8; 4]]) -> String {
    const OFFSETS: [(i32, i32); 16] = [
        (1, 1),
        (-1, 1),
        (1, -1),
        (-1, -1),
        (1, 1),
        (-1, 1),
        (1, -1),
        (-1, -1),
        (2, 2),
        (-2, 2),
        (2, -2),
        (-2, -2),
        (0, 1),
        (1, 2),
        (3, -3),
        (0, 0),
    ];
    let mut model = Game::with(vec![Quirk::Plain]);
    let mut script = "load 2\n".to_owned();
    model.line("load 2");
    for &[kind, level, square, offset] in draws {
        let level = if level < 250 { 1 + usize::from(level > 200) } else { usize::from(level % 4) };
        let red = model.red_to_move[level].unwrap_or(true) == (kind % 16 != 2);
        let points = (1..=8_u8).flat_map(|x| (1..=8_u8).map(move |y| (x, y)));
        let own: Vec<_> = points
            .filter(|&(x, y)| {
                let cell = model.boards[level][usize::from(y)][usize::from(x)];
                kind % 16 == 3 || (cell.occupied && cell.red == red)
            })
            .collect();
        let (x, y) = own.get(usize::from(square) % own.len().max(1)).copied().unwrap_or((0, 9));
        let (dx, dy) = OFFSETS[usize::from(offset % 16)];
        let line = match kind {
            0 if square < 20 => format!("load {}", 1 + offset % 3),
            0..8 => format!("print {level}"),
            _ => format!(
                "move {level} {} {x} {y} {} {}",
                if red { "red" } else { "black" },
                i32::from(x) + dx,
                i32::from(y) + dy
            ),
        };
        model.line(&line);
        writeln!(script, "{line}").unwrap();
    }
    script + "print 1\nquit\n"
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_output_is_that_of_the_model(draws in vec(any::<[u8; 4]>(), 0..3000)) {
        let script = script(&draws);
        let mut model = Game::with(vec![Quirk::Plain]);
        model.run(&script);
        let mut output = Vec::new();
        checkers_batch::run(script.as_bytes(), &mut output).unwrap();
        assert_eq!(String::from_utf8(output).unwrap(), model.output);
    }
}
