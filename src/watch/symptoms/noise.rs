//! Random or misread pixels. Art mixes two or three colours in a small area, and keeps them in patches.

use super::{Normal, Survey, Symptom};
use crate::protocol::{GlitchKind, Rgba};
use crate::watch::glance::{CELL, Color, Glance, bin_of};
use crate::watch::heat::{CELLS, Heat};

/// Fewer cells than this are a sprite's worth.
const FEWEST_CELLS: usize = 3;
/// How far above the game's usual disorder it must be.
const EXCESS: f32 = 1.3;
/// Cells that had this share of the level already have only crept up to it.
const CREEP: f32 = 0.75;
/// Four colours that meet are scattered too.
const FEWEST_COLORS: f32 = 8.0;

type Block = [Rgba; CELL * CELL];
type Measure = fn(&Block) -> f32;

/// A way for a cell to be in disorder, and the least of it that counts. Busy art reaches one, but seldom all.
const MEASURES: [(Measure, f32); 3] = [(scatter, 22.0), (variety, 24.0), (stripes, 50.0)];

/// The geometric mean of the colours' spread along their three principal axes, in levels. Uniform noise has 74.
fn scatter(pixels: &Block) -> f32 {
    if variety(pixels) < FEWEST_COLORS {
        return 0.0;
    }
    let mut sums = [0; 9];
    for pixel in pixels {
        let [r, g, b, _] = pixel.map(i32::from);
        let terms = [r, g, b, r * r, g * g, b * b, r * g, r * b, g * b];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
    let [r, g, b, rr, gg, bb, rg, rb, gb] = sums.map(|sum| f64::from(sum) / pixels.len() as f64);
    let (rr, gg, bb, rg, rb, gb) = (rr - r * r, gg - g * g, bb - b * b, rg - r * g, rb - r * b, gb - g * b);
    let determinant = rr * (gg * bb - gb * gb) - rg * (rg * bb - gb * rb) + rb * (rg * gb - gg * rb);
    determinant.max(0.0).cbrt().sqrt() as f32
}

/// How many plainly different colours there are. Uniform noise has 60.
fn variety(pixels: &Block) -> f32 {
    let mut seen = [0u64; 8];
    pixels.iter().map(|&pixel| bin_of(pixel)).for_each(|bin| seen[bin / 64] |= 1 << (bin % 64));
    seen.iter().map(|bits| bits.count_ones()).sum::<u32>() as f32
}

/// How much further the hue jumps between rows than along them, in levels, as when the row pitch is wrong.
fn stripes(pixels: &Block) -> f32 {
    let jump = |(above, below): (&Rgba, &Rgba)| {
        let [r, g, b] = [0, 1, 2].map(|channel| i32::from(above[channel]) - i32::from(below[channel]));
        r.max(g).max(b) - r.min(g).min(b)
    };
    let mean = |offset: usize| {
        pixels.iter().zip(&pixels[offset..]).map(jump).sum::<i32>() as f32 / (pixels.len() - offset) as f32
    };
    mean(CELL) - mean(1)
}

/// Each measure, for each cell.
pub struct Disorder([[f32; MEASURES.len()]; CELLS]);

impl Disorder {
    pub fn of(glance: &Glance) -> Self {
        Self(std::array::from_fn(|cell| {
            let is_busy = usize::from(glance.cells[cell].edges) >= CELL;
            let pixels = is_busy.then(|| glance.cell_pixels(cell));
            MEASURES.map(|(measure, _)| pixels.as_ref().map_or(0.0, measure))
        }))
    }

    fn above(&self, measure: usize, level: f32) -> Heat {
        Heat::of(|cell| self.0[cell][measure] >= level)
    }
}

/// For each measure, the most that a few cells of one frame have reached.
#[derive(Default)]
pub struct UsualDisorder([f32; MEASURES.len()]);

impl UsualDisorder {
    pub fn raise_to(&mut self, disorder: &Disorder) {
        for (measure, usual) in self.0.iter_mut().enumerate() {
            let mut cells = disorder.0.map(|cell| cell[measure]);
            *usual = usual.max(*cells.select_nth_unstable_by(FEWEST_CELLS - 1, |a, b| b.total_cmp(a)).1);
        }
    }
}

pub struct Noise {
    measure: usize,
    level: f32,
    fewest: usize,
}

impl Noise {
    pub fn begins(before: &Survey, now: &Survey, normal: &Normal) -> Option<Self> {
        let by_measure = (0..MEASURES.len()).filter_map(|measure| {
            let level = MEASURES[measure].1.max(normal.disorder.0[measure] * EXCESS);
            let earlier = before.disorder.above(measure, level * CREEP).count();
            let count = now.disorder.above(measure, level).count();
            let fewest = (count / 8).max(FEWEST_CELLS - 1);
            (count >= FEWEST_CELLS + 2 * earlier).then_some((count, Self { measure, level, fewest }))
        });
        by_measure.max_by_key(|found| found.0).map(|found| found.1)
    }
}

impl Symptom for Noise {
    fn kind(&self) -> GlitchKind {
        GlitchKind::Noise
    }

    fn evidence(&self) -> String {
        "Jumbled pixels appeared at once, more mixed than anything this game had shown.".into()
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        Some(now.disorder.above(self.measure, self.level)).filter(|heat| heat.count() >= self.fewest)
    }

    fn color(&self) -> Option<Color> {
        Some([128; 3])
    }
}
