//! Properties of the parser and the reader. Whole runs are tested through the binary, in `tests/`.

use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof, proptest};
use proptest::sample::{Index, select};

use super::reader::LINE_LIMIT;
use super::{
    Command, Event, Interpreter, LevelCount, LevelNumber, MoveCommand, Options, Tolerance, TotalsSpan, fast_path,
    grammar, interpret,
};
use crate::rules::testing::{any_position, seeded};
use crate::rules::{Point, Reason, RuleSet, Side};
use crate::text::line_end;

fn any_command() -> impl Strategy<Value = Command> {
    let number = || prop_oneof![4 => 0..10, 2 => -2..120, 1 => -i32::MAX..=i32::MAX];
    let level = || number().prop_map(LevelNumber);
    let point = || (number(), number()).prop_map(|(x, y)| Point::new(x, y));
    let further = prop_oneof![Just(Vec::new()), vec(point(), 1..4)];
    prop_oneof![
        1 => (1..=50).prop_filter_map("a count", LevelCount::new).prop_map(Command::Load),
        6 => (level(), select(&Side::ALL), point(), point(), further).prop_map(|(level, side, from, to, further)| {
            Command::Move(MoveCommand { level, side, from, to, further: further.into() })
        }),
        1 => level().prop_map(Command::Print),
        1 => Just(Command::Quit),
        1 => select(&RuleSet::ALL).prop_map(Command::Rules),
        1 => (level(), any_position()).prop_map(|(level, position)| Command::Setup(level, position)),
    ]
}

/// Bytes that come near to being a script, mixed with any others.
fn near_script() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&[u8]] = &[
        b"load 2\n",
        b"move 1 red 2 6 3 5",
        b"move 1 ",
        b"print 1",
        b"quit",
        b"setup 1 ",
        b"B:W9:B5",
        b"rules ",
        b"black",
        b" 4",
        b"-",
        b"\n",
        b"\n",
        b"\r",
        b"\r\n",
        b" ",
        b"\t",
        b",",
        b"#",
        b"/",
        b"\x1A",
        b"\xC2\xA0",
        b"\xFF\xFE",
        b"\0",
    ];
    let piece = prop_oneof![9 => select(PIECES).prop_map(<[u8]>::to_vec), 1 => vec(any::<u8>(), 0..4)];
    vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

/// Hands out its bytes in pieces of the given sizes, over and over.
struct Chunked<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.next().map_or(1, |&length| length).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// Everything that a run tells its listener and its caller.
fn observe(source: impl Read, tolerance: Tolerance) -> String {
    let mut steps = Vec::new();
    let result = interpret(source, Options { tolerance, ..Options::default() }, |step| {
        steps.push((step.line, step.command.clone(), step.event));
        Ok(())
    });
    format!("{steps:?} {result:?}")
}

fn parse(line: &[u8]) -> Option<Command> {
    grammar::parse(line_end(line).0).ok()?
}

/// The first line of a script, as the fast path reads it, and the later lines.
fn parse_fast(script: &[u8]) -> Option<(&[u8], Command)> {
    let printed = || fast_path::print_line(script).map(|(rest, level)| (rest, Command::Print(level)));
    fast_path::move_line(script).map(|(rest, order)| (rest, Command::Move(order))).or_else(printed)
}

/// A `move` or `print` line that the fast path is there for.
fn tidy_line() -> impl Strategy<Value = Vec<u8>> {
    let number = || prop_oneof![9 => 0..10, 1 => -9..20, 1 => 20..1000];
    let point = || (number(), number()).prop_map(|(x, y)| Point::new(x, y));
    let level = || (0..100).prop_map(LevelNumber);
    let command = prop_oneof![
        1 => level().prop_map(Command::Print),
        4 => (level(), select(&Side::ALL), point(), point())
            .prop_map(|(level, side, from, to)| Command::Move(MoveCommand::new(level, side, from, to))),
    ];
    let layout = (select(&["", "\t"]), select(&[" ", " ", "\t", " \t "]), select(&["\n", "\r\n", "  \n", " # why\n"]));
    (command, layout, any::<bool>()).prop_map(|(command, (indent, gap, end), is_upper_case)| {
        let line = format!("{indent}{}{end}", command.to_string().replace(' ', gap));
        if is_upper_case { line.to_uppercase() } else { line }.into_bytes()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_printed_command_parses_back(command in any_command()) {
        assert_eq!(parse(format!("{command}\n").as_bytes()), Some(command));
    }

    #[test]
    fn the_fast_path_reads_every_tidy_line_as_the_grammar_does(line in tidy_line()) {
        let command = parse(&line);
        assert!(command.is_some());
        assert_eq!(parse_fast(&[&line[..], b"quit\n"].concat()), command.map(|command| (&b"quit\n"[..], command)));
    }

    #[test]
    fn the_fast_path_gives_up_on_a_damaged_line_or_agrees_with_the_grammar(
        line in tidy_line(),
        stray in prop_oneof![select(&b"09-+ \t\r\n#,/:x\0\x0C"[..]), any::<u8>()],
        second_place in any::<Index>(),
    ) {
        let script = [&line[..], b"quit\n"].concat();
        for (place, (dropped, added)) in (0..line.len()).flat_map(|place| [(1, 0), (1, 1), (0, 1)].map(|edit| (place, edit))) {
            let once = [&script[..place], &[stray][..added], &script[place + dropped..]].concat();
            let mut twice = once.clone();
            twice.remove(second_place.index(line.len()));
            for damaged in [once, twice] {
                if let Some((rest, command)) = parse_fast(&damaged) {
                    let (text, later_lines) = line_end(&damaged);
                    assert_eq!((rest, Ok(Some(command))), (later_lines, grammar::parse(text)), "{}", text.escape_ascii());
                }
            }
        }
    }

    #[test]
    fn any_bytes_give_the_same_result_in_any_chunks(bytes in near_script(), sizes in vec(1..20_usize, 1..8)) {
        for tolerance in [Tolerance::Normal, Tolerance::KeepGoing, Tolerance::Strict] {
            assert_eq!(observe(Chunked(&bytes, sizes.iter().cycle()), tolerance), observe(&bytes[..], tolerance));
        }
    }
}

#[test]
fn a_line_may_be_as_long_as_the_limit_and_no_longer() {
    for ending in ["\n", "\r\n", "\r", ""] {
        for (length, is_refused) in [(LINE_LIMIT, false), (LINE_LIMIT + 1, true)] {
            let script = format!("load 1\r\nquit{}{ending}", " ".repeat(length - 4));
            for size in [1000, usize::MAX] {
                let seen = observe(Chunked(script.as_bytes(), [size].iter().cycle()), Tolerance::KeepGoing);
                assert_eq!(seen.contains("LineTooLong"), is_refused, "{length} {ending:?} {size}");
                assert_eq!(seen.contains("Quit"), !is_refused, "{length} {ending:?} {size}");
            }
        }
    }
}

#[test]
fn numbers_of_any_size_keep_their_sign_and_stay_off_the_board() {
    let order = MoveCommand::new(LevelNumber(1), Side::First, Point::new(2, 10), Point::new(-i32::MAX, i32::MAX));
    let line = b"move 000000000000001 red +2 10 -4294967297 18446744073709551617\n";
    assert_eq!(parse(line), Some(Command::Move(order)));
}

#[test]
fn the_level_after_the_last_loaded_one_is_out_of_reach() {
    let mut interpreter = Interpreter::new(TotalsSpan::WholeRun);
    let lines: [&[u8]; 3] = [b"load 2\n", b"move 3 red 2 6 3 5\n", b"setup 3 B:W:B1\n"];
    let events: Vec<_> = lines.into_iter().filter_map(parse).map(|command| interpreter.apply(&command)).collect();
    assert_eq!(events[1..], [Event::Refused(Reason::NoSuchLevel), Event::Ignored]);
}

#[test]
fn a_single_line_is_refused_with_its_column() {
    let error = |line| Command::parse(line).map_err(|error| error.to_string()).err().unwrap_or_default();
    assert_eq!(error("quit\r\n"), "");
    assert_eq!(error("quit\nquit"), "column 5: expected one line, but another follows");
    assert_eq!(error("\u{3000}lo\u{AD}ad 51"), "column 7: expected a number of levels from 1 to 50, found `51`");
    assert_eq!(error("print"), "column 6: expected a whole number for the level, but the command ends here");
}
