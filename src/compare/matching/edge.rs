//! One side of a painted box, recognised by the step in brightness across it.

use super::plane::luma;
use super::{FOUND, GOOD_ENOUGH_TO_SEARCH};
use crate::compare::side::{Side, points_along};
use crate::compare::statistics::quantile;
use crate::raster::{Offset, Picture, PixelRect};

const SAMPLES: usize = 9;
/// Smaller steps drown in JPEG's noise.
const LEAST_STEP: i16 = 4;

#[derive(Clone)]
pub struct Edge {
    pub side: Side,
    /// How far the strip stays from the corners, to clear their rounding.
    pub inset: i32,
    /// From outside to inside at each sample; 0 where too small to tell.
    steps: [i16; SAMPLES],
    outside: [i16; SAMPLES],
}

fn brightness(picture: &Picture, point: Offset) -> Option<i16> {
    picture.get(point.x, point.y).map(|pixel| i16::from(luma(pixel)))
}

fn step(picture: &Picture, point: Offset, side: Side) -> Option<i16> {
    Some(brightness(picture, point)? - brightness(picture, point + side.inward(-1))?)
}

impl Edge {
    /// `None` unless most of the side can be seen.
    pub fn read(page: &Picture, rect: PixelRect, side: Side, inset: i32) -> Option<Self> {
        let points = points_along::<SAMPLES>(side.strip(rect, inset));
        let steps =
            points.map(|point| step(page, point, side).filter(|step| step.abs() >= LEAST_STEP).unwrap_or(0));
        let outside = points.map(|point| brightness(page, point + side.inward(-2)).unwrap_or(0));
        (steps.iter().filter(|&&step| step != 0).count() * 3 >= SAMPLES * 2).then_some(Self {
            side,
            inset,
            steps,
            outside,
        })
    }

    /// Whether compression may have smoothed it away.
    pub fn is_faint(&self) -> bool {
        self.steps.iter().all(|step| step.abs() < 2 * LEAST_STEP)
    }

    /// 1 for the same step between the same shades, and just [`FOUND`] for any step at all, since a
    /// box of the wrong colour is still in the right place.
    pub fn likeness(&self, mockup: &Picture, strip: PixelRect) -> f32 {
        let mut scores = [0.0; SAMPLES];
        let mut count = 0;
        for (index, point) in points_along::<SAMPLES>(strip).into_iter().enumerate() {
            if self.steps[index] != 0 {
                scores[count] = self.likeness_at(mockup, point, index).unwrap_or(0.0);
                count += 1;
            }
        }
        quantile(&mut scores[..count], 0.45).unwrap_or(0.0)
    }

    fn likeness_at(&self, mockup: &Picture, point: Offset, index: usize) -> Option<f32> {
        // A box that ends where the picture does shows no step.
        if brightness(mockup, point).is_some() && brightness(mockup, point + self.side.inward(-1)).is_none() {
            return Some(FOUND);
        }
        let (own, seen) = (f32::from(self.steps[index]), f32::from(step(mockup, point, self.side)?));
        let outside = brightness(mockup, point + self.side.inward(-2)).unwrap_or(0);
        let shade_error = f32::from((outside - self.outside[index]).abs());
        let ratio = seen / own;
        // Resampling spreads a step over two pixels, which halves it.
        if (0.35..2.0).contains(&ratio) && shade_error <= 6.0 + 0.25 * own.abs() {
            return Some(1.0 - (1.0 - GOOD_ENOUGH_TO_SEARCH) * (1.0 - ratio).abs().min(1.0));
        }
        (seen.abs() >= f32::from(LEAST_STEP).max(0.1 * own.abs())).then_some(FOUND)
    }
}
