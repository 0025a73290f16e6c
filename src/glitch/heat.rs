use super::{Frame, THRESHOLD};
use crate::order::Order;
use crate::protocol::{FramePoint, FrameRegion};
use crate::raster::{Offset, PixelRect};
use std::cmp::Ordering;

/// A saliency map breaks up into hundreds of specks, and nobody reads past the strongest few.
const MOST_REGIONS: usize = 12;
/// Cells a side in a map made from areas, and the heat on them but for the peak.
const AREA_CELLS: i32 = 96;
const AREA_HEAT: f32 = 0.95;

/// A network's heat map, turned back to lie over its frame.
pub struct Heat {
    values: Vec<f32>,
    cells: PixelRect,
    frame: PixelRect,
}

impl Heat {
    /// `values` are whole rows of `width` cells, as the network gave them for `frame`.
    pub fn over(frame: &Frame, values: &[f32], width: usize) -> Self {
        let height = values.len() / width;
        let (values, width, height) = if frame.is_portrait() {
            let columns = (0..width).rev().flat_map(|x| values[x..].iter().step_by(width));
            (columns.copied().collect(), height, width)
        } else {
            (values.to_vec(), width, height)
        };
        let cells = PixelRect::new(0, 0, width as i32, height as i32);
        Self { values, cells, frame: frame.picture().bounds() }
    }

    /// Hot on each of the frame's `areas`, and hottest in the middle of the first.
    pub fn on(frame: &Frame, areas: &[PixelRect]) -> Self {
        let cells = PixelRect::new(0, 0, AREA_CELLS, AREA_CELLS);
        let grid = Self { values: Vec::new(), cells, frame: frame.picture().bounds() };
        let holds = |area: PixelRect, point: Offset| area.contains(point.x, point.y);
        let heat_of = |cell| {
            let pixels = grid.to_frame(single(cell));
            if areas.first().is_some_and(|first| holds(pixels, first.centre())) {
                1.0
            } else if areas.iter().any(|&area| holds(area, pixels.centre())) {
                AREA_HEAT
            } else {
                0.0
            }
        };
        Self { values: each_cell(cells).map(heat_of).collect(), ..grid }
    }

    /// The centre of the hottest cell.
    pub fn peak(&self) -> FramePoint {
        // A sure fault saturates many cells; the one with the hottest neighbours lies inside it.
        let warmth = |cell| (self.at(cell), self.around(cell).map(|near| self.at(near)).sum::<f32>());
        let hottest = each_cell(self.cells)
            .max_by(|&a, &b| warmth(a).partial_cmp(&warmth(b)).unwrap_or(Ordering::Equal))
            .unwrap_or_default();
        let Offset { x, y } = self.to_frame(single(hottest)).centre();
        FramePoint { x, y }
    }

    /// The heat from which a cell of a glitched frame is on the fault. The score can cross the
    /// threshold where no single cell does; the fault is then the upper half of what heat there is.
    pub fn fault_level(&self) -> f32 {
        let hottest = self.values.iter().copied().fold(0.0, f32::max);
        if hottest >= THRESHOLD { THRESHOLD } else { (hottest / 2.0).max(f32::MIN_POSITIVE) }
    }

    /// Boxes around the connected cells that reach `level`, the one with most heat first.
    pub fn regions(&self, level: f32) -> Vec<FrameRegion> {
        let mut unclaimed: Vec<bool> = self.values.iter().map(|&heat| heat >= level).collect();
        let mut claim = |cell| std::mem::take(&mut unclaimed[self.index(cell)]);
        let mut found = Vec::new();
        for start in each_cell(self.cells) {
            if !claim(start) {
                continue;
            }
            let (mut pending, mut bounds, mut total) = (vec![start], single(start), 0.0);
            while let Some(cell) = pending.pop() {
                bounds = bounds.union(single(cell));
                total += self.at(cell);
                pending.extend(self.around(cell).filter(|&near| claim(near)));
            }
            found.push((total, self.to_frame(bounds)));
        }
        found.order_by(|a, b| b.0.total_cmp(&a.0));
        let region = |area: PixelRect| FrameRegion {
            x: area.left,
            y: area.top,
            width: area.width(),
            height: area.height(),
        };
        found.into_iter().take(MOST_REGIONS).map(|(_, area)| region(area)).collect()
    }

    /// The heat at each pixel of one of the frame's rows, interpolated between the cells' centres.
    pub fn along_row(&self, y: i32) -> Vec<f32> {
        let (above, below, down) = between(y, self.frame.height(), self.cells.height());
        let blend = |x| mix(self.at(Offset { x, y: above }), self.at(Offset { x, y: below }), down);
        let row: Vec<f32> = self.cells.columns().map(blend).collect();
        let spread = |x| {
            let (left, right, across) = between(x, self.frame.width(), self.cells.width());
            mix(row[left as usize], row[right as usize], across)
        };
        self.frame.columns().map(spread).collect()
    }

    fn index(&self, cell: Offset) -> usize {
        (cell.y * self.cells.width() + cell.x) as usize
    }

    fn at(&self, cell: Offset) -> f32 {
        self.values[self.index(cell)]
    }

    fn around(&self, cell: Offset) -> impl Iterator<Item = Offset> {
        each_cell(single(cell).grown(1).intersection(self.cells))
    }

    /// Rounds outwards, so that a cell smaller than a pixel still covers one.
    fn to_frame(&self, cells: PixelRect) -> PixelRect {
        let across = |x| f64::from(x) * f64::from(self.frame.width()) / f64::from(self.cells.width());
        let down = |y| f64::from(y) * f64::from(self.frame.height()) / f64::from(self.cells.height());
        PixelRect {
            left: across(cells.left) as i32,
            top: down(cells.top) as i32,
            right: across(cells.right).ceil() as i32,
            bottom: down(cells.bottom).ceil() as i32,
        }
    }
}

fn single(cell: Offset) -> PixelRect {
    PixelRect::new(cell.x, cell.y, 1, 1)
}

fn each_cell(area: PixelRect) -> impl Iterator<Item = Offset> {
    area.rows().flat_map(move |y| area.columns().map(move |x| Offset { x, y }))
}

/// The two cells whose centres lie either side of a pixel, and how far it is towards the second.
fn between(pixel: i32, pixels: i32, cells: i32) -> (i32, i32, f32) {
    let position = ((pixel as f32 + 0.5) * cells as f32 / pixels as f32 - 0.5).max(0.0);
    let first = position as i32;
    (first, (first + 1).min(cells - 1), position - first as f32)
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
