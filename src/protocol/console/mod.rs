//! Any console game for two, played at a terminal in whatever dialect it speaks.
//!
//! `opening`, `first_move`, `first_turns` and `probes` learn a `Style`. Then `game` tries a scenario on a `Driver`,
//! which types each move. `screen`, `drawing` and `reading` make boards of the replies, `ways` gets past questions, and
//! `finding` and `refusal` keep what is certain. The program is judged by its boards and by the moves that
//! it accepts.

mod board;
mod cut;
mod demands;
mod dialect;
mod drawing;
mod driver;
mod finding;
mod first_move;
mod first_turns;
mod game;
mod glyph;
mod guesses;
mod launcher;
mod lead_up;
mod lexicon;
mod notation;
mod opening;
mod probes;
mod prompts;
mod question;
mod reading;
mod refusal;
mod replies;
mod result;
mod saving;
mod screen;
mod session;
mod start;
mod style;
mod syntax;
mod template;
mod typing;
mod view;
mod ways;
mod words;

use std::time::Duration;

pub(crate) use self::demands::{Demands, Exercise};
use self::game::Game;
use self::launcher::Launcher;
use self::style::{Kings, Style};
pub(crate) use self::template::Template;
use super::{Dialect, Error, Protocol, Run};
use crate::process::Program;
use crate::scenario::Scenario;

/// What the user has said of how a program talks. All else is found out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// To its opening menus.
    pub(crate) answers: Vec<String>,
    pub(crate) template: Option<Template>,
}

impl Hints {
    pub(crate) const fn is_empty(&self) -> bool {
        self.answers.is_empty() && self.template.is_none()
    }
}

pub(crate) struct Console {
    launcher: Launcher,
    hints: Hints,
    pub(super) demands: Demands,
    style: Option<Style>,
}

impl Console {
    /// `timeout` is for each reply.
    pub(super) fn new(program: Program, hints: Hints, demands: Demands, timeout: Duration) -> Self {
        Self { launcher: Launcher::new(program, timeout), hints, demands, style: None }
    }

    /// The exercise that the program looks like. This learns its style, which is kept.
    pub(super) fn exercise(&mut self) -> Result<Option<Exercise>, Error> {
        let style = self.style.take().map_or_else(|| self.learn_style(), Ok)?;
        Ok(Exercise::of(self.style.insert(style)))
    }

    fn learn_style(&self) -> Result<Style, Error> {
        let style = opening::find(&self.launcher, &self.hints.answers, self.hints.template.as_ref())?;
        probes::learn(&self.launcher, style)
    }

    fn held_to_demands(&self, mut style: Style) -> Style {
        style.drawing.legend.ignores_rank = style.kings == Kings::Hidden || self.demands.tolerates_kings();
        Style { demands: self.demands, ..style }
    }
}

impl Protocol for Console {
    fn learn(&mut self) -> Result<Dialect, Error> {
        let style = self.style.take().map_or_else(|| self.learn_style(), Ok)?;
        let style = self.held_to_demands(style);
        Ok(dialect::dialect(self.style.insert(style), self.hints.answers.is_empty(), self.launcher.sleeps()))
    }

    fn play(&self, scenario: &Scenario) -> Result<Run, Error> {
        let play = |style: &Style| Ok(Game::new(&self.launcher, style, scenario)?.play()?);
        self.style.as_ref().map_or_else(|| play(&self.held_to_demands(self.learn_style()?)), play)
    }
}
