//! Runs a glitch model with tract. What goes in and what comes out is the engine's business.

mod contract;
mod kernel;

use contract::Layout;
use tract_onnx::prelude::*;
use wasm_bindgen::prelude::*;

/// A model that keeps to the contract, optimised for its one input size.
#[wasm_bindgen]
pub struct Network {
    plan: Arc<TypedRunnableModel>,
    layout: Layout,
}

/// A network's outputs for one frame.
#[wasm_bindgen(getter_with_clone)]
pub struct Prediction {
    pub score: f32,
    /// Row by row.
    pub heat: Vec<f32>,
    #[wasm_bindgen(js_name = heatWidth)]
    pub heat_width: usize,
    /// Empty if the model does not tell kinds apart.
    pub kinds: Vec<f32>,
}

#[wasm_bindgen]
impl Network {
    #[wasm_bindgen(constructor)]
    pub fn new(onnx: &[u8]) -> Result<Network, JsError> {
        Self::load(onnx).map_err(|error| JsError::new(&format!("{error:#}. {}", contract::EXPECTED)))
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.layout.width
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// `frame` holds the red, green and blue planes, each `width` by `height`.
    pub fn run(&self, frame: &[f32]) -> Result<Prediction, JsError> {
        self.predict(frame).map_err(|error| JsError::new(&format!("It failed to run: {error:#}.")))
    }
}

impl Network {
    fn load(mut onnx: &[u8]) -> TractResult<Self> {
        let model = tract_onnx::onnx()
            .model_for_read(&mut onnx)
            .map_err(|error| error.context("It cannot be read as ONNX"))?;
        let names = contract::output_names(&model);
        let model = model.into_typed().map_err(|error| error.context("tract cannot run it"))?;
        let layout = Layout::of(&model, &names)?;
        Ok(Self { plan: model.into_optimized()?.into_runnable()?, layout })
    }

    fn predict(&self, frame: &[f32]) -> TractResult<Prediction> {
        let Layout { width, height, heat_width, score, heat, kinds } = self.layout;
        let input = Tensor::from_shape(&[1, 3, height, width], frame)?;
        let outputs = self.plan.run(tvec![input.into()])?;
        let values = |output: usize| -> TractResult<Vec<f32>> {
            Ok(outputs[output].try_as_plain_ram()?.as_slice()?.to_vec())
        };
        Ok(Prediction {
            score: outputs[score].cast_to_scalar()?,
            heat: values(heat)?,
            heat_width,
            kinds: kinds.map(values).transpose()?.unwrap_or_default(),
        })
    }
}
