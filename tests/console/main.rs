//! A console game with switchable dialects and mistakes: `console [SWITCH]...`.
//! It shares no code with the crate, and needs only `rustc`.

mod board;
mod draw;
mod grid;
mod input;
mod notation;
mod switch;

use board::{Board, Square, other};
use draw::draw;
use input::ask;
use notation::name;
use switch::Switch;

struct Game {
    board: Board,
    /// Those of x and o.
    names: [String; 2],
    has_computer: bool,
    /// The moves since the last capture.
    quiet: usize,
}

fn main() {
    println!("Checkers. Take all the pieces to win; you lose if you cannot move.");
    if Switch::Menus.on() {
        if ask("1) Window\n2) Text console\n> ") != "2" {
            return;
        }
        draw(&Board::new());
        while ask("Play against the computer? (Y/N) ") != "N" {
            println!("Invalid: the computer is busy.");
        }
    }
    if Switch::WaitsUnasked.on() {
        draw(&Board::new());
        while ask("") != "p" {
            println!("Enter a valid option.");
        }
    }
    while Switch::AsksSize.on() && ask("Size of the board: ") != "8" {
        println!("That does not fit.");
    }
    // Nothing that the tester can read tells which of these is the computer.
    let has_computer =
        Switch::OnlyComputer.on() || (Switch::ComputerEntry.on() && ask("1. Sozinho\n2. Dupla\n> ") != "2");
    let names = match () {
        () if Switch::AsksNames.on() => [ask("First player's name: "), ask("Second player's name: ")],
        () if Switch::Numbered.on() => ["Player 1", "Player 2"].map(String::from),
        () if Switch::GridExercise.on() => ["Red", "White"].map(String::from),
        () if Switch::Portuguese.on() => ["Jogador um", "Jogador dois"].map(String::from),
        () => ["Player X", "Player O"].map(String::from),
    };
    loop {
        let Some(board) = (if Switch::GridExercise.on() { grid::read("board2") } else { Some(Board::new()) }) else {
            return println!("There is no board file.");
        };
        Game { board, names: names.clone(), has_computer, quiet: 0 }.play();
        if !Switch::PlaysAgain.on() || ask("Play again? (y/n) ") != "y" {
            return;
        }
    }
}

impl Game {
    fn play(&mut self) {
        if !Switch::NoFirstBoard.on() {
            draw(&self.board);
        }
        while !self.is_over() {
            if Switch::DrawsWhenQuiet.on() && self.quiet >= 30 {
                return println!("Nada acontece. Fim.");
            }
            if Switch::BlockedPasses.on() && self.board.hops(1).is_empty() && self.board.hops(2).is_empty() {
                self.board.turn = other(self.board.turn);
            }
            if Switch::GridExercise.on() {
                grid::menu(&mut self.board);
            }
            let before = self.board.pieces.len();
            if Switch::Pauses.on() {
                ask("Press Enter to continue");
            }
            if self.turn().is_some() || Switch::RefusalPassesTurn.on() {
                let has_captured = self.board.pieces.len() < before;
                self.quiet = if has_captured { 0 } else { self.quiet + 1 };
                if has_captured && Switch::Congratulates.on() {
                    println!("CONGRATS! {} wins a piece.", self.name(self.board.turn));
                }
                if !(has_captured && Switch::OtherCaptureKeepsTurn.on() && !self.board.hops(2).is_empty()) {
                    self.board.turn = other(self.board.turn);
                }
                if Switch::Sleeps.on() {
                    std::thread::sleep(std::time::Duration::from_millis(200));
                }
                if !(Switch::NoLastBoard.on() && self.is_over()) {
                    draw(&self.board);
                }
                while Switch::ShowsOneBoard.on() {
                    ask("ok\n");
                }
                if Switch::HandsOver.on() && !self.is_over() {
                    ask(&format!("Press Enter to pass the keyboard to {}.", self.name(self.board.turn)));
                }
                if Switch::PausesInSpanish.on() && !self.is_over() {
                    ask(&format!("{}, pulsa Intro.", self.name(self.board.turn)));
                }
            } else if !Switch::PausesAfterTypo.on() {
                self.refuse();
            }
        }
        let loser = if Switch::WrongWinner.on() { other(self.board.turn) } else { self.board.turn };
        if Switch::BlockIsDraw.on() && self.board.has_pieces() {
            println!("It's a draw.");
        } else if Switch::Portuguese.on() {
            println!("{} venceu.", self.name(other(loser)));
        } else if Switch::NamesLoser.on() {
            println!("No moves left. {} loses!", self.name(loser));
        } else if !Switch::NamesNoWinner.on() {
            println!("{} Won the Game", self.name(other(loser)));
        }
    }

    fn is_over(&self) -> bool {
        let can_jump = !self.board.hops(2).is_empty() && !Switch::OverlooksLastCapture.on();
        if Switch::MissesBlock.on() || Switch::BlockedPasses.on() {
            !self.board.has_pieces()
        } else {
            self.board.hops(1).is_empty() && !can_jump
        }
    }

    fn name(&self, side: char) -> &str {
        &self.names[usize::from(side == 'o')]
    }

    fn refuse(&self) {
        if Switch::PausesAfterRefusal.on() {
            ask("Invalid move. Press Enter to try again.");
        } else if Switch::PausesInSpanish.on() {
            ask("Error. Pulsa Intro para seguir.");
        } else if Switch::AsksToRetry.on() {
            if ask("Invalid move. Try again? (y/n) ") != "y" {
                std::process::exit(0);
            }
        } else if Switch::RefusesLeftInSilence.on() {
            println!("Hm, pick again.");
        } else if Switch::Portuguese.on() {
            println!("Essa não vale.");
        } else if !Switch::Silent.on() {
            println!("Invalid move.");
        }
        if Switch::BoardAfterRefusal.on() {
            draw(&self.board);
        }
    }

    fn ask_for_move(&self) -> Option<Vec<Square>> {
        if Switch::ListsMoves.on() {
            let hops = self.board.hops(1);
            (1..).zip(&hops).for_each(|(key, (from, to))| println!("{key}) {}-{}", name(*from), name(*to)));
            return hops.get(ask("Which one? ").parse::<usize>().ok()?.checked_sub(1)?).map(|it| vec![it.0, it.1]);
        } else if Switch::Portuguese.on() {
            println!("Vez de {}.", self.name(self.board.turn));
        } else if !Switch::NoTurnWords.on() && !Switch::Silent.on() {
            println!("{} - your turn.", self.name(self.board.turn));
        }
        input::path(
            &self.board,
            if Switch::Silent.on() {
                ""
            } else if Switch::Portuguese.on() {
                "Jogada: "
            } else {
                "Your move: "
            },
        )
    }

    /// `None` if the move is refused.
    fn turn(&mut self) -> Option<()> {
        let mut path = match self.board.hops(2)[..] {
            [(from, to)] if Switch::CapturesByItself.on() => vec![from, to],
            _ if self.has_computer && self.board.turn == 'o' => {
                [self.board.hops(2), self.board.hops(1)].concat().first().map(|hop| vec![hop.0, hop.1])?
            }
            _ => self.ask_for_move()?,
        };
        (!Switch::Confirms.on() || ask("Sure? (y/n) ") == "y").then_some(())?;
        if let (true, &[from, to]) = (Switch::EndSquares.on(), &path[..]) {
            path = self.board.route(from, to).unwrap_or(path);
        } else if path.len() > 2 && !Switch::WholePath.on() && !Switch::HopList.on() {
            return None;
        }
        if Switch::WholePath.on() || Switch::HopList.on() || Switch::EndSquares.on() {
            let after = self.board.after(&path);
            if after.is_none()
                && path.len() > 2
                && Switch::KeepsFirstJumpOfRefusedPath.on()
                && (path[0].0 - path[1].0).abs() == 2
            {
                self.board = self.board.after(&path[..2])?;
            }
            self.board = after?;
            return Some(());
        }
        let (mut from, mut to) = (path[0], path[1]);
        let is_king_step = self.board.at(from).is_some_and(|it| it.is_ascii_uppercase()) && (from.0 - to.0).abs() == 1;
        let as_opponent = Board { turn: other(self.board.turn), ..self.board.clone() };
        let is_borrowed = Switch::MovesEitherKing.on() && is_king_step && as_opponent.allows(from, to);
        (is_borrowed || self.board.allows(from, to)).then_some(())?;
        let before = self.board.clone();
        if let Some(&(culprit, _)) = before.hops(2).first().filter(|_| Switch::Huffs.on() && (from.0 - to.0).abs() == 1)
        {
            self.board.hop(from, to);
            self.board.pieces.retain(|piece| piece.0 != if culprit == from { to } else { culprit });
            return Some(());
        }
        loop {
            let (earlier, next) = (self.board.clone(), self.board.hop(from, to));
            if Switch::KeepsLaterVictims.on() && from != path[0] {
                self.board = self.board.with_opponents_of(&earlier);
            }
            if Switch::TakesMoreAfterLastJump.on() && from != path[0] && next.is_empty() {
                self.pause_before_jump();
                let (turn, pieces) = (self.board.turn, &mut self.board.pieces);
                pieces.remove(pieces.iter().position(|piece| piece.1.to_ascii_lowercase() != turn)?);
            }
            let is_jump = (from.0 - to.0).abs() == 2;
            let Some(hop) = is_jump.then(|| self.go_on(&before, to, &next)).flatten() else {
                if Switch::StoppingKeepsTurn.on() && is_jump && !next.is_empty() {
                    self.board.turn = other(self.board.turn);
                }
                return Some(());
            };
            (from, to) = hop;
        }
    }

    fn pause_before_jump(&self) {
        draw(&self.board);
        ask("There is more to take. Press Enter.");
    }

    fn go_on(&self, before: &Board, at: Square, next: &[Square]) -> Option<(Square, Square)> {
        if Switch::AsksAfterEachCapture.on() {
            (ask("Is that all? 1/0: ") == "0").then_some(())?;
        } else if !Switch::StopsAtMinusOne.on() {
            next.first()?;
        }
        if Switch::Automatic.on() && (next.len() == 1 || !Switch::JumpMenu.on()) {
            if Switch::PausesBetweenJumps.on() {
                self.pause_before_jump();
            }
            return Some((at, *next.first()?));
        }
        if Switch::JumpMenu.on() {
            (1..).zip(next).for_each(|(key, &to)| println!("{key}) {}", name(to)));
            return Some((at, *next.get(ask("Which jump? ").parse::<usize>().ok()?.checked_sub(1)?)?));
        }
        draw(&if Switch::RemovesVictimsLast.on() { self.board.with_opponents_of(before) } else { self.board.clone() });
        let (question, yes) =
            if Switch::AsksInTurkish.on() { ("Devam? (e/h) ", "e") } else { ("Jump again? (y/n) ", "y") };
        if Switch::AsksToJump.on() && ask(question) != yes {
            return None;
        }
        loop {
            let destination = |text: String| notation::square(&text).map(|to| vec![at, to]);
            let hop = match () {
                () if Switch::StopsAtMinusOne.on() => {
                    destination(Some(ask("Next square, or -1 to rest: ")).filter(|it| it != "-1")?)
                }
                () if Switch::Destinations.on() => destination(input::ask_square("Jump on to: ")),
                () => self.ask_for_move(),
            };
            match hop.as_deref() {
                Some(&[from, to]) if (from == at && next.contains(&to)) || self.board.lets_through(at, from, to) => {
                    return Some((from, to));
                }
                _ => self.refuse(),
            }
        }
    }
}
