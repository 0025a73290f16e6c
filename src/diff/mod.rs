//! Which pixels of two pictures differ, with no page to explain why.

mod kernel;
mod mask;
mod regions;

pub use kernel::changed_pixels;
pub use mask::{Block, Mask};
pub use regions::{Region, regions};

/// Rounding in colour conversion and compositing moves a channel by up to two levels; #fff to #fafafa is five.
pub const ROUNDING_LEVELS: u8 = 2;
