//! Which part of a refused move is at fault.

use super::{Point, Position, Reason, RuleSet};

/// The hop that breaks the rule, and the point that the rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blame {
    /// Counted from 0.
    pub(crate) hop: usize,
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) point: Point,
}

impl Position {
    /// Locates `reason`, for which `path` was refused. A wrong turn or level has no place on the board.
    pub(crate) fn blame(&self, path: &[Point], reason: Reason) -> Option<Blame> {
        // The laxest rules find fault only with the hops themselves.
        let judge = |hops: usize| self.judge_path(RuleSet::Casual.rules(), &path[..=hops]);
        let last = path.len().checked_sub(2)?;
        let hop = match reason {
            Reason::NoSuchLevel | Reason::WrongTurn => return None,
            Reason::CaptureRequired => 0,
            Reason::StepInPath if judge(1).is_ok_and(|first| !first.is_jump()) => 0,
            Reason::OneJumpOnly => last.min(1),
            _ => (0..last).find(|hop| judge(hop + 1).is_err_and(|found| is_same_fault(found, reason))).unwrap_or(last),
        };
        let (from, to) = (path[hop], path[hop + 1]);
        let point = match reason {
            Reason::OffBoard if !from.is_on_board() => from,
            Reason::EmptySquare | Reason::OpponentsPiece | Reason::CrowningEndsMove => from,
            Reason::NothingToJump | Reason::JumpsOwnPiece | Reason::AlreadyJumped => {
                Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y))
            }
            _ => to,
        };
        Some(Blame { hop, from, to, point })
    }

    /// Where a piece that has jumped along `path` can land next.
    pub(crate) fn next_landings(&self, path: &[Point]) -> Vec<Point> {
        let onward = self.continuations(RuleSet::Casual.rules(), path).into_iter();
        onward.filter(|legal| legal.path().count() == path.len() + 1).map(|legal| legal.to().point()).collect()
    }
}

/// Leaving the board is found before any other fault, so an earlier hop may have another.
fn is_same_fault(found: Reason, reason: Reason) -> bool {
    reason != Reason::OffBoard || found == reason
}
