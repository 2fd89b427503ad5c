//! Moves with no separator, such as `1115`. They look like any number, so only a likely move is taken for one.

use super::notation::{Notation, WrittenSquare};
use crate::rules::Square;

/// The move that `word` spells, if a piece could make it on some board.
/// Two digits are taken only `among_others` of this form, since they may be a lone square or a move number.
#[cold]
pub(super) fn compact_move(word: &[u8], among_others: bool) -> Option<Notation> {
    let (digits, marks) = word.split_at(word.iter().take_while(|byte| byte.is_ascii_digit()).count());
    if !marks.iter().all(|mark| b"!?,;".contains(mark)) {
        return None;
    }
    match digits.len() {
        2 if among_others => path(digits.chunks(1)),
        // `117` is far more often the step 11-7 than the double jump 1x17.
        3 => [2, 1].into_iter().find_map(|cut| path([&digits[..cut], &digits[cut..]].into_iter())),
        length if length >= 4 && length % 2 == 0 => path(digits.chunks(2)),
        _ => None,
    }
}

fn path<'a>(numbers: impl Iterator<Item = &'a [u8]>) -> Option<Notation> {
    let square = |digits: &[u8]| {
        let number: u16 = str::from_utf8(digits).ok()?.parse().ok()?;
        Square::from_number(number.into()).zip(WrittenSquare::numbered(number))
    };
    let squares: Vec<_> = numbers.map(square).collect::<Option<_>>()?;
    let [(_, from), (_, to), further @ ..] = &squares[..] else {
        return None;
    };
    let notation = further.iter().try_fold(Notation::new(*from, *to), |path, (_, next)| path.then(*next));
    notation.filter(|_| squares.windows(2).all(|hop| is_in_reach(hop[0].0, hop[1].0)))
}

/// By one step, or by any number of jumps.
fn is_in_reach(from: Square, to: Square) -> bool {
    let (across, along) = (from.point().x.abs_diff(to.point().x), from.point().y.abs_diff(to.point().y));
    (across, along) == (1, 1) || across % 2 == 0 && (across + along) % 4 == 0
}
