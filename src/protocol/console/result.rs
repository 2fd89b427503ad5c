//! Reading who has won, where a program says so for certain.

use super::lexicon::{DRAWS, LOSES, WINNER, WINS, WINS_FIRST};
use super::words::{self, is_among, says};
use crate::protocol::Standing;
use crate::rules::Side;

/// What may stand between a name and a word for winning.
const BEFORE: &str =
    "has, have, is, are, the, you, player, team, side, just, pieces, s, a, hat, haben, ha, han, hanno, ont";
const AFTER: &str = "is, was, player, team, the, goes, to, for, by, of, game, this, es, é, è, est, ist, de, des, du, \
    para, für, el, la, las, los, le, les, as, os, il, der, die";

/// The winner or the draw that `lines` announce. `names` has the words for each side.
pub(super) fn read(lines: &[String], names: &[Vec<String>; 2]) -> Option<Standing> {
    let side = |word: &String| {
        let mut sides = Side::ALL.into_iter().filter(|&side| names[side as usize].contains(word));
        sides.next().filter(|_| sides.next().is_none())
    };
    let (mut winners, mut is_drawn) = (Vec::new(), false);
    let mut last_named = None;
    for line in lines {
        let words = words::words(line);
        last_named = words.iter().rev().find_map(side).or(last_named);
        // A table of scores, such as `Win: 0`, may stand under each player's name.
        if let Some((_, count)) = line.rsplit_once([':', '='])
            && let Ok(count) = count.trim().parse::<u32>()
            && says(&words, "win, wins, won, loss, losses, lost, draw, draws, tie, ties")
        {
            if count == 1 && line.matches([':', '=']).count() == 1 {
                is_drawn |= says(&words, "draw, draws, tie, ties");
                winners.extend(last_named.filter(|_| says(&words, "win, wins, won")));
            }
            continue;
        }
        for clause in words::clauses(line) {
            // Portuguese has `o` for an article, as in `o vencedor é o jogador 1`.
            let is_article = |index: usize| {
                clause[index] == "o"
                    && clause
                        .get(index + 1)
                        .is_some_and(|next| is_among(next, "player, vencedor") || side(next).is_some())
            };
            let clause: Vec<_> =
                (0..clause.len()).filter(|index| !is_article(*index)).map(|index| clause[index].clone()).collect();
            is_drawn |= says(&clause, DRAWS) && !says(&clause, "not, no draw, or, offer");
            for (index, word) in clause.iter().enumerate() {
                let (before, after) = (&clause[..index], &clause[index + 1..]);
                let (is_win, is_loss) =
                    ([WINS, WINS_FIRST, WINNER].iter().any(|it| is_among(word, it)), is_among(word, LOSES));
                let is_small = says(&after[..after.len().min(2)], "turn, a piece, a checker, one, a point");
                if !(is_win || is_loss) || is_small || says(before, "to, if, can, will, must") && word == "win" {
                    continue;
                }

                let comes_first = is_among(word, WINS_FIRST) && before.iter().all(|word| is_among(word, BEFORE));
                // German names the loser just before the verb, as in `X hat gegen O gewonnen`.
                let before = before.split(|word| word == "gegen").next().unwrap_or_default();
                let before = before.iter().rev().find(|word| !is_among(word, BEFORE)).and_then(side);
                let after = after.iter().find(|word| !is_among(word, AFTER)).and_then(side);
                let is_heading = ((is_among(word, WINNER) || word == "loser")
                    && !says(&clause[..index], "is the, are the"))
                    || says(&clause[index..], "win goes to");
                let subject = if is_heading || comes_first {
                    after.or(before)
                } else {
                    before.or(after.filter(|_| says(&clause, "by")))
                };
                winners.extend(subject.map(|side| if is_win { side } else { side.opponent() }));
            }
        }
    }
    winners.dedup();
    match winners[..] {
        [winner] if !is_drawn => Some(Standing::Won(winner)),
        [] if is_drawn => Some(Standing::Drawn),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Standing::{Drawn, Won};
    use crate::rules::Side::{First, Second};

    #[test]
    fn a_result_is_read_only_where_it_is_certain() {
        let names = [["x", "1"], ["o", "2"]].map(|names| names.map(String::from).to_vec());
        for (text, expected) in [
            ("PlayerO Won the Game", Some(Won(Second))),
            ("Player X -- You can't make a move. Game over. Player O wins.", Some(Won(Second))),
            ("O has no moves left so X wins", Some(Won(First))),
            ("The winner is: Player 2", Some(Won(Second))),
            ("Congratulations Player X, you win!", Some(Won(First))),
            ("Player X, you lose", Some(Won(Second))),
            ("X beats O", Some(Won(First))),
            ("Player O beat Player X!", Some(Won(Second))),
            ("Player X cannot move, so the win goes to Player O.", Some(Won(Second))),
            ("X has no moves left, the other player wins", None),
            ("X wins\nO wins", None),
            ("Ganan las X! Las O pierden.", Some(Won(First))),
            ("X vence O", Some(Won(First))),
            ("O vencedor é o jogador 1", Some(Won(First))),
            ("Vitória para o X", Some(Won(First))),
            ("O vencedor é Ana", None),
            ("X hat gegen O gewonnen", Some(Won(First))),
            ("Ha vinto il giocatore 2", Some(Won(Second))),
            ("Spieler 1 hat gewonnen!", Some(Won(First))),
            ("Victoire de O sur X !", Some(Won(Second))),
            ("G A M E  O V E R\nPlayer X\nWin: 0\nDraw: 0\nPlayer O\nWin: 1\nDraw: 0", Some(Won(Second))),
            ("Player X\nWin: 0\nDraw: 1", Some(Drawn)),
            ("It's a tie!", Some(Drawn)),
            ("Would you like to play again?", None),
            ("Invalid move. Please play again.", None),
            ("CONGRATS! X ate a piece", None),
            ("X loses a piece", None),
            ("X won a piece", None),
            ("Invalid move, X loses the turn", None),
            ("X won't fit there", None),
        ] {
            assert_eq!(read(&text.lines().map(String::from).collect::<Vec<_>>(), &names), expected, "{text}");
        }
    }
}
