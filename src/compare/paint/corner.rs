//! The rounding of corners, from the area that each one cuts off its box.

use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::matching::{FOUND, Matcher};
use crate::compare::placement::Placement;
use crate::compare::side::Side;
use crate::compare::statistics::median;
use crate::protocol::{Content, NodeId};
use crate::raster::{Picture, PixelRect};
use std::collections::BTreeMap;

const CORNERS: [(Side, Side); 4] = [
    (Side::Top, Side::Left),
    (Side::Top, Side::Right),
    (Side::Bottom, Side::Right),
    (Side::Bottom, Side::Left),
];
/// A quarter circle of radius r leaves r²(1 - π/4) of its square outside.
const CUT_SHARE: f32 = 1.0 - std::f32::consts::FRAC_PI_4;
/// Beyond this a corner is half of a pill, whatever its radius.
const LARGEST: i32 = 64;
const LEAST_CONTRAST: f32 = 8.0;
/// A photo's outline varies along its length, so only a strong one can be followed through noise.
const PICTURE_CONTRAST: f32 = 60.0;
/// An edge that lies half a pixel off reads as a radius that is about two pixels off.
const EXACT_ERROR: f32 = 1.2;
const RESAMPLED_ERROR: f32 = 3.6;

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let mut sides_found: BTreeMap<NodeId, [bool; 4]> = BTreeMap::new();
    for (piece, spot) in matcher.pieces.iter().zip(&placement.spots) {
        if let Some(side) = piece.side().filter(|_| spot.score > FOUND) {
            sides_found.entry(piece.node).or_default()[side as usize] = true;
        }
    }
    sides_found.into_iter().filter_map(|(node, found)| read(matcher, placement, node, found)).collect()
}

fn read(matcher: &Matcher, placement: &Placement, node: NodeId, found: [bool; 4]) -> Option<Blemish> {
    let (scene, rect, target) = (matcher.scene, matcher.tree.rect(node), placement.rect(node));
    let largest = rect.width().min(rect.height()) as f32 / 2.0;
    let is_picture = matcher.tree.snapshot.node(node).content == Content::Picture;
    let least_contrast = if is_picture && !matcher.noise.exact { PICTURE_CONTRAST } else { LEAST_CONTRAST };
    let radius = |picture, rect, corner| radius(picture, rect, corner, least_contrast);
    let corners =
        CORNERS.into_iter().filter(|&(first, second)| found[first as usize] && found[second as usize]);
    let radii = corners
        .filter_map(|corner| radius(&scene.page, rect, corner).zip(radius(&scene.mockup, target, corner)));
    let radii: Vec<(f32, f32)> = radii.collect();
    let error = if matcher.noise.exact { EXACT_ERROR } else { RESAMPLED_ERROR };
    let changed: Vec<_> = radii.iter().filter(|(own, theirs)| (theirs - own).abs() > error).collect();
    let agree =
        changed.iter().all(|(own, theirs)| theirs > own) || changed.iter().all(|(own, theirs)| theirs < own);
    let actual = matcher.tree.snapshot.style(node).radius;
    // A corner that the element does not round is rounded by a child or a clip, which is judged by itself.
    let is_own = (median(changed.iter().map(|pair| pair.0))? - actual.min(largest)).abs()
        <= 2.0 + 0.25 * actual.min(largest);
    let expected = (actual.min(largest) + median(changed.iter().map(|(own, theirs)| theirs - own))?).max(0.0);
    let reading = Reading::Length {
        actual,
        expected: if expected > largest - error { expected.max(largest) } else { expected },
        error,
    };
    (changed.len() >= if matcher.noise.exact { 2 } else { 3 } && agree && is_own).then(|| Blemish {
        node,
        property: "border-radius".into(),
        reading,
    })
}

fn radius(
    picture: &Picture,
    rect: PixelRect,
    (first, second): (Side, Side),
    least_contrast: f32,
) -> Option<f32> {
    let corner = first.strip(rect, 0).intersection(second.strip(rect, 0)).origin();
    let half = (rect.width().min(rect.height()) / 2).min(LARGEST);
    let at = |along: i32, across: i32| {
        Tone::at(picture, corner + second.inward(along) + first.inward(across)).map(Tone::luma)
    };
    // Beyond the curve, the first side shows how far the box's outline departs from what is outside.
    let outside = at(half, -2)?;
    let step =
        [at(half, 0)?, at(half, 1)?].map(|luma| (luma - outside).abs()).into_iter().fold(0.0, f32::max);
    if step < least_contrast {
        return None;
    }
    // How far in the outline begins, on a line of pixels that starts outside.
    let inset = |luma_at: &dyn Fn(i32) -> Option<f32>| {
        let ground = luma_at(-2)?;
        let coverage = |depth| luma_at(depth).map_or(0.0, |luma| ((luma - ground).abs() / step).min(1.0));
        let depth = (-1..=half).find(|&depth| coverage(depth) > 0.45)?;
        Some(depth as f32 + 1.0 - coverage(depth) - coverage(depth - 1))
    };
    let cut = |line: &dyn Fn(i32, i32) -> Option<f32>| {
        let straight = inset(&|depth| line(half, depth))?;
        // Up to the diagonal: past it the outline runs along the lines, and cannot be placed on them.
        let insets = (0..half).rev().map_while(|along| {
            let inset = inset(&|depth| line(along, depth))? - straight;
            (inset < along as f32 + 0.5).then_some(inset.max(0.0))
        });
        Some(
            insets
                .fold((0.0, 0.0), |(area, _), inset| (area + if inset < 0.15 { 0.0 } else { inset }, inset)),
        )
    };
    let ((one, depth), (other, _)) = (cut(&at)?, cut(&|along, across| at(across, along))?);
    Some(((one + other + depth * depth) / CUT_SHARE).sqrt())
}
