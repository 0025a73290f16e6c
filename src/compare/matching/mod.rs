//! Matches instead of subtracting: finds each word, picture and box edge of the page in the mockup.

mod edge;
mod edges;
mod glyphs;
pub mod layout;
pub mod piece;
pub mod plane;
pub mod pose;
pub mod strokes;
pub mod template;

use super::painters::Painters;
use super::scene::Scene;
use super::statistics::{median, share};
use super::tree::Tree;
use crate::raster::{Offset, PixelRect};
use edges::EdgeFinder;
use glyphs::GlyphFinder;
use layout::Layout;
use piece::Piece;
use plane::Plane;
use pose::{Pose, Redrawings};
use std::collections::HashMap;

/// The least likeness at which a piece counts as present. Different words score up to about 0.6.
pub const FOUND: f32 = 0.7;
/// A search meets many chance likenesses, so it asks for more.
const GOOD_ENOUGH_TO_SEARCH: f32 = 0.82;

pub struct Matcher<'a> {
    pub scene: &'a Scene,
    pub tree: Tree<'a>,
    pub painters: Painters,
    pub page: Plane,
    pub mockup: Plane,
    pub pieces: Vec<Piece>,
    pub noise: Noise,
    /// The displacement that the user accepts.
    pub tolerance: i32,
    /// The displacement that is the mockup's own imprecision; 0 until it is known to have any.
    pub jitter: i32,
}

/// How far the mockup's rasteriser and the browser's disagree, learnt from the page's own text.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    /// The mockup is a screenshot from the same browser, so what is right is identical.
    pub exact: bool,
    /// The likeness that nearly all correct words reach.
    pub good: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Found,
    Lost,
    Reshaped,
    Hidden,
}

/// What became of one piece.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub state: State,
    /// In the mockup if found, otherwise where the layout has it.
    pub area: PixelRect,
    /// From where the layout has it to where the mockup does.
    pub shift: Offset,
    pub score: f32,
    /// The layout puts it at another fraction of a pixel than it was captured at, or it was redrawn.
    pub approximate: bool,
}

impl Spot {
    fn lost(area: PixelRect) -> Self {
        Self { state: State::Lost, area, shift: Offset::ZERO, score: 0.0, approximate: false }
    }

    fn found(area: PixelRect, shift: Offset, score: f32) -> Self {
        Self { state: State::Found, area, shift, score, approximate: false }
    }

    pub fn is_found(&self) -> bool {
        self.state == State::Found
    }
}

impl<'a> Matcher<'a> {
    /// Also returns where the pieces are found while the page is as it was captured.
    pub fn survey(scene: &'a Scene) -> (Self, Vec<Spot>) {
        let tree = Tree::new(&scene.snapshot);
        let painters = Painters::new(&tree);
        let (page, mockup) = (Plane::of(&scene.page), Plane::of(&scene.mockup));
        let pieces = piece::collect(scene, &tree, &painters, &page);
        let noise = Noise { exact: false, good: GOOD_ENOUGH_TO_SEARCH };
        let mut matcher =
            Self { scene, tree, painters, page, mockup, pieces, noise, tolerance: 0, jitter: 0 };

        let layout = Layout::of(&scene.snapshot);
        let mut spots = matcher.seek(&layout, &Redrawings::new(), &[]);
        matcher.drop_beyond_mockup(&mut spots);
        matcher.noise = matcher.measure_noise(&spots);
        let spots = matcher.seek(&layout, &Redrawings::new(), &spots);
        (matcher, spots)
    }

    /// Whether the mockup is a little off everywhere, and holds placeholder copy.
    pub fn is_hand_drawn(&self) -> bool {
        self.jitter > 0
    }

    /// Places the pieces quickly, relying on an earlier placement for those that are out of place.
    pub fn follow(&self, layout: &Layout, redrawings: &Redrawings, hints: &[Spot]) -> Vec<Spot> {
        self.place(layout, redrawings, hints, false)
    }

    /// Places the pieces, and searches for those that are not where their neighbours suggest.
    pub fn seek(&self, layout: &Layout, redrawings: &Redrawings, hints: &[Spot]) -> Vec<Spot> {
        self.place(layout, redrawings, hints, true)
    }

    fn place(&self, layout: &Layout, redrawings: &Redrawings, hints: &[Spot], search: bool) -> Vec<Spot> {
        let poses: Vec<Pose> =
            (0..self.pieces.len()).map(|index| self.pose(index, layout, redrawings)).collect();
        let unplaced = |(pose, piece): (&Pose, &Piece)| match pose {
            &Pose::Faint { area } => Spot::lost(area),
            Pose::Hidden => Spot { state: State::Hidden, ..Spot::lost(PixelRect::default()) },
            _ => {
                let rect = piece
                    .word()
                    .map_or(layout.rect(piece.node), |word| PixelRect::snapped(layout.words[word]));
                Spot { state: State::Reshaped, ..Spot::lost(rect) }
            }
        };
        let mut spots: Vec<Spot> = poses.iter().zip(&self.pieces).map(unplaced).collect();
        let (mut glyphs, edges) =
            (GlyphFinder::new(self, &poses), EdgeFinder { matcher: self, poses: &poses });
        glyphs.follow(&mut spots, hints);
        if search {
            glyphs.seek(&mut spots);
            // Again in order, so that a chance likeness gives way to the neighbours' shift.
            let sought = spots.clone();
            glyphs.follow(&mut spots, &sought);
        }
        edges.follow(&mut spots, hints);
        if search {
            edges.seek(&mut spots);
        }
        for (index, spot) in spots.iter_mut().enumerate() {
            spot.approximate = redrawings.contains_key(&index) || self.moves_by_a_fraction(index, layout);
        }
        spots
    }

    /// A mockup that ends before the page does has nothing to say about the rest.
    fn drop_beyond_mockup(&mut self, spots: &mut Vec<Spot>) {
        let mut shift = Offset::ZERO;
        let mut is_within = |(piece, spot): (&Piece, &Spot)| {
            shift = if spot.is_found() && piece.side().is_none() { spot.shift } else { shift };
            let ends = |area: PixelRect| {
                area.bottom + shift.y > self.scene.covered.bottom || area.left >= self.scene.covered.right
            };
            spot.is_found() || !(ends(spot.area) || matches!(piece.shape, piece::Shape::PageEnd))
        };
        let within: Vec<bool> = self.pieces.iter().zip(&*spots).map(&mut is_within).collect();
        let (mut for_pieces, mut for_spots) = (within.iter(), within.iter());
        self.pieces.retain(|_| for_pieces.next() == Some(&true));
        spots.retain(|_| for_spots.next() == Some(&true));
    }

    fn measure_noise(&self, spots: &[Spot]) -> Noise {
        let words = || {
            self.pieces.iter().zip(spots).filter(|(piece, spot)| piece.word().is_some() && spot.is_found())
        };
        // Words that moved by a fraction of a pixel are redrawn, so even a screenshot keeps only some identical.
        let (page, mockup) = (&self.scene.page, &self.scene.mockup);
        let same_ground = |piece: &Piece, spot: &Spot| {
            page.get(piece.rect.left, piece.rect.top) == mockup.get(spot.area.left, spot.area.top)
        };
        // Each style counts once, so that one recoloured paragraph cannot outvote the rest.
        let mut styles: HashMap<u32, Vec<bool>> = HashMap::new();
        let undisturbed = || words().filter(|(piece, spot)| spot.shift.x == 0 && same_ground(piece, spot));
        for (piece, spot) in undisturbed() {
            styles
                .entry(self.tree.snapshot.node(piece.node).style)
                .or_default()
                .push(self.scene.is_identical(piece.rect, spot.area));
        }
        let is_identical = |words: Vec<bool>| share(words).is_some_and(|share| share > 0.8);
        // Two rasterisers can agree on some fonts, but then not on most of the words.
        let exact = share(styles.into_values().map(is_identical)).is_some_and(|share| share > 0.4)
            && median(undisturbed().map(|(_, spot)| spot.score)).is_some_and(|score| score > 0.975);
        let typical = median(words().map(|(_, spot)| spot.score)).unwrap_or(1.0);
        Noise { exact, good: (1.0 - 0.09 - 1.5 * (1.0 - typical)).clamp(FOUND + 0.05, 0.87) }
    }

    /// The share of the page's words and marks that the mockup has too.
    pub fn agreement(scene: &Scene) -> f32 {
        Self::share_of_glyphs(scene, Spot::is_found)
    }

    /// The share that it has in the same place.
    pub fn in_place(scene: &Scene) -> f32 {
        Self::share_of_glyphs(scene, |spot| spot.is_found() && spot.shift.x.abs() <= 1)
    }

    fn share_of_glyphs(scene: &Scene, counts: fn(&Spot) -> bool) -> f32 {
        let (matcher, spots) = Matcher::survey(scene);
        let glyphs = matcher.pieces.iter().zip(&spots).filter(|(piece, _)| piece.side().is_none());
        // With nothing to look for, nothing speaks against the scene.
        share(glyphs.map(|(_, spot)| counts(spot))).unwrap_or(1.0)
    }
}
