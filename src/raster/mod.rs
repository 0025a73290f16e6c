//! Pictures in memory.

mod decode;
mod encode;
mod picture;
mod rect;
mod resize;

pub use decode::{MAX_FILE_BYTES, MAX_PIXELS, decode};
pub use encode::encode_png;
pub use picture::Picture;
pub use rect::{Offset, PixelRect};
pub use resize::{Filter, resize};
