use super::diagnosis::diagnose;
use super::heat::Heat;
use super::layout::{Finding, find_fault};
use super::{Frame, THRESHOLD, telltale};
use crate::Result;
use crate::protocol::{ErrorCode, Failure, FrameVerdict, GlitchKind};

/// A fast sigmoid overshoots 0 and 1 by a rounding error; logits overshoot by far more.
const ROUNDING: f32 = 1e-3;
/// From any lower, telltale colours flagged clean validation pictures too.
const DOUBT: std::ops::Range<f32> = 0.25..THRESHOLD;

/// A network's outputs for one frame, checked.
pub struct Prediction {
    score: f32,
    heat: Heat,
    likeliest_kind: Option<GlitchKind>,
}

impl Prediction {
    /// `heat` holds rows of `heat_width` cells; `kinds` is empty if the model has no such output.
    pub fn new(frame: &Frame, score: f32, heat: &[f32], heat_width: usize, kinds: &[f32]) -> Result<Self> {
        if heat.is_empty() || !heat.len().is_multiple_of(heat_width) {
            let message = format!("A heat map of {} cells does not make rows of {heat_width}.", heat.len());
            return Err(Failure::new(ErrorCode::BadModel, message));
        }
        let score = probability("score", score)?;
        let all = |name, values: &[f32]| -> Result<Vec<f32>> {
            values.iter().map(|&value| probability(name, value)).collect()
        };
        let heat = Heat::over(frame, &all("heat", heat)?, heat_width);
        let kinds = GlitchKind::ALL.into_iter().zip(all("kinds", kinds)?);
        let likeliest_kind = kinds.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(kind, _)| kind);
        Ok(Self { score, heat, likeliest_kind })
    }

    /// A mirrored frame, a copied area or a black border is measured, so it overrules the network. Where the
    /// network is in doubt, the colours at its peak decide.
    pub fn with_measures_of(self, frame: &Frame) -> Self {
        if let Some(Finding { kind, areas }) = find_fault(frame.picture()) {
            return Self { score: 1.0, heat: Heat::on(frame, &areas), likeliest_kind: Some(kind) };
        }
        let is_settled = DOUBT.contains(&self.score) && telltale::surround(frame.picture(), self.heat.peak());
        Self { score: if is_settled { THRESHOLD } else { self.score }, ..self }
    }

    pub(super) fn is_glitch(&self) -> bool {
        self.score >= THRESHOLD
    }

    pub(super) fn heat(&self) -> &Heat {
        &self.heat
    }
}

fn probability(output: &str, value: f32) -> Result<f32> {
    if (-ROUNDING..=1.0 + ROUNDING).contains(&value) {
        return Ok(value.clamp(0.0, 1.0));
    }
    let message = format!(
        "The model's {output} output holds {value}, but must lie between 0 and 1. \
         Export it with its sigmoid or softmax."
    );
    Err(Failure::new(ErrorCode::BadModel, message))
}

pub fn judge(frame: &Frame, prediction: &Prediction) -> FrameVerdict {
    let Prediction { score, heat, likeliest_kind } = prediction;
    let glitch = prediction.is_glitch();
    let kind = likeliest_kind.filter(|_| glitch);
    FrameVerdict {
        glitch,
        score: *score,
        kind,
        peak: heat.peak(),
        regions: if glitch { heat.regions(heat.fault_level()) } else { Vec::new() },
        blank: frame.is_blank(),
        diagnosis: glitch.then(|| diagnose(kind)),
    }
}
