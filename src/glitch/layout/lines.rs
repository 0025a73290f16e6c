use crate::protocol::Rgba;
use crate::raster::{Picture, PixelRect};
use std::ops::Range;

/// Close enough that a line of text cannot hide between two of them.
pub const LINE_COUNT: usize = 64;
/// A step between neighbours of more than this many grey levels is an edge, not shading or dither.
pub const EDGE_STEP: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Across,
    Down,
}

/// Evenly spaced rows or columns of a picture, in grey and at its full resolution: scaling would
/// blur what is exactly equal into what is merely alike.
pub struct Lines {
    direction: Direction,
    length: usize,
    /// The picture's size in the other direction.
    breadth: usize,
    levels: Vec<u8>,
}

impl Lines {
    pub fn through(picture: &Picture, direction: Direction) -> Self {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let (length, breadth) =
            if direction == Direction::Across { (width, height) } else { (height, width) };
        let places: [usize; LINE_COUNT] =
            std::array::from_fn(|line| (2 * line + 1) * breadth / (2 * LINE_COUNT));
        let mut levels = vec![0; LINE_COUNT * length];
        match direction {
            Direction::Across => {
                for (line, y) in levels.chunks_exact_mut(length).zip(places) {
                    for (level, &pixel) in line.iter_mut().zip(picture.row(y as i32)) {
                        *level = grey(pixel);
                    }
                }
            }
            // Row by row all the same, which is the order of the pixels in memory.
            Direction::Down => {
                for (y, row) in picture.pixels().chunks_exact(width).enumerate() {
                    for (line, x) in levels.chunks_exact_mut(length).zip(places) {
                        line[y] = grey(row[x]);
                    }
                }
            }
        }
        Self { direction, length, breadth, levels }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, u8> {
        self.levels.chunks_exact(self.length)
    }

    /// The part of the picture that holds the stretch `along` of the given lines.
    pub fn area(&self, along: Range<usize>, lines: Range<usize>) -> PixelRect {
        let (start, end) = (along.start as i32, along.end as i32);
        let first = (lines.start * self.breadth / LINE_COUNT) as i32;
        let last = (lines.end * self.breadth).div_ceil(LINE_COUNT) as i32;
        match self.direction {
            Direction::Across => PixelRect { left: start, top: first, right: end, bottom: last },
            Direction::Down => PixelRect { left: first, top: start, right: last, bottom: end },
        }
    }
}

/// Laid over white, like the network's input.
fn grey(pixel: Rgba) -> u8 {
    let [red, green, blue, alpha] = pixel.map(u32::from);
    (255 - (((255 - (red + 2 * green + blue) / 4) * (alpha + 1)) >> 8)) as u8
}

pub fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}
