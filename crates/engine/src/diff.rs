//! Two pictures and no page: `pixelblame diff`.

use crate::boundary::to_js;
use pixelblame::diff::{Mask, ROUNDING_LEVELS, changed_pixels, paint_changes, regions};
use pixelblame::protocol::{ChangedRegion, PictureDiff, PictureSize, Verdict};
use pixelblame::raster::{Picture, decode, encode_png};
use wasm_bindgen::prelude::*;

/// Pixels that stay in the engine's memory.
#[wasm_bindgen]
pub struct Bitmap(Picture);

#[wasm_bindgen]
pub struct Changes {
    mask: Mask,
    sizes: [PictureSize; 2],
}

#[wasm_bindgen]
impl Bitmap {
    /// Decodes a picture file, or throws a `Failure`.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Bitmap, JsValue> {
        decode(file).map(Bitmap).map_err(|failure| to_js(&failure))
    }

    /// Undefined unless there are four bytes for each pixel.
    #[wasm_bindgen(js_name = fromRgba)]
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Option<Bitmap> {
        Picture::from_rgba(width, height, rgba).map(Bitmap)
    }

    /// The pixels in which a channel differs by more than `threshold`, which by default allows for rounding.
    #[wasm_bindgen(js_name = changesFrom)]
    pub fn changes_from(&self, other: &Bitmap, threshold: Option<u8>) -> Result<Changes, JsValue> {
        let pictures = [&self.0, &other.0];
        let sizes = pictures.map(|picture| PictureSize { width: picture.width(), height: picture.height() });
        pixelblame::diff::check_sizes(&self.0, &other.0).map_err(|failure| to_js(&failure))?;
        Ok(Changes { mask: changed_pixels(&self.0, &other.0, threshold.unwrap_or(ROUNDING_LEVELS)), sizes })
    }
}

#[wasm_bindgen]
impl Changes {
    pub fn count(&self) -> u32 {
        self.mask.count() as u32
    }

    #[wasm_bindgen(unchecked_return_type = "import('../../js/runtime/generated/protocol.ts').PictureDiff")]
    pub fn summary(&self) -> JsValue {
        let regions = regions(&self.mask).into_iter().map(|region| ChangedRegion {
            x: region.area.left,
            y: region.area.top,
            width: region.area.width(),
            height: region.area.height(),
            pixels: region.pixels,
        });
        let pixels = self.count();
        let verdict = if pixels == 0 { Verdict::Match } else { Verdict::Differs };
        to_js(&PictureDiff { verdict, pixels, regions: regions.collect(), sizes: self.sizes })
    }

    /// A PNG of the picture, faded, with the changes in red.
    #[wasm_bindgen(js_name = paintOver)]
    pub fn paint_over(&self, picture: &Bitmap) -> Vec<u8> {
        encode_png(&paint_changes(&picture.0, &self.mask))
    }
}
