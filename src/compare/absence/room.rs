//! What lies between two pieces that the mockup has further apart.

use super::vacancy;
use crate::compare::explain::breaks::Break;
use crate::compare::matching::strokes::{IN_A_WORD, unclaimed};
use crate::compare::matching::{Matcher, State};
use crate::compare::paint::leftover::Missing;
use crate::compare::placement::Placement;
use crate::compare::side::Axis;
use crate::raster::PixelRect;

/// Less room than a line of small text holds nothing.
pub const LEAST_ROOM: i32 = 12;
/// The pieces' own blur reaches this far into the room.
const FRINGE: i32 = 2;

pub struct Room {
    axis: Axis,
    pieces: [usize; 2],
    on_page: PixelRect,
    in_mockup: PixelRect,
    /// How much larger it is in the mockup.
    growth: i32,
}

impl Room {
    pub fn of(matcher: &Matcher, placement: &Placement, found: &Break) -> Option<Self> {
        let (tree, axis) = (&matcher.tree, found.axis);
        let is_room = !matcher.is_hand_drawn() && found.unexplained >= LEAST_ROOM;
        let pieces = [found.previous.filter(|_| is_room)?, found.piece];
        let [before, after] = pieces.map(|index| &matcher.pieces[index]);
        let [carried, pushed] = pieces
            .map(|index| axis.of(placement.spots[index].area.origin() - matcher.pieces[index].rect.origin()));
        let (fork, end) = (tree.common_ancestor(before.node, after.node), axis.ends(after.rect).0);
        // The piece before may be in another column, or on another line.
        let column = tree.snapshot.lineage(after.node).take_while(|&node| node != fork).last();
        let (start, across) = match column.filter(|_| axis.ends(before.rect).1 > end) {
            Some(column) => (axis.ends(tree.rect(column)).0, column),
            None => (axis.ends(before.rect).1, fork),
        };
        let between = |across: PixelRect, start, end| {
            axis.with_ends(across.grown(-FRINGE), (start, end)).grown(-FRINGE)
        };
        let on_page = between(tree.rect(across), start, end);
        let in_mockup = between(placement.rect(across), start + carried, end + pushed);
        (!in_mockup.is_empty()).then_some(Self {
            axis,
            pieces,
            on_page,
            in_mockup,
            growth: found.unexplained,
        })
    }

    pub fn holds(&self, part: PixelRect) -> bool {
        self.in_mockup.grown(LEAST_ROOM).encloses(part) && self.axis.extent(part) <= self.growth + 4 * FRINGE
    }

    /// Whether it is more than a line.
    pub fn is_filled_by(&self, filling: PixelRect) -> bool {
        self.axis.extent(filling) * 4 >= self.growth && self.axis.other().extent(filling) >= LEAST_ROOM / 2
    }

    /// What the mockup shows in it, where the ground is too busy for the residual to tell.
    pub fn strokes(&self, matcher: &Matcher, placement: &Placement) -> Option<PixelRect> {
        let claims = placement.spots.iter().filter(|spot| spot.state != State::Lost).map(|spot| spot.area);
        let strokes = unclaimed(&matcher.mockup, self.in_mockup, claims);
        let own = unclaimed(&matcher.page, self.on_page, matcher.pieces.iter().map(|piece| piece.rect));
        let usual = own.count * self.in_mockup.area() / self.on_page.area().max(1);
        (self.axis == Axis::Y && strokes.count >= 3 * IN_A_WORD + 2 * usual).then_some(strokes.bounds)
    }

    pub fn filled_by(&self, matcher: &Matcher, filling: PixelRect, importance: f32) -> Missing {
        let (tree, nodes) = (&matcher.tree, self.pieces.map(|index| matcher.pieces[index].node));
        let lacking = filling.moved(self.on_page.origin() - self.in_mockup.origin());
        let suspects = vacancy::neighbours(tree, nodes, self.axis, lacking);
        let place =
            if nodes.iter().all(|&node| tree.contains(suspects[0], node)) { "inside" } else { "next to" };
        let (start, end) = self.axis.ends(self.on_page.grown(FRINGE));
        Missing::new(
            suspects,
            place,
            self.axis.with_ends(lacking, (start, end.max(start + 1))),
            filling,
            importance,
        )
    }
}
