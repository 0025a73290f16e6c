//! Which pixels of two pictures differ, with no page to explain why.

mod kernel;
mod mask;
mod paint;
mod regions;

pub use kernel::changed_pixels;
pub use mask::{Block, Mask};
pub use paint::paint_changes;
pub use regions::{Region, regions};

use crate::protocol::{ErrorCode, Failure};
use crate::raster::{MAX_PIXELS, Picture};

/// Rounding in colour conversion and compositing moves a channel by up to two levels; #fff to #fafafa is five.
pub const ROUNDING_LEVELS: u8 = 2;

/// A very wide picture and a very tall one are each small, but the mask must cover both.
pub fn check_sizes(first: &Picture, second: &Picture) -> crate::Result<()> {
    let both = first.bounds().union(second.bounds());
    if both.area() as u64 <= MAX_PIXELS {
        return Ok(());
    }
    let (width, height) = (both.width(), both.height());
    let message =
        format!("Together the pictures span {width}×{height} pixels, which is too many. Crop them.");
    Err(Failure::new(ErrorCode::TooLarge, message))
}
