//! Ever more blurred copies of the luminance around one area, all at full resolution.

use super::vision::Display;
use crate::raster::{Offset, Picture, PixelRect};

pub const LEVELS: usize = 8;

/// Burt and Adelson's kernel: the middle tap, its neighbours, and theirs.
const TAPS: [f32; 3] = [0.4, 0.25, 0.05];
/// How far the last level looks, at two pixels a level.
const REACH: i32 = 2 * (LEVELS as i32 - 1);

/// Its buffers are reused from one area to the next.
#[derive(Default)]
pub struct Pyramid {
    window: PixelRect,
    levels: [Vec<f32>; LEVELS],
    half_blurred: Vec<f32>,
}

impl Pyramid {
    /// Past the picture's edge its outermost pixels repeat.
    pub fn build(&mut self, picture: &Picture, area: PixelRect, display: &Display) {
        self.window = area.grown(REACH);
        let base = &mut self.levels[0];
        base.clear();
        for y in self.window.rows() {
            let row = picture.row(y.clamp(0, picture.height() - 1));
            let last = picture.width() - 1;
            base.extend(self.window.columns().map(|x| display.luminance(row[x.clamp(0, last) as usize])));
        }

        // The window is blurred as one long line. What wraps round its sides never gets past the margin.
        let (stride, length) = (self.window.width() as usize, base.len());
        self.half_blurred.resize(length, 0.0);
        for level in 1..LEVELS {
            let (sharper, blurred) = self.levels.split_at_mut(level);
            blurred[0].resize(length, 0.0);
            let needed = 2 * (level - 1) * stride..length - 2 * (level - 1) * stride;
            blur(&sharper[level - 1][needed.clone()], &mut self.half_blurred[needed.clone()], 1);
            blur(&self.half_blurred[needed.clone()], &mut blurred[0][needed], stride);
        }
    }

    /// Every level's value at a pixel of the area.
    pub fn at(&self, pixel: Offset) -> [f32; LEVELS] {
        let Offset { x, y } = pixel - self.window.origin();
        let index = (y * self.window.width() + x) as usize;
        std::array::from_fn(|level| self.levels[level][index])
    }
}

/// Leaves two steps at each end of `target` as they were.
fn blur(source: &[f32], target: &mut [f32], step: usize) {
    let length = source.len() - 4 * step;
    let [far, near, middle, next, last] = [0, 1, 2, 3, 4].map(|tap| &source[tap * step..][..length]);
    let target = &mut target[2 * step..][..length];
    for i in 0..length {
        target[i] = TAPS[0] * middle[i] + TAPS[1] * (near[i] + next[i]) + TAPS[2] * (far[i] + last[i]);
    }
}
