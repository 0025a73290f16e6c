//! Watching a running game.

use crate::boundary::{from_js, to_js};
use pixelblame::protocol::{ErrorCode, Failure};
use pixelblame::raster::Picture;
use pixelblame::watch;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "import type * as Watch from '../../js/runtime/generated/protocol.ts';";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Pick<ImageData, 'width' | 'height' | 'data'>")]
    pub type Pixels;

    #[wasm_bindgen(method, getter)]
    fn width(this: &Pixels) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Pixels) -> u32;
    #[wasm_bindgen(method, getter)]
    fn data(this: &Pixels) -> Vec<u8>;
}

fn picture(pixels: &Pixels) -> Result<Picture, JsValue> {
    Picture::from_rgba(pixels.width(), pixels.height(), pixels.data()).ok_or_else(|| {
        to_js(&Failure::new(ErrorCode::BadPicture, "The pixels do not match the frame's size."))
    })
}

fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    from_js(value, ErrorCode::BadOptions).map_err(|failure| to_js(&failure))
}

#[wasm_bindgen(js_name = findSeams, unchecked_return_type = "Watch.FrameRegion[]")]
pub fn find_seams(frame: &Pixels) -> Result<JsValue, JsValue> {
    Ok(to_js(&watch::find_seams(&picture(frame)?)))
}

#[wasm_bindgen]
pub struct Watcher(watch::Watcher);

#[wasm_bindgen]
impl Watcher {
    #[wasm_bindgen(constructor)]
    pub fn new(first_id: u32) -> Self {
        Self(watch::Watcher::new(first_id))
    }

    #[wasm_bindgen(js_name = setIntended)]
    pub fn set_intended(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Watch.Look[]")] looks: JsValue,
    ) -> Result<(), JsValue> {
        read(looks).map(|looks| self.0.set_intended(looks))
    }

    /// `width` and `height` are the canvas's. Returns whether a clip should keep this frame.
    pub fn frame(&mut self, time: f64, glance: &Pixels, width: i32, height: i32) -> Result<bool, JsValue> {
        self.0.frame(time, picture(glance)?, (width, height)).map_err(|failure| to_js(&failure))
    }

    pub fn tick(&mut self, time: f64) {
        self.0.tick(time);
    }

    pub fn signal(
        &mut self,
        time: f64,
        #[wasm_bindgen(unchecked_param_type = "Watch.Signal")] signal: JsValue,
    ) -> Result<(), JsValue> {
        read(signal).map(|signal| self.0.signal(time, signal))
    }

    #[wasm_bindgen(js_name = takeDue, unchecked_return_type = "Watch.Due | undefined")]
    pub fn take_due(&mut self, time: f64) -> JsValue {
        to_js(&self.0.take_due(time))
    }

    pub fn sampled(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Watch.Sample")] sample: JsValue,
    ) -> Result<(), JsValue> {
        read(sample).map(|sample| self.0.sampled(&sample))
    }

    pub fn finish(&mut self, time: f64) {
        self.0.finish(time);
    }

    #[wasm_bindgen(js_name = takeChanges, unchecked_return_type = "Watch.EventChanges")]
    pub fn take_changes(&mut self) -> JsValue {
        to_js(&self.0.take_changes())
    }

    /// The RGBA pixels of `frame` under the event's heat map.
    #[wasm_bindgen(js_name = paintHeat)]
    pub fn paint_heat(&self, id: u32, frame: &Pixels) -> Result<Vec<u8>, JsValue> {
        let painted = self.0.paint_heat(id, picture(frame)?).map_err(|failure| to_js(&failure))?;
        Ok(painted.bytes().to_vec())
    }
}
