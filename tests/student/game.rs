//! Commands, boards and totals, on plain arrays. With `Quirk::Plain` this is the tests' model of the exercise.

use std::fmt::Write;

#[allow(clippy::enum_glob_use)]
use super::quirk::Quirk::{self, *};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Cell {
    pub occupied: bool,
    pub red: bool,
    pub king: bool,
}

/// Indexed `[y][x]` from 1, with a border that only a mistake reaches.
pub type Board = [[Cell; 10]; 10];

#[derive(Clone)]
pub struct Game {
    pub quirk: Quirk,
    pub boards: Vec<Board>,
    pub loaded: usize,
    /// Whether red is to move, or none if either may.
    pub red_to_move: Vec<Option<bool>>,
    pub last_captured: Option<(usize, i64, i64)>,
    pub valid: u64,
    pub invalid: u64,
    pub output: String,
}

impl Game {
    pub fn new(quirk: Quirk) -> Self {
        let (boards, red_to_move) = (vec![Board::default(); 51], vec![None; 51]);
        Self { quirk, boards, loaded: 0, red_to_move, last_captured: None, valid: 0, invalid: 0, output: String::new() }
    }

    pub fn is(&self, quirk: Quirk) -> bool {
        self.quirk == quirk
    }

    pub fn run(&mut self, script: &str) {
        let mut previous = "";
        let script = if self.is(LosesUnbrokenLastLine) { script.trim_end_matches("quit") } else { script };
        for line in script.lines() {
            match (line.trim().is_empty(), self.quirk) {
                (true, StopsAtBlankLine) => break,
                (true, BlankLineRepeatsCommand) => {}
                _ => previous = line,
            }
            self.line(previous);
        }
        if self.is(CrLf) {
            self.output = self.output.replace('\n', "\r\n");
        }
    }

    pub fn line(&mut self, line: &str) {
        if self.is(KeepsTrailingTab) && line.ends_with('\t') {
            return;
        }
        let separators: &[char] = if self.is(NoTabs) { &[' '] } else { &[' ', '\t'] };
        let words: Vec<_> = line.split(separators).filter(|word| !word.is_empty()).collect();
        let number = |index: usize| words.get(index).and_then(|word| word.parse::<i64>().ok()).unwrap_or(0);
        let mut level = usize::try_from(number(1)).unwrap_or(0);
        match words.first().copied() {
            Some("load") => return self.load(level),
            Some("quit") => return self.quit(),
            Some("move" | "print") => {}
            _ => return,
        }
        if self.is(LevelIsOneDigit) && level > 9 {
            level /= 10;
        }
        let is_loaded = (1..=self.loaded).contains(&level);
        assert!(is_loaded || !self.is(RejectsUnloadedLevels), "level {level} is not loaded");
        match (words[0], is_loaded) {
            ("print", true) => self.print(level),
            ("move", true) => self.attempt(level, words.get(2) == Some(&"red"), [3, 4, 5, 6].map(number)),
            ("move", false) => self.invalid += 1,
            _ => {}
        }
    }

    fn load(&mut self, count: usize) {
        let is_reload = self.loaded > 0;
        match self.quirk {
            SecondLoadIgnored if is_reload => return,
            ResetsTotalsOnLoad => (self.valid, self.invalid) = (0, 0),
            LoadResetsOnlyValid => self.valid = 0,
            _ => {}
        }
        self.loaded = match self.quirk {
            LoadNeverShrinks => count.max(self.loaded),
            FortyNineLevels => count.min(49),
            _ => count,
        };
        for level in 1..=count {
            self.red_to_move[level] = match self.quirk {
                EitherStarts => None,
                LoadKeepsTurn => self.red_to_move[level].or(Some(true)),
                quirk => Some(quirk != BlackStarts),
            };
            for (y, x) in (1..=8).flat_map(|y| (1..=8).map(move |x| (y, x))) {
                let is_middle = y == 4 || y == 5;
                let cell = &mut self.boards[level][y][x];
                if !(is_middle && self.quirk == LoadKeepsMiddleRows) {
                    let king = cell.occupied && cell.king && self.quirk == LoadKeepsCrowns;
                    *cell = Cell { occupied: (x + y) % 2 == 0 && !is_middle, red: y > 4, king };
                }
            }
        }
    }

    /// The cells of a level as they are printed, row by row.
    pub fn rows(&self, level: usize) -> Vec<Vec<&'static str>> {
        let name = |cell: &Cell| match (cell.occupied, cell.red, cell.king) {
            (false, ..) => "bl",
            (_, true, true) => "rk",
            (_, true, false) => "rp",
            (_, false, true) if !self.is(PrintsBlackKingAsPawn) => "bk",
            (_, false, _) => "bp",
        };
        self.boards[level][1..=8].iter().rev().map(|row| row[1..=8].iter().map(name).collect()).collect()
    }

    fn print(&mut self, level: usize) {
        let mut rows = self.rows(if self.is(PrintsLevelOne) { 1 } else { level });
        match self.quirk {
            PrintsUpsideDown => rows.reverse(),
            PrintsMirrored => rows.iter_mut().for_each(|row| row.reverse()),
            PrintPassesTurn => self.pass_turn(level),
            OverwritesAtEachPrint => self.output.clear(),
            _ => {}
        }
        let (between, after) = match self.quirk {
            TabsBetweenCells => ("\t", "\n"),
            TrailingSpaces => ("  ", " \n"),
            GluesCells => ("", "\n"),
            _ => (" ", "\n"),
        };
        for row in rows {
            self.output += &(row.join(between) + after);
        }
        if !self.is(NoLineAfterBoard) {
            self.output += after;
        }
    }

    pub fn totals(&self) -> [u64; 4] {
        let levels = if self.is(CountsOnlyLevelOne) { 1 } else { self.loaded };
        let count = |names: &[&str]| {
            (1..=levels).flat_map(|level| self.rows(level).concat()).filter(|name| names.contains(name)).count() as u64
        };
        let pawns = count(if self.is(KingsCountAsPawns) { &["rp", "bp", "rk", "bk"] } else { &["rp", "bp"] });
        let kings = count(if self.is(BlackKingsNotCounted) { &["rk"] } else { &["rk", "bk"] });
        match self.quirk {
            CountersAreBytes => [self.valid % 256, self.invalid % 256, pawns, kings],
            SwapsTotals => [self.invalid, self.valid, pawns, kings],
            _ => [self.valid, self.invalid, pawns, kings],
        }
    }

    fn quit(&mut self) {
        let pawns = if self.is(MisspellsLabel) { "Pwans at Quit" } else { "Pawns at Quit" };
        let between = if self.is(TotalsOnOneLine) { " " } else { "\n" };
        for (label, total) in ["Valid Moves", "Invalid Moves", pawns, "Kings at Quit"].into_iter().zip(self.totals()) {
            let _ = writeln!(self.output, "Total {label}:{between}{total}");
        }
        if self.is(EmptyLinesAtEnd) {
            self.output += "\n\n";
        }
    }
}
