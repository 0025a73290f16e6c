//! Phase 1: Yee's perceptual difference ("A Perceptual Metric for Production Testing", 2004).
//!
//! The metric can only flag pixels that differ, so it is worked out for those alone.

use super::pyramid::{LEVELS, Pyramid};
use super::vision::{Display, contrast_sensitivity, masking, threshold_versus_intensity};
use crate::diff::{Block, changed_pixels};
use crate::protocol::{Perception, Rgba};
use crate::raster::{Picture, PixelRect};
use std::cell::OnceCell;
use wide::f32x8;

/// A band's contrast takes three levels.
const BANDS: usize = LEVELS - 2;
/// Where Barten's sensitivity peaks, in cycles per degree, at the luminance for which bands are weighed.
const PEAK_FREQUENCY: f32 = 3.248;
const REFERENCE_LUMINANCE: f32 = 100.0;
/// Yee's cap on how far frequency and masking may raise a threshold.
const MAX_ELEVATION: f32 = 10.0;
/// Below this luminance Yee takes colour vision to be gone.
const MESOPIC_LUMINANCE: f32 = 10.0;
/// Stands in for zero where one is divided by.
const DARK: f32 = 1e-5;

/// The eye's state is worked out once for each luminance with these low bits dropped: within 0.2%.
const DROPPED_BITS: u32 = 15;

/// The pixels in which two pictures of one size visibly differ.
pub fn perceptible(
    page: &Picture,
    mockup: &Picture,
    excluded: &[PixelRect],
    perception: Perception,
) -> Vec<Block> {
    let mut changed = changed_pixels(page, mockup, 0);
    for &area in excluded {
        changed.clear(area);
    }
    let observer = Observer::new(perception, page.width());
    let (mut around_page, mut around_mockup) = (Pyramid::default(), Pyramid::default());
    let visible = changed.blocks().map(|block| {
        around_page.build(page, block.bounds(), &observer.display);
        around_mockup.build(mockup, block.bounds(), &observer.display);
        let mut visible = Block::empty(block.origin);
        for pixel in block.pixels() {
            let colors = [page, mockup].map(|picture| picture.row(pixel.y)[pixel.x as usize]);
            if observer.tells_apart(colors, [around_page.at(pixel), around_mockup.at(pixel)]) {
                visible.insert(pixel);
            }
        }
        visible
    });
    visible.filter(|block| !block.is_empty()).collect()
}

struct Observer {
    display: Display,
    color_factor: f32,
    /// The level that stands for the one degree of view to which the eye adapts.
    adaptation_level: usize,
    /// Of each band, in cycles per degree.
    frequencies: f32x8,
    /// How much less sensitive the eye is in each band than at its best.
    frequency_elevation: f32x8,
    adaptations: Vec<OnceCell<Adaptation>>,
}

struct Adaptation {
    threshold: f32,
    sensitivity: f32x8,
}

impl Observer {
    fn new(perception: Perception, width: i32) -> Self {
        let degrees = (2.0 * (perception.field_of_view.to_radians() / 2.0).tan()).to_degrees();
        let highest = width as f32 / degrees / 2.0;
        let frequencies = f32x8::from_array(std::array::from_fn(|band| highest / (1 << band) as f32));
        let best = contrast_sensitivity(f32x8::splat(PEAK_FREQUENCY), REFERENCE_LUMINANCE);
        let sensitivity = contrast_sensitivity(frequencies, REFERENCE_LUMINANCE).max(f32x8::splat(DARK));
        Self {
            display: Display::new(perception.luminance),
            color_factor: perception.color_factor,
            adaptation_level: (0..LEVELS).find(|level| (1 << level) as f32 > degrees).unwrap_or(LEVELS - 1),
            frequencies,
            frequency_elevation: best / sensitivity,
            adaptations: (0..=step_of(perception.luminance) + 1).map(|_| OnceCell::new()).collect(),
        }
    }

    fn adapted_to(&self, luminance: f32) -> &Adaptation {
        let step = step_of(luminance).min(self.adaptations.len() - 1);
        self.adaptations[step].get_or_init(|| {
            let middle =
                f32::from_bits(((step as u32) << DROPPED_BITS) + DARK.to_bits() + (1 << (DROPPED_BITS - 1)));
            Adaptation {
                threshold: threshold_versus_intensity(middle),
                sensitivity: contrast_sensitivity(self.frequencies, middle),
            }
        })
    }

    fn tells_apart(&self, colors: [Rgba; 2], [first, second]: [[f32; LEVELS]; 2]) -> bool {
        let surround = (first[self.adaptation_level] + second[self.adaptation_level]) / 2.0;
        let adaptation = self.adapted_to(surround);
        // Both tests are against the same elevation, so only the larger difference matters.
        let mut difference = (first[0] - second[0]).abs() / adaptation.threshold;
        if difference <= MAX_ELEVATION && surround >= MESOPIC_LUMINANCE {
            difference =
                difference.max(self.color_factor * self.display.chroma_distance(colors[0], colors[1]));
        }
        // The elevation is the dear part, and lies between 1 and its cap.
        difference > MAX_ELEVATION
            || (difference > 1.0 && difference > self.elevation(first, second, adaptation))
    }

    fn elevation(&self, first: [f32; LEVELS], second: [f32; LEVELS], adaptation: &Adaptation) -> f32 {
        // Lanes past the last band repeat the last level, and so have no contrast.
        let from = |levels: [f32; LEVELS], start: usize| {
            f32x8::from_array(std::array::from_fn(|band| {
                levels[if band < BANDS { band + start } else { LEVELS - 1 }]
            }))
        };
        let detail = |levels| (from(levels, 0) - from(levels, 1)).abs();
        let background = from(first, 2).fast_max(from(second, 2)).fast_max(f32x8::splat(DARK));
        let contrasts = detail(first).fast_max(detail(second)) / background;
        let masked = masking(contrasts * adaptation.sensitivity);
        (contrasts * self.frequency_elevation * masked).reduce_add() / contrasts.reduce_add().max(DARK)
    }
}

/// Positive floats are ordered as their bits are, which makes these steps logarithmic.
fn step_of(luminance: f32) -> usize {
    (luminance.abs().to_bits().saturating_sub(DARK.to_bits()) >> DROPPED_BITS) as usize
}
