//! A frame, small enough to be measured sixty times a second.

use super::heat::{CELLS, COLUMNS, Heat};
use crate::Result;
use crate::protocol::{ErrorCode, Failure, Rgba};
use crate::raster::{Picture, PixelRect};
use bytemuck::cast;
use wide::{u8x16, u32x4};

pub const WIDTH: usize = 256;
pub const HEIGHT: usize = 144;
pub const AREA: usize = WIDTH * HEIGHT;
/// Frames are point-sampled to this width and height. Averaging would turn noise grey and invent colours.
pub const GLANCE: (i32, i32) = (WIDTH as i32, HEIGHT as i32);
pub const CELL: usize = WIDTH / COLUMNS;

/// Colours this far apart in some channel, of 255, are plainly different.
pub const DISTINCT: u8 = 32;
/// Neighbours this far apart make an edge. Dim art has little more, and dithering has less.
const EDGE: u8 = 12;
/// A cell has changed when its mean has moved this far.
const MOVED: u8 = 10;
/// A blank screen may keep this many edges: a cursor, or a few stars.
const STRAY_EDGES: u32 = 8;
/// The share of their colours that two frames of one scene have in common, however the camera has moved.
const SAME_SCENE: f32 = 0.7;
/// A palette counts every this many pixels. It shares no factor with the width, so no column is favoured.
const PALETTE_STRIDE: usize = 7;

pub type Color = [u8; 3];

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub mean: Color,
    /// How many of its pixels lie on an edge.
    pub edges: u8,
}

pub struct Glance {
    pub time: f64,
    picture: Picture,
    pub cells: [Cell; CELLS],
    pub edges: u32,
    pub palette: Palette,
}

/// How many pixels have each colour, at three bits a channel.
pub struct Palette([u32; 512]);

pub fn bin_of([red, green, blue, _]: Rgba) -> usize {
    usize::from(red >> 5) << 6 | usize::from(green >> 5) << 3 | usize::from(blue >> 5)
}

impl Palette {
    pub fn of<'a>(pixels: impl IntoIterator<Item = &'a Rgba>) -> Self {
        let mut counts = [0; 512];
        pixels.into_iter().for_each(|&pixel| counts[bin_of(pixel)] += 1);
        Self(counts)
    }

    pub fn has(&self, bin: usize) -> bool {
        self.0[bin] > 0
    }

    /// The share of their pixels that the two have in common, from 0 to 1.
    pub fn overlap(&self, other: &Self) -> f32 {
        let [own, others] = [self, other].map(|palette| palette.0.iter().sum::<u32>().max(1) as f32);
        self.0.iter().zip(&other.0).map(|(&a, &b)| (a as f32 / own).min(b as f32 / others)).sum()
    }
}

/// The largest difference in any colour channel.
pub fn distance<const A: usize, const B: usize>(a: [u8; A], b: [u8; B]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

pub fn cell_of(pixel: usize) -> usize {
    pixel / WIDTH / CELL * COLUMNS + pixel % WIDTH / CELL
}

impl Glance {
    pub fn new(time: f64, picture: Picture) -> Result<Self> {
        if (picture.width(), picture.height()) != GLANCE {
            return Err(Failure::new(
                ErrorCode::BadPicture,
                format!("A glance must be {WIDTH}×{HEIGHT} pixels."),
            ));
        }
        let cells: [Cell; CELLS] = std::array::from_fn(|cell| measure(picture.pixels(), cell));
        let palette = Palette::of(picture.pixels().iter().step_by(PALETTE_STRIDE));
        let edges = cells.iter().map(|cell| u32::from(cell.edges)).sum();
        Ok(Self { time, cells, edges, palette, picture })
    }

    pub fn pixels(&self) -> &[Rgba] {
        self.picture.pixels()
    }

    pub fn within(&self, area: PixelRect) -> impl Iterator<Item = &Rgba> {
        area.rows().filter(move |_| !area.is_empty()).flat_map(move |y| &self.picture.row(y)[area.span()])
    }

    pub fn cell_pixels(&self, cell: usize) -> [Rgba; CELL * CELL] {
        let mut block = [[0; 4]; CELL * CELL];
        for (row, from) in block.chunks_exact_mut(CELL).zip(self.pixels()[corner_of(cell)..].chunks(WIDTH)) {
            row.copy_from_slice(&from[..CELL]);
        }
        block
    }

    pub fn is_blank(&self) -> bool {
        self.edges <= STRAY_EDGES
            && self.cells.iter().all(|cell| distance(cell.mean, self.cells[0].mean) < MOVED)
    }

    pub fn shows_scene_of(&self, other: &Self) -> bool {
        // Two sparse screens share their background, and little else.
        let alike_in_detail = self.edges.min(other.edges) * 2 >= self.edges.max(other.edges);
        alike_in_detail && self.palette.overlap(&other.palette) >= SAME_SCENE
    }

    /// The cells that differ from `other`'s.
    pub fn changes(&self, other: &Self) -> Heat {
        Heat::of(|cell| distance(self.cells[cell].mean, other.cells[cell].mean) >= MOVED)
    }

    /// How many pixels differ at all.
    pub fn moved_pixels(&self, other: &Self) -> usize {
        let word = |&pixel| u32::from_ne_bytes(pixel);
        self.pixels().iter().zip(other.pixels()).map(|(a, b)| usize::from(word(a) != word(b))).sum()
    }

    /// The mean colour of the cells that `heat` marks.
    pub fn color_under(&self, heat: &Heat) -> Color {
        let sum = |channel: usize| heat.cells().map(|cell| usize::from(self.cells[cell].mean[channel])).sum();
        std::array::from_fn(|channel| usize::checked_div(sum(channel), heat.count()).unwrap_or(0) as u8)
    }
}

fn corner_of(cell: usize) -> usize {
    cell / COLUMNS * CELL * WIDTH + cell % COLUMNS * CELL
}

pub fn pixels_in(cell: usize) -> impl Iterator<Item = usize> {
    (0..CELL * CELL).map(move |at| corner_of(cell) + at / CELL * WIDTH + at % CELL)
}

/// Four pixels from `at` on.
fn quad(pixels: &[Rgba], at: usize) -> u8x16 {
    pixels[at..].first_chunk::<4>().map_or(u8x16::ZERO, |&four| cast(four))
}

/// All ones for each of four pixels that is within `tolerance` of its partner.
fn alike(a: u8x16, b: u8x16, tolerance: u8) -> u32x4 {
    let excess = (a.max(b) - a.min(b)).saturating_sub(u8x16::splat(tolerance));
    cast::<_, u32x4>(excess).simd_eq(u32x4::ZERO)
}

/// The sum of lanes that were counted by subtracting masks.
fn total(lanes: u32x4) -> u32 {
    lanes.to_array().iter().sum()
}

/// Four pixels at a time, since this runs on every frame.
fn measure(pixels: &[Rgba], cell: usize) -> Cell {
    let every_other_byte = u32x4::splat(0x00ff_00ff);
    let [mut red_blue, mut green_alpha, mut smooth] = [u32x4::ZERO; 3];
    for part in 0..CELL * CELL / 4 {
        let at = corner_of(cell) + part / 2 * WIDTH + part % 2 * 4;
        // At the right and at the bottom, the neighbour on the other side stands in.
        let beside = if (at + 4).is_multiple_of(WIDTH) { at - 1 } else { at + 1 };
        let below = if at + WIDTH >= AREA { at - WIDTH } else { at + WIDTH };
        let own = quad(pixels, at);
        smooth -= alike(own, quad(pixels, beside), EDGE - 1) & alike(own, quad(pixels, below), EDGE - 1);
        red_blue += cast::<_, u32x4>(own) & every_other_byte;
        green_alpha += (cast::<_, u32x4>(own) >> 8) & every_other_byte;
    }
    let (red_blue, count) = (total(red_blue), (CELL * CELL) as u32);
    let sums = [red_blue & 0xffff, total(green_alpha) & 0xffff, red_blue >> 16];
    Cell { mean: sums.map(|sum| (sum / count) as u8), edges: (count - total(smooth)) as u8 }
}
