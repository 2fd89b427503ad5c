//! An engine for `--protocol moves`. Each argument names a switch: a dialect, or a mistake.

#![allow(clippy::unwrap_used, clippy::panic)]

mod moves;
mod switch;

use std::io::{self, BufRead, BufWriter, Write};

use moves::{At, Board, Engine, Move, Piece, far_row, squares};
#[allow(clippy::enum_glob_use)]
use switch::Switch::{self, *};

fn main() -> io::Result<()> {
    let named = |name: String| *Switch::ALL.iter().find(|it| format!("{it:?}") == name).unwrap();
    let engine = Engine(std::env::args().skip(1).map(named).collect());
    let mut lines: Box<dyn Iterator<Item = String>> = Box::new(io::stdin().lock().lines().map(Result::unwrap));
    if engine.has(ReadsAllFirst) {
        lines = Box::new(lines.collect::<Vec<_>>().into_iter());
    }
    let (mut out, mut board) = (BufWriter::new(io::stdout().lock()), Board::default());
    for line in lines {
        board = engine.read(&line, if engine.has(KeepsOldPieces) { board } else { Board::default() });
        let moves = engine.moves(&board);
        engine.misbehave(&board, &moves);
        let mut words: Vec<_> = moves.iter().map(|played| engine.write(&board, played)).collect();
        if engine.has(Repeats) {
            words.extend(words.clone().into_iter().rev());
        }
        if words.is_empty() && engine.has(SaysNone) {
            words.push("None".to_owned());
        }
        if !words.is_empty() || !engine.has(SkipsEmptyLine) {
            writeln!(out, "{}{}", words.join(" "), if engine.has(CarriageReturns) { " \r" } else { "" })?;
        }
        if !engine.has(NeverFlushes) {
            out.flush()?;
        }
    }
    out.flush()?;
    std::process::exit(engine.has(ExitsWithOne).into())
}

impl Engine {
    fn number(&self, (row, column): At) -> i32 {
        let index = row * 4 + if self.has(MirrorsRows) { 3 - column / 2 } else { column / 2 };
        index + i32::from(!self.has(CountsFromZero))
    }

    fn letter(&self, is_black: bool) -> char {
        if is_black == self.has(SwapsColours) { 'W' } else { 'B' }
    }

    fn read(&self, fen: &str, mut board: Board) -> Board {
        board.is_blacks_turn = fen.starts_with(self.letter(true)) != self.has(SwapsTurn);
        for list in fen.split(':').skip(1) {
            for item in list[1..].split(',') {
                let number: i32 = item.trim_start_matches('K').parse().unwrap();
                let piece = Piece { is_black: list.starts_with(self.letter(true)), is_king: item.starts_with('K') };
                board.set(squares().find(|at| self.number(*at) == number).unwrap(), Some(piece));
            }
        }
        board
    }

    fn fen(&self, board: &Board) -> String {
        let [black, white] = [true, false].map(|is_black| {
            let own = squares().filter_map(|at| Some((at, board.get(at).filter(|it| it.is_black == is_black)?)));
            let items = own.map(|(at, piece)| format!("{}{}", if piece.is_king { "K" } else { "" }, self.number(at)));
            format!("{}{}", self.letter(is_black), items.collect::<Vec<_>>().join(","))
        });
        format!("{}:{black}:{white}", self.letter(board.is_blacks_turn != self.has(SwapsTurn)))
    }

    fn write(&self, board: &Board, played: &Move) -> String {
        let name = |at: &At| match self.number(*at) - i32::from(self.has(WritesFromZero)) {
            _ if self.has(Algebraic) => format!("{}{}", ('a'..='h').nth(at.1.try_into().unwrap()).unwrap(), 8 - at.0),
            number => number.to_string(),
        };
        let joined = |squares: &[At], by| squares.iter().map(name).collect::<Vec<_>>().join(by);
        let has_captured = self.has(Captured) || self.has(NamesLandings);
        let ends = [played.path[0], played.end()];
        let sign = if played.taken.is_empty() || self.has(Dashes) { "-" } else { "x" };
        let mut word = joined(if self.has(Ends) || has_captured { &ends } else { &played.path }, sign);
        if has_captured && !played.taken.is_empty() {
            word = format!(
                "{word}({})",
                joined(if self.has(NamesLandings) { &played.path[1..] } else { &played.taken }, ",")
            );
        }
        if self.has(Fens) { format!("{word}={}", self.fen(&self.after(board, played))) } else { word }
    }

    fn misbehave(&self, board: &Board, moves: &[Move]) {
        let pieces = || squares().filter_map(|at| Some((at, board.get(at)?)));
        let is_odd = || {
            pieces().any(|(at, it)| !it.is_king && at.0 == far_row(it))
                || [true, false]
                    .iter()
                    .any(|side| !(1..=12).contains(&pieces().filter(|it| it.1.is_black == *side).count()))
        };
        if self.has(Chatters) {
            eprintln!("found {} moves", moves.len());
        }
        assert!(!(self.has(RefusesOddPositions) && is_odd()), "no game has this position");
        if (self.has(CrashesOnRing) && moves.iter().any(|it| it.end() == it.path[0]))
            || (self.has(CrashesOnKings) && moves.iter().any(|it| it.piece.is_king))
        {
            // Unlike a panic, it loses what was not flushed.
            eprintln!("lost the piece");
            std::process::exit(3);
        }
        while self.has(HangsOnNineJumps) && moves.iter().any(|it| it.taken.len() == 9) {
            std::thread::park();
        }
    }
}
