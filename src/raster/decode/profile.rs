//! Conversion to sRGB. A profile that cannot be used is ignored, as browsers ignore it.

use crate::protocol::Rgba;
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform16BitExecutor, TransformOptions};
use std::sync::Arc;

/// Small enough for the copy that a transform reads to stay in cache.
pub const BATCH_PIXELS: usize = 4096;

pub fn convert(profile: &ColorProfile, rgba: &mut [u8]) {
    match profile.color_space {
        DataColorSpace::Rgb => convert_color(profile, rgba),
        DataColorSpace::Gray => convert_grey(profile, rgba),
        // A JPEG's CMYK has already been turned into RGB.
        _ => None,
    };
}

pub fn deep_transform(profile: &ColorProfile) -> Option<Arc<Transform16BitExecutor>> {
    let srgb = (profile.color_space == DataColorSpace::Rgb).then(ColorProfile::new_srgb)?;
    profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, exact()).ok()
}

fn exact() -> TransformOptions {
    TransformOptions { prefer_fixed_point: false, ..TransformOptions::default() }
}

fn convert_color(profile: &ColorProfile, rgba: &mut [u8]) -> Option<()> {
    let srgb = ColorProfile::new_srgb();
    let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, exact()).ok()?;

    // Most embedded profiles are sRGB under one of its many names; converting would only add rounding.
    let lattice: Vec<u8> = (0..216u8).flat_map(|n| [n / 36 * 51, n / 6 % 6 * 51, n % 6 * 51, 255]).collect();
    let mut source = lattice.clone();
    transform.transform(&lattice, &mut source).ok()?;
    if lattice.iter().zip(&source).all(|(before, after)| before.abs_diff(*after) <= 1) {
        return Some(());
    }

    for batch in rgba.chunks_mut(BATCH_PIXELS * 4) {
        batch.clone_into(&mut source);
        transform.transform(&source, batch).ok()?;
    }
    Some(())
}

fn convert_grey(profile: &ColorProfile, rgba: &mut [u8]) -> Option<()> {
    let srgb = ColorProfile::new_srgb();
    let transform = profile.create_transform_8bit(Layout::Gray, &srgb, Layout::Rgba, exact()).ok()?;
    let mut table: [Rgba; 256] = [[0; 4]; 256];
    transform.transform(&(0..=255).collect::<Vec<u8>>(), table.as_flattened_mut()).ok()?;
    for pixel in rgba.as_chunks_mut::<4>().0 {
        let grey = table[usize::from(pixel[0])];
        pixel[..3].copy_from_slice(&grey[..3]);
    }
    Some(())
}
