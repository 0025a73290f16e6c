//! Brightness, blurred until two rasterisers' drawings of one word look alike.

use crate::protocol::Rgba;
use crate::raster::{Picture, PixelRect};

/// Lets a vector load start at any value.
const OVERRUN: usize = 16;

pub struct Plane {
    bounds: PixelRect,
    values: Vec<u8>,
}

/// Weighted as JPEG weighs it, so that chroma subsampling leaves it alone.
pub fn luma([red, green, blue, _]: Rgba) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

/// Slices compare byte by byte in WebAssembly; a fold without an early exit is vectorised.
pub fn same_pixels(first: &[Rgba], second: &[Rgba]) -> bool {
    let differences = first.iter().zip(second).map(|(&a, &b)| u32::from_le_bytes(a) ^ u32::from_le_bytes(b));
    first.len() == second.len() && differences.fold(0, |all, difference| all | difference) == 0
}

impl Plane {
    /// Blurs by 1-4-6-4-1 across, where glyph positions are fractional, and by 1-2-1 down.
    pub fn of(picture: &Picture) -> Self {
        let (width, height) = (picture.width() as usize, picture.height());
        let mut values = vec![0; width * height as usize + OVERRUN];
        if picture.bounds().is_empty() {
            return Self { bounds: picture.bounds(), values };
        }
        let mut padded = vec![0; width + 4];
        let mut rows = [vec![0; width], vec![0; width], vec![0; width]];
        blur_across(picture.row(0), &mut padded, &mut rows[2]);
        rows[1] = rows[2].clone();
        for (y, out) in (0..height).zip(values.chunks_exact_mut(width)) {
            rows.rotate_left(1);
            let [above, middle, below] = &mut rows;
            let next = picture.row((y + 1).min(height - 1));
            blur_across(next, &mut padded, below);
            for (((out, above), middle), below) in out.iter_mut().zip(&*above).zip(&*middle).zip(&*below) {
                *out = ((above + 2 * middle + below + 32) >> 6) as u8;
            }
        }
        Self { bounds: picture.bounds(), values }
    }

    pub fn bounds(&self) -> PixelRect {
        self.bounds
    }

    pub fn stride(&self) -> usize {
        self.bounds.right as usize
    }

    /// The values from a point inside the plane to its end, and a vector's worth more.
    pub fn from(&self, x: i32, y: i32) -> &[u8] {
        &self.values[y as usize * self.stride() + x as usize..]
    }

    /// The darkest and brightest value in the part of `area` that is inside.
    pub fn range(&self, area: PixelRect) -> Option<(u8, u8)> {
        let area = area.intersection(self.bounds);
        let values = area.rows().flat_map(|y| &self.from(area.left, y)[..area.width() as usize]);
        (!area.is_empty())
            .then(|| values.fold((255, 0), |(low, high), &value| (value.min(low), value.max(high))))
    }
}

fn blur_across(row: &[Rgba], padded: &mut [u16], out: &mut [u16]) {
    let width = row.len();
    for (value, &pixel) in padded[2..].iter_mut().zip(row) {
        // As one word, which the compiler vectorises; as four bytes it does not.
        let word = u32::from_le_bytes(pixel);
        *value = ((77 * (word & 255) + 150 * (word >> 8 & 255) + 29 * (word >> 16 & 255) + 128) >> 8) as u16;
    }
    let (first, last) = (padded[2], padded[width + 1]);
    padded[..2].fill(first);
    padded[width + 2..].fill(last);
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|start| &padded[start..start + width]);
    for x in 0..width.min(out.len()) {
        out[x] = a[x] + 4 * (b[x] + d[x]) + 6 * c[x] + e[x];
    }
}
