//! The inputs and outputs that a glitch model must have.

use tract_onnx::prelude::*;

pub const EXPECTED: &str = "A glitch model is an ONNX file with fixed float32 shapes: the input \
    frame [1,3,H,W] with H <= W <= 2048, and the outputs score [1], heat [1,1,h,w] and, optionally, kinds [1,8].";

/// Wider inputs could exhaust the 4 GB that a wasm module has.
const WIDEST: usize = 2048;

/// A model's sizes, and the position of each output.
#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub heat_width: usize,
    pub score: usize,
    pub heat: usize,
    pub kinds: Option<usize>,
}

struct Port<'a> {
    name: &'a str,
    fact: &'a TypedFact,
}

/// Read before the model is typed, which may rename what produces them.
pub fn output_names(model: &InferenceModel) -> Vec<String> {
    model.outputs.iter().map(|&outlet| model.outlet_label(outlet).unwrap_or_default().to_owned()).collect()
}

impl Layout {
    /// Fails with a description of what the model has instead.
    pub fn of(model: &TypedModel, output_names: &[String]) -> TractResult<Self> {
        let port = |name, outlet| model.outlet_fact(outlet).map(|fact| Port { name, fact });
        let inputs = model.inputs.iter().map(|&outlet| port(model.node(outlet.node).name.as_str(), outlet));
        let inputs = inputs.collect::<TractResult<Vec<_>>>()?;
        let outputs = output_names.iter().zip(&model.outputs).map(|(name, &outlet)| port(name, outlet));
        let outputs = outputs.collect::<TractResult<Vec<_>>>()?;
        Self::matching(&inputs, &outputs).ok_or_else(|| {
            TractError::msg(format!("It takes {} and gives {}", list(&inputs), list(&outputs)))
        })
    }

    fn matching(inputs: &[Port], outputs: &[Port]) -> Option<Self> {
        let [input @ Port { name: "frame", .. }] = inputs else { return None };
        let &[1, 3, height @ (1..), width @ ..=WIDEST] = input.shape()? else { return None };
        let position = |name| outputs.iter().position(|port| port.name == name);
        let (score, heat, kinds) = (position("score")?, position("heat")?, position("kinds"));
        let &[1, 1, (1..), heat_width @ (1..)] = outputs[heat].shape()? else { return None };
        let fits = width >= height
            && matches!(outputs[score].shape(), Some([1]))
            && kinds.is_none_or(|kinds| matches!(outputs[kinds].shape(), Some([1, 8])));
        fits.then_some(Self { width, height, heat_width, score, heat, kinds })
    }
}

impl Port<'_> {
    /// `None` unless the shape is fixed and the elements are float32.
    fn shape(&self) -> Option<&[usize]> {
        self.fact.shape.as_concrete().filter(|_| self.fact.datum_type == DatumType::F32)
    }

    fn describe(&self) -> String {
        let sizes: Vec<String> = self.fact.shape.iter().map(ToString::to_string).collect();
        let elements = match self.fact.datum_type {
            DatumType::F32 => String::new(),
            other => format!(" of {other:?}"),
        };
        format!("{} [{}]{elements}", self.name, sizes.join(","))
    }
}

fn list(ports: &[Port]) -> String {
    if ports.is_empty() {
        return "nothing".into();
    }
    ports.iter().map(Port::describe).collect::<Vec<_>>().join(", ")
}
