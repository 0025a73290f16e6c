//! A live page and a mockup.

use crate::boundary::{from_js, to_js};
use crate::host::JsHost;
use pixelblame::protocol::{CssRect, CssSize, ErrorCode, Failure};
use pixelblame::raster::{Picture, decode, encode_png};
use wasm_bindgen::prelude::*;

/// A report, with the pictures that it speaks of.
#[wasm_bindgen]
pub struct Comparison(pixelblame::compare::Comparison);

/// Rejects with a `Failure`.
#[wasm_bindgen]
pub async fn compare(
    mut host: JsHost,
    mockup: Vec<u8>,
    #[wasm_bindgen(
        unchecked_param_type = "Partial<import('../../js/runtime/generated/protocol.ts').CompareOptions>"
    )]
    options: JsValue,
) -> Result<Comparison, JsValue> {
    let run = async {
        let options = from_js(options, ErrorCode::BadOptions).map_err(|failure| {
            Failure::new(failure.code, format!("The options cannot be read: {failure}."))
        })?;
        let picture = decode(&mockup)?;
        drop(mockup);
        pixelblame::compare::compare(&mut host, picture, &options).await
    };
    run.await.map(Comparison).map_err(|failure| to_js(&failure))
}

/// The picture's size in its own pixels. Throws a `Failure` if it cannot be a mockup.
#[wasm_bindgen(js_name = checkPicture, unchecked_return_type = "import('../../js/runtime/generated/protocol.ts').CssSize")]
pub fn check_picture(bytes: &[u8]) -> Result<JsValue, JsValue> {
    let picture = decode(bytes).map_err(|failure| to_js(&failure))?;
    Ok(to_js(&CssSize { width: picture.width() as f32, height: picture.height() as f32 }))
}

#[wasm_bindgen]
impl Comparison {
    #[wasm_bindgen(unchecked_return_type = "import('../../js/runtime/generated/protocol.ts').Report")]
    pub fn report(&self) -> JsValue {
        to_js(&self.0.report)
    }

    /// A PNG of a `CssRect` of the page.
    #[wasm_bindgen(js_name = pageCrop)]
    pub fn page_crop(&self, area: JsValue) -> Result<Vec<u8>, JsValue> {
        png(area, |area| self.0.page_crop(area))
    }

    /// A PNG of the place in the mockup that corresponds to a `CssRect` of the page.
    #[wasm_bindgen(js_name = mockupCrop)]
    pub fn mockup_crop(&self, area: JsValue) -> Result<Vec<u8>, JsValue> {
        png(area, |area| self.0.mockup_crop(area))
    }
}

fn png(area: JsValue, crop: impl FnOnce(CssRect) -> Picture) -> Result<Vec<u8>, JsValue> {
    let area = from_js(area, ErrorCode::BadOptions).map_err(|failure| to_js(&failure))?;
    Ok(encode_png(&crop(area)))
}
