//! How much more ink the mockup's rasteriser lays down than the browser's. Most of a page is right,
//! so its own text tells.

use super::Reading;
use super::ink::Ink;
use crate::compare::matching::Matcher;
use crate::compare::statistics::{median, quantile};
use crate::protocol::{NodeId, Snapshot};
use std::collections::{BTreeMap, HashMap};

/// In a screenshot only a fractional shift changes a word's mass, and by little.
const EXACT_LEVELS: f32 = 4.0;
const EXACT_SHARE: f32 = 0.04;
/// From unhinted text, which is a little lighter, to macOS's emboldened text. Beyond these the colour differs.
const LEAST_RATE: f32 = -0.09;
const GREATEST_RATE: f32 = 0.25;

/// Fainter text gives too rough a reading to learn from.
const LEAST_CONTRAST: f32 = 30.0;
/// Enough other elements in a font and colour to tell its gain by.
const MOST_KIN: usize = 32;
const FEWEST_KIN: usize = 3;
/// Gains of one font in two colours lie this close.
const AGREEMENT: f32 = 0.08;
/// Bold lays down more ink than regular by at least this share, and much of it goes into wider strokes.
const LEAST_REWEIGHTING: f32 = 0.12;
const SHARE_IN_WIDTH: f32 = 0.4;
/// A reading within this many times its error needs the strokes' widths to agree with it.
const MARGINAL: f32 = 1.3;
/// From this weight on, a font that has no other is drawn bold.
const BOLDISH: u16 = 600;

/// Whether the ink is lighter than its ground, and its font's size, weight and family.
type Font<'a> = (bool, u32, u16, &'a str);

pub struct Gains<'a> {
    matcher: &'a Matcher<'a>,
    /// For dark ink and for light: the gain for strokes of unit thinness, by style.
    rates: [BTreeMap<u32, Vec<(NodeId, f32)>>; 2],
    by_font: HashMap<Font<'a>, Vec<(NodeId, f32)>>,
    usual_widening: f32,
}

/// The share of ink that the mockup adds.
fn gain(ink: &Ink) -> f32 {
    ink.delta.luma() / ink.contrast.luma()
}

/// The logarithm of how much wider the mockup's strokes are.
fn widening(ink: &Ink) -> f32 {
    ((1.0 + ink.delta.in_units_of(ink.contrast)) / ink.outline_gain).max(0.01).ln()
}

fn font<'a>(snapshot: &'a Snapshot, ink: &Ink) -> Font<'a> {
    let style = snapshot.style(ink.node);
    (ink.contrast.luma() > 0.0, style.font_size.to_bits(), style.font_weight, &style.font_family)
}

impl<'a> Gains<'a> {
    pub fn learn(matcher: &'a Matcher<'a>, inks: &[Ink]) -> Self {
        let snapshot = matcher.tree.snapshot;
        let mut by_font: HashMap<Font, Vec<(NodeId, f32)>> = HashMap::new();
        let mut counts = HashMap::new();
        let mut rates: [BTreeMap<u32, Vec<(NodeId, f32)>>; 2] = Default::default();
        for ink in inks {
            if ink.contrast.luma().abs() > LEAST_CONTRAST && matcher.tree.has_words(ink.node) {
                let font = font(snapshot, ink);
                rates[usize::from(font.0)]
                    .entry(snapshot.node(ink.node).style)
                    .or_default()
                    .push((ink.node, gain(ink) / ink.thinness));
                let seen = counts.entry((font, snapshot.style(ink.node).color)).or_insert(0);
                *seen += 1;
                by_font.entry(font).or_default().extend((*seen <= MOST_KIN).then_some((ink.node, gain(ink))));
            }
        }
        let usual_widening =
            median(inks.iter().map(widening)).filter(|_| !matcher.noise.exact).unwrap_or(0.0);
        Self { matcher, rates, by_font, usual_widening }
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
                17.0 + 150.0 / ink.mass.sqrt() + (0.3 + 3.0 / ink.mass.sqrt()) * ink.contrast.chroma(),
            ),
        };
        let (brightness, scale) = match self.matcher.noise.exact {
            true => (along * strength, strength),
            false => (delta.luma(), 0.8 * ink.contrast.luma().abs() + 0.2 * strength),
        };
        // JPEG bleeds a vivid ground into light letters, which clips a channel and dims them.
        let is_dimmed = !self.matcher.noise.exact && ink.contrast.luma() > 0.0 && brightness < 0.0;
        let error = floor + doubt * scale + 0.12 * ink.contrast.chroma() * f32::from(is_dimmed);
        // Some fonts take more emboldening than the rest, which widens their strokes as no colour does.
        let is_widened = !self.matcher.noise.exact
            && brightness.abs() < MARGINAL * error
            && self.share_in_width(ink) > SHARE_IN_WIDTH;
        ((brightness.abs() > error && !is_widened) || hue > hue_floor).then_some(Reading::Color {
            seen: ink.color,
            delta,
            error: error + 0.15 * delta.peak(),
        })
    }

    /// The weight that the mockup has, if its strokes are wider or narrower rather than darker or lighter.
    pub fn reweighting(&self, ink: &Ink) -> Option<Reading> {
        let excess = (1.0 + self.excess(ink)).ln();
        let actual = self.matcher.tree.snapshot.style(ink.node).font_weight;
        let expected = if actual >= BOLDISH { 400 } else { 700 };
        let hue = (ink.delta - ink.contrast * ink.delta.in_units_of(ink.contrast)).peak();
        let is_weight = excess.abs() > LEAST_REWEIGHTING
            && (excess > 0.0) == (actual < BOLDISH)
            && self.share_in_width(ink) > SHARE_IN_WIDTH
            && hue < 24.0;
        is_weight.then(|| Reading::Keyword { actual: actual.to_string(), expected: expected.to_string() })
    }

    /// How much of the excess ink goes into wider strokes.
    fn share_in_width(&self, ink: &Ink) -> f32 {
        (widening(ink) - self.usual_widening) / (1.0 + self.excess(ink)).ln()
    }

    /// The gain that this ink should show, and by how much that may be off.
    fn expect(&self, ink: &Ink) -> (f32, f32) {
        if self.matcher.noise.exact {
            return (0.0, EXACT_SHARE);
        }
        let font = font(self.matcher.tree.snapshot, ink);
        let tree = &self.matcher.tree;
        let is_word = |ink: &Ink| tree.has_words(ink.node) && tree.snapshot.style(ink.node).color[3] > 0;
        let others = |gains: &[(NodeId, f32)]| -> Vec<f32> {
            gains.iter().filter(|(node, _)| *node != ink.node).map(|&(_, gain)| gain).collect()
        };
        // Each style counts once, so that one recoloured paragraph cannot pass for the rasteriser.
        let of_style = |rates: &Vec<(NodeId, f32)>| {
            rates.iter().rfind(|(node, _)| *node != ink.node).map(|&(_, rate)| rate)
        };
        let general = [font.0, !font.0]
            .into_iter()
            .find_map(|is_light| median(self.rates[usize::from(is_light)].values().filter_map(of_style)));
        let general = general.unwrap_or(0.0).clamp(LEAST_RATE, GREATEST_RATE) * ink.thinness;
        let in_font = self.by_font.get(&font).map_or(&[][..], |kin| kin);
        let color = |node: NodeId| self.matcher.tree.snapshot.style(node).color;
        let (alike, unlike): (Vec<_>, Vec<_>) =
            in_font.iter().partition(|(node, _)| color(*node) == color(ink.node));
        // One mistake seldom changes two colours alike, so that is the font's own gain.
        let witness = median(others(&unlike)).filter(|&theirs| {
            is_word(ink)
                && (theirs - gain(ink)).abs() < AGREEMENT
                && (theirs - general).abs() > AGREEMENT
                && theirs.abs() <= GREATEST_RATE + AGREEMENT
        });
        if let Some(theirs) = witness {
            return (theirs, AGREEMENT);
        }
        // Rasterisers thicken text by its brightness, so its own colour tells best.
        let kin = others(if alike.len() > FEWEST_KIN { &alike } else { in_font });
        // Where translucent text is emboldened by a stroke, the stroke and the fill add up.
        let overlap = 0.3 * (1.0 - f32::from(color(ink.node)[3]) / 255.0) * f32::from(general > 0.0);
        let loose = 0.072 + 0.25 * general.abs() + overlap + if is_word(ink) { 0.0 } else { 0.14 };
        // Some fonts' weight depends on where within a pixel each word falls.
        let scatter = |usual: f32| {
            quantile(&mut kin.iter().map(|gain| (gain - usual).abs()).collect::<Vec<_>>(), 0.9)
                .filter(|_| kin.len() >= 12)
        };
        match median(kin.iter().copied())
            .filter(|usual| kin.len() >= FEWEST_KIN && is_word(ink) && (usual - general).abs() < loose)
        {
            Some(usual) => {
                let least = if alike.len() > FEWEST_KIN { 0.035 } else { 0.06 } + 0.15 * usual.abs();
                (usual, scatter(usual).unwrap_or(0.0).max(least))
            }
            None => (general, loose + median(kin.iter().copied()).and_then(scatter).unwrap_or(0.0)),
        }
    }
}
