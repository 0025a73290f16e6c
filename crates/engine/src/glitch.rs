//! Either side of the network, which runs in the inference module.

use crate::boundary::to_js;
use pixelblame::glitch::{Frame, Prediction, judge, paint_heat};
use pixelblame::protocol::{ErrorCode, Failure};
use pixelblame::raster::{Picture, decode, encode_png};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('./inference.js').Prediction")]
    pub type NetworkOutput;

    #[wasm_bindgen(method, getter)]
    fn score(this: &NetworkOutput) -> f32;
    #[wasm_bindgen(method, getter)]
    fn heat(this: &NetworkOutput) -> Vec<f32>;
    #[wasm_bindgen(method, getter, js_name = heatWidth)]
    fn heat_width(this: &NetworkOutput) -> usize;
    #[wasm_bindgen(method, getter)]
    fn kinds(this: &NetworkOutput) -> Vec<f32>;
}

#[wasm_bindgen]
pub struct GameFrame(Frame);

#[wasm_bindgen]
impl GameFrame {
    #[wasm_bindgen(js_name = fromFile)]
    pub fn from_file(bytes: &[u8]) -> Result<GameFrame, JsValue> {
        decode(bytes).and_then(Frame::new).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Result<GameFrame, JsValue> {
        let picture = Picture::from_rgba(width, height, rgba)
            .ok_or_else(|| Failure::new(ErrorCode::BadPicture, "The pixels do not match the frame's size."));
        picture.and_then(Frame::new).map(Self).map_err(thrown)
    }

    /// `into` holds three planes of this size.
    #[wasm_bindgen(js_name = writeTensor)]
    pub fn write_tensor(&self, width: i32, height: i32, into: &js_sys::Float32Array) {
        into.copy_from(&self.0.tensor(width, height));
    }

    #[wasm_bindgen(unchecked_return_type = "import('../../js/runtime/generated/protocol.ts').FrameVerdict")]
    pub fn judge(&self, output: &NetworkOutput) -> Result<JsValue, JsValue> {
        Ok(to_js(&judge(&self.0, &self.prediction(output)?)))
    }

    /// A PNG of the frame under its heat map.
    #[wasm_bindgen(js_name = heatMap)]
    pub fn heat_map(&self, output: &NetworkOutput) -> Result<Vec<u8>, JsValue> {
        Ok(encode_png(&paint_heat(&self.0, &self.prediction(output)?)))
    }

    fn prediction(&self, output: &NetworkOutput) -> Result<Prediction, JsValue> {
        Prediction::new(&self.0, output.score(), &output.heat(), output.heat_width(), &output.kinds())
            .map(|prediction| prediction.with_measures_of(&self.0))
            .map_err(thrown)
    }
}

fn thrown(failure: Failure) -> JsValue {
    to_js(&failure)
}
