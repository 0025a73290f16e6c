//! The colour and size of words whose ink cannot be weighed against the page's: other words, or
//! words that were recognised only once redrawn.

use super::fill::surroundings;
use super::ink::strongest;
use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::matching::{Matcher, State};
use crate::compare::placement::Placement;
use crate::compare::statistics::median;
use crate::protocol::NodeId;
use crate::raster::{Picture, PixelRect};
use std::collections::BTreeMap;

/// Thin strokes fall short of their colour by up to this share of its contrast, and a few levels more.
const SHORTFALL: f32 = 0.3;
const LEVELS: f32 = 24.0;
/// Capitals, digits and ascenders differ in height by less than this.
const SIZE_RATIO: f32 = 1.22;
/// A row this well inked is above the baseline; descenders ink less.
const BODY_ROW: f32 = 0.3;

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let tree = &matcher.tree;
    // By element: its longest stretch of such words on one line, on the page and in the mockup.
    let mut lines: BTreeMap<NodeId, (PixelRect, PixelRect, bool)> = BTreeMap::new();
    for (index, (piece, spot)) in matcher.pieces.iter().zip(&placement.spots).enumerate() {
        let Some(word) = piece
            .word()
            .filter(|_| spot.state == State::Lost || (spot.is_found() && placement.is_redrawn(index)))
        else {
            continue;
        };
        let area = PixelRect::snapped(tree.snapshot.words[word].rect);
        let target = match spot.is_found() {
            true => spot.area.grown(3),
            false => area.moved(placement.shift(matcher, piece.node)),
        };
        let line = lines.entry(piece.node).or_insert((area, target, !spot.is_found()));
        if line.0.top == area.top {
            *line = (line.0.union(area), line.1.union(target), line.2 && !spot.is_found());
        }
    }
    for (piece, _) in
        placement.as_captured(matcher).filter(|(piece, _)| piece.rect.width() > 2 * piece.rect.height())
    {
        lines.remove(&piece.node);
    }
    let blemish = |(node, (area, target, is_other))| {
        color(matcher, node, area, target).or_else(|| size(matcher, node, area, target).filter(|_| is_other))
    };
    lines.into_iter().filter_map(blemish).collect()
}

/// The ground of a line of text and its ink's contrast, if the ground is plain and has ink on it.
fn ink(picture: &Picture, area: PixelRect) -> Option<(Tone, Tone)> {
    let ground = surroundings(picture, area).filter(|_| picture.bounds().encloses(area))?;
    let pixels = area.rows().flat_map(|y| &picture.row(y)[area.span()]);
    let plain = pixels.filter(|&&pixel| (Tone::from(pixel) - ground).peak() < 8.0).count() as f32
        / area.area() as f32;
    (0.3..0.94).contains(&plain).then(|| (ground, strongest(picture, area, ground)))
}

fn color(matcher: &Matcher, node: NodeId, area: PixelRect, target: PixelRect) -> Option<Blemish> {
    let (page, authored) = (&matcher.scene.page, Tone::from(matcher.tree.snapshot.style(node).color));
    let too_faint = || {
        let ground = surroundings(page, area).filter(|&ground| (authored - ground).peak() < LEVELS)?;
        Some((ground, authored - ground))
    };
    let ((ground, own), (new_ground, theirs)) =
        ink(page, area).or_else(too_faint).zip(ink(&matcher.scene.mockup, target))?;
    let (seen, delta) = (ground + own, theirs - own + new_ground - ground);
    let error = LEVELS + SHORTFALL * own.peak().max(theirs.peak());
    // On another ground it is probably not the same text.
    let is_clear = delta.peak() > error && (new_ground - ground).peak() < 8.0;
    is_clear.then(|| Blemish {
        node,
        property: "color".into(),
        reading: Reading::Color { seen, delta, error: LEVELS },
    })
}

fn size(matcher: &Matcher, node: NodeId, area: PixelRect, target: PixelRect) -> Option<Blemish> {
    let actual = matcher.tree.snapshot.style(node).font_size;
    let room = |line: PixelRect| PixelRect { top: line.top - 2, bottom: line.bottom + 2, ..line };
    let ratio = ascent(&matcher.scene.mockup, room(target))? / ascent(&matcher.scene.page, room(area))?;
    let is_clear =
        area.width() as f32 > 3.0 * actual && ratio.max(1.0 / ratio) > SIZE_RATIO && !matcher.is_hand_drawn();
    is_clear.then(|| Blemish {
        node,
        property: "font-size".into(),
        reading: Reading::Length { actual, expected: actual * ratio, error: 0.0 },
    })
}

/// From the top of the tallest letter to the baseline.
fn ascent(picture: &Picture, area: PixelRect) -> Option<f32> {
    let (ground, contrast) = ink(picture, area)?;
    let inked = |y| {
        picture.row(y)[area.span()]
            .iter()
            .filter(|&&pixel| (Tone::from(pixel) - ground).in_units_of(contrast) > 0.4)
            .count() as f32
    };
    let rows: Vec<f32> = area.rows().map(inked).collect();
    let usual = median(rows.iter().copied().filter(|&count| count > 0.0))?;
    let top = rows.iter().position(|&count| count > 0.0)?;
    let baseline = rows.iter().rposition(|&count| count > BODY_ROW * 2.0 * usual)?;
    // Ink in the first row belongs to something else, or the line is cut.
    (top > 0 && baseline > top && baseline + 1 < rows.len()).then(|| (baseline + 1 - top) as f32)
}
