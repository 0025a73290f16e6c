//! Finds box edges in the mockup, starting from where the glyphs around them were found.

use super::edge::Edge;
use super::piece::Shape;
use super::pose::Pose;
use super::{FOUND, GOOD_ENOUGH_TO_SEARCH, Matcher, Spot, State};
use crate::compare::side::{Axis, Side};
use crate::raster::{Offset, PixelRect};
use std::collections::HashMap;

/// Further than this, the nearest similar edge is more likely another box's.
const REACH: i32 = 56;
/// A mockup whose height is off by more than this was cropped or extended, not laid out differently.
const PAGE_END_REACH: i32 = 48;
const SAME_STEP: f32 = 0.98;

pub struct EdgeFinder<'a> {
    pub matcher: &'a Matcher<'a>,
    pub poses: &'a [Pose<'a>],
}

impl EdgeFinder<'_> {
    pub fn follow(&self, spots: &mut [Spot], hints: &[Spot]) {
        let pieces = &self.matcher.pieces;
        let is_glyph = |index: usize, spots: &[Spot]| {
            pieces[index].side().is_none() && spots[index].state == State::Found
        };
        let mut next_glyph = vec![None; pieces.len()];
        for index in (1..pieces.len()).rev() {
            next_glyph[index - 1] = if is_glyph(index, spots) { Some(index) } else { next_glyph[index] };
        }
        let (mut last_glyph, mut running) = (None, Offset::ZERO);
        for (index, piece) in pieces.iter().enumerate() {
            if let (Pose::Edge { strip }, Some(side)) = (&self.poses[index], piece.side()) {
                let inner = if side.opens() { next_glyph[index] } else { last_glyph };
                let inner =
                    inner.filter(|&glyph: &usize| self.matcher.tree.contains(piece.node, pieces[glyph].node));
                let hint = hints
                    .get(index)
                    .filter(|hint| hint.state == State::Found)
                    .map(|hint| hint.area.origin() - strip.origin());
                let normal = side.axis().offset(side.axis().of(running));
                let shifts = inner
                    .map(|glyph| spots[glyph].shift)
                    .into_iter()
                    .chain([running, normal, Offset::ZERO])
                    .chain(hint);
                spots[index] = match &piece.shape {
                    Shape::Edge(edge) => self.best_of(edge, *strip, shifts),
                    _ => self.page_end(*strip, running.y),
                };
            }
            if spots[index].state == State::Found {
                last_glyph = if piece.side().is_none() { Some(index) } else { last_glyph };
                let along =
                    |axis: Axis| axis.of(if piece.witnesses(axis) { spots[index].shift } else { running });
                running = Offset { x: along(Axis::X), y: along(Axis::Y) };
            }
        }
    }

    fn best_of(&self, edge: &Edge, strip: PixelRect, shifts: impl Iterator<Item = Offset>) -> Spot {
        let mut best = Spot::lost(strip);
        let mut tried = Vec::new();
        for start in shifts {
            if tried.contains(&start) {
                continue;
            }
            tried.push(start);
            for nudge in [0, -1, 1] {
                let shift = start + edge.side.inward(nudge);
                let score = edge.likeness(&self.matcher.scene.mockup, strip.moved(shift));
                // A step of another shade counts only right where the edge was expected.
                if score > best.score && (score > FOUND || nudge == 0) {
                    best = Spot::found(strip.moved(shift), shift, score);
                }
                if best.score > SAME_STEP {
                    return best;
                }
            }
            if best.score > FOUND {
                break;
            }
        }
        best
    }

    fn page_end(&self, strip: PixelRect, expected: i32) -> Spot {
        let shift = Axis::Y.offset(self.matcher.scene.mockup.height() - strip.bottom);
        match (shift.y - expected).abs().min(shift.y.abs()) <= PAGE_END_REACH {
            true => Spot::found(strip.moved(shift), shift, 1.0),
            false => Spot::lost(strip),
        }
    }

    /// Searches across their direction for the edges that `follow` did not recognise.
    pub fn seek(&self, spots: &mut [Spot]) {
        let pieces = &self.matcher.pieces;
        let mut claimed: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, (piece, spot)) in pieces.iter().zip(&*spots).enumerate() {
            if let Some(side) = piece.side().filter(|_| spot.score > FOUND) {
                claimed.entry((side.axis(), boundary(spot.area, side))).or_default().push(index);
            }
        }
        let mut running = Offset::ZERO;
        for (index, piece) in pieces.iter().enumerate() {
            if let (Pose::Edge { strip }, Shape::Edge(edge)) = (&self.poses[index], &piece.shape)
                && spots[index].score <= FOUND
            {
                let axis = edge.side.axis();
                // Any step will do for a box in another colour, so only a close rival may overrule it.
                let (start, reach) = if spots[index].state == State::Found {
                    (spots[index].shift, 6)
                } else {
                    (running, if edge.is_faint() && !self.matcher.noise.exact { REACH / 2 } else { REACH })
                };
                let is_taken = |area: PixelRect| {
                    let mut rivals = (-1..=1)
                        .filter_map(|nudge| claimed.get(&(axis, boundary(area, edge.side) + nudge)))
                        .flatten();
                    rivals.any(|&rival| {
                        spots[rival].area.grown(2).intersects(area)
                            && !pieces[rival].rect.grown(2).intersects(piece.rect)
                    })
                };
                let starts = [start, axis.offset(axis.of(start))];
                let shifts = (0..=reach)
                    .flat_map(|distance| [distance, -distance])
                    .flat_map(|distance| starts.map(|start| start + axis.offset(distance)));
                let is_rival = self.matcher.noise.exact && spots[index].is_found();
                let least = if is_rival { SAME_STEP } else { GOOD_ENOUGH_TO_SEARCH };
                let mut alike = shifts
                    .filter(|&shift| edge.likeness(&self.matcher.scene.mockup, strip.moved(shift)) >= least);
                if let Some(shift) = alike.find(|&shift| !is_taken(strip.moved(shift))) {
                    spots[index] = self.best_of(edge, *strip, [shift].into_iter());
                }
            }
            if spots[index].state == State::Found && piece.side().is_none() {
                running = spots[index].shift;
            }
        }
    }
}

/// The line between pixels on which a box ends.
fn boundary(strip: PixelRect, side: Side) -> i32 {
    side.axis().of(strip.origin()) + i32::from(!side.opens())
}
