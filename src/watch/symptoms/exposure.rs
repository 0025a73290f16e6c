//! The same scene, suddenly brighter than the game has ever been.

use super::{Normal, Survey, Symptom};
use crate::protocol::{GlitchKind, Rgba};
use crate::watch::glance::{AREA, Color, Glance};
use crate::watch::heat::{CELLS, COLUMNS, Heat};

const CLIPPED: u8 = 252;
/// The least that must clip at once, in pixels of the glance, and how many times its usual most that must be.
const LEAST_CLIPPED: usize = AREA / 25;
const CLIPPED_EXCESS: f32 = 1.3;
/// Or else the frame's mean must rise this many levels at once, and as far past its usual most.
const LEAST_RISE: f32 = 20.0;
/// A cell is brighter than another from this many levels on.
const BRIGHTER: i32 = 10;
/// For each cell that gets darker, as the scene moves, this many must get brighter.
const BRIGHTER_PER_DARKER: usize = 12;
/// Light keeps the order of dark and bright: this share of the steps between cells must have gone the same way
/// before. After a cut half do, and around a new panel none.
const SAME_STEPS: f32 = 0.7;

#[derive(Clone, Copy, Default)]
pub struct Light {
    clipped: usize,
    mean: f32,
}

fn is_clipped(pixel: Rgba) -> bool {
    pixel[0].max(pixel[1]).max(pixel[2]) >= CLIPPED
}

fn level(color: Color) -> i32 {
    color.into_iter().map(i32::from).sum::<i32>() / 3
}

impl Light {
    pub fn of(glance: &Glance) -> Self {
        Self {
            clipped: glance.pixels().iter().map(|&pixel| usize::from(is_clipped(pixel))).sum(),
            mean: glance.cells.iter().map(|cell| level(cell.mean)).sum::<i32>() as f32 / CELLS as f32,
        }
    }

    pub fn raise_to(&mut self, other: Self) {
        *self = Self { clipped: self.clipped.max(other.clipped), mean: self.mean.max(other.mean) };
    }
}

fn keeps_order(before: &Glance, now: &Glance) -> bool {
    let pairs = (0..CELLS - COLUMNS).flat_map(|cell| [(cell, cell + 1), (cell, cell + COLUMNS)]);
    let (mut steps, mut kept) = (0, 0);
    for (a, b) in pairs {
        let [old, new] =
            [before, now].map(|glance| level(glance.cells[a].mean) - level(glance.cells[b].mean));
        if new.abs() >= BRIGHTER {
            steps += 1;
            kept += i32::from(old.signum() == new.signum());
        }
    }
    kept as f32 >= steps as f32 * SAME_STEPS
}

pub struct Exposure {
    /// Halfway between the frames before and after. Below that, it has gone.
    least: Light,
    lit: Heat,
}

impl Exposure {
    pub fn begins(before: &Survey, now: &Survey, normal: &Normal) -> Option<Self> {
        let (old, new, usual) = (before.light, now.light, normal.light);
        let clips = new.clipped >= old.clipped + LEAST_CLIPPED
            && new.clipped as f32 >= usual.clipped as f32 * CLIPPED_EXCESS;
        if !clips && new.mean < old.mean.max(usual.mean) + LEAST_RISE {
            return None;
        }
        let rise = |cell: usize| level(now.glance.cells[cell].mean) - level(before.glance.cells[cell].mean);
        let (lit, dimmed) =
            (Heat::of(|cell| rise(cell) >= BRIGHTER), Heat::of(|cell| rise(cell) <= -BRIGHTER));
        let is_lit = lit.count() * (AREA / CELLS) >= LEAST_CLIPPED
            && lit.count() >= dimmed.count() * BRIGHTER_PER_DARKER;
        // A bright block of colour clips too, but covers a part of the scene and leaves no detail in it.
        let bare = lit.cells().filter(|&cell| now.glance.cells[cell].edges == 0).count();
        let is_block = lit.share() < 0.5 && bare * 3 > lit.count();
        let least = if clips {
            Light { clipped: old.clipped.midpoint(new.clipped), mean: 0.0 }
        } else {
            Light { clipped: 0, mean: old.mean.midpoint(new.mean) }
        };
        (is_lit && !is_block && keeps_order(&before.glance, &now.glance)).then_some(Self { least, lit })
    }
}

impl Symptom for Exposure {
    fn kind(&self) -> GlitchKind {
        GlitchKind::Overexposed
    }

    fn evidence(&self) -> String {
        "The scene brightened at once, past anything this game had shown.".into()
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        (now.light.clipped >= self.least.clipped && now.light.mean >= self.least.mean)
            .then(|| self.lit.clone())
    }
}
