//! PNG has a path of its own: every capture is one, and `image` neither reads cICP nor decodes in place.

mod color_space;
mod screenshot;
mod unfilter;

use super::{MAX_FILE_BYTES, check_size, damaged, profile, upright};
use crate::Result;
use crate::raster::Picture;
use image::RgbaImage;
use image::metadata::Orientation;
use moxcms::ColorProfile;
use png::{BitDepth, Decoder, DecodingError, Limits, Transformations};
use std::io::Cursor;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let failed = |error: DecodingError| damaged("PNG", error);
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MAX_FILE_BYTES });
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(failed)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(failed)?;
    let profile = color_space::declared(reader.info());
    let (color, depth) = reader.output_color_type();
    let (pixels, channels) = (width as usize * height as usize, color.samples());

    let rgba = if depth == BitDepth::Sixteen {
        let mut samples = vec![0; pixels * channels * 2];
        reader.next_frame(&mut samples).map_err(failed)?;
        narrow(&samples, channels, profile.as_ref())
    } else {
        let mut rgba = match screenshot::decode(bytes, reader.info()) {
            Some(rgba) => rgba,
            None => {
                let mut rgba = vec![0; pixels * 4];
                reader.next_frame(&mut rgba[pixels * (4 - channels)..]).map_err(failed)?;
                spread_in_place(&mut rgba, channels);
                rgba
            }
        };
        if let Some(profile) = profile {
            profile::convert(&profile, &mut rgba);
        }
        rgba
    };
    let orientation = reader.info().exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
    let image =
        RgbaImage::from_raw(width, height, rgba).ok_or_else(|| damaged("PNG", "pixels are missing"))?;
    Ok(upright(image, orientation.unwrap_or(Orientation::NoTransforms)))
}

fn to_rgba<Sample: Copy>(samples: &[Sample], opaque: Sample) -> [Sample; 4] {
    match *samples {
        [grey] => [grey, grey, grey, opaque],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, opaque],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => [opaque; 4],
    }
}

/// Widens the pixels that lie packed at the end of `buffer` until they fill it. Writing never overtakes reading.
fn spread_in_place(buffer: &mut [u8], channels: usize) {
    if channels == 4 {
        return;
    }
    let (mut from, mut to) = (buffer.len() / 4 * (4 - channels), 0);
    while to < buffer.len() {
        let pixel = to_rgba(&buffer[from..from + channels], 255);
        buffer[to..to + 4].copy_from_slice(&pixel);
        (from, to) = (from + channels, to + 4);
    }
}

/// Converts colour before dropping to eight bits: the other order is off by several levels in strong colours.
fn narrow(samples: &[u8], channels: usize, profile: Option<&ColorProfile>) -> Vec<u8> {
    let transform = profile.and_then(profile::deep_transform);
    let mut rgba = Vec::with_capacity(samples.len() / channels * 2);
    for batch in samples.chunks(profile::BATCH_PIXELS * channels * 2) {
        let values: Vec<u16> = batch.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).collect();
        let source: Vec<u16> = values.chunks(channels).flat_map(|pixel| to_rgba(pixel, u16::MAX)).collect();
        let mut converted = source.clone();
        let usable = transform.as_ref().is_some_and(|deep| deep.transform(&source, &mut converted).is_ok());
        let deep = if usable { converted } else { source };
        rgba.extend(deep.iter().map(|&value| ((u32::from(value) + 128) / 257) as u8));
    }
    if let (Some(grey), None) = (profile, transform) {
        profile::convert(grey, &mut rgba);
    }
    rgba
}
