//! The words of other programs than ours.

use crate::protocol::Standing::{Drawn, Over, Won};
use crate::protocol::xo::result;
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
        ("X has no moves left, the other player wins", Some(Over)),
        ("X wins\nO wins", Some(Over)),
        ("G A M E  O V E R\nPlayer X\nWin: 0\nDraw: 0\nPlayer O\nWin: 1\nDraw: 0", Some(Won(Second))),
        ("Player X\nWin: 0\nDraw: 1", Some(Drawn)),
        ("It's a tie!", Some(Drawn)),
        ("Would you like to play again?", Some(Over)),
        ("Invalid move. Please play again.", None),
        ("X loses a piece", None),
        ("X won a piece", None),
        ("Invalid move, X loses the turn", None),
        ("X won't fit there", None),
    ] {
        assert_eq!(
            result::read(&text.lines().map(String::from).collect::<Vec<_>>(), &names, false),
            expected,
            "{text}"
        );
    }
}
