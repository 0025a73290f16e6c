//! Picture files in, sRGB pixels out. The format is told by the content, never by a name.

mod jpeg;
mod png;
mod profile;

use super::Picture;
use crate::Result;
use crate::protocol::{ErrorCode, Failure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, RgbaImage, imageops};
use moxcms::ColorProfile;
use std::fmt::Display;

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
        Ok(ImageFormat::Jpeg) => jpeg::decode(bytes),
        Ok(ImageFormat::WebP) => decode_with_image(bytes, ImageFormat::WebP, "WebP"),
        Ok(ImageFormat::Gif) => decode_with_image(bytes, ImageFormat::Gif, "GIF"),
        _ => Err(unsupported(bytes)),
    }
}

fn decode_with_image(bytes: &[u8], format: ImageFormat, name: &str) -> Result<Picture> {
    let failed = |error: image::ImageError| damaged(name, error);
    let mut decoder = pixelblame_formats::open(bytes, format, MAX_PIXELS * 4).map_err(failed)?;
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
