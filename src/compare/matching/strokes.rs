//! The ink in an area that no piece accounts for.

use super::plane::Plane;
use crate::raster::PixelRect;

/// A step this steep in blurred brightness is the side of a stroke.
const STROKE: u8 = 12;
/// A short word has more strokes than this.
pub const IN_A_WORD: i64 = 30;

#[derive(Default)]
pub struct Strokes {
    pub count: i64,
    pub bounds: PixelRect,
}

pub fn unclaimed(plane: &Plane, area: PixelRect, claims: impl Iterator<Item = PixelRect>) -> Strokes {
    let area = area.intersection(plane.bounds());
    let claims: Vec<PixelRect> =
        claims.map(|claim| claim.grown(3)).filter(|claim| claim.intersects(area)).collect();
    let is_stroke = |&(x, y): &(i32, i32)| plane.from(x, y)[0].abs_diff(plane.from(x, y)[1]) >= STROKE;
    let points = area.rows().flat_map(|y| (area.left..area.right - 1).map(move |x| (x, y)));
    let free = points.filter(is_stroke).filter(|&(x, y)| !claims.iter().any(|claim| claim.contains(x, y)));
    free.fold(Strokes::default(), |all, (x, y)| Strokes {
        count: all.count + 1,
        bounds: all.bounds.union(PixelRect::new(x, y, 1, 1)),
    })
}
