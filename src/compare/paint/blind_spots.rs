//! Where the two pictures may differ in detail without that being a further fault.

use crate::compare::matching::{Matcher, State};
use crate::compare::placement::Placement;
use crate::compare::side::Side;
use crate::diff::Mask;
use crate::protocol::{Content, NodeId};
use crate::raster::{Offset, Picture, PixelRect};

/// Shadows and list markers reach about this far out of their boxes, and move with them.
pub const OVERHANG: i32 = 28;
/// A control no wider than this has all of its text in its mark.
const MARKED_WIDTH: i32 = 96;

pub struct BlindSpots {
    pub on_page: Mask,
    pub in_mockup: Mask,
}

impl BlindSpots {
    pub fn of(matcher: &Matcher, placement: &Placement) -> Self {
        let (tree, scene) = (&matcher.tree, matcher.scene);
        let blank = |picture: &Picture| Mask::new(picture.width(), picture.height());
        let mut blind = Self { on_page: blank(&scene.page), in_mockup: blank(&scene.mockup) };

        // Words have checks of their own, which know how rasterisers differ.
        for (piece, spot) in
            matcher.pieces.iter().zip(&placement.spots).filter(|(piece, _)| piece.word().is_some())
        {
            let target = match spot.state {
                State::Found => spot.area,
                State::Reshaped => spot.area.moved(placement.residual_shift(piece.node)),
                State::Lost | State::Hidden => PixelRect::default(),
            };
            blind.add(piece.rect.grown(2), target.grown(3));
        }
        let is_disturbed = placement
            .spots
            .iter()
            .zip(&matcher.pieces)
            .any(|(spot, piece)| !near(spot.area.origin(), piece.rect.origin()));
        for node in tree.ids().filter(|&node| tree.snapshot.style(node).visible) {
            let (from, to) = (tree.rect(node), placement.rect(node));
            if tree.snapshot.node(node).content == Content::Control
                && !matcher.noise.exact
                && !tree.has_words(node)
                && from.width() > MARKED_WIDTH
            {
                blind.add(from.grown(-3), to.grown(-3));
            }
            if is_disturbed {
                blind.add_uncovered(matcher, placement, node);
            }
        }
        for area in scene.set_aside() {
            blind.add(area, area.moved(placement.shift(matcher, matcher.painters.top(area.centre()))));
        }
        for area in scene.outside().into_iter().filter(|_| scene.scope.is_some()) {
            blind.add(area, area);
        }
        // What is pushed past the end of one picture cannot be found in it.
        let (page, mockup) = (scene.page.bounds(), scene.mockup.bounds());
        let end = scene.covered.bottom + placement.overhang(matcher).min(0);
        blind.add(PixelRect { top: end - 2, ..page }, PixelRect { top: mockup.bottom - 3, ..mockup });
        blind.on_page.set(PixelRect { left: scene.covered.right - 2, ..page });
        blind
    }

    fn add(&mut self, on_page: PixelRect, in_mockup: PixelRect) {
        self.on_page.set(on_page);
        self.in_mockup.set(in_mockup);
    }

    /// What an element's moving shows in one picture and hides in the other.
    fn add_uncovered(&mut self, matcher: &Matcher, placement: &Placement, node: NodeId) {
        let tree = &matcher.tree;
        let (from, to, style) = (tree.rect(node), placement.rect(node), tree.snapshot.style(node));
        let size = |rect: PixelRect| Offset { x: rect.width(), y: rect.height() };
        let is_resized = !near(size(from), size(to));
        let has_slid_over =
            |other| is_resized || !near(placement.shift(matcher, node), placement.shift(matcher, other));
        let under = |area| matcher.painters.meeting(area).filter(|&other| !tree.contains(node, other));

        let floats =
            style.has_shadow || (matches!(&*style.position, "fixed" | "absolute") && tree.is_filled(node));
        if floats && under(from.grown(OVERHANG)).any(|other| tree.is_filled(other) && has_slid_over(other)) {
            for side in Side::ALL {
                let band = |rect: PixelRect| {
                    side.strip(rect.grown(OVERHANG), 0).union(side.strip(rect.grown(-4), 0))
                };
                self.add(band(from), band(to));
            }
        }
        let covers = tree.is_filled(node) || tree.has_words(node);
        let photo = covers.then(|| under(from).filter(|&other| tree.is_textured(other)).max()).flatten();
        if let Some(photo) = photo.filter(|&photo| has_slid_over(photo)) {
            let shift = placement.shift(matcher, photo);
            let both = from.union(to.moved(Offset::ZERO - shift)).grown(4);
            self.add(both, both.moved(shift));
        }
        let is_squeezed = from.is_empty() && !to.is_empty() && tree.children(node).next().is_none();
        let is_clipped = !from.is_empty() && tree.visible_rect(node) != from;
        if is_squeezed || (is_clipped && !near(from.origin(), to.origin())) {
            self.add(from.grown(2), to.grown(3));
        }
    }
}

fn near(first: Offset, second: Offset) -> bool {
    (first.x - second.x).abs() <= 1 && (first.y - second.y).abs() <= 1
}
