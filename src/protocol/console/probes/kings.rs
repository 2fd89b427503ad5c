//! What each side's king looks like.

use crate::process::Error;
use crate::protocol::console::driver::{Driver, Intent};
use crate::protocol::console::first_turns::OPENINGS;
use crate::protocol::console::glyph::Glyph;
use crate::protocol::console::launcher::{Launcher, at_once};
use crate::protocol::console::lead_up::{LeadUp, Visit};
use crate::protocol::console::style::{Kings, LENIENT, Style};
use crate::protocol::console::ways::Care;
use crate::rules::{Piece, Position, Side};

/// A piece on the far row, one move after it got there.
struct FarPiece {
    /// `None` if it is drawn as something that is no king.
    glyph: Option<Glyph>,
    steps_back: bool,
}

pub(super) fn learn(launcher: &Launcher, style: &mut Style) -> Result<(), Error> {
    let mut lenient = style.clone();
    lenient.drawing.legend.ignores_rank = true;
    let pieces = at_once(&Side::ALL, |side| far_piece(launcher, &lenient, *side))?;
    let glyphs = Side::ALL.into_iter().zip(&pieces).filter_map(|(side, piece)| Some((side, piece.as_ref()?.glyph?)));
    for (side, glyph) in glyphs {
        style.drawing.legend.add(glyph, Some(Piece::king(side)));
        style.kings = Kings::Shown;
    }
    if style.kings != Kings::Shown && pieces.iter().any(Option::is_some) {
        let moves_as_king =
            pieces.iter().flatten().any(|piece| piece.steps_back) && !any_pawn_steps_back(launcher, style)?;
        style.kings = if moves_as_king { Kings::Hidden } else { Kings::Absent };
    }
    Ok(())
}

fn far_piece(launcher: &Launcher, style: &Style, side: Side) -> Result<Option<FarPiece>, Error> {
    for lead_up in LeadUp::to_kings(side) {
        let Visit::There(mut driver) = lead_up.visit(launcher, style)? else { continue };
        let LeadUp { position, point, .. } = &lead_up;
        let shown = driver.now.boards.last().and_then(|board| board.glyph(position, point.from().point()));
        let Some(glyph) = shown else { continue };
        // A crown may be only a matter of boldness or background.
        let legend = &style.drawing.legend;
        let is_like_own_pawn = legend.glyph(Piece::pawn(side)).is_some_and(|pawn| pawn.looks_like(&glyph));
        let is_new = !legend.has(&glyph) || (is_like_own_pawn && !legend.has_exactly(&glyph));
        return Ok(Some(FarPiece { glyph: is_new.then_some(glyph), steps_back: driver.plays(position, *point)? }));
    }
    Ok(None)
}

fn any_pawn_steps_back(launcher: &Launcher, style: &Style) -> Result<bool, Error> {
    let (mut driver, mut position) = (Driver::open(launcher, style)?, Position::START);
    for step in OPENINGS[0][..2].iter().filter_map(|hop| {
        Position::START.with_turn(if hop[0].y > 4 { Side::First } else { Side::Second }).judge_path(LENIENT, hop).ok()
    }) {
        driver.plays(&position, step)?;
        position = position.after(step);
    }
    let [from, to] = OPENINGS[0][0];
    driver.begin();
    driver.enter(&style.literal(Side::First, to, from).unwrap_or_default(), &position, Intent::Invalid)?;
    driver.settle(&[], Care::Hasty)?;
    Ok(driver.has_left(&position))
}
