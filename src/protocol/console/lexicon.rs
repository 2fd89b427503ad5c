//! All the words that the tester knows. They rank its guesses and may excuse a program, but never accuse one. Only
//! `result` goes further: a winner who is named for certain must be the right one.

/// The entry of an opening menu that leads to a game for two at the console.
pub(super) const WANTED: &str = "console, con, text, textual, terminal, cli, tui, command, player, players, human, \
    humans, person, friend, another, two, versus, pvp, multiplayer, local, start, play, new, begin, move, continue";
/// An entry that leads elsewhere.
pub(super) const UNWANTED: &str = "gui, graphical, graphic, graphics, window, app, javafx, fx, visual, computer, cpu, \
    ai, bot, comp, pvc, single, solo, arcade, demo, quit, exit, resign, forfeit, surrender, help, hint, rules, \
    instructions, load, save, undo, redo, restart";
/// What a question asks for, and the usual answers to it.
pub(super) const ASKS_FOR: [(&str, &[&str]); 5] = [
    ("name, names, nombre, nome, nom", &["Ann", "Bob"]),
    ("file, filename", &["board2"]),
    ("size, rows, columns, dimension, dimensions, width, height", &["8", "8 8"]),
    ("how many, number of", &["2"]),
    ("press enter, hit enter, press return, any key, enter to, enter key", &[""]),
];
pub(super) const WHO_STARTS: &str = "go first, goes first, move first, moves first, play first, plays first, \
    who starts, will start, which side, your side, which color, which colour, your color, your colour";
/// A prompt for a move.
pub(super) const MOVES: &str = "move, moved, turn, piece, chip, checker, pawn, position, square, row, from";
pub(super) const VERBS: &str = "move, mv, m, play, go";
pub(super) const JUMPS: &str = "jump, capture, eat";
/// A way to type a multiple jump.
pub(super) const CHAINS: &str = "multiple, double, multi, chain, sequence, consecutive, successive, jumps, path";
/// What ends a turn that could go on.
pub(super) const STOPS: &str = "done, stop, end, skip, pass";
/// A number after one of these is a name.
pub(super) const PLAYER: &str = "player, jogador, jugador, joueur, spieler, giocatore";
pub(super) const SAVE: &str = "save";
pub(super) const LOAD: &str = "load, restore, resume";
/// In the order of a terminal's first eight colours.
pub(super) const COLOURS: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
/// Yes and no, as they are offered.
pub(super) const YES_AND_NO: [[&str; 2]; 7] =
    [["y", "n"], ["yes", "no"], ["s", "n"], ["j", "n"], ["o", "n"], ["true", "false"], ["1", "0"]];

pub(super) const WINS: &str = "wins, won, win, beat, beats, defeats, victorious, gewinnt, gewinnen, gewonnen, gagne, \
    gagnent, gagné";
/// These verbs for winning may also come first, as in `Ganan las blancas`.
pub(super) const WINS_FIRST: &str = "gana, ganan, ganó, gano, ganaron, ganado, vence, vencem, venceu, venceram, ganha, \
    ganham, ganhou, ganharam, vince, vincono, vinto";
/// The winner's name usually follows one of these nouns.
pub(super) const WINNER: &str = "winner, victor, victory, champion, ganador, victoria, vencedor, vitória, vitoria, \
    gagnant, vainqueur, victoire, sieger, gewinner, sieg, vincitore, vittoria";
pub(super) const LOSES: &str = "loses, lost, lose, loser, looses";
pub(super) const DRAWS: &str = "draw, drawn, tie, tied, empate";
