//! How much more ink the mockup's rasteriser lays down than the browser's. Most of a page is right,
//! so its own text tells.

use super::Reading;
use super::ink::Ink;
use crate::compare::matching::Matcher;
use crate::compare::statistics::{median, quantile};
use crate::protocol::Snapshot;
use std::collections::BTreeMap;

/// In a screenshot only a fractional shift changes a word's mass, and by little.
const EXACT_LEVELS: f32 = 4.0;
const EXACT_SHARE: f32 = 0.04;
/// From unhinted text, which is a little lighter, to macOS's emboldened text. Beyond these the colour differs.
const LEAST_RATE: f32 = -0.09;
const GREATEST_RATE: f32 = 0.25;

pub struct Gains<'a> {
    matcher: &'a Matcher<'a>,
    inks: &'a [Ink],
}

/// The share of ink that the mockup adds.
fn gain(ink: &Ink) -> f32 {
    ink.delta.luma() / ink.contrast.luma()
}

/// The usual gain for strokes of unit thinness. Each style counts once, so that one recoloured
/// paragraph cannot pass for the rasteriser.
fn rate<'a>(snapshot: &Snapshot, inks: impl Iterator<Item = &'a Ink>) -> Option<f32> {
    let by_style: BTreeMap<u32, f32> =
        inks.map(|ink| (snapshot.node(ink.node).style, gain(ink) / ink.thinness)).collect();
    median(by_style.into_values())
}

impl<'a> Gains<'a> {
    pub fn learn(matcher: &'a Matcher<'a>, inks: &'a [Ink]) -> Self {
        Self { matcher, inks }
    }

    /// The share of ink that the mockup has beyond what its rasteriser adds.
    pub fn excess(&self, ink: &Ink) -> f32 {
        ink.delta.in_units_of(ink.contrast) - self.expect(ink).0
    }

    /// The change of colour that the rasteriser does not account for, if there is one.
    pub fn recolouring(&self, ink: &Ink) -> Option<Reading> {
        let strength = ink.contrast.peak();
        let (expected, doubt) = self.expect(ink);
        let delta = (ink.delta - ink.contrast * expected) * (1.0 / (1.0 + expected));
        let along = delta.in_units_of(ink.contrast);
        let hue = (delta - ink.contrast * along).peak();
        let (floor, hue_floor) = match self.matcher.noise.exact {
            true => (EXACT_LEVELS, EXACT_LEVELS + 0.05 * strength),
            false => (
                5.0 + (20.0 + 0.35 * strength) / ink.mass.sqrt(),
                17.0 + 150.0 / ink.mass.sqrt() + 0.3 * ink.contrast.chroma(),
            ),
        };
        let error = floor + doubt * strength;
        let brightness = if self.matcher.noise.exact { along * strength } else { delta.luma() };
        (brightness.abs() > error || hue > hue_floor).then_some(Reading::Color {
            seen: ink.color,
            delta,
            error: error + 0.15 * delta.peak(),
        })
    }

    /// The gain that this ink should show, and by how much that may be off.
    fn expect(&self, ink: &Ink) -> (f32, f32) {
        if self.matcher.noise.exact {
            return (0.0, EXACT_SHARE);
        }
        let snapshot = self.matcher.tree.snapshot;
        let style = snapshot.style(ink.node);
        let is_word = |ink: &Ink| self.matcher.tree.has_words(ink.node);
        let usable = self
            .inks
            .iter()
            .filter(|other| other.node != ink.node && other.contrast.luma().abs() > 30.0 && is_word(other));
        let same_polarity = usable.clone().filter(|other| other.contrast.luma() * ink.contrast.luma() > 0.0);
        let same_font = |other: &&Ink| {
            let theirs = snapshot.style(other.node);
            (theirs.font_size, theirs.font_weight, &theirs.font_family)
                == (style.font_size, style.font_weight, &style.font_family)
        };
        let general = rate(snapshot, same_polarity.clone()).or_else(|| rate(snapshot, usable));
        let general = general.unwrap_or(0.0).clamp(LEAST_RATE, GREATEST_RATE) * ink.thinness;
        let kin: Vec<f32> = same_polarity.filter(same_font).map(gain).collect();
        let loose = 0.072 + 0.25 * general.abs() + if is_word(ink) { 0.0 } else { 0.14 };
        // Some fonts' weight depends on where within a pixel each word falls.
        let scatter = |usual: f32| {
            quantile(&mut kin.iter().map(|gain| (gain - usual).abs()).collect::<Vec<_>>(), 0.9)
                .filter(|_| kin.len() >= 12)
        };
        match median(kin.iter().copied())
            .filter(|usual| kin.len() >= 3 && is_word(ink) && (usual - general).abs() < loose)
        {
            Some(usual) => (usual, scatter(usual).unwrap_or(0.0).max(0.035 + 0.15 * usual.abs())),
            None => (general, loose + median(kin.iter().copied()).and_then(scatter).unwrap_or(0.0)),
        }
    }
}
