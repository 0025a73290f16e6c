//! The detail in each picture that the other lacks, under any displacement of what lies there.
//! It finds what no check of a known property does: shadows, generated content, missing parts.

use crate::compare::matching::plane::Plane;
use crate::compare::matching::{Matcher, State};
use crate::compare::placement::Placement;
use crate::compare::side::Side;
use crate::diff::{Mask, ROUNDING_LEVELS};
use crate::protocol::Content;
use crate::raster::{Offset, Picture, PixelRect};

const CELL: i32 = 32;
/// Shadows and list markers reach about this far out of their boxes, and move with them.
const OVERHANG: i32 = 28;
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
        let (mut page, mut mockup) = (View::new(&scene.page, &matcher.page), View::new(&scene.mockup, &matcher.mockup));
        let mut relate = |from: PixelRect, to: PixelRect, reach: i32| {
            for (x, y) in [to.right - from.right, to.left - from.left].into_iter().flat_map(|x| [(x, to.bottom - from.bottom), (x, to.top - from.top)]) {
                page.allow(from.grown(reach), Offset { x, y });
                mockup.allow(to.grown(reach), Offset { x: -x, y: -y });
            }
        };
        relate(scene.page.bounds().union(scene.mockup.bounds()), scene.page.bounds().union(scene.mockup.bounds()), 0);
        for node in tree.ids().filter(|&node| tree.is_shown(node) && !placement.rect(node).is_empty()) {
            relate(tree.rect(node), placement.rect(node), OVERHANG);
        }
        for (piece, spot) in matcher.pieces.iter().zip(&placement.spots).filter(|(piece, spot)| piece.side().is_none() && spot.is_found()) {
            relate(piece.rect, spot.area, OVERHANG / 2);
        }

        let mut residual = Self { on_page: page.unmatched(&mockup, matcher.noise.exact), in_mockup: mockup.unmatched(&page, matcher.noise.exact) };
        // Words have checks of their own, which know how rasterisers differ.
        for (piece, spot) in matcher.pieces.iter().zip(&placement.spots).filter(|(piece, _)| piece.word().is_some()) {
            let drift = if spot.is_found() { Offset::ZERO } else { placement.residual_shift(piece.node) };
            residual.on_page.clear(piece.rect.grown(2));
            if spot.state != State::Lost {
                residual.in_mockup.clear(spot.area.moved(drift).grown(3));
            }
        }
        for node in tree.ids().filter(|&node| tree.snapshot.style(node).visible && (!matcher.noise.exact || tree.rect(node) != placement.rect(node) || tree.snapshot.style(node).position != "static")) {
            let (from, to, style) = (tree.rect(node), placement.rect(node), tree.snapshot.style(node));
            let has_slid = |other| !near(placement.shift(matcher, node), placement.shift(matcher, other));
            let is_resized = !near(Offset { x: from.width(), y: from.height() }, Offset { x: to.width(), y: to.height() });
            // A shadow, or what shows around a floating box, has another backdrop once either has moved.
            let floats = matches!(&*style.position, "fixed" | "absolute") && tree.is_filled(node) || style.has_shadow;
            let under = || matcher.painters.meeting(from.grown(OVERHANG)).filter(|&other| tree.is_filled(other) && !tree.contains(node, other));
            if floats && (is_resized || under().any(has_slid)) {
                for (own, theirs) in ring(from).into_iter().zip(ring(to)) {
                    residual.clear(own, theirs);
                }
            }
            // Over a photo, what moves uncovers detail that the other picture cannot have.
            let photos = matcher.painters.meeting(from).filter(|&other| tree.is_textured(other) && !tree.contains(node, other));
            let covers = tree.is_filled(node) || tree.has_words(node);
            if let Some(photo) = covers.then(|| photos.max()).flatten().filter(|&photo| is_resized || has_slid(photo)) {
                let shift = placement.shift(matcher, photo);
                let both = from.union(to.moved(Offset::ZERO - shift)).grown(4);
                residual.clear(both, both.moved(shift));
            }
            // A control draws text of its own, of which only the start was looked for.
            if tree.snapshot.node(node).content == Content::Control && !matcher.noise.exact && tree.rect(node).width() > 96 {
                residual.clear(from.grown(-3), to.grown(-3));
            }
            // What the page clips, or squeezes to nothing, may have come into view.
            let is_squeezed = from.is_empty() && !to.is_empty() && tree.children(node).next().is_none() && style.border_widths != [0.0; 4];
            if is_squeezed || (!from.is_empty() && tree.visible_rect(node) != from && !near(from.origin(), to.origin())) {
                residual.clear(from.grown(2), to.grown(3));
            }
        }
        for area in scene.set_aside() {
            residual.clear(area, area.moved(placement.shift(matcher, matcher.painters.top(area.centre()))));
        }
        for area in scene.outside().into_iter().filter(|_| scene.scope.is_some()) {
            residual.clear(area, area);
        }
        // What is pushed past the end of one picture cannot be found in it.
        let page = scene.page.bounds();
        residual.on_page.clear(PixelRect { top: scene.covered.bottom + placement.overhang(matcher).min(0) - 2, ..page });
        residual.on_page.clear(PixelRect { left: scene.covered.right - 2, ..page });
        residual.in_mockup.clear(PixelRect { top: scene.mockup.height() - 3, ..scene.mockup.bounds() });
        residual
    }

    pub fn clear(&mut self, on_page: PixelRect, in_mockup: PixelRect) {
        self.on_page.clear(on_page);
        self.in_mockup.clear(in_mockup);
    }
}

fn near(first: Offset, second: Offset) -> bool {
    (first.x - second.x).abs() <= 1 && (first.y - second.y).abs() <= 1
}

fn ring(rect: PixelRect) -> [PixelRect; 4] {
    Side::ALL.map(|side| side.strip(rect.grown(OVERHANG), 0).union(side.strip(rect.grown(-4), 0)))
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

    fn unmatched(&self, other: &View, exact: bool) -> Mask {
        let mut mask = Mask::new(self.picture.width(), self.picture.height());
        let (floor, share) = if exact { EXACT_ALLOWANCE } else { RESAMPLED_ALLOWANCE };
        for (index, shifts) in (0..).zip(&self.shifts) {
            let cell = PixelRect::new(index % self.columns * CELL, index / self.columns * CELL, CELL, CELL).intersection(self.picture.bounds());
            let Some(&innermost) = shifts.last() else { continue };
            let undisturbed = exact && shifts[..] == [Offset::ZERO] && other.picture.bounds().encloses(cell);
            for y in cell.rows() {
                if undisturbed {
                    self.mark_changed(other, cell, y, &mut mask);
                } else if !self.row_agrees(other, cell, y, innermost, floor) {
                    for x in cell.columns().filter(|&x| !self.is_matched(other, Offset { x, y }, shifts, floor, share)) {
                        mask.set(PixelRect::new(x, y, 1, 1));
                    }
                }
            }
        }
        mask
    }

    /// Marks the pixels that differ at all, in whichever picture has detail there.
    fn mark_changed(&self, other: &View, cell: PixelRect, y: i32, mask: &mut Mask) {
        let (own, theirs) = (&self.picture.row(y)[cell.span()], &other.picture.row(y)[cell.span()]);
        for ((x, own), theirs) in cell.columns().zip(own).zip(theirs).take_while(|_| own != theirs) {
            let point = PixelRect::new(x, y, 1, 1);
            let detail = |view: &View| view.plane.range(point.grown(1)).map_or(0, |(low, high)| high - low);
            if own.iter().zip(theirs).any(|(a, b)| a.abs_diff(*b) > 2 * ROUNDING_LEVELS) && detail(self) >= detail(other) / 4 {
                mask.set(point);
            }
        }
    }

    fn row_agrees(&self, other: &View, cell: PixelRect, y: i32, shift: Offset, floor: i32) -> bool {
        let target = PixelRect { top: y, bottom: y + 1, ..cell }.moved(shift);
        other.plane.bounds().encloses(target) && {
            let pairs = self.plane.from(cell.left, y)[..cell.width() as usize].iter().zip(other.plane.from(target.left, target.top));
            i32::from(pairs.fold(0, |largest, (own, theirs)| own.abs_diff(*theirs).max(largest))) <= floor
        }
    }

    fn is_matched(&self, other: &View, point: Offset, shifts: &[Offset], floor: i32, share: f32) -> bool {
        let around = PixelRect::new(point.x, point.y, 1, 1).grown(1);
        let value = i32::from(self.plane.from(point.x, point.y)[0]);
        let at = |shift: &Offset| other.plane.bounds().contains(point.x + shift.x, point.y + shift.y).then(|| i32::from(other.plane.from(point.x + shift.x, point.y + shift.y)[0]));
        if shifts.iter().rev().filter_map(at).any(|theirs| (theirs - value).abs() <= floor) {
            return true;
        }
        let contrast = self.plane.range(around).map_or(0, |(low, high)| i32::from(high - low));
        // Flat fills have a check of their own; here they would only meet what moved over them.
        let is_flat = contrast <= floor / 3;
        is_flat || shifts.iter().filter_map(|&shift| other.plane.range(around.moved(shift))).any(|(low, high)| {
            let allowance = floor + (share * f32::from(high - low)) as i32;
            (i32::from(low) - allowance..=i32::from(high) + allowance).contains(&value)
        })
    }
}
