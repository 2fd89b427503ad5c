//! Coverage as a table: a row for each rule, and a column for each colour, piece and direction.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use super::{Coverage, Item};
use crate::rules::{Direction, Piece};
use crate::scenario::milestone::Milestone;
use crate::scenario::rule::Rule;
use crate::scenario::situation::Situation;
use crate::script::colour;

const LABEL_WIDTH: usize = 22;
const LINE_WIDTH: usize = 80;

impl Display for Coverage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let pieces = Piece::ALL.map(|piece| format!("{} {}", colour(piece.side), piece.rank.name()));
        let rows: Vec<_> = Rule::ALL.into_iter().filter(|rule| rule.is_part_of(self.rules)).collect();
        let width = rows.iter().map(|rule| rule.name().len() + 2).fold(LABEL_WIDTH, usize::max);
        write_row(f, width, "", pieces)?;
        write_row(f, width, "", ["dl dr ul ur"; 4])?;
        for rule in rows {
            let marks: Vec<_> = Situation::row(rule).map(|situation| self.mark(situation)).collect();
            write_row(f, width, rule.name(), marks.chunks(Direction::ALL.len()).map(|marks| marks.join(" ")))?;
        }
        writeln!(f, "\n# covered, . missed, blank impossible; dl is down-left, ur is up-right\n")?;
        self.write_milestones(f)?;
        let (covered, all) = self.counts();
        writeln!(f, "\n{covered} of {all} situations covered ({}%)", self.percent())
    }
}

impl Coverage {
    fn mark(&self, situation: Situation) -> &'static str {
        match (self.covered.contains(&Item::Situation(situation)), situation.is_possible(self.rules)) {
            (true, true) => " #",
            (false, true) => " .",
            (_, false) => "  ",
        }
    }

    fn write_milestones(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut topics: BTreeMap<String, (usize, Vec<String>)> = BTreeMap::new();
        for milestone in Milestone::all(self.rules) {
            let name = milestone.name();
            let (topic, thing) = name.split_once('/').unwrap_or_default();
            let (all, missed) = topics.entry(topic.to_owned()).or_default();
            *all += 1;
            if !self.covered.contains(&Item::Milestone(milestone)) {
                missed.push(thing.to_owned());
            }
        }
        for (topic, (all, missed)) in topics {
            let mut line = format!("{topic:<9}{:>2}/{all:<2}", all - missed.len());
            for (index, thing) in missed.iter().enumerate() {
                line += if index == 0 { " missed:" } else { "," };
                if line.len() + thing.len() >= LINE_WIDTH {
                    writeln!(f, "{line}")?;
                    line = " ".repeat(LABEL_WIDTH);
                }
                write!(line, " {thing}")?;
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn write_row(
    f: &mut Formatter<'_>,
    width: usize,
    label: &str,
    blocks: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    let mut line = format!("{label:<width$}");
    blocks.into_iter().try_for_each(|block| write!(line, "{block:<14}"))?;
    writeln!(f, "{}", line.trim_end())
}
