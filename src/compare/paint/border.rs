//! The width and colour of borders, from the profile of colours across them.

use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::matching::piece::Piece;
use crate::compare::matching::{FOUND, Matcher, Spot};
use crate::compare::placement::Placement;
use crate::compare::side::{Axis, Side, points_along};
use crate::protocol::NodeId;
use crate::raster::{Picture, PixelRect};
use std::collections::HashSet;

/// Blur spreads a line this far to either side.
const SPILL: i32 = 2;
/// How much wider than the page's a border in the mockup may be.
const WIDER: i32 = 6;
const LEAST_CONTRAST: f32 = 9.0;

/// The usual colour at each depth, from outside the box to inside it.
struct Profile(Vec<Tone>);

impl Profile {
    fn read(picture: &Picture, strip: PixelRect, side: Side, width: i32) -> Option<Self> {
        let points = points_along::<9>(strip);
        let at_depth = |depth| {
            Tone::median(points.iter().filter_map(|&point| Tone::at(picture, point + side.inward(depth))))
        };
        (-SPILL - 1..=width + WIDER).map(at_depth).collect::<Option<_>>().map(Self)
    }

    fn at(&self, depth: i32) -> Tone {
        self.0[(depth + SPILL + 1) as usize]
    }

    /// The width of the run of `color` at the edge, in fractions of a pixel, and its strongest pixel.
    fn run(&self, color: Tone, outside: Tone, inside: Tone) -> (f32, f32) {
        let covered = |depth, ground: Tone| (self.at(depth) - ground).luma() / (color - ground).luma();
        let spilled = if (color - outside).luma().abs() >= LEAST_CONTRAST {
            covered(-1, outside).clamp(0.0, 0.6)
        } else {
            0.0
        };
        let run = (0..self.0.len() as i32 - SPILL - 1)
            .map(|depth| covered(depth, inside))
            .take_while(|&coverage| coverage > 0.2);
        run.fold((spilled, 0.0), |(total, peak), coverage| (total + coverage, coverage.max(peak)))
    }
}

struct Border {
    width: i32,
    page: Profile,
    mockup: Profile,
}

impl Border {
    fn read(
        matcher: &Matcher,
        node: NodeId,
        side: Side,
        strip: PixelRect,
        target: PixelRect,
    ) -> Option<Self> {
        let style = matcher.tree.snapshot.style(node);
        let width = style.border_widths[side as usize].ceil() as i32;
        let reach =
            |strip: PixelRect| strip.moved(side.inward(-1)).union(strip.moved(side.inward(width + 1)));
        let rect = matcher.tree.rect(node);
        // A curve has no profile, and a thin filled box none that survives resampling.
        let is_curved = 2.5 * style.radius >= side.axis().other().extent(rect) as f32;
        let is_thin = matcher.tree.is_filled(node) && side.axis().extent(rect) < 2 * (width + SPILL);
        let is_unreadable = (is_curved || is_thin) && !(matcher.noise.exact && strip == target);
        if width == 0
            || is_unreadable
            || style.border_colors[side as usize][3] == 0
            || matcher.scene.is_identical(reach(strip), reach(target))
        {
            return None;
        }
        Some(Self {
            width,
            page: Profile::read(&matcher.scene.page, strip, side, width)?,
            mockup: Profile::read(&matcher.scene.mockup, target, side, width)?,
        })
    }

    fn other_width(&self, exact: bool) -> Option<f32> {
        let (color, outside, inside) =
            (self.page.at(0), self.page.at(-SPILL - 1), self.page.at(self.width + 1));
        let mut depths = self.width + 1..=self.width + WIDER;
        let same_fill =
            depths.any(|depth| (self.mockup.at(depth) - inside).luma().abs() < LEAST_CONTRAST / 2.0);
        // Resampling rings beside a strong edge, which drowns a faint border there.
        let ringing = if exact { 0.0 } else { 0.12 * (outside - inside).luma().abs() };
        if (color - inside).luma().abs() < LEAST_CONTRAST + ringing || !same_fill {
            return None;
        }
        let ((own, _), (theirs, peak)) =
            (self.page.run(color, outside, inside), self.mockup.run(color, outside, inside));
        let change = theirs - own;
        let same_colour = if exact {
            (self.mockup.at(0) - color).peak() < 3.0 || theirs == 0.0
        } else {
            peak < 1.3 && (peak > 0.75 || theirs < 1.3)
        };
        (change.abs() > 0.7 && same_colour).then(|| (self.width as f32 + change).round().max(0.0))
    }

    fn other_colour(&self, exact: bool) -> Option<Reading> {
        let change = |depth| self.mockup.at(depth) - self.page.at(depth);
        let (seen, outside, inside) =
            (self.page.at(0), self.page.at(-SPILL - 1), self.page.at(self.width + SPILL));
        if exact {
            return (change(0).peak() > 3.0).then_some(Reading::Color { seen, delta: change(0), error: 1.0 });
        }
        let mass: Tone = (-SPILL..self.width + SPILL).map(change).sum();
        let grounds =
            [change(-SPILL - 1), change(self.width + SPILL)].into_iter().filter(|ground| ground.peak() > 3.0);
        let delta = (mass - grounds.sum::<Tone>() * SPILL as f32) * (1.0 / self.width as f32);
        // A box half a pixel further on trades that much of one ground for the other.
        let error = 9.0
            + 0.12 * (seen - inside).luma().abs().max((seen - outside).luma().abs())
            + 0.8 * (outside - inside).luma().abs() / self.width as f32;
        // JPEG keeps little of a thin line's hue, and clips what it spreads.
        let chroma = (seen - inside).chroma().max((seen - outside).chroma());
        (delta.luma().abs() > error + 0.2 * chroma || delta.peak() > 30.0 + 2.0 * error + 0.6 * chroma)
            .then_some(Reading::Color { seen, delta, error })
    }
}

/// The width that the mockup gives the border at this edge, if it is another.
pub fn width_in_mockup(matcher: &Matcher, piece: &Piece, spot: &Spot) -> Option<f32> {
    Border::read(matcher, piece.node, piece.side()?, piece.rect, spot.area)?.other_width(matcher.noise.exact)
}

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let blemish = |(piece, spot): (&Piece, &Spot)| {
        let (node, side) = (piece.node, piece.side().filter(|_| placement.anchored[piece.node as usize])?);
        // In a hand-drawn mockup an edge that was not recognised may be anywhere.
        // So may one that follows text, which another rasteriser sets wider or narrower.
        let follows_text =
            !matcher.noise.exact && side.axis() == Axis::X && !spot.is_found() && is_inline(matcher, node);
        if follows_text || (matcher.is_hand_drawn() && spot.score <= FOUND) {
            return None;
        }
        let inset = matcher.tree.snapshot.style(node).radius as i32 + 1;
        let target = if spot.is_found() { spot.area } else { side.strip(placement.rect(node), inset) };
        let border = Border::read(matcher, node, side, piece.rect, target)?;
        let (aspect, reading) = match border.other_width(matcher.noise.exact) {
            Some(expected) => {
                ("width", Reading::Length { actual: border.width as f32, expected, error: 0.0 })
            }
            None => ("color", border.other_colour(matcher.noise.exact)?),
        };
        Some(Blemish { node, property: format!("border-{}-{aspect}", side.name()), reading })
    };
    let mut all: Vec<Blemish> = matcher.pieces.iter().zip(&placement.spots).filter_map(blemish).collect();
    // The ends of a box that its text sizes are the least certain, so they count only with its top or bottom.
    let is_end = |blemish: &Blemish| blemish.property.contains("left") || blemish.property.contains("right");
    let sure: HashSet<NodeId> =
        all.iter().filter(|blemish| !is_end(blemish)).map(|blemish| blemish.node).collect();
    let is_in_place = |node: NodeId| matcher.noise.exact && placement.rect(node) == matcher.tree.rect(node);
    let is_boxed =
        |node: NodeId| is_inline(matcher, node) && matcher.tree.snapshot.style(node).border_widths[0] > 0.0;
    all.retain(|blemish| {
        sure.contains(&blemish.node) || is_in_place(blemish.node) || !is_boxed(blemish.node)
    });
    all
}

fn is_inline(matcher: &Matcher, node: NodeId) -> bool {
    matcher.tree.snapshot.style(node).display.starts_with("inline")
}
