//! Where the displacement changes. A piece that moved with a neighbour was only pushed; the cause
//! lies between the last piece that was not and the first that was.

use crate::compare::matching::{Matcher, Spot};
use crate::compare::side::Axis;
use crate::raster::{Offset, PixelRect};
use rustc_hash::FxHashMap;

/// The width of the columns in which the nearest piece above is remembered.
const COLUMN: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Break {
    pub axis: Axis,
    pub piece: usize,
    /// The piece before it in document order that tells of this axis.
    pub previous: Option<usize>,
    /// How much further on the mockup has this piece, measured from the previous one.
    pub delta: i32,
    /// The same from whichever neighbour it moved most like; 0 if it moved with one.
    pub unexplained: i32,
}

#[derive(Clone, Default)]
pub struct Displacements {
    pub breaks: Vec<Break>,
    /// By piece: whether it is away from its place.
    pub displaced: Vec<bool>,
}

impl Displacements {
    pub fn of(matcher: &Matcher, spots: &[Spot]) -> Self {
        let mut all = Self { breaks: Vec::new(), displaced: vec![false; spots.len()] };
        for axis in Axis::BOTH {
            Chain::new(matcher, spots, axis).walk(&mut all);
        }
        all
    }

    /// The breaks that no neighbour accounts for.
    pub fn unexplained(&self) -> impl Iterator<Item = &Break> {
        self.breaks.iter().filter(|found| found.unexplained != 0)
    }
}

struct Chain<'a> {
    matcher: &'a Matcher<'a>,
    spots: &'a [Spot],
    axis: Axis,
    /// By piece: its shift, with rounding noise taken out.
    levels: Vec<i32>,
    /// The latest piece at each coordinate along the axis.
    aligned: FxHashMap<i32, usize>,
    /// The latest piece in each column.
    skyline: Vec<Option<usize>>,
}

impl<'a> Chain<'a> {
    fn new(matcher: &'a Matcher<'a>, spots: &'a [Spot], axis: Axis) -> Self {
        let skyline = vec![None; (matcher.scene.page.width() / COLUMN + 1) as usize];
        Self { matcher, spots, axis, levels: vec![0; spots.len()], aligned: FxHashMap::default(), skyline }
    }

    fn walk(&mut self, all: &mut Displacements) {
        let mut previous = None;
        for (index, piece) in self.matcher.pieces.iter().enumerate() {
            if !piece.witnesses(self.axis) || !self.spots[index].is_found() {
                continue;
            }
            let shift = self.axis.of(self.spots[index].shift);
            let before = previous.map_or(0, |previous| self.levels[previous]);
            // A component may lie anywhere, so its first piece sets the level.
            let free = previous.is_none() && self.matcher.scene.scope.is_some();
            let nearest = if free { shift } else { self.nearest_level(index, previous, shift) };
            // What was pushed by a fraction of a pixel is rounded now up, now down.
            let follows = (shift - nearest).abs() <= self.slack(index).max(i32::from(nearest != 0));
            let level = if previous.is_some_and(|previous| self.drifts(previous, index)) {
                before
            } else if follows {
                nearest
            } else {
                shift
            };
            if level != before && !free {
                let unexplained = if follows { 0 } else { shift - nearest };
                all.breaks.push(Break {
                    axis: self.axis,
                    piece: index,
                    previous,
                    delta: level - before,
                    unexplained,
                });
            }
            all.displaced[index] |= level != 0;
            self.levels[index] = level;
            self.aligned.insert(self.axis.of(self.laid_out(index).origin()), index);
            let columns = self.columns(self.laid_out(index));
            self.skyline[columns].fill(Some(index));
            previous = Some(index);
        }
    }

    fn laid_out(&self, index: usize) -> PixelRect {
        let spot = &self.spots[index];
        spot.area.moved(Offset::ZERO - spot.shift)
    }

    fn columns(&self, rect: PixelRect) -> std::ops::RangeInclusive<usize> {
        let column = |x: i32| ((x / COLUMN).max(0) as usize).min(self.skyline.len() - 1);
        column(rect.left)..=column(rect.right.max(rect.left))
    }

    /// How far a piece may seem to be from where it is.
    fn slack(&self, index: usize) -> i32 {
        let is_approximate = self.axis == Axis::X && self.spots[index].approximate;
        i32::from(!self.matcher.noise.exact || is_approximate).max(self.matcher.tolerance)
    }

    /// Rasterisers disagree a little on every advance, which adds up along a line.
    fn drifts(&self, previous: usize, index: usize) -> bool {
        let (left, right) = (self.laid_out(previous), self.laid_out(index));
        let pieces = &self.matcher.pieces;
        let gap = right.left - left.right;
        let same_line =
            left.top < right.bottom && right.top < left.bottom && (-2..=left.height()).contains(&gap);
        let step = (self.spots[index].shift.x - self.spots[previous].shift.x).abs();
        let allowed = if self.matcher.noise.exact { 0 } else { 1 + left.width() / 40 };
        self.axis == Axis::X
            && same_line
            && pieces[previous].word().is_some()
            && pieces[index].word().is_some()
            && step <= allowed
    }

    /// Among no shift at all and the shifts of the neighbours that could have pushed this piece.
    fn nearest_level(&self, index: usize, previous: Option<usize>, shift: i32) -> i32 {
        let before = previous.map_or(0, |previous| self.levels[previous]);
        if shift == before || shift == 0 {
            return shift;
        }
        let rect = self.laid_out(index);
        let aligned = self.aligned.get(&self.axis.of(rect.origin())).copied();
        let lowest_over = |area: PixelRect| {
            let above = self.skyline[self.columns(area)]
                .iter()
                .flatten()
                .filter(|&&other| self.laid_out(other).top < rect.top);
            above.copied().max_by_key(|&other| self.laid_out(other).bottom).filter(|_| self.axis == Axis::Y)
        };
        let (pieces, tree) = (&self.matcher.pieces, &self.matcher.tree);
        let container = previous
            .map(|previous| tree.rect(tree.common_ancestor(pieces[previous].node, pieces[index].node)));
        let neighbours = [aligned, lowest_over(rect), container.and_then(lowest_over)];
        let levels =
            [0, before].into_iter().chain(neighbours.into_iter().flatten().map(|other| self.levels[other]));
        let slack = self.slack(index);
        levels.min_by_key(|level| (shift - level).abs().max(slack)).unwrap_or(0)
    }
}
