//! The `Host` trait over an object written in TypeScript.

use crate::boundary::{from_js, to_js};
use pixelblame::Result;
use pixelblame::host::Host;
use pixelblame::protocol::{Conditions, CssRect, ErrorCode, Failure, ProbeRequest, Stage, Tile};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

type Settled = std::result::Result<JsValue, JsValue>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../../js/runtime/host.ts').Host")]
    pub type JsHost;

    #[wasm_bindgen(method, catch, js_name = prepare)]
    async fn js_prepare(this: &JsHost, width: Option<u32>) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = capture)]
    async fn js_capture(this: &JsHost, area: JsValue) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = ask)]
    async fn js_ask(this: &JsHost, request: JsValue) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = progress)]
    fn js_progress(this: &JsHost, stage: JsValue) -> std::result::Result<(), JsValue>;
}

impl Host for JsHost {
    async fn prepare(&mut self, width: Option<u32>) -> Result<Conditions> {
        read(self.js_prepare(width).await)
    }

    async fn capture(&mut self, area: CssRect) -> Result<Vec<Tile>> {
        read(self.js_capture(to_js(&area)).await)
    }

    async fn ask<Answer: DeserializeOwned>(&mut self, request: ProbeRequest) -> Result<Answer> {
        read(self.js_ask(to_js(&request)).await)
    }

    fn progress(&mut self, stage: Stage) {
        // A host that cannot show progress can still finish the run.
        let _ = self.js_progress(to_js(&stage));
    }
}

fn read<T: DeserializeOwned>(settled: Settled) -> Result<T> {
    from_js(settled.map_err(failure)?, ErrorCode::Internal)
}

fn failure(thrown: JsValue) -> Failure {
    from_js(thrown.clone(), ErrorCode::Internal).unwrap_or_else(|_| {
        let message = js_sys::Reflect::get(&thrown, &"message".into()).unwrap_or(thrown).as_string();
        Failure::new(
            ErrorCode::Internal,
            message.unwrap_or_else(|| "The browser gave an unknown error.".into()),
        )
    })
}
