use pixelblame::protocol::{ErrorCode, Failure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub fn to_js(value: &impl Serialize) -> JsValue {
    // Flattened structs serialise as maps, which JavaScript should see as plain objects.
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    value.serialize(&serializer).unwrap_or_else(JsValue::from)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue, code: ErrorCode) -> Result<T, Failure> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Failure::new(code, error.to_string().trim_start_matches("Error: ")))
}
