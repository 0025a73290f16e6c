//! A patch of one picture, to be recognised in another whatever its colours.

use super::plane::Plane;
use crate::raster::{Offset, PixelRect};
use wide::{i16x8, i32x4, u8x16};

const LANES: usize = 8;
/// Below this variance per pixel a patch is flat, or compression noise.
const FLAT_VARIANCE: f32 = 2.0;
const PROBES: usize = 4;
/// A probe compares two pixels this far apart: about a stem and the gap beside it.
const PROBE_REACH: usize = 3;

/// Each row has its mean taken out. All words share their rows' means (dark between baseline and
/// x-height), so with them in, any word would resemble any other.
#[derive(Clone)]
pub struct Template {
    pub width: i32,
    pub height: i32,
    rows: Vec<i16x8>,
    /// All ones over the lanes of a row's last vector that are inside.
    tail: i16x8,
    norm: f32,
    /// The steepest steps, which a search checks before it correlates.
    probes: [(Offset, i16); PROBES],
}

impl Template {
    /// `None` if the area is flat or not wholly inside.
    pub fn cut(plane: &Plane, area: PixelRect) -> Option<Self> {
        let width = area.width() as usize;
        if width <= PROBE_REACH || area.is_empty() || !plane.bounds().encloses(area) {
            return None;
        }
        let mut rows = Vec::with_capacity(width.div_ceil(LANES) * area.height() as usize);
        let mut probes = [(Offset::ZERO, 0_i16); PROBES];
        let mut energy = 0.0;
        for y in area.rows() {
            let row = &plane.from(area.left, y)[..width];
            let sum: usize = row.iter().map(|&value| usize::from(value)).sum();
            // In eighths, so that rounding leaves a row's sum near zero.
            let mean = ((sum * 8 + width / 2) / width) as i16;
            for chunk in row.chunks(LANES) {
                let values = i16x8::from(std::array::from_fn(|lane| {
                    chunk.get(lane).map_or(0, |&value| i16::from(value) * 8 - mean)
                }));
                energy += values.dot(values).reduce_add() as f32;
                rows.push(values);
            }
            for x in 0..width - PROBE_REACH {
                let step = i16::from(row[x + PROBE_REACH]) - i16::from(row[x]);
                let probe = &mut probes[x * PROBES / (width - PROBE_REACH)];
                if step.abs() > probe.1.abs() {
                    *probe = (Offset { x: x as i32, y: y - area.top }, step);
                }
            }
        }
        let tail = i16x8::from(std::array::from_fn(|lane| -i16::from(lane <= (width - 1) % LANES)));
        let textured = energy / 64.0 >= FLAT_VARIANCE * area.area() as f32;
        textured.then(|| Self {
            width: area.width(),
            height: area.height(),
            rows,
            tail,
            norm: energy.sqrt(),
            probes,
        })
    }

    pub fn area_at(&self, at: Offset) -> PixelRect {
        PixelRect::new(at.x, at.y, self.width, self.height)
    }

    /// From -1 to 1; 0 where the plane is flat or ends.
    pub fn correlation(&self, plane: &Plane, at: Offset) -> f32 {
        if !plane.bounds().encloses(self.area_at(at)) {
            return 0.0;
        }
        let vectors = (self.width as usize).div_ceil(LANES);
        let (mut products, mut variance) = (0.0, 0.0);
        for (y, row) in (at.y..).zip(self.rows.chunks_exact(vectors)) {
            let values = plane.from(at.x, y);
            let (mut product, mut square, mut sum) = (i32x4::ZERO, i32x4::ZERO, i32x4::ZERO);
            for (index, &own) in row.iter().enumerate() {
                let bytes = values[index * LANES..].first_chunk::<16>().copied().unwrap_or_default();
                let mut other = i16x8::from_u8x16_low(u8x16::from(bytes));
                if index + 1 == vectors {
                    other &= self.tail;
                }
                // Centred roughly, which keeps the rounding of the row's mean from mattering.
                product += own.dot(other - i16x8::splat(i16::from(values[0])));
                square += other.dot(other);
                sum += other.dot(i16x8::ONE);
            }
            let sum = i64::from(sum.reduce_add());
            products += product.reduce_add() as f32;
            variance += (i64::from(square.reduce_add()) * i64::from(self.width) - sum * sum) as f32;
        }
        let variance = variance / self.width as f32;
        if variance < FLAT_VARIANCE / 2.0 * (self.width * self.height) as f32 {
            return 0.0;
        }
        products / (self.norm * variance.sqrt())
    }

    /// Every position in `window` that correlates by at least `least`.
    pub fn search(&self, plane: &Plane, window: PixelRect, least: f32) -> Vec<(Offset, f32)> {
        let bounds = plane.bounds();
        let window = window.intersection(PixelRect::new(
            0,
            0,
            bounds.right - self.width + 1,
            bounds.bottom - self.height + 1,
        ));
        let probes = self.probes.map(|(at, step)| (at.y as usize * plane.stride() + at.x as usize, step));
        let mut found = Vec::new();
        for y in window.rows() {
            let values = plane.from(window.left, y);
            for (index, x) in window.columns().enumerate() {
                let agrees = |&(at, step): &(usize, i16)| {
                    let seen = i16::from(values[index + at + PROBE_REACH]) - i16::from(values[index + at]);
                    seen * step.signum() >= step.abs() / 5
                };
                if probes.iter().all(agrees) {
                    let score = self.correlation(plane, Offset { x, y });
                    found.extend((score >= least).then_some((Offset { x, y }, score)));
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Picture;
    use proptest::collection::vec;

    /// A blot of 12 by 6 cells, each two pixels square, in `ink` on `ground`.
    fn blot(cells: &[bool], at: Offset, ink: u8, ground: u8) -> Plane {
        let mut picture = Picture::filled(120, 80, [ground, ground, ground, 255]);
        for (index, _) in (0..).zip(cells).filter(|(_, inked)| **inked) {
            picture.paste(
                &Picture::filled(2, 2, [ink, ink, ink, 255]),
                at.x + index % 12 * 2,
                at.y + index / 12 * 2,
            );
        }
        Plane::of(&picture)
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn finds_a_patch_wherever_it_went_and_in_any_shade(
            cells in vec(proptest::bool::ANY, 72), x in 4..90, y in 4..60, ink in 0..120_u8, ground in 200..=255_u8,
        ) {
            let home = Offset { x: 40, y: 30 };
            let template = Template::cut(&blot(&cells, home, 0, 255), PixelRect::new(home.x, home.y, 24, 12)).unwrap();
            let moved = blot(&cells, Offset { x, y }, ink, ground);
            let best = template.search(&moved, moved.bounds(), 0.7).into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            assert_eq!(best.0, Offset { x, y });
            assert!(best.1 > 0.99, "{}", best.1);
        }
    }
}
