use super::Mask;
use super::mask::{WORD, bounds_of_bits};
use crate::order::Order;
use crate::raster::PixelRect;

/// Pixels in touching cells share a region. At this size the words of a line do, and separate controls do not.
const CELL: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub area: PixelRect,
    pub pixels: u32,
}

impl Region {
    fn absorb(&mut self, other: Region) {
        *self = Region { area: self.area.union(other.area), pixels: self.pixels + other.pixels };
    }
}

/// Groups a mask's pixels by nearness, the largest group first.
pub fn regions(mask: &Mask) -> Vec<Region> {
    // An empty cell on every side saves the flood from checking bounds.
    let columns = (mask.bounds().width() / CELL + 3) as usize;
    let mut cells = vec![Region::default(); columns * (mask.bounds().height() / CELL + 3) as usize];
    for y in mask.bounds().rows() {
        let row = &mut cells[(y / CELL + 1) as usize * columns + 1..];
        for (&word, left) in
            mask.row(y).iter().zip((0..).step_by(WORD as usize)).filter(|(word, _)| **word != 0)
        {
            for shift in (0..WORD).step_by(CELL as usize) {
                let bits = word >> shift & ((1 << CELL) - 1);
                if bits != 0 {
                    let found =
                        Region { area: bounds_of_bits(bits, left + shift, y), pixels: bits.count_ones() };
                    row[((left + shift) / CELL) as usize].absorb(found);
                }
            }
        }
    }

    let mut regions = Vec::new();
    for start in 0..cells.len() {
        if cells[start].pixels > 0 {
            regions.push(flood(&mut cells, columns, start));
        }
    }
    regions.order_by_key(|region| std::cmp::Reverse(region.pixels));
    regions
}

/// Empties the cells connected to `start` into one region.
fn flood(cells: &mut [Region], columns: usize, start: usize) -> Region {
    let mut region = std::mem::take(&mut cells[start]);
    let mut frontier = vec![start];
    while let Some(index) = frontier.pop() {
        for neighbour in
            [index - columns, index, index + columns].into_iter().flat_map(|mid| mid - 1..=mid + 1)
        {
            if cells[neighbour].pixels > 0 {
                region.absorb(std::mem::take(&mut cells[neighbour]));
                frontier.push(neighbour);
            }
        }
    }
    region
}
