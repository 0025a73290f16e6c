//! The same scene, suddenly so much brighter that it clips.

use super::{Normal, Survey, Symptom};
use crate::protocol::{EventKind, Rgba};
use crate::watch::glance::{AREA, Color, DISTINCT, Glance};
use crate::watch::heat::{CELLS, Heat};

const CLIPPED: u8 = 252;
/// The least that must clip at once, in pixels of the glance.
const LEAST_PIXELS: usize = AREA / 25;
/// How many times its usual most that must be.
const EXCESS: f32 = 1.3;
/// For each cell that gets darker, as the scene moves, this many must get brighter.
const BRIGHTER_PER_DARKER: usize = 12;
/// Light leaves the scene's edges where they were: at most this share may be in cells that had none.
const NEW_EDGES: f32 = 0.25;

fn is_clipped(pixel: Rgba) -> bool {
    pixel[0].max(pixel[1]).max(pixel[2]) >= CLIPPED
}

pub fn count_clipped(glance: &Glance) -> usize {
    glance.pixels().iter().filter(|&&pixel| is_clipped(pixel)).count()
}

fn clipped_cells(glance: &Glance) -> Heat {
    Heat::of(|cell| glance.cell_pixels(cell).into_iter().filter(|&pixel| is_clipped(pixel)).count() >= 16)
}

pub struct Exposure {
    /// With fewer clipped pixels than this, it has gone.
    least: usize,
    native: Heat,
}

impl Exposure {
    pub fn begins(before: &Survey, now: &Survey, normal: &Normal) -> Option<Self> {
        let gain = now.clipped.saturating_sub(before.clipped);
        if gain < LEAST_PIXELS || (now.clipped as f32) < normal.clipped as f32 * EXCESS {
            return None;
        }
        let (old, new) = (&before.glance.cells, &now.glance.cells);
        let outshines = |a: Color, b: Color| a.iter().zip(b).any(|(&a, b)| a.saturating_sub(b) >= DISTINCT);
        let brighter = (0..CELLS).filter(|&cell| outshines(new[cell].mean, old[cell].mean)).count();
        let darker = (0..CELLS).filter(|&cell| outshines(old[cell].mean, new[cell].mean)).count();
        let new_edges: u32 =
            (0..CELLS).filter(|&cell| old[cell].edges == 0).map(|cell| u32::from(new[cell].edges)).sum();
        let is_lit = brighter * (AREA / CELLS) >= gain / 2 && brighter >= darker * BRIGHTER_PER_DARKER;
        (is_lit && new_edges as f32 <= now.glance.edges as f32 * NEW_EDGES)
            .then(|| Self { least: before.clipped + gain / 2, native: clipped_cells(&before.glance) })
    }
}

impl Symptom for Exposure {
    fn kind(&self) -> EventKind {
        EventKind::Overexposed
    }

    fn evidence(&self) -> String {
        "The scene brightened at once until it clipped, more than this game had before.".into()
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        let clipped = (now.clipped >= self.least).then(|| clipped_cells(&now.glance))?;
        Some(Heat::of(|cell| clipped.has(cell) && !self.native.has(cell)))
    }
}
