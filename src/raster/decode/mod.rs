//! Picture files in, sRGB pixels out. The format is told by the content, never by a name.

mod png;
mod profile;

use super::Picture;
use crate::Result;
use crate::protocol::{ErrorCode, Failure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};
use moxcms::ColorProfile;
use std::fmt::Display;
use std::io::Cursor;

/// A 2x export of a page 1,920 wide and 20,000 tall has 154 million, and wasm has 4 GB in all.
pub const MAX_PIXELS: u64 = 160_000_000;
pub const MAX_FILE_BYTES: usize = 256 << 20;

const REMEDY: &str = "Export it as PNG, JPEG or WebP.";

/// The first frame of a PNG, JPEG, WebP or GIF, upright and in sRGB, with its alpha kept.
pub fn decode(bytes: &[u8]) -> Result<Picture> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let message = format!("The file is larger than {limit} MB. Export it at a lower scale, or in parts.");
        return Err(Failure::new(ErrorCode::TooLarge, message));
    }
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => png::decode(bytes),
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => Err(damaged("JPEG", "it has no end marker")),
        Ok(ImageFormat::Jpeg) => decode_with_image(bytes, ImageFormat::Jpeg, "JPEG"),
        Ok(ImageFormat::WebP) => decode_with_image(bytes, ImageFormat::WebP, "WebP"),
        Ok(ImageFormat::Gif) => decode_with_image(bytes, ImageFormat::Gif, "GIF"),
        _ => Err(unsupported(bytes)),
    }
}

fn decode_with_image(bytes: &[u8], format: ImageFormat, name: &str) -> Result<Picture> {
    let failed = |error: image::ImageError| damaged(name, error);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_PIXELS * 4);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let profile =
        decoder.icc_profile().map_err(failed)?.and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?.into_rgba8();
    if let Some(profile) = profile {
        profile::convert(&profile, &mut image);
    }
    Ok(upright(image, orientation))
}

/// `DynamicImage` can do this, but would bring the code for all ten of its pixel types.
fn upright(mut image: RgbaImage, orientation: Orientation) -> Picture {
    use Orientation::*;
    match orientation {
        Rotate90 | Rotate90FlipH => image = imageops::rotate90(&image),
        Rotate270 | Rotate270FlipH => image = imageops::rotate270(&image),
        Rotate180 | FlipVertical => imageops::rotate180_in_place(&mut image),
        NoTransforms | FlipHorizontal => {}
    }
    if matches!(orientation, FlipHorizontal | FlipVertical | Rotate90FlipH | Rotate270FlipH) {
        imageops::flip_horizontal_in_place(&mut image);
    }
    Picture::from_rgba(image.width(), image.height(), image.into_raw())
        .expect("it has four bytes for each pixel")
}

/// The JPEG decoder paints what is missing grey, which would be reported as a fault of the page.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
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

fn check_size(width: u32, height: u32) -> Result<()> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Failure::new(ErrorCode::BadPicture, "The picture has no pixels. Export it again.")),
        1..=MAX_PIXELS => Ok(()),
        _ => {
            let limit = MAX_PIXELS / 1_000_000;
            let message = format!(
                "The picture is {width}×{height}, more than the limit of {limit} million pixels. \
                 Export it at a lower scale, or in parts."
            );
            Err(Failure::new(ErrorCode::TooLarge, message))
        }
    }
}

fn damaged(format: &str, cause: impl Display) -> Failure {
    let cause = cause.to_string();
    let cause = cause.trim().trim_end_matches('.');
    let message =
        format!("The {format} file is truncated or damaged ({cause}). Export or download it again.");
    Failure::new(ErrorCode::BadPicture, message)
}

fn unsupported(bytes: &[u8]) -> Failure {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let format = match bytes.get(4..12) {
        Some(b"ftypavif" | b"ftypavis") => Some("AVIF"),
        Some(b"ftypheic" | b"ftypheix") => Some("HEIC"),
        _ if start.starts_with("%PDF") => Some("PDF"),
        _ if start.contains("<svg") && !start.contains("<html") => Some("SVG"),
        _ => None,
    };
    let message = match format {
        Some(format) => format!("{format} files cannot be read. {REMEDY}"),
        None if bytes.is_empty() => format!("The file is empty. {REMEDY}"),
        None => format!("The file is not a PNG, JPEG, WebP or GIF picture. {REMEDY}"),
    };
    Failure::new(ErrorCode::BadPicture, message)
}
