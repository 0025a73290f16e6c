//! Phase 1: Yee's perceptual difference ("A Perceptual Metric for Production Testing", 2004).
//!
//! The metric can only flag pixels that differ, so it is worked out for those alone.

use super::pyramid::{LEVELS, Pyramid};
use super::vision::{Display, contrast_sensitivity, masking, threshold_versus_intensity};
use crate::diff::{Block, changed_pixels};
use crate::protocol::{Perception, Rgba};
use crate::raster::{Picture, PixelRect};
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
        }
    }

    fn tells_apart(&self, colors: [Rgba; 2], [first, second]: [[f32; LEVELS]; 2]) -> bool {
        let adaptation = ((first[self.adaptation_level] + second[self.adaptation_level]) / 2.0).max(DARK);
        // Both tests are against the same elevation, so only the larger difference matters.
        let mut difference = (first[0] - second[0]).abs() / threshold_versus_intensity(adaptation);
        if difference <= MAX_ELEVATION && adaptation >= MESOPIC_LUMINANCE {
            difference =
                difference.max(self.color_factor * self.display.chroma_distance(colors[0], colors[1]));
        }
        // The elevation is the dear part, and lies between 1 and its cap.
        difference > MAX_ELEVATION
            || (difference > 1.0 && difference > self.elevation(first, second, adaptation))
    }

    fn elevation(&self, first: [f32; LEVELS], second: [f32; LEVELS], adaptation: f32) -> f32 {
        let mut contrasts = [0.0; LEVELS];
        for (band, contrast) in contrasts.iter_mut().enumerate().take(BANDS) {
            let detail = (first[band] - first[band + 1]).abs().max((second[band] - second[band + 1]).abs());
            *contrast = detail / first[band + 2].max(second[band + 2]).max(DARK);
        }
        let contrasts = f32x8::from_array(contrasts);
        let masked = masking(contrasts * contrast_sensitivity(self.frequencies, adaptation));
        (contrasts * self.frequency_elevation * masked).reduce_add() / contrasts.reduce_add().max(DARK)
    }
}
