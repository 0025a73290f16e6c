//! The detail in each picture that the other lacks, under any displacement of what lies there.
//! It finds what no check of a known property does: shadows, generated content, missing parts.

use super::blind_spots::{BlindSpots, OVERHANG};
use crate::compare::matching::Matcher;
use crate::compare::matching::plane::{Plane, same_pixels};
use crate::compare::placement::Placement;
use crate::diff::{Mask, ROUNDING_LEVELS};
use crate::protocol::Content;
use crate::raster::{Offset, Picture, PixelRect};

const CELL: i32 = 32;
/// Levels of blurred brightness by which two drawings of one thing may differ, and the further
/// share of its contrast.
const EXACT_ALLOWANCE: (i32, f32) = (1, 0.3);
const RESAMPLED_ALLOWANCE: (i32, f32) = (4, 0.55);

pub struct Residual {
    pub on_page: Mask,
    pub in_mockup: Mask,
}

/// One picture, with the displacements that lead from each of its cells into the other.
struct View<'a> {
    picture: &'a Picture,
    plane: &'a Plane,
    columns: i32,
    shifts: Vec<Vec<Offset>>,
}

impl Residual {
    pub fn of(matcher: &Matcher, placement: &Placement) -> Self {
        let (tree, scene) = (&matcher.tree, matcher.scene);
        let (mut page, mut mockup) =
            (View::new(&scene.page, &matcher.page), View::new(&scene.mockup, &matcher.mockup));
        let mut relate = |from: PixelRect, to: PixelRect, reach: i32| {
            let mut shifts = Vec::from(
                [to.right - from.right, to.left - from.left]
                    .map(|x| [(x, to.bottom - from.bottom), (x, to.top - from.top)])
                    .as_flattened(),
            );
            shifts.dedup();
            for (x, y) in shifts {
                page.allow(from.grown(reach), Offset { x, y });
                mockup.allow(to.grown(reach), Offset { x: -x, y: -y });
            }
        };
        relate(
            scene.page.bounds().union(scene.mockup.bounds()),
            scene.page.bounds().union(scene.mockup.bounds()),
            0,
        );
        for node in tree.ids().filter(|&node| tree.is_shown(node) && !placement.rect(node).is_empty()) {
            relate(tree.rect(node), placement.rect(node), OVERHANG);
        }
        for (piece, spot) in matcher
            .pieces
            .iter()
            .zip(&placement.spots)
            .filter(|(piece, spot)| piece.side().is_none() && spot.is_found())
        {
            relate(piece.rect, spot.area, OVERHANG / 2);
        }

        let blind = BlindSpots::of(matcher, placement);
        // One browser has several ways to scale and smooth a picture, so there even a screenshot is not held to the pixel.
        let is_picture = |node| tree.snapshot.node(node).content == Content::Picture;
        // Beside what is set aside it is, since the blur would carry that into the comparison.
        let is_beside_blind = |cell: PixelRect| scene.set_aside().any(|area| area.grown(4).intersects(cell));
        let is_strict =
            |cell: PixelRect| !matcher.painters.meeting(cell).any(is_picture) || is_beside_blind(cell);
        Self {
            on_page: page.unmatched(&mockup, &blind.on_page, matcher.noise.exact, &is_strict),
            in_mockup: mockup.unmatched(&page, &blind.in_mockup, matcher.noise.exact, &is_strict),
        }
    }

    pub fn clear(&mut self, on_page: PixelRect, in_mockup: PixelRect) {
        self.on_page.clear(on_page);
        self.in_mockup.clear(in_mockup);
    }
}

impl<'a> View<'a> {
    fn new(picture: &'a Picture, plane: &'a Plane) -> Self {
        let (columns, rows) = (picture.width() / CELL + 1, picture.height() / CELL + 1);
        Self { picture, plane, columns, shifts: vec![Vec::new(); (columns * rows) as usize] }
    }

    fn allow(&mut self, area: PixelRect, shift: Offset) {
        let area = area.intersection(self.picture.bounds());
        for row in area.rows().start / CELL..(area.rows().end + CELL - 1) / CELL {
            for column in area.left / CELL..=(area.right - 1) / CELL {
                let shifts = &mut self.shifts[(row * self.columns + column) as usize];
                if shifts.last() != Some(&shift) {
                    shifts.retain(|&known| known != shift);
                    shifts.push(shift);
                }
            }
        }
    }

    fn unmatched(
        &self,
        other: &View,
        blind: &Mask,
        exact: bool,
        is_strict: &dyn Fn(PixelRect) -> bool,
    ) -> Mask {
        let mut mask = Mask::new(self.picture.width(), self.picture.height());
        let (floor, share) = if exact { EXACT_ALLOWANCE } else { RESAMPLED_ALLOWANCE };
        for (index, shifts) in (0..).zip(&self.shifts) {
            let cell = PixelRect::new(index % self.columns * CELL, index / self.columns * CELL, CELL, CELL)
                .intersection(self.picture.bounds());
            let Some(&innermost) = shifts.last() else { continue };
            let undisturbed = exact
                && shifts[..] == [Offset::ZERO]
                && other.picture.bounds().encloses(cell)
                && is_strict(cell);
            for y in cell.rows() {
                if undisturbed {
                    self.mark_changed(other, blind, cell, y, &mut mask);
                } else if !self.row_agrees(other, cell, y, innermost, floor) {
                    for x in cell.columns().filter(|&x| {
                        !blind.contains(x, y)
                            && !self.is_matched(other, Offset { x, y }, shifts, floor, share)
                    }) {
                        mask.set(PixelRect::new(x, y, 1, 1));
                    }
                }
            }
        }
        mask
    }

    /// Marks the pixels that differ at all, in whichever picture has detail there.
    fn mark_changed(&self, other: &View, blind: &Mask, cell: PixelRect, y: i32, mask: &mut Mask) {
        let (own, theirs) = (&self.picture.row(y)[cell.span()], &other.picture.row(y)[cell.span()]);
        if same_pixels(own, theirs) {
            return;
        }
        for ((x, own), theirs) in cell.columns().zip(own).zip(theirs) {
            let point = PixelRect::new(x, y, 1, 1);
            let detail = |view: &View| view.plane.range(point.grown(1)).map_or(0, |(low, high)| high - low);
            if !blind.contains(x, y)
                && own.iter().zip(theirs).any(|(a, b)| a.abs_diff(*b) > 2 * ROUNDING_LEVELS)
                && detail(self) >= detail(other) / 4
            {
                mask.set(point);
            }
        }
    }

    fn row_agrees(&self, other: &View, cell: PixelRect, y: i32, shift: Offset, floor: i32) -> bool {
        let target = PixelRect { top: y, bottom: y + 1, ..cell }.moved(shift);
        other.plane.bounds().encloses(target) && {
            let pairs = self.plane.from(cell.left, y)[..cell.width() as usize]
                .iter()
                .zip(other.plane.from(target.left, target.top));
            i32::from(pairs.fold(0, |largest, (own, theirs)| own.abs_diff(*theirs).max(largest))) <= floor
        }
    }

    fn is_matched(&self, other: &View, point: Offset, shifts: &[Offset], floor: i32, share: f32) -> bool {
        let around = PixelRect::new(point.x, point.y, 1, 1).grown(1);
        let value = i32::from(self.plane.from(point.x, point.y)[0]);
        let at = |shift: &Offset| {
            other
                .plane
                .bounds()
                .contains(point.x + shift.x, point.y + shift.y)
                .then(|| i32::from(other.plane.from(point.x + shift.x, point.y + shift.y)[0]))
        };
        if shifts.iter().rev().filter_map(at).any(|theirs| (theirs - value).abs() <= floor) {
            return true;
        }
        let contrast = self.plane.range(around).map_or(0, |(low, high)| i32::from(high - low));
        // Flat fills have a check of their own; here they would only meet what moved over them.
        let is_flat = contrast <= floor / 3;
        is_flat
            || shifts.iter().filter_map(|&shift| other.plane.range(around.moved(shift))).any(|(low, high)| {
                let allowance = floor + (share * f32::from(high - low)) as i32;
                (i32::from(low) - allowance..=i32::from(high) + allowance).contains(&value)
            })
    }
}
