//! A bare rectangle of one colour, laid over the scene. Its shape gives it away even where its colour is the
//! game's own, as black nearly always is.

use super::block::{FLAT, was_near};
use super::{Survey, Symptom, describe_color};
use crate::protocol::{GlitchKind, Rgba};
use crate::raster::{Offset, PixelRect};
use crate::watch::glance::{AREA, CELL, Color, GLANCE, Glance, distance};
use crate::watch::heat::{COLUMNS, Heat};

/// The least that it must cover, in pixels of the glance. Flat art has smaller rectangles of its own.
const LEAST_PIXELS: usize = AREA / 70;
/// The share of its outline that must be a new edge. The rest may lie on the frame's rim or on its own colour.
const LEAST_OUTLINED: f32 = 0.3;
/// The share of the outline over which the colour may have spread, as it does around the text on a panel.
const MOST_SPILLED: f32 = 0.05;
/// The share of the outline that must run through the old scene, and not along a border that came with it.
const LEAST_IN_SCENE: f32 = 0.8;
/// The share of it that must stay, since sprites may move over it.
const KEPT: f32 = 0.9;
const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub struct Slab {
    color: Color,
    area: PixelRect,
    /// How many of its pixels had the colour before, and how many had not.
    native: usize,
    covered: usize,
}

fn count(glance: &Glance, area: PixelRect, color: Color) -> usize {
    glance.within(area).filter(|&&pixel| distance(pixel, color) <= FLAT).count()
}

/// The line of pixels just outside one side of `area`, as far as it is in the frame.
fn beside(area: PixelRect, (across, down): (i32, i32)) -> PixelRect {
    let outside = |step: i32, from: i32, to: i32| match step {
        0 => (from, to),
        1 => (to, to + 1),
        _ => (from - 1, from),
    };
    let ((left, right), (top, bottom)) =
        (outside(across, area.left, area.right), outside(down, area.top, area.bottom));
    PixelRect { left, top, right, bottom }.intersection(PixelRect::new(0, 0, GLANCE.0, GLANCE.1))
}

fn grown_over(glance: &Glance, mut area: PixelRect, color: Color) -> PixelRect {
    let is_filled = |line: &PixelRect| !line.is_empty() && count(glance, *line, color) as i64 == line.area();
    loop {
        let wider =
            SIDES.iter().map(|&side| beside(area, side)).filter(is_filled).fold(area, PixelRect::union);
        if wider == area {
            return area;
        }
        area = wider;
    }
}

impl Slab {
    pub fn begins(before: &Survey, now: &Survey) -> Option<Self> {
        let (old, new) = (&before.glance, &now.glance);
        let changes = new.changes(old);
        let is_flat = |&cell: &usize| {
            new.cell_pixels(cell).iter().all(|&pixel| distance(pixel, new.cells[cell].mean) <= 1)
        };
        let seeds: Vec<usize> =
            changes.cells().filter(|&cell| new.cells[cell].edges == 0).filter(is_flat).collect();
        // Whatever else has moved, one of these is likely to lie on it.
        [2, 1, 3]
            .into_iter()
            .find_map(|quarter| Self::around(*seeds.get(seeds.len() * quarter / 4)?, before, now))
    }

    fn around(seed: usize, before: &Survey, now: &Survey) -> Option<Self> {
        let (old, new) = (&before.glance, &now.glance);
        let color = new.cells[seed].mean;
        let corner = Offset { x: (seed % COLUMNS * CELL) as i32, y: (seed / COLUMNS * CELL) as i32 };
        let area = grown_over(new, PixelRect::new(corner.x, corner.y, CELL as i32, CELL as i32), color);
        let native = count(old, area, color);
        let covered = area.area() as usize - native;
        // A rectangle that has only moved brings no more of its colour.
        let gain = now.flats.near(color).saturating_sub(before.flats.near(color)) as usize;
        (covered >= LEAST_PIXELS && gain * 2 >= covered && is_cut_out(area, color, old, new))
            .then_some(Self { color, area, native, covered })
    }
}

/// Whether the colour stops at new straight edges, both ways, with the old scene right behind them.
fn is_cut_out(area: PixelRect, color: Color, before: &Glance, now: &Glance) -> bool {
    let (old, new) = (before.pixels(), now.pixels());
    let has_color = |pixel: Rgba| distance(pixel, color) <= FLAT;
    let (mut outlined, mut spilled, mut in_scene, mut length) = ([0; 2], 0, 0, 0);
    for (across, down) in SIDES {
        let line = beside(area, (across, down));
        for (x, y) in line.rows().flat_map(|y| line.columns().map(move |x| (x, y))) {
            // The pixel next to it may be a blend of both.
            let [inside, outside] = [-1, 1].map(|step| {
                let (x, y) = (x + step * across, y + step * down);
                (y.clamp(0, GLANCE.1 - 1) * GLANCE.0 + x.clamp(0, GLANCE.0 - 1)) as usize
            });
            length += 1;
            outlined[usize::from(across == 0)] +=
                usize::from(!has_color(new[outside]) && !has_color(old[inside]));
            spilled += usize::from(has_color(new[outside]) && !has_color(old[outside]));
            in_scene += usize::from(was_near(new[outside], outside, old));
        }
    }
    let share = |part: usize| part as f32 / length as f32;
    outlined.iter().all(|&side| side >= CELL)
        && share(outlined[0] + outlined[1]) >= LEAST_OUTLINED
        && share(spilled) <= MOST_SPILLED
        && share(in_scene) >= LEAST_IN_SCENE
}

impl Symptom for Slab {
    fn kind(&self) -> GlitchKind {
        GlitchKind::ColorBlock
    }

    fn evidence(&self) -> String {
        format!("A bare rectangle of {} appeared at once.", describe_color(self.color))
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        let covered = count(&now.glance, self.area, self.color).saturating_sub(self.native);
        let is_outlined = |side| {
            let line = beside(self.area.grown(1), side);
            (count(&now.glance, line, self.color) as i64) < line.area()
        };
        (covered as f32 >= self.covered as f32 * KEPT && SIDES.into_iter().any(is_outlined))
            .then(|| Heat::over(self.area))
    }

    fn color(&self) -> Option<Color> {
        Some(self.color)
    }
}
