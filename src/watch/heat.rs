//! Where in a frame something is, on a coarse grid that is the same for every size of canvas.

use super::GLANCE;
use crate::Result;
use crate::glitch::{Frame, Prediction, paint_heat};
use crate::protocol::FrameRegion;
use crate::raster::{Picture, PixelRect};

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 18;
pub const CELLS: usize = COLUMNS * ROWS;

#[derive(Clone)]
pub struct Heat([bool; CELLS]);

impl Default for Heat {
    fn default() -> Self {
        Self([false; CELLS])
    }
}

fn square(cell: usize) -> PixelRect {
    PixelRect::new((cell % COLUMNS) as i32, (cell / COLUMNS) as i32, 1, 1)
}

impl Heat {
    pub fn of(is_hot: impl FnMut(usize) -> bool) -> Self {
        Self(std::array::from_fn(is_hot))
    }

    pub fn everywhere() -> Self {
        Self([true; CELLS])
    }

    /// The cells that `regions` touch, in a frame of this size.
    pub fn under(regions: &[FrameRegion], size: (i32, i32)) -> Self {
        let touches = |cell, region: &FrameRegion| {
            scaled(square(cell), size).intersects(PixelRect::new(
                region.x,
                region.y,
                region.width,
                region.height,
            ))
        };
        Self::of(|cell| regions.iter().any(|region| touches(cell, region)))
    }

    /// The cells that an area of a glance touches.
    pub fn over(area: PixelRect) -> Self {
        Self::of(|cell| scaled(square(cell), GLANCE).intersects(area))
    }

    pub fn has(&self, cell: usize) -> bool {
        self.0[cell]
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| self.0[cell])
    }

    pub fn count(&self) -> usize {
        self.cells().count()
    }

    /// Of the whole frame.
    pub fn share(&self) -> f32 {
        self.count() as f32 / CELLS as f32
    }

    /// The share of these cells that `other` has too.
    pub fn share_within(&self, other: &Self) -> f32 {
        self.cells().filter(|&cell| other.0[cell]).count() as f32 / self.count().max(1) as f32
    }

    /// The box around it, in a frame of this size.
    pub fn bounds(&self, size: (i32, i32)) -> FrameRegion {
        let area = scaled(self.cells().map(square).fold(PixelRect::default(), PixelRect::union), size);
        FrameRegion { x: area.left, y: area.top, width: area.width(), height: area.height() }
    }

    pub fn paint(&self, picture: Picture) -> Result<Picture> {
        let frame = Frame::new(picture)?;
        // A network sees a portrait frame turned clockwise, and its heat is turned back.
        let turned = |at: usize| (ROWS - 1 - at % ROWS) * COLUMNS + at / ROWS;
        let portrait = frame.is_portrait();
        let values: Vec<f32> =
            (0..CELLS).map(|at| f32::from(self.0[if portrait { turned(at) } else { at }])).collect();
        let prediction = Prediction::new(&frame, 1.0, &values, if portrait { ROWS } else { COLUMNS }, &[])?;
        Ok(paint_heat(&frame, &prediction))
    }
}

fn scaled(cells: PixelRect, (width, height): (i32, i32)) -> PixelRect {
    let (across, down) = (|x| x * width / COLUMNS as i32, |y| y * height / ROWS as i32);
    PixelRect {
        left: across(cells.left),
        top: down(cells.top),
        right: across(cells.right),
        bottom: down(cells.bottom),
    }
}
