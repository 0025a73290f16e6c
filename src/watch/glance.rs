//! A frame, small enough to be measured sixty times a second.

use super::heat::{CELLS, COLUMNS, Heat};
use crate::Result;
use crate::protocol::{ErrorCode, Failure, Rgba};
use crate::raster::Picture;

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
        let edges = cells.iter().map(|cell| u32::from(cell.edges)).sum();
        Ok(Self { time, cells, edges, palette: Palette::of(picture.pixels()), picture })
    }

    pub fn pixels(&self) -> &[Rgba] {
        self.picture.pixels()
    }

    pub fn cell_pixels(&self, cell: usize) -> [Rgba; CELL * CELL] {
        let mut indices = pixels_in(cell);
        std::array::from_fn(|_| indices.next().map_or([0; 4], |at| self.pixels()[at]))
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
        self.pixels().iter().zip(other.pixels()).filter(|(a, b)| a != b).count()
    }

    /// The mean colour of the cells that `heat` marks.
    pub fn color_under(&self, heat: &Heat) -> Color {
        let sum = |channel: usize| heat.cells().map(|cell| usize::from(self.cells[cell].mean[channel])).sum();
        std::array::from_fn(|channel| usize::checked_div(sum(channel), heat.count()).unwrap_or(0) as u8)
    }
}

pub fn pixels_in(cell: usize) -> impl Iterator<Item = usize> {
    let corner = cell / COLUMNS * CELL * WIDTH + cell % COLUMNS * CELL;
    (0..CELL * CELL).map(move |at| corner + at / CELL * WIDTH + at % CELL)
}

fn measure(pixels: &[Rgba], cell: usize) -> Cell {
    let (mut sums, mut edges) = ([0u32; 3], 0);
    for at in pixels_in(cell) {
        let pixel = pixels[at];
        let right = if (at + 1) % WIDTH == 0 { pixel } else { pixels[at + 1] };
        let below = pixels.get(at + WIDTH).copied().unwrap_or(pixel);
        edges += u8::from(distance(pixel, right).max(distance(pixel, below)) >= EDGE);
        for (sum, level) in sums.iter_mut().zip(pixel) {
            *sum += u32::from(level);
        }
    }
    Cell { mean: sums.map(|sum| (sum / (CELL * CELL) as u32) as u8), edges }
}
