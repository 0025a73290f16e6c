//! The published models of human vision that Yee's metric combines. Luminances are in cd/m².

use crate::protocol::Rgba;
use wide::f32x8;

const DISPLAY_GAMMA: f32 = 2.2;

/// CIE XYZ of each channel at full strength, relative to the display's white (IEC 61966-2-1, D65).
const PRIMARIES: [[f32; 3]; 3] =
    [[0.4339, 0.2126, 0.0177], [0.3762, 0.7152, 0.1095], [0.1899, 0.0722, 0.8728]];

pub struct Display {
    linear: [f32; 256],
    white: f32,
}

impl Display {
    pub fn new(white: f32) -> Self {
        Self { linear: std::array::from_fn(|level| (level as f32 / 255.0).powf(DISPLAY_GAMMA)), white }
    }

    fn tristimulus(&self, pixel: Rgba, axis: usize) -> f32 {
        (0..3).map(|channel| self.linear[usize::from(pixel[channel])] * PRIMARIES[channel][axis]).sum()
    }

    pub fn luminance(&self, pixel: Rgba) -> f32 {
        self.tristimulus(pixel, 1) * self.white
    }

    /// The squared distance of two colours in CIELAB's a*b* plane.
    pub fn chroma_distance(&self, first: Rgba, second: Rgba) -> f32 {
        let is_grey = |[red, green, blue, _]: Rgba| red == green && green == blue;
        if is_grey(first) && is_grey(second) {
            return 0.0;
        }
        let [(a, b), (other_a, other_b)] = [first, second].map(|pixel| {
            let [x, y, z] = [0, 1, 2].map(|axis| match self.tristimulus(pixel, axis) {
                value if value > 216.0 / 24389.0 => value.cbrt(),
                value => (24389.0 / 27.0 * value + 16.0) / 116.0,
            });
            (500.0 * (x - y), 200.0 * (y - z))
        });
        (a - other_a).powi(2) + (b - other_b).powi(2)
    }
}

/// The smallest visible step for an eye adapted to `luminance` (Ward Larson, Rushmeier and Piatko, 1997).
pub fn threshold_versus_intensity(luminance: f32) -> f32 {
    let log_threshold = match luminance.log10() {
        log if log < -3.94 => -2.86,
        log if log < -1.44 => (0.405 * log + 1.6).powf(2.18) - 2.86,
        log if log < -0.0184 => log - 0.395,
        log if log < 1.9 => (0.249 * log + 0.65).powf(2.7) - 0.72,
        log => log - 1.255,
    };
    10f32.powf(log_threshold)
}

/// Contrast sensitivity at each of several frequencies in cycles per degree (Barten, 1989).
pub fn contrast_sensitivity(frequencies: f32x8, luminance: f32) -> f32x8 {
    let gain = 440.0 * (1.0 + 0.7 / luminance).powf(-0.2);
    let decay = (frequencies * (-0.3 * (1.0 + 100.0 / luminance).powf(0.15))).exp();
    frequencies * gain * (decay * (decay + 0.06)).sqrt()
}

/// How much a pattern of this contrast, in multiples of its threshold, hides others (Daly, 1993).
pub fn masking(contrast: f32x8) -> f32x8 {
    let floor = f32x8::splat(1e-6);
    let elevation = ((contrast.max(floor) * 392.498).ln() * 0.7).exp() * 0.0153;
    let squared = elevation * elevation;
    (squared * squared + 1.0).sqrt().sqrt()
}
