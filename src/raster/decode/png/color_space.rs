//! Which colour space a PNG declares, read as Chromium reads it.

use moxcms::{Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, MatrixCoefficients, ToneReprCurve};
use png::{Info, ScaledFloat};

/// Writers that mean sRGB give about this gamma, and libpng takes a difference of under 5% for none.
const USUAL_GAMMA: f32 = 2.2;
const GAMMA_TOLERANCE: f32 = 0.05;
/// sRGB's white, red, green and blue. Writers round them differently.
const SRGB_POINTS: [(f32, f32); 4] = [(0.3127, 0.329), (0.64, 0.33), (0.3, 0.6), (0.15, 0.06)];
const POINT_TOLERANCE: f32 = 0.001;

/// `None` for sRGB. The order of precedence is that of PNG's third edition.
pub fn declared(info: &Info) -> Option<ColorProfile> {
    let embedded = || ColorProfile::new_from_slice(info.icc_profile.as_ref()?).ok();
    coded(info).or_else(embedded).or_else(|| described(info))
}

/// From cICP.
fn coded(info: &Info) -> Option<ColorProfile> {
    let points = info.coding_independent_code_points?;
    Some(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics: points.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: points.is_video_full_range_image,
    }))
}

/// From gAMA and cHRM, of which the second counts only with the first.
fn described(info: &Info) -> Option<ColorProfile> {
    let encoding = info.gamma()?.into_value();
    let point = |(x, y): (ScaledFloat, ScaledFloat)| (x.into_value(), y.into_value());
    let points =
        info.chromaticities().map_or(SRGB_POINTS, |of| [of.white, of.red, of.green, of.blue].map(point));
    let is_srgb = |((x, y), (srgb_x, srgb_y)): (&(f32, f32), (f32, f32))| {
        (x - srgb_x).abs().max((y - srgb_y).abs()) < POINT_TOLERANCE
    };
    // These values are how the standard spells sRGB without an sRGB chunk, and ImageMagick adds them to screenshots.
    // Chromium takes them literally if both chunks are there, and shows #1a1a1a as #131313: a fault that no page has.
    let means_srgb =
        (encoding * USUAL_GAMMA - 1.0).abs() < GAMMA_TOLERANCE && points.iter().zip(SRGB_POINTS).all(is_srgb);
    if means_srgb || encoding == 0.0 || points.iter().any(|&(_, y)| y == 0.0) {
        return None;
    }

    let [white, red, green, blue] = points.map(|(x, y)| Chromaticity { x, y });
    let mut profile = ColorProfile::new_srgb();
    profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    let curve = Some(ToneReprCurve::Parametric(vec![encoding.recip()]));
    (profile.red_trc, profile.green_trc, profile.blue_trc) = (curve.clone(), curve.clone(), curve);
    Some(profile)
}
