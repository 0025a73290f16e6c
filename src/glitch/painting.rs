use super::frame::over_white;
use super::heat::mix;
use super::{Frame, Prediction, THRESHOLD};
use crate::raster::Picture;

const WARM: [f32; 3] = [255.0, 214.0, 0.0];
const HOT: [f32; 3] = [255.0, 48.0, 0.0];
/// The tint at full heat: strong enough to find, and thin enough to see the fault through.
const STRONGEST_TINT: f32 = 0.5;
/// Cold parts are dimmed to this, which sets the fault apart even in red and yellow art.
const COLD_BRIGHTNESS: f32 = 0.55;
/// The outline is this fraction of the frame's longer side, so that it survives being shown small.
const OUTLINE_SHARE: i32 = 320;

/// The frame under its heat map, with a white line around the fault if it has one.
pub fn paint_heat(frame: &Frame, prediction: &Prediction) -> Picture {
    let heat = prediction.heat();
    let level = if prediction.is_glitch() { heat.fault_level() } else { f32::INFINITY };
    let mut painted = frame.picture().clone();
    let (width, height) = (painted.width(), painted.height());
    let outline = (width.max(height) / OUTLINE_SHARE).max(1);
    for y in 0..height {
        let (row, below) = (heat.along_row(y), heat.along_row((y + outline).min(height - 1)));
        for (x, pixel) in painted.row_mut(y).iter_mut().enumerate() {
            let right = row[(x + outline as usize).min(row.len() - 1)];
            let on_outline = [right, below[x]].iter().any(|&near| (near >= level) != (row[x] >= level));
            let [red, green, blue] = if on_outline { [255; 3] } else { tinted(over_white(*pixel), row[x]) };
            *pixel = [red, green, blue, 255];
        }
    }
    painted
}

fn tinted(color: [u8; 3], heat: f32) -> [u8; 3] {
    let brightness = mix(COLD_BRIGHTNESS, 1.0, (heat / THRESHOLD).min(1.0));
    std::array::from_fn(|channel| {
        let tint = mix(WARM[channel], HOT[channel], heat * heat);
        mix(f32::from(color[channel]) * brightness, tint, heat * STRONGEST_TINT) as u8
    })
}
