//! Pictures in memory.

mod picture;
mod rect;

pub use picture::Picture;
pub use rect::{Offset, PixelRect};
