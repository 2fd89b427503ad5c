//! What a program usually says. It is learnt from the first moves, so it may be in any language.
//!
//! This tells the tester what the program is waiting for. What became of a move is read from the boards.

use std::collections::HashSet;

use super::lexicon::COLOURS;
use super::reading::{Cue, Reading};
use super::words::{self, Clause};
use crate::rules::Side;

#[derive(Clone, Debug, Default)]
pub(super) struct Prompts {
    /// What comes before each line of a move.
    cues: Vec<Vec<Cue>>,
    routine: HashSet<Clause>,
    /// By side, the sentence that calls it to move, and the word in that which names it.
    calls: Option<[(Clause, String); 2]>,
    /// By side, the words that come before each of its moves and before none of the other's.
    own_words: [Vec<String>; 2],
}

/// What was said up to one legal move.
pub(super) struct Turn {
    /// Since the last move, and up to the first line of this one.
    pub(super) lines: Vec<String>,
    /// The reply before each line.
    pub(super) replies: Vec<Reading>,
}

impl Prompts {
    pub(super) fn learn(turns: &[Turn]) -> Self {
        let mut prompts = Self { calls: calls(turns), own_words: own_words(turns), ..Self::default() };
        for (number, turn) in turns.iter().enumerate() {
            prompts.routine.extend(turn.lines.iter().filter(|_| number > 0).map(|line| words::words(line)));
            for (index, reply) in turn.replies.iter().enumerate() {
                prompts.add(index, reply.cue.clone());
                prompts.routine.extend(reply.gist().into_iter().filter(|_| index > 0));
            }
        }
        prompts
    }

    pub(super) fn add(&mut self, line: usize, cue: Cue) {
        self.cues.resize(self.cues.len().max(line + 1), Vec::new());
        self.cues[line].push(cue);
    }

    /// How many lines a move has.
    pub(super) const fn lines(&self) -> usize {
        self.cues.len()
    }

    /// The lines of a move that `cue` may be asking for. A refusal may stand before it on the same line.
    pub(super) fn asked_by(&self, cue: &Cue) -> Vec<usize> {
        let lines_with = |fits: &dyn Fn(&Cue) -> bool| -> Vec<_> {
            (0..self.cues.len()).filter(|line| self.cues[*line].iter().any(fits)).collect()
        };
        let same = lines_with(&|known| known == cue);
        match cue {
            Cue::Words(words) if same.is_empty() => {
                lines_with(&|known| matches!(known, Cue::Words(usual) if usual.len() > 1 && words.ends_with(usual)))
            }
            _ => same,
        }
    }

    /// Whether `cue` is worded nearly like the prompt for this line.
    pub(super) fn resembles(&self, cue: &Cue, line: usize) -> bool {
        let is_alike =
            |known: &Cue| matches!((known, cue), (Cue::Words(one), Cue::Words(it)) if words::are_alike(one, it));
        self.cues.get(line).is_some_and(|known| known.iter().any(is_alike))
    }

    /// Whether a line says something that is not said at every turn.
    pub(super) fn is_news(&self, line: &str) -> bool {
        let words = words::words(line);
        !words.is_empty() && !self.routine.contains(&words)
    }

    /// Whether a reply ends in words that are said at every turn.
    pub(super) fn is_routine(&self, cue: &Cue) -> bool {
        matches!(cue, Cue::Words(words) if !words.is_empty() && self.routine.contains(words))
    }

    /// The side that was last called to move. It may choose what to try, and never shows a mistake.
    pub(super) fn called(&self, lines: &[String]) -> Option<Side> {
        let calls = self.calls.as_ref()?;
        let mut said = lines.iter().flat_map(|line| words::clauses(line)).rev();
        said.find_map(|clause| Side::ALL.into_iter().find(|side| clause.ends_with(&calls[*side as usize].0)))
    }

    /// The name that was typed for a side's player, which is one of `answers`.
    pub(super) fn player(&self, side: Side, answers: &[String]) -> Option<String> {
        self.own_words[side as usize].iter().find(|word| words::is_typed_name(word, answers)).cloned()
    }

    /// The word that it calls a side by, and whether that follows `player`.
    pub(super) fn name(&self, side: Side) -> Option<(&str, bool)> {
        let (call, name) = &self.calls.as_ref()?[side as usize];
        Some((name, follows_player(call, name)))
    }
}

fn follows_player(call: &[String], word: &String) -> bool {
    call.windows(2).any(|pair| pair[0] == "player" && pair[1] == *word)
}

/// The first side's words come before the very first move too, so they cannot be about the move before.
fn own_words(turns: &[Turn]) -> [Vec<String>; 2] {
    let said: Vec<Vec<_>> = turns.iter().map(|it| it.lines.iter().flat_map(|it| words::words(it)).collect()).collect();
    let own = [0, 1].map(|side| {
        let is_own =
            |word: &&String| said.iter().enumerate().all(|(turn, all)| all.contains(word) == (turn % 2 == side));
        said.get(side + 2).into_iter().flatten().filter(is_own).cloned().collect::<Vec<_>>()
    });
    if own.iter().any(Vec::is_empty) { Default::default() } else { own }
}

/// Two like sentences, of which each comes only before the moves of one side. The first also comes before the very first
/// move, so it cannot be about the move before.
fn calls(turns: &[Turn]) -> Option<[(Clause, String); 2]> {
    let said: Vec<Vec<_>> =
        turns.iter().map(|it| it.lines.iter().flat_map(|it| words::clauses(it)).collect()).collect();
    let has = |turn: usize, call: &Clause| said[turn].iter().any(|clause| clause.ends_with(call));
    let own = |side: usize| {
        let latest = said.iter().skip(side).step_by(2).next_back().into_iter().flatten();
        latest.filter(move |call| (0..turns.len()).all(|turn| has(turn, call) == (turn % 2 == side)))
    };
    let name = |call: &Clause, other: &Clause| {
        let own: Vec<_> = call.iter().filter(|word| !other.contains(word)).collect();
        let is_a_name =
            |word: &&&String| own.len() == 1 || COLOURS.contains(&word.as_str()) || follows_player(call, word);
        own.iter().find(is_a_name).map(|word| (call.clone(), (*word).clone()))
    };
    let mut pairs = own(0).flat_map(|first| own(1).map(move |second| (first, second)));
    pairs.find_map(|(first, second)| {
        let is_a_pair = words::are_alike(first, second) || first.len() + second.len() == 2;
        Some([name(first, second)?, name(second, first)?]).filter(|_| is_a_pair)
    })
}
