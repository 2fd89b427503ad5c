//! The cases that need no search: the others again on other levels, and sizes that overflow a buffer or a counter.

use super::case::{Case, group};
use crate::rules::{Move, Point, Position, Rules, Side};
use crate::scenario::line::{Line, Spacing, script_text};
use crate::script::{Command, LevelCount, LevelNumber, MoveCommand, Options, interpret};

/// More than 16 bits can count.
const MANY_MOVES: usize = (1 << 16) + 1;
const TOP: LevelNumber = LevelNumber(50);

/// What a plainly spaced case does between its only `load`, of one level, and its `quit`.
struct Game<'a> {
    group: &'a str,
    commands: Vec<Command>,
}

impl<'a> Game<'a> {
    fn of((name, script): &'a Case) -> Option<Self> {
        let mut lines = Vec::new();
        let read = interpret(script.as_bytes(), Options::default(), |step| {
            lines.push(Line::from(step.command.clone()));
            Ok(())
        });
        let [load, body @ .., _quit] = lines.as_slice() else { return None };
        let is_simple = read.is_ok()
            && load.command == Command::Load(LevelCount::ONE)
            && body.iter().all(|line| line.command.level().is_some())
            && script_text(&lines) == *script;
        is_simple.then(|| Self { group: group(name), commands: body.iter().map(|line| line.command.clone()).collect() })
    }

    fn moves(&self) -> impl Iterator<Item = &MoveCommand> {
        self.commands.iter().filter_map(|command| if let Command::Move(order) = command { Some(order) } else { None })
    }

    /// Its valid moves, each with the position after it.
    fn valid_moves(&self, rules: Rules) -> Vec<(Command, Position)> {
        let mut position = Position::START;
        let play = |order: &MoveCommand| {
            position = position.after(position.judge(rules, order.side, order.from, order.to, &order.further).ok()?);
            Some((Command::Move(order.clone()), position))
        };
        self.moves().filter_map(play).collect()
    }
}

pub(super) fn cases(rules: Rules, searched: &[Case]) -> Vec<Case> {
    let games: Vec<_> = searched.iter().filter_map(Game::of).collect();
    let mut cases: Vec<_> = games.chunk_by(|one, other| one.group == other.group).map(on_top_level).collect();
    let with_moves: Vec<_> = games.iter().filter(|game| game.moves().next().is_some()).collect();
    cases.extend((1..).zip(with_moves.chunks(LevelCount::MAX.get())).map(|(part, games)| side_by_side(part, games)));
    cases.extend(with_moves.first().map(|game| very_long_lines(game)));
    cases.extend([many_commands(rules), many_moves(rules, &games)]);
    cases
}

fn text(commands: impl IntoIterator<Item = Command>) -> String {
    commands.into_iter().map(|command| Line::from(command).to_string()).collect()
}

fn move_on(level: LevelNumber, order: &MoveCommand) -> Command {
    Command::Move(MoveCommand { level, ..order.clone() })
}

/// A group's games one after the other, on the level that is farthest from any that a program might use instead.
fn on_top_level(games: &[Game<'_>]) -> Case {
    let mut commands = Vec::new();
    for game in games {
        commands.push(Command::Load(LevelCount::MAX));
        commands.extend(game.commands.iter().map(|command| match command {
            Command::Move(order) => move_on(TOP, order),
            _ => Command::Print(TOP),
        }));
    }
    let group = games.first().map_or("", |game| game.group);
    (format!("levels/{group}-on-level-{TOP}"), text(commands.into_iter().chain([Command::Quit])))
}

/// With one `load`, every move is counted under either reading of the totals.
fn side_by_side(part: u32, games: &[&Game<'_>]) -> Case {
    let mut moves: Vec<_> = (LevelCount::MAX.levels().zip(games))
        .flat_map(|(level, game)| game.moves().map(move |order| move_on(level, order)).enumerate())
        .collect();
    moves.sort_by_key(|(round, _)| *round);
    let levels = i32::try_from(games.len()).ok().and_then(LevelCount::new).unwrap_or(LevelCount::MAX);
    let commands = [Command::Load(levels)].into_iter().chain(moves.into_iter().map(|(_, command)| command));
    (format!("totals/every-situation-{part}"), text(commands.chain([Command::Quit])))
}

fn very_long_lines(game: &Game<'_>) -> Case {
    let body = game.commands.iter().map(|command| Line { command: command.clone(), spacing: Spacing::VeryLong });
    let lines: Vec<_> =
        [Command::Load(LevelCount::ONE).into()].into_iter().chain(body).chain([Command::Quit.into()]).collect();
    ("spacing/very-long-lines".to_owned(), script_text(&lines))
}

/// It breaks so many rules that a program with one mistake still refuses it.
fn hopeless_move() -> Command {
    let light = Point::new(1, 4);
    Command::Move(MoveCommand::new(LevelNumber::FIRST, Side::First, light, light))
}

fn playing(position: &Position, played: Move) -> Command {
    Command::Move(MoveCommand::playing(LevelNumber::FIRST, position.turn(), played))
}

fn many_commands(rules: Rules) -> Case {
    let first = Position::START.moves(rules).first().map(|played| playing(&Position::START, *played));
    let start = text([Command::Load(LevelCount::ONE)].into_iter().chain(first));
    let end = text([Command::Print(LevelNumber::FIRST), Command::Quit]);
    ("totals/more-than-1000-commands".to_owned(), start + &text([hopeless_move()]).repeat(1030) + &end)
}

fn many_moves(rules: Rules, games: &[Game<'_>]) -> Case {
    let valid = shuffling_kings(rules, games).unwrap_or_else(|| replayed_game(rules, games));
    let script = valid + &text([hopeless_move()]).repeat(MANY_MOVES) + &text([Command::Quit]);
    ("totals/more-than-65536-moves".to_owned(), script)
}

/// The first game that gets two kings which can step to and fro, and enough of those steps.
fn shuffling_kings(rules: Rules, games: &[Game<'_>]) -> Option<String> {
    games.iter().find_map(|game| {
        let moves = game.valid_moves(rules);
        let (length, cycle) = (1..)
            .zip(&moves)
            .find_map(|(length, (_, position))| Some((length, way_back(rules, position, position, 4)?)))?;
        let lead = moves.into_iter().take(length).map(|(command, _)| command);
        let rounds = (MANY_MOVES - length).div_ceil(cycle.len());
        Some(text([Command::Load(LevelCount::ONE)].into_iter().chain(lead)) + &text(cycle).repeat(rounds))
    })
}

/// So many steps of kings from `position` to `goal`.
fn way_back(rules: Rules, position: &Position, goal: &Position, steps: u32) -> Option<Vec<Command>> {
    let Some(later) = steps.checked_sub(1) else { return (position == goal).then(Vec::new) };
    let is_king_step = |played: &Move| !played.is_jump() && position.kings().contains(played.from());
    position.moves(rules).into_iter().filter(is_king_step).find_map(|played| {
        let rest = way_back(rules, &position.after(played), goal, later)?;
        Some([playing(position, played)].into_iter().chain(rest).collect())
    })
}

/// Without kings every game ends, so the longest is played again and again.
fn replayed_game(rules: Rules, games: &[Game<'_>]) -> String {
    let moves = games.iter().map(|game| game.valid_moves(rules)).max_by_key(Vec::len).unwrap_or_default();
    let rounds = MANY_MOVES.div_ceil(moves.len().max(1));
    text([Command::Load(LevelCount::ONE)].into_iter().chain(moves.into_iter().map(|(command, _)| command)))
        .repeat(rounds)
}
