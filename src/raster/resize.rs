use super::Picture;
use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Each new pixel is the mean of the area that it covers, partly covered pixels included.
    Area,
    /// A triangle that widens when shrinking, as Pillow's does.
    Bilinear,
}

pub fn resize(picture: &Picture, width: i32, height: i32, filter: Filter) -> Picture {
    if picture.bounds().is_empty() || width <= 0 || height <= 0 {
        return Picture::filled(width.max(0), height.max(0), [0; 4]);
    }
    let divides = picture.width() % width == 0 && picture.height() % height == 0;
    match filter {
        Filter::Bilinear => convolve(picture, width, height, FilterType::Bilinear),
        Filter::Area if divides => convolve(picture, width, height, FilterType::Box),
        // The library's box takes pixels whole or not at all, which at 1.5x moves edges.
        Filter::Area => {
            let shorter =
                convolve(picture, picture.width(), height, overlap_filter(picture.height(), height));
            convolve(&shorter, width, height, overlap_filter(picture.width(), width))
        }
    }
}

thread_local! {
    /// The smaller pixel's size over the larger one's. The library takes a filter as a bare function,
    /// which can learn this in no other way.
    static PIXEL_RATIO: Cell<f64> = const { Cell::new(1.0) };
}

/// Weighs a source pixel by its overlap with the new one. Holds until the next call.
fn overlap_filter(from: i32, to: i32) -> FilterType {
    PIXEL_RATIO.set(f64::from(from.min(to)) / f64::from(from.max(to)));
    let overlap = |distance: f64| {
        let ratio = PIXEL_RATIO.get();
        ((1.0 + ratio) / 2.0 - distance.abs()).clamp(0.0, ratio)
    };
    fast_image_resize::Filter::new("overlap", overlap, 1.0).map_or(FilterType::Box, FilterType::Custom)
}

fn convolve(picture: &Picture, width: i32, height: i32, filter: FilterType) -> Picture {
    const SIZED: &str = "a picture has four bytes for each pixel";
    // Weighing by alpha takes two more passes and a copy, which opaque pictures can do without.
    let options =
        ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(!picture.is_opaque());
    let source =
        ImageRef::new(picture.width() as u32, picture.height() as u32, picture.bytes(), PixelType::U8x4);
    let mut target = Image::new(width as u32, height as u32, PixelType::U8x4);
    Resizer::new().resize(&source.expect(SIZED), &mut target, &options).expect(SIZED);
    Picture::from_rgba(width as u32, height as u32, target.into_vec()).expect(SIZED)
}
