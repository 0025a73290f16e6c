//! Backgrounds, compared at points that no other box covers.

use super::tone::Tone;
use super::{Blemish, PICTURE, Reading};
use crate::compare::matching::Matcher;
use crate::compare::placement::Placement;
use crate::compare::side::{Side, points_along};
use crate::compare::statistics::{median, share};
use crate::diff::ROUNDING_LEVELS;
use crate::order::Order;
use crate::protocol::{Content, NodeId};
use crate::raster::{Offset, Picture, PixelRect};

const GRID: i32 = 14;
const FEWEST_SAMPLES: usize = 6;
/// A pixel this unlike its neighbours is on a letter or an edge.
const ROUGH: f32 = 14.0;
const SHARE_ROUGH_IN_PHOTO: f32 = 0.04;
/// How far a box in a hand-drawn mockup may lie from where its neighbours suggest.
const MISPLACEMENT: i32 = 14;
/// JPEG rounds flat colours by up to three levels, and bleeds colour a few pixels into small boxes.
const JPEG_LEVELS: f32 = 3.5;
const BLEEDING_LEVELS: f32 = 240.0;

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let tree = &matcher.tree;
    // The canvas takes the body's background when the root has none.
    let body_paints_canvas = !tree.is_filled(0) && tree.children(0).any(|body| tree.is_filled(body));
    let mut nodes: Vec<NodeId> =
        tree.ids().filter(|&node| tree.is_shown(node) && !(node == 0 && body_paints_canvas)).collect();
    // A box without a background is suspected of lacking one only where no other is to blame.
    nodes.order_by_key(|&node| (!tree.is_filled(node), matcher.painters.rank(node)));

    let mut blemishes: Vec<Blemish> = Vec::new();
    // A layer that is spread over its parent has no edges of its own to be found by.
    let is_placed = |&node: &NodeId| {
        let mut same_box =
            tree.snapshot.lineage(node).take(4).filter(|&outer| tree.rect(outer) == tree.rect(node));
        same_box.any(|outer| placement.anchored[outer as usize])
    };
    for node in nodes.into_iter().filter(is_placed) {
        let Some(reading) = read(matcher, placement, node) else { continue };
        let (style, centre) = (tree.snapshot.style(node), tree.rect(node).centre());
        let is_opaque = style.background[3] == 255 && tree.opacity(node) == 1.0;
        let shows_through = |under: &Blemish| {
            tree.rect(under.node).contains(centre.x, centre.y) || tree.contains(under.node, node)
        };
        if is_opaque || !blemishes.iter().any(shows_through) {
            let is_picture = tree.snapshot.node(node).content == Content::Picture && style.background[3] == 0;
            blemishes.push(Blemish {
                node,
                property: if is_picture { PICTURE } else { "background-color" }.into(),
                reading,
            });
        }
    }
    blemishes
}

fn read(matcher: &Matcher, placement: &Placement, node: NodeId) -> Option<Reading> {
    let (tree, scene) = (&matcher.tree, matcher.scene);
    let (whole, target) = (tree.rect(node), placement.rect(node));
    let border = tree.snapshot.style(node).border_widths.into_iter().fold(0.0, f32::max) as i32;
    let inside = whole
        .grown(-border - 1)
        .intersection(tree.visible_rect(node))
        .intersection(scene.scope.unwrap_or(scene.page.bounds()));
    if inside.is_empty() || target.is_empty() {
        return None;
    }
    let columns = GRID.min(inside.width());
    let rows = GRID.min(inside.height());
    let spread =
        |start: i32, length: i32, step: i32, steps: i32| start + length * (2 * step + 1) / (2 * steps);
    let points = (0..rows * columns).map(|index| {
        let point = Offset {
            x: spread(inside.left, inside.width(), index % columns, columns),
            y: spread(inside.top, inside.height(), index / columns, rows),
        };
        let mapped = Offset {
            x: target.left + (point.x - whole.left) * target.width() / whole.width(),
            y: target.top + (point.y - whole.top) * target.height() / whole.height(),
        };
        (point, mapped)
    });
    let differs = |(point, mapped): (Offset, Offset)| {
        scene.page.get(point.x, point.y) != scene.mockup.get(mapped.x, mapped.y)
    };
    if !points.clone().any(differs) {
        return None;
    }

    let covers: Vec<(PixelRect, PixelRect)> = matcher
        .painters
        .over(node, inside)
        .map(|other| (tree.visible_rect(other).grown(1), placement.rect(other).grown(1)))
        .collect();
    let is_bare = |&(point, mapped): &(Offset, Offset)| {
        !covers
            .iter()
            .any(|(own, theirs)| own.contains(point.x, point.y) || theirs.contains(mapped.x, mapped.y))
            && !scene.set_aside().any(|area| area.contains(point.x, point.y))
    };
    let pair = |(point, mapped)| smooth(&scene.page, point).zip(smooth(&scene.mockup, mapped));
    let bare: Vec<(Offset, Offset)> = points.filter(is_bare).collect();
    let pairs: Vec<(Tone, Tone)> = bare.iter().copied().filter_map(pair).collect();
    let seen = Tone::median(pairs.iter().map(|pair| pair.0)).filter(|_| pairs.len() >= FEWEST_SAMPLES)?;
    let delta = Tone::median(pairs.iter().map(|&(page, mockup)| mockup - page))?;

    let narrowest = whole.width().min(whole.height()) as f32;
    let (brightness, hue) = match matcher.noise.exact {
        true => (f32::from(ROUNDING_LEVELS), f32::from(ROUNDING_LEVELS)),
        false => (
            JPEG_LEVELS + if tree.is_filled(node) { 8.0 } else { 80.0 } / narrowest,
            JPEG_LEVELS + 1.0 + BLEEDING_LEVELS / narrowest,
        ),
    };
    let is_clear = |delta: Tone| delta.luma().abs() > brightness || delta.peak() > hue;
    let agreeing = share(pairs.iter().map(|&(page, mockup)| (mockup - page).in_units_of(delta) > 0.4))?;
    let needed = if tree.is_filled(node) { 0.7 } else { 0.9 };
    // A solid icon can fill most of its box, but is ink.
    let is_ink = !tree.is_filled(node) && (seen - tree.snapshot.style(node).color.into()).peak() < 4.0;
    // A photo where the page has a plain ground is something missing.
    let roughened = share(bare.iter().map(|&(point, mapped)| {
        smooth(&scene.page, point).is_some() && smooth(&scene.mockup, mapped).is_none()
    }))?;
    let unevenness = median(pairs.iter().map(|&(page, mockup)| (mockup - page - delta).peak()))?;
    let is_photo = !tree.is_textured(node) && unevenness > ROUGH && roughened > SHARE_ROUGH_IN_PHOTO;
    let is_certain = is_clear(delta)
        && !is_photo
        && !is_ink
        && agreeing >= needed
        && !(matcher.is_hand_drawn() && is_nearby(&scene.mockup, target, seen));
    is_certain.then_some(Reading::Color { seen, delta, error: hue.min(6.0) / 2.0 })
}

/// Whether a patch of `color` as large as `area` lies close by: then the box was only misplaced.
fn is_nearby(mockup: &Picture, area: PixelRect, color: Tone) -> bool {
    let window = area.grown(MISPLACEMENT).intersection(mockup.bounds());
    let pixels = window.rows().step_by(2).flat_map(|y| mockup.row(y)[window.span()].iter().step_by(2));
    4 * pixels.filter(|&&pixel| (Tone::from(pixel) - color).peak() <= 2.0).count() as i64
        >= area.area() * 2 / 5
}

fn smooth(picture: &Picture, point: Offset) -> Option<Tone> {
    let tone = Tone::at(picture, point)?;
    let near = [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .into_iter()
        .filter_map(|(x, y)| Tone::at(picture, point + Offset { x, y }));
    near.into_iter().all(|other| (other - tone).peak() < ROUGH).then_some(tone)
}

pub fn outline(area: PixelRect) -> impl Iterator<Item = Offset> {
    Side::ALL.into_iter().flat_map(move |side| points_along::<5>(side.strip(area, 0)))
}

/// The usual colour on the outline of `area`.
pub fn surroundings(picture: &Picture, area: PixelRect) -> Option<Tone> {
    Tone::median(outline(area).filter_map(|point| Tone::at(picture, point)))
}
