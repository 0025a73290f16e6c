//! Colours that faults have far more often than art does. They prove nothing alone, but settle a network's doubt.

use crate::protocol::{FramePoint, Rgba};
use crate::raster::{Picture, PixelRect};

/// How far around a point is looked at, as a share of the frame's longer side: about one cell of a heat map.
const REACH: f32 = 0.025;
/// The share of those pixels that must be telltale.
const LEAST_SHARE: f32 = 0.4;
/// A channel this low, of 255, is off; one this high is lit.
const OFF: u8 = 3;
const LIT: u8 = 90;

/// Clipped, or the magenta or cyan that stands in for a missing texture, however it is shaded.
fn is_telltale([red, green, blue, _]: Rgba) -> bool {
    let is_mixed_with_blue = |level: u8| level.abs_diff(blue) <= blue / 16;
    let is_stand_in = green <= OFF && is_mixed_with_blue(red) || red <= OFF && is_mixed_with_blue(green);
    red.max(green).max(blue) == u8::MAX || blue > LIT && is_stand_in
}

pub fn surround(picture: &Picture, FramePoint { x, y }: FramePoint) -> bool {
    let reach = (picture.width().max(picture.height()) as f32 * REACH).ceil() as i32;
    let area = PixelRect::new(x, y, 0, 0).grown(reach).intersection(picture.bounds());
    let pixels = area.rows().flat_map(|y| &picture.row(y)[area.span()]);
    pixels.filter(|&&pixel| is_telltale(pixel)).count() as f32 >= area.area() as f32 * LEAST_SHARE
}
