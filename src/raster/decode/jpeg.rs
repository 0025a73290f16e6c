use super::{check_size, damaged, profile, upright};
use crate::Result;
use crate::raster::Picture;
use image::RgbaImage;
use image::metadata::Orientation;
use jpeg_decoder::{Decoder, PixelFormat};
use moxcms::ColorProfile;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    if !is_whole(bytes) {
        return Err(damaged("JPEG", "it has no end marker"));
    }
    let failed = |error: jpeg_decoder::Error| damaged("JPEG", error);
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(failed)?;
    let info = decoder.info().ok_or_else(|| damaged("JPEG", "it has no frame"))?;
    let (width, height) = (u32::from(info.width), u32::from(info.height));
    check_size(width, height)?;

    let samples = decoder.decode().map_err(failed)?;
    let pixels: Vec<[u8; 4]> = match info.pixel_format {
        PixelFormat::L8 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        PixelFormat::RGB24 => {
            samples.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect()
        }
        PixelFormat::CMYK32 => samples.as_chunks().0.iter().map(|&inks| on_white(inks)).collect(),
        PixelFormat::L16 => return Err(damaged("JPEG", "browsers show only 8 bits a sample")),
    };
    drop(samples);
    let mut image = RgbaImage::from_raw(width, height, pixels.into_flattened())
        .ok_or_else(|| damaged("JPEG", "pixels are missing"))?;
    if let Some(profile) = decoder.icc_profile().and_then(|icc| ColorProfile::new_from_slice(&icc).ok()) {
        profile::convert(&profile, &mut image);
    }
    let orientation = decoder.exif_data().and_then(Orientation::from_exif_chunk);
    Ok(upright(image, orientation.unwrap_or(Orientation::NoTransforms)))
}

fn on_white([cyan, magenta, yellow, black]: [u8; 4]) -> [u8; 4] {
    let left = |ink: u8| (u16::from(!ink) * u16::from(!black) / 255) as u8;
    [left(cyan), left(magenta), left(yellow), 255]
}

/// The decoder paints what is missing, which would be reported as a fault of the page.
fn is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Segments are stepped over, because an EXIF thumbnail has an end marker of its own.
    let mut at = 2;
    loop {
        at += match bytes.get(at..).unwrap_or_default() {
            [0xff, START_OF_SCAN, scan @ ..] => {
                return scan.windows(2).rev().any(|pair| pair == END_OF_IMAGE);
            }
            [0xff, 0xc0..=0xfe, high, low, ..] => 2 + usize::from(u16::from_be_bytes([*high, *low])),
            [_, ..] => 1,
            [] => return false,
        };
    }
}
