//! How each piece stands under a layout: where it is, and whether it still looks as it was captured.

use super::Matcher;
use super::layout::Layout;
use super::piece::{Piece, Shape, inked, mark_area};
use super::plane::Plane;
use super::template::Template;
use crate::protocol::{Content, CssRect, NodeId, Sprite};
use crate::raster::{Filter, Offset, Picture, PixelRect, resize};
use std::collections::HashMap;

/// A box that changes by less than this has only been rounded differently.
const SAME_SIZE: f32 = 0.3;
/// Room around a redrawn piece for the blur to spread into.
const MARGIN: i32 = 2;

/// A piece's look under patches that changed it, placed from its box's top left corner.
#[derive(Clone)]
pub struct Redrawn {
    template: Template,
    inside: Offset,
    /// The box's width when it was drawn.
    width: i32,
}

/// By piece.
pub type Redrawings = HashMap<usize, Redrawn>;

pub enum Pose<'a> {
    Glyph {
        at: Offset,
        template: &'a Template,
    },
    Edge {
        strip: PixelRect,
    },
    /// It changed size and was not redrawn, so there is nothing to look for.
    Reshaped,
    /// Too faint to recognise until it is redrawn.
    Faint {
        area: PixelRect,
    },
    Hidden,
}

fn resized(before: CssRect, after: CssRect) -> bool {
    (before.width - after.width).abs() > SAME_SIZE || (before.height - after.height).abs() > SAME_SIZE
}

impl Matcher<'_> {
    /// The box that a piece moves with, in the snapshot and in `layout`.
    fn boxes(&self, piece: &Piece, layout: &Layout) -> (CssRect, CssRect) {
        match piece.word() {
            Some(index) => (self.tree.snapshot.words[index].rect, layout.words[index]),
            None => (self.tree.snapshot.node(piece.node).rect, layout.nodes[piece.node as usize]),
        }
    }

    pub(super) fn moves_by_a_fraction(&self, index: usize, layout: &Layout) -> bool {
        let (before, after) = self.boxes(&self.pieces[index], layout);
        let across = after.x - before.x;
        self.pieces[index].side().is_none()
            && ((across - across.round()).abs() > 0.05 || resized(before, after))
    }

    pub(super) fn pose<'a>(&'a self, index: usize, layout: &Layout, redrawings: &'a Redrawings) -> Pose<'a> {
        let piece = &self.pieces[index];
        let (before, after) = self.boxes(piece, layout);
        let (from, to) = (PixelRect::snapped(before), PixelRect::snapped(after));
        let across = (after.x - before.x).round() as i32;
        let glyph = |template, x, y| Pose::Glyph { at: piece.rect.origin() + Offset { x, y }, template };
        if let Some(redrawn) =
            redrawings.get(&index).filter(|redrawn| (redrawn.width - to.width()).abs() <= 1 && !to.is_empty())
        {
            return Pose::Glyph { at: to.origin() + redrawn.inside, template: &redrawn.template };
        }
        match &piece.shape {
            Shape::PageEnd => Pose::Edge {
                strip: PixelRect {
                    top: layout.height as i32 - 1,
                    bottom: layout.height as i32,
                    ..piece.rect
                },
            },
            _ if to.is_empty() => Pose::Hidden,
            Shape::Edge(edge) => Pose::Edge { strip: edge.side.strip(to, edge.inset) },
            Shape::Word { .. } if resized(before, after) => Pose::Reshaped,
            Shape::Word { template: None, .. } => {
                Pose::Faint { area: piece.rect.moved(to.origin() - from.origin()) }
            }
            Shape::Word { template: Some(template), .. } => glyph(template, across, to.top - from.top),
            Shape::Mark { template } if !resized(before, after) => glyph(template, across, to.top - from.top),
            Shape::Mark { .. } if self.tree.snapshot.node(piece.node).content == Content::Picture => {
                Pose::Reshaped
            }
            Shape::Mark { template } if self.centres_its_mark(piece.node) => {
                glyph(template, across, to.centre().y - from.centre().y)
            }
            Shape::Mark { template } => glyph(template, across, to.top - from.top),
        }
    }

    /// An icon font's glyph stays on its box's first line instead.
    fn centres_its_mark(&self, node: NodeId) -> bool {
        let display = &self.tree.snapshot.style(node).display;
        self.tree.snapshot.node(node).content == Content::Control
            || self.tree.is_textured(node)
            || display.contains("flex")
            || display.contains("grid")
    }

    /// New looks for the words that the browser redrew, and for the pictures that `layout` resizes.
    pub fn redraw<'s>(&self, layout: &Layout, sprites: impl Iterator<Item = &'s Sprite>) -> Redrawings {
        let sprites: HashMap<usize, &Sprite> = sprites.map(|sprite| (sprite.word as usize, sprite)).collect();
        let redraw = |piece: &Piece| match piece.shape {
            Shape::Word { index, .. } => self.word_from(piece, sprites.get(&index)?),
            Shape::Mark { .. } => self.scaled_picture(piece, layout),
            Shape::Edge(_) | Shape::PageEnd => None,
        };
        self.pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, redraw(piece)?))).collect()
    }

    fn word_from(&self, piece: &Piece, sprite: &Sprite) -> Option<Redrawn> {
        let (darkest, brightest) = self.page.range(piece.rect)?;
        let ink = super::plane::luma(self.tree.snapshot.style(piece.node).color);
        let is_dark = ink.abs_diff(darkest) < ink.abs_diff(brightest) || ink < darkest;
        let shade = |coverage: u8| if is_dark { 255 - coverage } else { coverage };
        let pixels = sprite.coverage.iter().flat_map(|&coverage| [shade(coverage); 4]).collect();
        let word = Picture::from_rgba(
            sprite.width,
            (sprite.coverage.len() as u32).checked_div(sprite.width)?,
            pixels,
        )?;
        let mut padded =
            Picture::filled(word.width() + 2 * MARGIN, word.height() + 2 * MARGIN, [shade(0); 4]);
        padded.paste(&word, MARGIN, MARGIN);
        let margin = Offset { x: MARGIN, y: MARGIN };
        let area = inked(&word, word.bounds());
        Some(Redrawn {
            template: Template::cut(&Plane::of(&padded), area.moved(margin))?,
            inside: area.origin(),
            width: word.width(),
        })
    }

    fn scaled_picture(&self, piece: &Piece, layout: &Layout) -> Option<Redrawn> {
        let (before, after) = self.boxes(piece, layout);
        let (from, to) = (PixelRect::snapped(before), PixelRect::snapped(after));
        let is_picture = self.tree.snapshot.node(piece.node).content == Content::Picture;
        let fits = self.scene.page.bounds().encloses(from) && to.area() <= 4 * from.area();
        if !is_picture || !resized(before, after) || !fits || to.is_empty() {
            return None;
        }
        let scaled = resize(&self.scene.page.crop(from), to.width(), to.height(), Filter::Bilinear);
        let area = mark_area(&scaled, scaled.bounds().grown(-MARGIN), Content::Picture);
        let patch = scaled.crop(area.grown(MARGIN));
        Some(Redrawn {
            template: Template::cut(&Plane::of(&patch), patch.bounds().grown(-MARGIN))?,
            inside: area.origin(),
            width: to.width(),
        })
    }
}
