//! Outer shadows, from how the ground darkens towards each side of a box.

use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::length;
use crate::compare::matching::Matcher;
use crate::compare::placement::Placement;
use crate::compare::side::{Side, points_along};
use crate::compare::statistics::{mean, median};
use crate::compare::tree::Tree;
use crate::order::Order;
use crate::protocol::NodeId;
use crate::raster::{Offset, Picture, PixelRect};
use std::collections::BTreeMap;

/// Few shadows can be seen further from their box than this.
pub const REACH: i32 = 40;
/// The first pixel outside is left out: resampling smears the box's own edge into it.
const DISTANCES: [i32; 10] = [2, 3, 4, 6, 8, 11, 15, 20, 28, REACH];
const NEAR: i32 = 4;
const SMALLEST_BOX: i32 = 16;
/// Levels by which the ground beside a box must differ, in a screenshot and in an export.
const LEAST_CHANGE: [f32; 2] = [2.0, 6.0];
/// A shadow that accounts for less of the difference than this is not what differs.
const SHARE_EXPLAINED: f32 = 0.8;
/// No shade of a neighbour's shadow changes a colour by more.
const DEEPEST_SHADE: f32 = 24.0;

const OFFSETS: [f32; 11] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 16.0];
const BLURS: [f32; 15] = [2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 16.0, 20.0, 24.0, 28.0, 32.0, 40.0, 48.0];
const SPREADS: [f32; 5] = [0.0, -1.0, 1.0, -2.0, -4.0];

/// The brightness at one distance from one side.
struct Sample {
    side: Side,
    distance: i32,
    page: f32,
    mockup: f32,
    /// What it would be with no shadow.
    ground: f32,
}

#[derive(Clone, Copy)]
struct Shadow {
    x: f32,
    y: f32,
    blur: f32,
    spread: f32,
}

impl Shadow {
    /// By how many levels it would darken the sample, if it were black and opaque.
    fn depth(self, sample: &Sample) -> f32 {
        let outward = sample.side.inward(-1);
        let edge = self.spread + self.x * outward.x as f32 + self.y * outward.y as f32;
        // The logistic curve is within 1% of a Gaussian blur's, whose deviation is half the radius.
        sample.ground / (1.0 + (3.4 * (sample.distance as f32 - 0.5 - edge) / self.blur).exp())
    }

    /// The one that fits best.
    fn opacity(self, samples: &[Sample]) -> f32 {
        let terms = samples.iter().map(|sample| (self.depth(sample), sample.ground - sample.mockup));
        let (own, shared) = terms
            .fold((1.0, 0.0), |(own, shared), (depth, seen)| (own + depth * depth, shared + depth * seen));
        (shared / own).clamp(0.0, 1.0)
    }

    fn error(self, alpha: f32, samples: &[Sample]) -> f32 {
        samples
            .iter()
            .map(|sample| (sample.ground - alpha * self.depth(sample) - sample.mockup).powi(2))
            .sum()
    }

    fn explains(self, alpha: f32, samples: &[Sample]) -> bool {
        let difference: f32 = samples.iter().map(|sample| (sample.mockup - sample.page).powi(2)).sum();
        self.error(alpha, samples) < (1.0 - SHARE_EXPLAINED) * difference
    }

    fn css(self, alpha: f32, samples: &[Sample]) -> String {
        if samples.iter().all(|sample| alpha * self.depth(sample) < 1.0) {
            return "none".into();
        }
        let [x, y, blur, spread, alpha] =
            [self.x, self.y, self.blur, self.spread, (alpha * 100.0).round() / 100.0].map(length::number);
        format!("rgba(0, 0, 0, {alpha}) {x}px {y}px {blur}px {spread}px")
    }
}

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let tree = &matcher.tree;
    let may_cast = |&node: &NodeId| {
        let rect = tree.rect(node);
        is_boxed(tree, node)
            && placement.anchored[node as usize]
            && rect.width().min(rect.height()) >= SMALLEST_BOX
            && tree.is_shown(node)
    };
    let changed = tree
        .ids()
        .filter(|node| !matcher.is_hand_drawn() && may_cast(node) && differs(matcher, placement, *node));
    let mut seen: Vec<(NodeId, Vec<Sample>)> =
        changed.map(|node| (node, samples(matcher, placement, node))).collect();
    // A design has few shadows, so the box that shows most of one speaks for the others.
    seen.order_by_key(|(_, samples)| std::cmp::Reverse(samples.len()));
    let mut known: Vec<(Shadow, f32)> = Vec::new();
    let mut casters: BTreeMap<NodeId, String> = BTreeMap::new();
    for (node, samples) in seen.iter().filter(|(_, samples)| fades(samples) && is_clear(matcher, samples)) {
        let explains = |&(shadow, alpha): &(Shadow, f32)| shadow.explains(alpha, samples);
        if !known.iter().any(explains) {
            known.extend(best_fit(samples).filter(explains));
        }
        casters.extend(
            known
                .iter()
                .find(|known| explains(known))
                .map(|&(shadow, alpha)| (*node, shadow.css(alpha, samples))),
        );
    }

    let mut blemishes: Vec<Blemish> = Vec::new();
    for (node, expected) in casters {
        let has_shadow = tree.snapshot.style(node).has_shadow;
        // A part at its container's edge shows the same shade, which is the part's only if it casts one.
        let is_part = blemishes.last().is_some_and(|outer| tree.contains(outer.node, node));
        if is_part && !has_shadow {
            continue;
        }
        blemishes.pop_if(|_| is_part);
        let actual = if has_shadow { "a shadow" } else { "none" }.into();
        blemishes.push(Blemish {
            node,
            property: "box-shadow".into(),
            reading: Reading::Keyword { actual, expected },
        });
    }
    blemishes
}

/// Less the borders and fills that differ only by the shade that falls on them.
pub fn without_shaded(tree: &Tree, mut blemishes: Vec<Blemish>) -> Vec<Blemish> {
    let shadows = blemishes.iter().filter(|blemish| blemish.is_shadow());
    let shades: Vec<PixelRect> = shadows.map(|shadow| tree.rect(shadow.node).grown(REACH / 4)).collect();
    blemishes.retain(|blemish| {
        let is_slight =
            matches!(blemish.reading, Reading::Color { delta, .. } if delta.peak() <= DEEPEST_SHADE);
        let takes_shade = blemish.is_border() || (is_slight && blemish.property == "background-color");
        !takes_shade || !shades.iter().any(|shade| shade.intersects(tree.rect(blemish.node)))
    });
    blemishes
}

fn is_boxed(tree: &Tree, node: NodeId) -> bool {
    let style = tree.snapshot.style(node);
    tree.is_filled(node) || style.has_shadow || style.border_widths.iter().all(|&width| width > 0.0)
}

/// Whether the ground right beside the box has changed, on one side at least.
fn differs(matcher: &Matcher, placement: &Placement, node: NodeId) -> bool {
    let least = LEAST_CHANGE[usize::from(!matcher.noise.exact)];
    let (rect, target) = (matcher.tree.rect(node), placement.rect(node));
    let has_changed = |side: Side| {
        let [own, theirs] =
            [(&matcher.scene.page, rect), (&matcher.scene.mockup, target)].map(|(picture, rect)| {
                median(beside(rect, side, 3).filter_map(|point| brightness(picture, point)))
            });
        own.zip(theirs).is_some_and(|(own, theirs)| (own - theirs).abs() >= least)
    };
    Side::ALL.into_iter().any(has_changed)
}

fn beside(rect: PixelRect, side: Side, distance: i32) -> impl Iterator<Item = Offset> {
    let strip = side.strip(rect, REACH).moved(side.inward(-distance));
    points_along::<7>(strip).into_iter()
}

fn brightness(picture: &Picture, point: Offset) -> Option<f32> {
    Tone::at(picture, point).map(Tone::luma)
}

/// Each side's samples end half way to the next box, whose own shadow begins there.
fn samples(matcher: &Matcher, placement: &Placement, node: NodeId) -> Vec<Sample> {
    let (tree, scene) = (&matcher.tree, matcher.scene);
    let (rect, target) = (tree.rect(node), placement.rect(node));
    let is_open = |point: Offset, distance: i32| {
        let pixel = PixelRect::new(point.x, point.y, 1, 1);
        let is_neighbour = |other| {
            let is_under = tree.rect(other).encloses(pixel)
                && matcher.painters.rank(other) < matcher.painters.rank(node);
            is_boxed(tree, other)
                && !tree.contains(node, other)
                && !(is_under && tree.rect(other).intersects(rect))
        };
        !matcher.painters.meeting(pixel.grown(distance)).any(is_neighbour)
    };
    let mut all = Vec::new();
    for side in Side::ALL {
        let sample = |&distance: &i32| {
            let points = beside(rect, side, distance)
                .zip(beside(target, side, distance))
                .filter(|&(point, _)| is_open(point, distance));
            let pairs = points.filter_map(|(own, theirs)| {
                brightness(&scene.page, own).zip(brightness(&scene.mockup, theirs))
            });
            let pairs: Vec<(f32, f32)> = pairs.collect();
            let page = median(pairs.iter().map(|pair| pair.0))?;
            let mockup = page + median(pairs.iter().map(|(own, theirs)| theirs - own))?;
            Some(Sample { side, distance, page, mockup, ground: page })
        };
        let mut own: Vec<Sample> = DISTANCES.iter().map_while(sample).collect();
        if tree.snapshot.style(node).has_shadow {
            let ground = own.iter().map(|sample| sample.page.max(sample.mockup)).fold(0.0, f32::max);
            own.iter_mut().for_each(|sample| sample.ground = ground);
        }
        all.extend(own);
    }
    all
}

/// Another engine may end a box a pixel further on, so the nearest samples alone show nothing.
fn is_clear(matcher: &Matcher, samples: &[Sample]) -> bool {
    let mut further = samples.iter().filter(|sample| sample.distance > DISTANCES[0]);
    matcher.noise.exact || further.any(|sample| (sample.mockup - sample.page).abs() >= LEAST_CHANGE[1])
}

/// A difference that does not fade with distance is a fill.
fn fades(samples: &[Sample]) -> bool {
    let change = |near: bool| {
        let part = samples.iter().filter(|sample| (sample.distance <= NEAR) == near);
        mean(part.map(|sample| (sample.mockup - sample.page).abs()))
    };
    samples.iter().any(|sample| sample.distance > 2 * NEAR)
        && change(true).zip(change(false)).is_some_and(|(near, far)| near >= 1.3 * far)
}

/// With its opacity.
fn best_fit(samples: &[Sample]) -> Option<(Shadow, f32)> {
    let places = OFFSETS.into_iter().flat_map(|y| [(0.0, y), (y, y)]);
    let shadows =
        places.flat_map(|(x, y)| BLURS.map(|blur| SPREADS.map(|spread| Shadow { x, y, blur, spread })));
    let rated = |shadow: Shadow| {
        let alpha = shadow.opacity(samples);
        // Few shadows have a spread, so one must fit clearly better to be taken.
        ((shadow, alpha), shadow.error(alpha, samples) * if shadow.spread == 0.0 { 1.0 } else { 3.0 })
    };
    shadows.flatten().map(rated).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(fit, _)| fit)
}
