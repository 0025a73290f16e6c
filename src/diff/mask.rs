use crate::raster::{Offset, PixelRect};

/// Pixels in a word; the lowest bit is the leftmost.
pub(super) const WORD: i32 = 64;

/// A set of pixels, one bit each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    bounds: PixelRect,
    stride: usize,
    words: Vec<u64>,
}

/// A square of a mask, one word wide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub origin: Offset,
    pub rows: [u64; WORD as usize],
}

impl Mask {
    pub fn new(width: i32, height: i32) -> Self {
        let stride = (width as usize).div_ceil(WORD as usize);
        Self { bounds: PixelRect::new(0, 0, width, height), stride, words: vec![0; stride * height as usize] }
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    pub fn row(&self, y: i32) -> &[u64] {
        &self.words[y as usize * self.stride..][..self.stride]
    }

    pub(super) fn row_mut(&mut self, y: i32) -> &mut [u64] {
        &mut self.words[y as usize * self.stride..][..self.stride]
    }

    pub fn contains(&self, x: i32, y: i32) -> bool {
        self.bounds.contains(x, y) && self.row(y)[(x / WORD) as usize] >> (x % WORD) & 1 == 1
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn set(&mut self, area: PixelRect) {
        self.update(area, |word, bits| word | bits);
    }

    pub fn clear(&mut self, area: PixelRect) {
        self.update(area, |word, bits| word & !bits);
    }

    fn update(&mut self, area: PixelRect, change: impl Fn(u64, u64) -> u64) {
        let area = area.intersection(self.bounds);
        for y in area.rows() {
            let (first, last) = (area.left / WORD, (area.right - 1) / WORD);
            let words = &mut self.row_mut(y)[first as usize..=last as usize];
            for (word, left) in words.iter_mut().zip((first * WORD..).step_by(WORD as usize)) {
                *word = change(*word, bits_between(area.left - left, area.right - left));
            }
        }
    }

    /// The blocks that hold any pixel, in reading order.
    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        let tops = self.bounds.rows().step_by(WORD as usize);
        tops.flat_map(|top| (0..self.stride).map(move |column| (top, column))).filter_map(|(top, column)| {
            let mut block = Block::empty(Offset { x: column as i32 * WORD, y: top });
            for (row, y) in block.rows.iter_mut().zip(top..self.bounds.bottom) {
                *row = self.row(y)[column];
            }
            (!block.is_empty()).then_some(block)
        })
    }
}

impl Block {
    pub const SIDE: i32 = WORD;

    pub fn empty(origin: Offset) -> Self {
        Self { origin, rows: [0; WORD as usize] }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|&row| row == 0)
    }

    pub fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    pub fn count_in(&self, area: PixelRect) -> u32 {
        let area = area.moved(Offset::ZERO - self.origin).intersection(PixelRect::new(0, 0, WORD, WORD));
        let columns = bits_between(area.left, area.right);
        area.rows().map(|y| (self.rows[y as usize] & columns).count_ones()).sum()
    }

    /// The smallest rectangle around its pixels.
    pub fn bounds(&self) -> PixelRect {
        let rows = self.rows.iter().zip(self.origin.y..);
        rows.fold(PixelRect::default(), |all, (&row, y)| all.union(bounds_of_bits(row, self.origin.x, y)))
    }

    pub fn pixels(&self) -> impl Iterator<Item = Offset> + '_ {
        self.rows.iter().zip(self.origin.y..).flat_map(|(&row, y)| {
            let remaining = std::iter::successors(Some(row), |bits| Some(bits & bits.wrapping_sub(1)));
            let left = self.origin.x;
            remaining
                .take_while(|&bits| bits != 0)
                .map(move |bits| Offset { x: left + bits.trailing_zeros() as i32, y })
        })
    }

    /// Adds a pixel that lies in this block's square.
    pub fn insert(&mut self, pixel: Offset) {
        let Offset { x, y } = pixel - self.origin;
        self.rows[y as usize] |= 1 << x;
    }
}

/// The rectangle around the set bits of a word that starts at `left`, `y`; empty if it has none.
pub(super) fn bounds_of_bits(bits: u64, left: i32, y: i32) -> PixelRect {
    let (first, end) = (bits.trailing_zeros() as i32, WORD - bits.leading_zeros() as i32);
    PixelRect { left: left + first, top: y, right: left + end, bottom: y + 1 }
}

fn bits_between(start: i32, end: i32) -> u64 {
    let below = |position: i32| ((1u128 << position.clamp(0, WORD)) - 1) as u64;
    below(end) & !below(start)
}
