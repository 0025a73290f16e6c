//! Opens WebP and GIF. Their decoders are generic, and so are compiled in whichever crate names them: here they can be
//! compiled for size, while the analysis is compiled for speed.

use image::{ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits};
use std::io::Cursor;

/// Reads only the header. The decoder will allocate at most `most_bytes`.
#[inline(never)]
pub fn open(bytes: &[u8], format: ImageFormat, most_bytes: u64) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(most_bytes);
    reader.limits(limits);
    Ok(Box::new(reader.into_decoder()?))
}
