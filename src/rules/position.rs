//! The pieces on a board and the side to move.

use super::rule_set::Ending;
use super::{Move, Piece, Point, Rank, Rules, Side, Square, Squares};

/// A board and whose turn it is. `Display` and `FromStr` use PDN's FEN.
///
/// ```
/// use checkers_batch::{Position, RuleSet, Side};
///
/// let rules = RuleSet::English.rules();
/// let position: Position = "B:W6:B1".parse()?;
/// let end = position.after(position.moves(rules)[0]);
/// assert_eq!(end.to_string(), "W:W:B10");
/// assert_eq!(end.winner(rules), Some(Side::First));
/// # Ok::<(), checkers_batch::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub(super) own: Squares,
    pub(super) other: Squares,
    pub(super) kings: Squares,
    pub(super) turn: Side,
}

impl Position {
    /// Twelve pawns a side, with the first side to move.
    pub const START: Self = Self { own: Squares::home(Side::First), other: Squares::home(Side::Second), ..Self::EMPTY };

    pub(crate) const EMPTY: Self =
        Self { own: Squares::NONE, other: Squares::NONE, kings: Squares::NONE, turn: Side::First };

    /// The side to move.
    #[must_use]
    pub const fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    pub(crate) fn pieces(&self, side: Side) -> Squares {
        if side == self.turn { self.own } else { self.other }
    }

    pub(crate) const fn kings(&self) -> Squares {
        self.kings
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Squares {
        self.own | self.other
    }

    #[inline]
    pub(crate) fn piece_on(&self, square: Square) -> Option<Piece> {
        let side = if self.own.contains(square) { self.turn } else { self.turn.opponent() };
        let rank = if self.kings.contains(square) { Rank::King } else { Rank::Pawn };
        self.occupied().contains(square).then_some(Piece { side, rank })
    }

    /// What stands on a point. A light square or a point off the board holds nothing.
    #[must_use]
    pub fn piece_at(&self, point: Point) -> Option<Piece> {
        self.piece_on(Square::at(point)?)
    }

    /// Pawns on their own crowning row. They stay pawns and can never move.
    pub(crate) fn stranded_pawns(&self) -> Squares {
        let [first, second] = Side::ALL.map(|side| self.pieces(side) & Squares::crowning_row(side));
        (first | second) - self.kings
    }

    /// The same position with one square filled or emptied.
    #[must_use]
    pub(crate) fn with(self, square: Square, piece: Option<Piece>) -> Self {
        let spot = Squares::of(square);
        let put = |set: Squares, holds: &dyn Fn(Piece) -> bool| (set - spot) | spot.when(piece.is_some_and(holds));
        Self {
            own: put(self.own, &|piece| piece.side == self.turn),
            other: put(self.other, &|piece| piece.side != self.turn),
            kings: put(self.kings, &|piece| piece.rank == Rank::King),
            turn: self.turn,
        }
    }

    /// The same board with `side` to move.
    #[must_use]
    pub(crate) fn with_turn(self, side: Side) -> Self {
        Self { own: self.pieces(side), other: self.pieces(side.opponent()), kings: self.kings, turn: side }
    }

    /// The position after a move that was judged or listed for this one. Any other move gives nonsense.
    #[must_use]
    #[inline]
    pub fn after(&self, played: Move) -> Self {
        let is_king = played.crowns | self.kings.meets(played.from);
        Self {
            own: self.other - played.captured,
            other: (self.own - played.from) | played.to,
            kings: (self.kings - played.from - played.captured) | played.to.when(is_king),
            turn: self.turn.opponent(),
        }
    }

    /// Who has won, if the rules let a game end here.
    #[must_use]
    pub fn winner(&self, rules: Rules) -> Option<Side> {
        match rules.ending {
            Ending::Never => None,
            Ending::NoPieces => Side::ALL
                .into_iter()
                .find(|side| self.pieces(side.opponent()).is_empty() && !self.pieces(*side).is_empty()),
            Ending::NoMove => (self.count_moves(rules) == 0).then_some(self.turn.opponent()),
        }
    }

    /// Whether a side would have no move, if it had the turn.
    pub(crate) fn is_blocked(&self, rules: Rules, side: Side) -> bool {
        self.with_turn(side).count_moves(rules) == 0
    }

    /// A compact form for temporary storage. It may change between releases.
    #[inline]
    pub(crate) fn pack(&self) -> [u8; 16] {
        let low = self.own.bits() | self.kings.bits() << 35;
        let high = self.other.bits() | self.kings.bits() >> 29 << 35 | (self.turn as u64) << 63;
        (u128::from(high) << 64 | u128::from(low)).to_le_bytes()
    }

    #[inline]
    pub(crate) fn unpack(packed: [u8; 16]) -> Self {
        let (words, _) = packed.as_chunks();
        let [low, high] = [words[0], words[1]].map(u64::from_le_bytes);
        Self {
            own: Squares::from_bits(low),
            other: Squares::from_bits(high),
            kings: Squares::from_bits(low >> 35 | high >> 35 << 29),
            turn: Side::ALL[(high >> 63) as usize],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::proptest;

    use super::*;
    use crate::rules::RuleSet;
    use crate::rules::testing::{any_position, fen, seeded};

    #[test]
    fn each_rule_set_has_its_own_ending() {
        let winners = |text| RuleSet::ALL.map(|set| fen(text).winner(set.rules()));
        let first = Some(Side::First);
        assert_eq!(winners("B:W21-32:B1-12"), [None; 4]);
        assert_eq!(winners("W:W:B5"), [None, first, first, first], "no pieces");
        assert_eq!(winners("W:W5:B1"), [None, None, first, first], "blocked");
        assert_eq!(winners("B:W:B5"), [None, first, None, None], "no pieces, but not on its turn");
        assert_eq!(fen("B:W:B").winner(RuleSet::Casual.rules()), None);
    }

    #[test]
    fn only_uncrowned_pieces_on_their_far_row_are_stranded() {
        let stranded = fen("B:W2,K3,30:B1,K29,32").stranded_pawns();
        assert!(stranded.iter().map(Square::number).eq([2, 32]));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn changing_a_square_changes_no_other(position in any_position(), changed in 0..32_usize, content in 0..5_usize) {
            let (changed, content) = (Square::ALL[changed], Piece::ALL.get(content).copied());
            let after = position.with(changed, content);
            for square in Square::ALL {
                let expected = if square == changed { content } else { position.piece_on(square) };
                assert_eq!(after.piece_at(square.point()), expected);
            }
            assert_eq!(after.with(changed, position.piece_on(changed)), position);
        }

        #[test]
        fn packing_loses_nothing(position in any_position()) {
            assert_eq!(Position::unpack(position.pack()), position);
        }
    }
}
