//! The same scene, suddenly squeezed into part of the canvas.

use super::{Survey, Symptom};
use crate::protocol::GlitchKind;
use crate::raster::PixelRect;
use crate::watch::glance::{AREA, Color, GLANCE, Glance, Palette, WIDTH, distance};
use crate::watch::heat::Heat;

/// How far compression moves a flat colour, of 255.
const FLAT: u8 = 4;
/// The share of the frame that the bars must gain.
const LEAST_SHARE: f32 = 0.1;
/// The scene must shrink to this share of itself.
const MOST_LEFT: f32 = 0.9;
/// Undoing the squeeze must leave no more than this share of the difference.
const RESCALED: f32 = 0.7;
/// With less than this share left, it is a logo or a message on an empty screen.
const LEAST_LEFT: f32 = 0.2;
/// Even bars that leave this much are those of a cut scene or of another aspect ratio.
const LETTERBOX: f32 = 0.72;
/// The share of their colours that the squeezed scene has in common with the earlier one.
const SAME_COLORS: f32 = 0.75;
/// The share of a bar's lines that held something else before.
const HELD_CONTENT: f32 = 0.02;
/// A rounded corner or a button may take this share of a bar's line.
const STRAYS: f32 = 0.05;
/// The share of its detail that must be in a new place.
const MOVED_SHARE: f32 = 0.25;
/// How far from a corner the bars' colour is read, in pixels of the glance.
const INSET: usize = 3;

/// What is left after trimming whole rows and columns of `color` from each side.
fn content(glance: &Glance, color: Color) -> PixelRect {
    let is_bar = |x: i32, y: i32| distance(glance.pixels()[y as usize * WIDTH + x as usize], color) <= FLAT;
    let (width, height) = GLANCE;
    let in_row = |&y: &i32| (0..width).filter(|&x| !is_bar(x, y)).count() as f32 > width as f32 * STRAYS;
    let in_column = |&x: &i32| (0..height).filter(|&y| !is_bar(x, y)).count() as f32 > height as f32 * STRAYS;
    let (Some(left), Some(top)) = ((0..width).find(in_column), (0..height).find(in_row)) else {
        return PixelRect::default();
    };
    let right = (0..width).rfind(in_column).unwrap_or(left) + 1;
    PixelRect { left, top, right, bottom: (0..height).rfind(in_row).unwrap_or(top) + 1 }
}

/// Without the bars' colour, since a score drawn on a bar keeps it from being trimmed.
fn palette(glance: &Glance, area: PixelRect, bars: Color) -> Palette {
    Palette::of(glance.within(area).filter(|&&pixel| distance(pixel, bars) > FLAT))
}

fn share(area: PixelRect) -> f32 {
    area.area() as f32 / AREA as f32
}

fn is_letterbox(inner: PixelRect) -> bool {
    let off_centre =
        (inner.left + inner.right - GLANCE.0).abs().max((inner.top + inner.bottom - GLANCE.1).abs());
    off_centre <= 2 && (LETTERBOX..1.0).contains(&share(inner))
}

pub fn is_letterboxed(glance: &Glance, color: Color) -> bool {
    is_letterbox(content(glance, color))
}

pub struct Border {
    color: Color,
    inner: PixelRect,
}

impl Border {
    pub fn begins(before: &Survey, now: &Survey) -> Option<Self> {
        // WebGL's viewport hangs from the bottom left and a 2D context's from the top left.
        [INSET * WIDTH + WIDTH - 1 - INSET, AREA - 1 - INSET * WIDTH - INSET].into_iter().find_map(|corner| {
            let [red, green, blue, _] = now.glance.pixels()[corner];
            Self::of_color([red, green, blue], &before.glance, &now.glance)
        })
    }

    fn of_color(color: Color, before: &Glance, now: &Glance) -> Option<Self> {
        let (outer, inner) = (content(before, color), content(now, color));
        if share(inner) > share(outer) * MOST_LEFT || is_letterbox(inner) {
            return None;
        }
        if share(outer) >= LEAST_SHARE && is_rescaled(before, outer, now, inner) {
            return Some(Self { color, inner });
        }
        if share(outer) - share(inner) < LEAST_SHARE || share(inner) < LEAST_LEFT {
            return None;
        }
        let in_bars = |at: &usize| !inner.contains((at % WIDTH) as i32, (at / WIDTH) as i32);
        let lost =
            (0..AREA).filter(in_bars).filter(|&at| distance(before.pixels()[at], color) > FLAT).count();
        let held_content = lost as f32 >= (AREA as i64 - inner.area()) as f32 * HELD_CONTENT;
        let is_same_scene = palette(now, inner, color).overlap(&palette(before, outer, color)) >= SAME_COLORS;
        (has_moved(before, now) && held_content && is_same_scene && is_framed(now, inner, color))
            .then_some(Self { color, inner })
    }
}

/// Whether `inner` now shows what `outer` did, far better than the same place does. That holds for sprites on
/// a plain background too, as long as they have hardly moved.
fn is_rescaled(before: &Glance, outer: PixelRect, now: &Glance, inner: PixelRect) -> bool {
    let unlike = |from: PixelRect| {
        let origin = |x: i32, y: i32| {
            let x = from.left + (2 * (x - inner.left) + 1) * from.width() / (2 * inner.width());
            let y = from.top + (2 * (y - inner.top) + 1) * from.height() / (2 * inner.height());
            before.pixels()[y as usize * WIDTH + x as usize]
        };
        let origins = inner.rows().flat_map(|y| inner.columns().map(move |x| origin(x, y)));
        now.within(inner).zip(origins).map(|(&new, old)| u32::from(distance(new, old))).sum::<u32>() as f32
    };
    unlike(outer) < unlike(inner) * RESCALED
}

/// Whether what is left has been redrawn elsewhere. If not, something at the edge has merely gone.
fn has_moved(before: &Glance, now: &Glance) -> bool {
    Heat::of(|cell| now.cells[cell].edges > 0).share_within(&now.changes(before)) >= MOVED_SHARE
}

/// Whether the scene runs up to the bars. Sprites on a plain background leave most of their box's outline empty.
fn is_framed(glance: &Glance, inner: PixelRect, color: Color) -> bool {
    let core = inner.grown(-2);
    let outline = inner
        .grown(-1)
        .rows()
        .flat_map(|y| inner.grown(-1).columns().map(move |x| (x, y)))
        .filter(|&(x, y)| !core.contains(x, y));
    let filled: Vec<bool> = outline
        .map(|(x, y)| distance(glance.pixels()[y as usize * WIDTH + x as usize], color) > FLAT)
        .collect();
    filled.iter().filter(|&&is| is).count() * 3 >= filled.len()
}

impl Symptom for Border {
    fn kind(&self) -> GlitchKind {
        GlitchKind::BlackBorder
    }

    fn evidence(&self) -> String {
        format!("The scene shrank at once to {:.0}% of the canvas.", share(self.inner) * 100.0)
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        let inner = content(&now.glance, self.color);
        let scene = Heat::over(self.inner);
        let is_same_box = self.inner.grown(2).encloses(inner) && share(inner) * 2.0 >= share(self.inner);
        is_same_box.then(|| Heat::of(|cell| !scene.has(cell)))
    }

    fn color(&self) -> Option<Color> {
        Some(self.color)
    }
}
