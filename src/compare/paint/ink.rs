//! The colour of text and icons, from the mass of their ink. Mass survives blur, resampling and
//! fractional shifts, none of which single pixels do.

use super::fill::{outline, surroundings};
use super::gain::Gains;
use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::matching::piece::Piece;
use crate::compare::matching::{Matcher, Spot};
use crate::compare::placement::Placement;
use crate::compare::statistics::{quantile, share};
use crate::protocol::{Content, NodeId};
use crate::raster::{Offset, Picture, PixelRect};
use std::collections::BTreeMap;

/// Text this faint cannot be weighed.
const LEAST_CONTRAST: f32 = 16.0;
/// No stroke is thinner than a pixel; ink that seems so has a light shadow which cancels its mass.
const THINNEST: f32 = 2.2;
/// The first words of a paragraph are enough to weigh it by.
const MOST_WORDS: usize = 24;
/// The share of a row that an underline inks; descenders interrupt it.
const LINE_COVERAGE: f32 = 0.87;
const LINE_STRENGTH: f32 = 0.3;
/// An underline is more than this share of even bold text's ink.
const UNDERLINE_MASS: f32 = 0.1;

/// The ink of one element.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    pub node: NodeId,
    /// The colour that it has on the page, and that less its background's.
    pub color: Tone,
    pub contrast: Tone,
    /// In pixels' worth of full coverage.
    pub mass: f32,
    /// The length of its strokes' outlines over its mass: large for thin strokes.
    pub thinness: f32,
    /// What the mockup adds to the colour, if all of the difference is put down to colour.
    pub delta: Tone,
    /// How many times as much outline the mockup has. Colour scales outline with mass; weight hardly does.
    pub outline_gain: f32,
}

pub fn check(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let mut by_node: BTreeMap<NodeId, Vec<(&Piece, &Spot)>> = BTreeMap::new();
    for (piece, spot) in placement.as_captured(matcher) {
        let node = matcher.tree.snapshot.node(piece.node);
        let is_ink = (node.content != Content::Picture || node.tag == "svg")
            && (piece.word().is_some() || !matcher.tree.snapshot.style(piece.node).has_background_image);
        if is_ink && spot.score >= matcher.noise.good - 0.05 {
            let pieces = by_node.entry(piece.node).or_default();
            pieces.extend((pieces.len() < MOST_WORDS).then_some((piece, spot)));
        }
    }
    let is_identical = |(piece, spot): &(&Piece, &Spot)| {
        let area = extent(matcher, piece);
        matcher.scene.is_identical(area, area.moved(spot.area.origin() - piece.rect.origin()))
    };
    by_node.retain(|_, pieces| !pieces.iter().all(is_identical));
    let inks: Vec<Ink> = by_node.iter().filter_map(|(&node, pieces)| weigh(matcher, node, pieces)).collect();
    let gains = Gains::learn(matcher, &inks);
    let blemish = |ink: &Ink| {
        let underlined = underline(matcher, &by_node[&ink.node], gains.excess(ink))
            .map(|reading| ("text-decoration-line", reading));
        let (property, reading) = underlined.or_else(|| {
            let recoloured = gains.recolouring(ink)?;
            let reweighted = gains.reweighting(ink).map(|reading| ("font-weight", reading));
            reweighted.or((matcher.noise.exact || is_reachable(&recoloured)).then_some(("color", recoloured)))
        })?;
        Some(Blemish { node: ink.node, property: property.into(), reading })
    };
    inks.iter().filter_map(blemish).collect()
}

/// Nothing is blacker than black, so there a little more ink is the rasteriser's.
fn is_reachable(reading: &Reading) -> bool {
    let &Reading::Color { seen, delta, error } = reading else { return true };
    let beyond = (seen + delta).0.map(|level| level - level.clamp(0.0, 255.0));
    Tone(beyond).peak() < 0.7 * delta.peak() || delta.peak() > 2.0 * error
}

/// The piece with room for another rasteriser's spill, and for an underline.
fn extent(matcher: &Matcher, piece: &Piece) -> PixelRect {
    let area = piece.rect.grown(1);
    let line = piece.word().map(|word| PixelRect::snapped(matcher.tree.snapshot.words[word].rect));
    PixelRect { bottom: line.map_or(area.bottom, |line| line.bottom.max(area.bottom)), ..area }
}

/// Rasterisers draw underlines at different weights, so one that both pictures have is left out.
fn above_underline(matcher: &Matcher, word: PixelRect, shift: Offset) -> PixelRect {
    let rows = [
        line(&matcher.scene.page, word),
        line(&matcher.scene.mockup, word.moved(shift)).map(|(y, strength)| (y - shift.y, strength)),
    ];
    match rows {
        [Some(own), Some(theirs)] if own.1.min(theirs.1) > LINE_STRENGTH => {
            PixelRect { bottom: own.0.min(theirs.0) - 1, ..word }
        }
        _ => word,
    }
}

fn weigh(matcher: &Matcher, node: NodeId, pieces: &[(&Piece, &Spot)]) -> Option<Ink> {
    let (page, mockup) = (&matcher.scene.page, &matcher.scene.mockup);
    let authored = matcher.tree.snapshot.style(node).color;
    let alpha = f32::from(authored[3]) / 255.0 * matcher.tree.opacity(node);
    let mut ink = Ink { node, ..Ink::default() };
    let (mut perimeter, mut new_perimeter) = (0.0, 0.0);
    for (piece, spot) in pieces {
        let shift = spot.area.origin() - piece.rect.origin();
        let area = above_underline(matcher, extent(matcher, piece), shift);
        let target = area.moved(shift);
        if !page.bounds().encloses(area) || !mockup.bounds().encloses(target) {
            continue;
        }
        let ground = surroundings(page, area)?;
        // A control's placeholder, a generated icon, gradient text and text in a faded box are not in the authored colour.
        let is_authored = piece.word().is_some() && alpha > 0.0 && matcher.tree.opacity(node) == 1.0;
        let contrast =
            if is_authored { (Tone::from(authored) - ground) * alpha } else { strongest(page, area, ground) };
        if contrast.peak() < LEAST_CONTRAST {
            continue;
        }
        let (own, pixels) = (sum(page, area), area.area() as f32);
        let mass = (own - ground * pixels).in_units_of(contrast);
        let changes =
            outline(area).filter_map(|point| Some(Tone::at(mockup, point + shift)? - Tone::at(page, point)?));
        let new_ground = Tone::median(changes).filter(|change| change.peak() > 3.5).unwrap_or_default();
        ink.delta = ink.delta + sum(mockup, target) - own - new_ground * (pixels - mass);
        ink.contrast = ink.contrast + contrast * mass;
        ink.color = ink.color + (ground + contrast) * mass;
        ink.mass += mass;
        perimeter += outline_length(page, area, contrast);
        new_perimeter += outline_length(mockup, target, contrast);
    }
    let per_pixel = (ink.mass >= 4.0 && perimeter < THINNEST * ink.mass).then(|| 1.0 / ink.mass)?;
    Some(Ink {
        color: ink.color * per_pixel,
        contrast: ink.contrast * per_pixel,
        delta: ink.delta * per_pixel,
        thinness: perimeter * per_pixel,
        outline_gain: new_perimeter / perimeter,
        ..ink
    })
}

fn outline_length(picture: &Picture, area: PixelRect, contrast: Tone) -> f32 {
    let steps = area.rows().flat_map(|y| picture.row(y)[area.span()].windows(2));
    steps.map(|pair| (Tone::from(pair[1]) - Tone::from(pair[0])).in_units_of(contrast).abs()).sum()
}

fn sum(picture: &Picture, area: PixelRect) -> Tone {
    let pixels = area.rows().flat_map(|y| &picture.row(y)[area.span()]);
    Tone(
        pixels
            .fold([0_u32; 3], |sum, pixel| {
                std::array::from_fn(|channel| sum[channel] + u32::from(pixel[channel]))
            })
            .map(|sum| sum as f32),
    )
}

/// The mean direction of the ink from its ground, at the strength of its darkest pixel.
pub fn strongest(picture: &Picture, area: PixelRect, ground: Tone) -> Tone {
    let direction = sum(picture, area) - ground * area.area() as f32;
    let pixels = area.rows().flat_map(|y| &picture.row(y)[area.span()]);
    direction * pixels.map(|&pixel| (Tone::from(pixel) - ground).in_units_of(direction)).fold(0.0, f32::max)
}

/// `excess` is the share of ink that the mockup has beyond the page's.
fn underline(matcher: &Matcher, pieces: &[(&Piece, &Spot)], excess: f32) -> Option<Reading> {
    // A line takes the colour of its text, which may be none.
    if excess.abs() < UNDERLINE_MASS || matcher.tree.snapshot.style(pieces.first()?.0.node).color[3] == 0 {
        return None;
    }
    let (page, mockup) = (&matcher.scene.page, &matcher.scene.mockup);
    let words =
        pieces.iter().filter(|(piece, _)| piece.word().is_some() && piece.rect.width() > piece.rect.height());
    let differences = words.filter_map(|(piece, spot)| {
        let area = extent(matcher, piece);
        let (own, theirs) =
            (line(page, area)?.1, line(mockup, area.moved(spot.area.origin() - piece.rect.origin()))?.1);
        Some((own - theirs, own.max(theirs)))
    });
    let differences: Vec<(f32, f32)> = differences.collect();
    let most = |sign: f32| {
        excess * sign < 0.0
            && share(
                differences
                    .iter()
                    .map(|&(difference, larger)| difference * sign > 0.7 * larger && larger > LINE_STRENGTH),
            )
            .is_some_and(|share| share > 0.5)
    };
    let [actual, expected] =
        if most(1.0) { ["underline", "none"] } else { most(-1.0).then_some(["none", "underline"])? }
            .map(String::from);
    Some(Reading::Keyword { actual, expected })
}

/// The most unbroken row low in a word, and how dark it is as a share of the word's darkest pixel.
fn line(picture: &Picture, word: PixelRect) -> Option<(i32, f32)> {
    let ground = surroundings(picture, word)
        .filter(|_| picture.bounds().encloses(word) && word.width() > word.height())?;
    let contrast = strongest(picture, word, ground);
    let lower = PixelRect {
        top: word.bottom - word.height() * 2 / 5,
        left: word.left + 2,
        right: word.right - 2,
        ..word
    };
    let strength = |y: i32| {
        let coverage = picture.row(y)[lower.span()]
            .iter()
            .map(|&pixel| (Tone::from(pixel) - ground).in_units_of(contrast));
        Some((y, quantile(&mut coverage.collect::<Vec<_>>(), 1.0 - LINE_COVERAGE)?))
    };
    lower.rows().filter_map(strength).max_by(|a, b| a.1.total_cmp(&b.1))
}
