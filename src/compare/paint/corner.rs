//! The rounding of corners, from how far along its diagonal each one begins.

use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::matching::Matcher;
use crate::compare::placement::Placement;
use crate::compare::side::Side;
use crate::compare::statistics::median;
use crate::protocol::NodeId;
use crate::raster::{Picture, PixelRect};
use std::collections::BTreeMap;

const CORNERS: [(Side, Side); 4] = [(Side::Top, Side::Left), (Side::Top, Side::Right), (Side::Bottom, Side::Right), (Side::Bottom, Side::Left)];
/// A circle of radius r cuts off r(1 - 1/√2) of the diagonal, measured along either side.
const CUT_PER_RADIUS: f32 = 1.0 - std::f32::consts::FRAC_1_SQRT_2;
const LEAST_CONTRAST: f32 = 8.0;
/// An edge that lies half a pixel off reads as a radius that is about two pixels off.
const EXACT_ERROR: f32 = 1.2;
const RESAMPLED_ERROR: f32 = 3.2;

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let mut sides_found: BTreeMap<NodeId, [bool; 4]> = BTreeMap::new();
    for (piece, spot) in matcher.pieces.iter().zip(&placement.spots) {
        if let Some(side) = piece.side().filter(|_| spot.score > crate::compare::matching::FOUND) {
            sides_found.entry(piece.node).or_default()[side as usize] = true;
        }
    }
    sides_found.into_iter().filter_map(|(node, found)| read(matcher, placement, node, found)).collect()
}

fn read(matcher: &Matcher, placement: &Placement, node: NodeId, found: [bool; 4]) -> Option<Blemish> {
    let (scene, rect, target) = (matcher.scene, matcher.tree.rect(node), placement.rect(node));
    let largest = rect.width().min(rect.height()) as f32 / 2.0;
    let corners = CORNERS.into_iter().filter(|&(first, second)| found[first as usize] && found[second as usize]);
    let radii = corners.filter_map(|corner| radius(&scene.page, rect, corner).zip(radius(&scene.mockup, target, corner)));
    let radii: Vec<(f32, f32)> = radii.collect();
    let error = if matcher.noise.exact { EXACT_ERROR } else { RESAMPLED_ERROR };
    let changed: Vec<_> = radii.iter().filter(|(own, theirs)| (theirs - own).abs() > error).collect();
    let agree = changed.iter().all(|(own, theirs)| theirs > own) || changed.iter().all(|(own, theirs)| theirs < own);
    let actual = matcher.tree.snapshot.style(node).radius;
    // A corner that the element does not round is rounded by a child or a clip, which is judged by itself.
    let is_own = (median(changed.iter().map(|pair| pair.0))? - actual.min(largest)).abs() <= 2.0 + 0.25 * actual.min(largest);
    let expected = (actual.min(largest) + median(changed.iter().map(|(own, theirs)| theirs - own))?).max(0.0);
    let reading = Reading::Length { actual, expected: if expected > largest - error { expected.max(largest) } else { expected }, error };
    (changed.len() >= 2 && changed.len() * 2 >= radii.len() && agree && is_own).then(|| Blemish { node, property: "border-radius".into(), reading })
}

fn radius(picture: &Picture, rect: PixelRect, (first, second): (Side, Side)) -> Option<f32> {
    let corner = first.strip(rect, 0).intersection(second.strip(rect, 0)).origin();
    let half = rect.width().min(rect.height()) / 2;
    let at = |along: i32, across: i32| Tone::at(picture, corner + second.inward(along) + first.inward(across));
    // Beyond the curve, the first side shows what outside and inside look like.
    let (outside, edge) = (at(half, -1)?, at(half, 0)?);
    let outside = Tone::median([outside, at(half, -2)?, at(-1, -1)?])?;
    let step = [edge, at(half, 1)?].map(|tone| tone - outside).into_iter().max_by(|a, b| a.peak().total_cmp(&b.peak()))?;
    if step.luma().abs() < LEAST_CONTRAST {
        return None;
    }
    let coverage = |depth: i32| at(depth, depth).map_or(0.0, |tone| ((tone - outside).luma() / step.luma()).abs());
    let reach = (half as f32 * CUT_PER_RADIUS) as i32 + 2;
    let depth = (0..=reach).find(|&depth| coverage(depth) > 0.3)?;
    let cut = depth as f32 + 1.0 - coverage(depth).min(1.0) - if depth > 0 { coverage(depth - 1).max(0.0) } else { 0.0 };
    Some(cut / CUT_PER_RADIUS)
}
