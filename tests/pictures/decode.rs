//! Every file here is made by the test, from one small design.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageFormat, RgbaImage};
use moxcms::ColorProfile;
use pixelblame::protocol::{ErrorCode, Rgba};
use pixelblame::raster::{Picture, PixelRect, decode, encode_png};
use png::{BitDepth, ColorType, Filter, Info, ScaledFloat, SourceChromaticities};
use proptest::prelude::*;
use std::io::Cursor;

const BLUE: Rgba = [0x52, 0x91, 0xdd, 255];
const WHITE: Rgba = [255; 4];
/// sRGB's pure red in Display P3, from CSS Color 4: color(display-p3 0.9175 0.2003 0.1386).
const RED_IN_P3: [u16; 3] = [60_128, 13_127, 9_083];

/// Blue in the top left corner only, so that a turn or a flip shows.
fn design() -> Picture {
    let mut picture = Picture::filled(48, 32, WHITE);
    picture.paste(&Picture::filled(16, 16, BLUE), 0, 0);
    picture
}

fn saved_as(format: ImageFormat) -> Vec<u8> {
    let image = DynamicImage::from(RgbaImage::from_raw(48, 32, design().bytes().to_vec()).unwrap());
    let mut file = Cursor::new(Vec::new());
    image.to_rgb8().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png_row(
    width: u32,
    color: ColorType,
    depth: BitDepth,
    data: &[u8],
    describe: impl Fn(&mut Info),
) -> Vec<u8> {
    let mut info = Info::with_size(width, 1);
    (info.color_type, info.bit_depth) = (color, depth);
    describe(&mut info);
    let cicp = info.coding_independent_code_points;
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    if let Some(points) = cicp {
        writer
            .write_chunk(png::chunk::cICP, &[points.color_primaries, points.transfer_function, 0, 1])
            .unwrap();
    }
    writer.write_image_data(data).unwrap();
    writer.finish().unwrap();
    file
}

fn exif(orientation: u8) -> Vec<u8> {
    [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]].concat()
}

#[track_caller]
fn assert_near(actual: Rgba, expected: Rgba, levels: u8) {
    assert!(
        actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= levels),
        "{actual:?} is not {expected:?}"
    );
}

#[test]
fn lossless_formats_give_the_same_pixels() {
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif] {
        assert_eq!(decode(&saved_as(format)).unwrap(), design(), "{format:?}");
    }
}

#[test]
fn every_kind_of_png_sample_is_widened() {
    let pixels = |color, depth, data: &[u8]| {
        decode(&png_row(2, color, depth, data, |_| ())).unwrap().pixels().to_vec()
    };
    assert_eq!(pixels(ColorType::Grayscale, BitDepth::One, &[0b0100_0000]), [[0, 0, 0, 255], WHITE]);
    assert_eq!(
        pixels(ColorType::Grayscale, BitDepth::Sixteen, &[0x33, 0x33, 255, 255]),
        [[51, 51, 51, 255], WHITE]
    );
    assert_eq!(
        pixels(ColorType::GrayscaleAlpha, BitDepth::Eight, &[9, 128, 255, 255]),
        [[9, 9, 9, 128], WHITE]
    );
}

#[test]
fn a_palette_keeps_its_transparency() {
    let file = png_row(2, ColorType::Indexed, BitDepth::Four, &[0x01], |info| {
        info.palette = Some(vec![255, 255, 255, 0x52, 0x91, 0xdd].into());
        info.trns = Some(vec![0].into());
    });
    assert_eq!(decode(&file).unwrap().pixels(), [[255, 255, 255, 0], BLUE]);
}

#[test]
fn display_p3_becomes_srgb_however_it_is_declared() {
    let deep: Vec<u8> = RED_IN_P3.iter().flat_map(|sample| sample.to_be_bytes()).collect();
    let by_icc =
        |info: &mut Info| info.icc_profile = Some(ColorProfile::new_display_p3().encode().unwrap().into());
    let by_cicp = |info: &mut Info| {
        info.coding_independent_code_points = Some(png::CodingIndependentCodePoints {
            color_primaries: 12,
            transfer_function: 13,
            matrix_coefficients: 0,
            is_video_full_range_image: true,
        });
    };
    let first = |file: Vec<u8>| decode(&file).unwrap().pixels()[0];
    assert_near(first(png_row(1, ColorType::Rgb, BitDepth::Sixteen, &deep, by_icc)), [255, 0, 0, 255], 1);
    assert_near(first(png_row(1, ColorType::Rgb, BitDepth::Sixteen, &deep, by_cicp)), [255, 0, 0, 255], 1);
    assert_near(
        first(png_row(1, ColorType::Rgba, BitDepth::Eight, &[234, 51, 35, 77], by_icc)),
        [255, 0, 0, 77],
        2,
    );
}

#[test]
fn an_srgb_or_broken_profile_changes_nothing() {
    let ramp: Vec<u8> = (0..=255).flat_map(|level| [level, 255 - level, level / 2, 255]).collect();
    for icc in [ColorProfile::new_srgb().encode().unwrap(), vec![7; 200]] {
        let file = png_row(256, ColorType::Rgba, BitDepth::Eight, &ramp, |info| {
            info.icc_profile = Some(icc.clone().into())
        });
        assert_eq!(decode(&file).unwrap().bytes(), ramp);
    }
}

/// The expected colours are what Chromium 156 draws.
#[test]
fn gamma_and_chromaticities_are_applied() {
    let shown = |gamma: Option<u32>, primaries: Option<[(f32, f32); 3]>| {
        let file = png_row(2, ColorType::Rgb, BitDepth::Eight, &[26, 26, 26, 200, 60, 40], |info| {
            info.source_gamma = gamma.map(ScaledFloat::from_scaled);
            info.source_chromaticities = primaries
                .map(|[red, green, blue]| SourceChromaticities::new((0.3127, 0.329), red, green, blue));
        });
        decode(&file).unwrap().pixels().to_vec()
    };
    let (p3, srgb) = ([(0.68, 0.32), (0.265, 0.69), (0.15, 0.06)], [(0.64, 0.33), (0.3, 0.6), (0.15, 0.06)]);
    assert_near(shown(Some(100_000), None)[0], [90, 90, 90, 255], 1);
    assert_near(shown(Some(55_556), None)[1], [210, 77, 53, 255], 1);
    assert_near(shown(Some(45_455), Some(p3))[1], [219, 37, 13, 255], 1);
    for (gamma, primaries) in
        [(Some(45_000), None), (Some(0), None), (None, Some(p3)), (Some(45_455), Some(srgb))]
    {
        assert_eq!(shown(gamma, primaries), [[26, 26, 26, 255], [200, 60, 40, 255]]);
    }
}

#[test]
fn a_changed_byte_of_image_data_is_noticed() {
    let mut file = saved_as(ImageFormat::Png);
    let data = file.windows(4).position(|name| name == b"IDAT").unwrap();
    file[data + 30] ^= 1;
    assert!(decode(&file).unwrap_err().message.contains("damaged"));
}

#[test]
fn a_jpeg_is_turned_upright() {
    let rgb: Vec<u8> = design().pixels().iter().flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder.set_exif_metadata(exif(6)).unwrap();
    encoder.write_image(&rgb, 48, 32, ExtendedColorType::Rgb8).unwrap();
    let picture = decode(&file).unwrap();
    assert_eq!(picture.bounds(), PixelRect::new(0, 0, 32, 48));
    assert_near(picture.row(8)[24], BLUE, 4);
}

#[test]
fn a_png_is_turned_by_every_exif_orientation() {
    // Where the stored top left pixel is shown, by the EXIF standard.
    let corners = [(0, 0), (47, 0), (47, 31), (0, 31), (0, 0), (31, 0), (31, 47), (0, 47)];
    for (orientation, (x, y)) in (1..).zip(corners) {
        let mut file = Vec::new();
        let mut encoder = PngEncoder::new(&mut file);
        encoder.set_exif_metadata(exif(orientation)).unwrap();
        encoder.write_image(design().bytes(), 48, 32, ExtendedColorType::Rgba8).unwrap();
        let picture = decode(&file).unwrap();
        assert_eq!((picture.width(), picture.get(x, y)), (if orientation < 5 { 48 } else { 32 }, Some(BLUE)));
    }
}

#[test]
fn truncated_files_are_refused_by_name() {
    let formats = [
        (ImageFormat::Png, "PNG"),
        (ImageFormat::Jpeg, "JPEG"),
        (ImageFormat::WebP, "WebP"),
        (ImageFormat::Gif, "GIF"),
    ];
    for (format, name) in formats {
        let file = saved_as(format);
        // The last few bytes hold only checksums and end markers.
        for length in 16..file.len() - 24 {
            let failure =
                decode(&file[..length]).expect_err(&format!("{name} cut to {length} of {}", file.len()));
            assert!(failure.message.contains(&format!("{name} file is truncated")), "{failure}");
        }
    }
}

#[test]
fn other_files_are_refused_by_name() {
    let cases: [(&[u8], &str); 4] = [
        (b"", "is empty"),
        (b"<!doctype html><html><svg/>", "not a PNG, JPEG, WebP or GIF"),
        (b"<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg'/>", "SVG files"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "AVIF files"),
    ];
    for (file, cause) in cases {
        let failure = decode(file).unwrap_err();
        assert_eq!(failure.code, ErrorCode::BadPicture);
        assert!(failure.message.contains(cause), "{failure}");
    }
}

#[test]
fn size_is_judged_from_the_header() {
    let header_only = |width, height| {
        let mut file = Vec::new();
        drop(png::Encoder::new(&mut file, width, height).write_header());
        decode(&file).unwrap_err().code
    };
    assert_eq!(header_only(100_000, 100_000), ErrorCode::TooLarge);
    assert_eq!(
        header_only(3840, 40_000),
        ErrorCode::BadPicture,
        "a 2x export of a long page is within the limit"
    );
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Boxes give flat runs, edges and long back-references; the larger sizes pass the decoder's window.
    #[test]
    fn every_row_filter_is_undone(
        (width, height) in prop_oneof![9 => (1..40, 1..20), 1 => (300..400, 200..300), 1 => (60_000..60_004, 1..4)],
        boxes in prop::collection::vec(((0..40, 0..20, 1..300, 1..200), any::<Rgba>()), 0..30),
        filter in prop::sample::select(&[Filter::NoFilter, Filter::Sub, Filter::Up, Filter::Avg, Filter::Paeth, Filter::Adaptive]),
        has_alpha: bool,
    ) {
        let opaque = |[red, green, blue, alpha]: Rgba| [red, green, blue, if has_alpha { alpha } else { 255 }];
        let placed = boxes.iter().map(|&((x, y, width, height), color)| (PixelRect::new(x, y, width, height), opaque(color)));
        let picture = crate::drawing(width, height, &placed.collect::<Vec<_>>());
        let color = if has_alpha { ColorType::Rgba } else { ColorType::Rgb };
        let data: Vec<u8> = picture.pixels().iter().flat_map(|pixel| &pixel[..color.samples()]).copied().collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(color);
        encoder.set_filter(filter);
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        prop_assert!(decode(&file).unwrap() == picture);
    }

    #[test]
    fn encoding_loses_nothing(rows in prop::collection::vec(any::<[Rgba; 5]>(), 1..9)) {
        let picture = Picture::from_rgba(5, rows.len() as u32, rows.into_flattened().into_flattened()).unwrap();
        prop_assert_eq!(decode(&encode_png(&picture)).unwrap(), picture);
    }

    #[test]
    fn a_damaged_file_is_decoded_or_refused(format in 0..4usize, place: prop::sample::Index, byte: u8) {
        let mut file = saved_as([ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif][format]);
        *place.get_mut(&mut file) = byte;
        match decode(&file) {
            Ok(picture) => prop_assert!(!picture.bounds().is_empty()),
            Err(failure) => prop_assert!(matches!(failure.code, ErrorCode::BadPicture | ErrorCode::TooLarge)),
        }
    }
}
