//! The parts of the page's picture that can be looked for in the mockup, in document order.

use super::edge::Edge;
use super::plane::{Plane, luma};
use super::template::Template;
use crate::compare::painters::Painters;
use crate::compare::scene::Scene;
use crate::compare::side::{Axis, Side};
use crate::compare::tree::Tree;
use crate::protocol::{Content, NodeId, Rgba};
use crate::raster::{Picture, PixelRect};

/// More of a picture than this makes it no easier to recognise.
const LARGEST_MARK: (i32, i32) = (192, 96);
/// An empty element up to this tall may be an icon.
const LARGEST_ICON: i32 = 160;
const SMALLEST_WORD: i32 = 9;
const SHORTEST_EDGE: i32 = 6;
/// Pixels this far from the background, in any channel, are ink.
const INK: u8 = 16;

pub struct Piece {
    pub node: NodeId,
    /// On the page: the template's area, or the edge's strip.
    pub rect: PixelRect,
    pub shape: Shape,
}

pub enum Shape {
    /// It has no template if it differs from its ground in hue alone.
    Word {
        index: usize,
        template: Option<Template>,
    },
    /// The inside of a picture, an icon or a form control.
    Mark {
        template: Template,
    },
    Edge(Edge),
    /// The bottom of the page, which shows in the mockup's height.
    PageEnd,
}

impl Piece {
    pub fn word(&self) -> Option<usize> {
        if let Shape::Word { index, .. } = self.shape { Some(index) } else { None }
    }

    pub fn side(&self) -> Option<Side> {
        match &self.shape {
            Shape::Edge(edge) => Some(edge.side),
            Shape::PageEnd => Some(Side::Bottom),
            Shape::Word { .. } | Shape::Mark { .. } => None,
        }
    }

    /// Whether the piece tells where things are along `axis`.
    pub fn witnesses(&self, axis: Axis) -> bool {
        self.side().is_none_or(|side| side.axis() == axis)
    }
}

pub fn collect(scene: &Scene, tree: &Tree, painters: &Painters, plane: &Plane) -> Vec<Piece> {
    let snapshot = tree.snapshot;
    let mut pieces = Vec::new();
    let mut open: Vec<NodeId> = Vec::new();
    let close_until = |open: &mut Vec<NodeId>, inner: NodeId, pieces: &mut Vec<Piece>| {
        while let Some(node) = open.pop_if(|node| !tree.contains(*node, inner)) {
            pieces.extend(
                [Side::Right, Side::Bottom]
                    .into_iter()
                    .filter_map(|side| edge(&scene.page, tree, node, side)),
            );
        }
    };
    let mut words = snapshot.words.iter().enumerate().peekable();
    for node in tree.ids() {
        close_until(&mut open, node, &mut pieces);
        if tree.is_shown(node) {
            open.push(node);
            pieces.extend(
                [Side::Top, Side::Left].into_iter().filter_map(|side| edge(&scene.page, tree, node, side)),
            );
            pieces.extend((!tree.has_words(node)).then(|| mark(&scene.page, plane, tree, node)).flatten());
        }
        while let Some((index, word)) = words.next_if(|(_, word)| word.after <= node) {
            close_until(&mut open, word.node, &mut pieces);
            let rect = inked(&scene.page, PixelRect::snapped(word.rect));
            let template = Template::cut(plane, rect);
            let is_worth_seeking = template.is_some() || rect.width().min(rect.height()) >= SMALLEST_WORD;
            pieces.extend(is_worth_seeking.then_some(Piece {
                node: word.node,
                rect,
                shape: Shape::Word { index, template },
            }));
        }
    }
    close_until(&mut open, NodeId::MAX, &mut pieces);

    // A label that floats over a field is no part of the field's look.
    let is_overwritten = |piece: &Piece| {
        matches!(piece.shape, Shape::Mark { .. })
            && snapshot.node(piece.node).content == Content::Control
            && snapshot.words.iter().any(|word| PixelRect::snapped(word.rect).intersects(piece.rect))
    };
    pieces.retain(|piece| !is_overwritten(piece));

    let set_aside: Vec<PixelRect> = scene.set_aside().collect();
    pieces.retain(|piece| {
        // The outline of an area that is set aside still has to be in the right place.
        let inside = |area: &PixelRect| area.grown(-i32::from(piece.side().is_some())).intersects(piece.rect);
        let in_scope = scene.scope.is_none_or(|scope| scope.encloses(piece.rect));
        in_scope && !set_aside.iter().any(inside) && !painters.hides(tree, piece.node, piece.rect.centre())
    });
    // A page that fits its viewport takes the viewport's height, which says nothing about its content.
    if scene.scope.is_none() && snapshot.page.height > snapshot.viewport.height {
        pieces.push(Piece {
            node: 0,
            rect: Side::Bottom.strip(scene.page.bounds(), 0),
            shape: Shape::PageEnd,
        });
    }
    pieces
}

fn edge(page: &Picture, tree: &Tree, node: NodeId, side: Side) -> Option<Piece> {
    let (style, rect) = (tree.snapshot.style(node), tree.rect(node));
    let bordered = style.border_widths[side as usize] > 0.0 && style.border_colors[side as usize][3] > 0;
    let painted = bordered
        || tree.is_filled(node)
        || style.has_shadow
        || tree.snapshot.node(node).content == Content::Control;
    let inset = style.radius as i32 + 1;
    let strip = side.strip(rect, inset);
    let shown = tree.visible_rect(node).contains(strip.centre().x, strip.centre().y);
    let edge = (painted && shown && side.axis().other().extent(rect) >= SHORTEST_EDGE)
        .then(|| Edge::read(page, rect, side, inset))??;
    Some(Piece { node, rect: strip, shape: Shape::Edge(edge) })
}

fn mark(page: &Picture, plane: &Plane, tree: &Tree, node: NodeId) -> Option<Piece> {
    let (style, rect) = (tree.snapshot.style(node), tree.visible_rect(node).intersection(page.bounds()));
    let is_leaf = tree.children(node).next().is_none();
    let is_small = rect.height() <= LARGEST_ICON;
    let has_inside = match tree.snapshot.node(node).content {
        Content::Picture | Content::Control => true,
        _ => is_leaf && (is_small || style.has_background_image),
    };
    // The box's own outline belongs to its edges.
    let outlined = style.background[3] > 0 || style.border_widths.iter().any(|&width| width > 0.0);
    let corner = style.radius.min(rect.width().min(rect.height()) as f32 / 2.0) * 0.3;
    let frame = if outlined { style.border_widths.into_iter().fold(corner, f32::max) as i32 + 3 } else { 0 };
    let rect = has_inside.then(|| mark_area(page, rect.grown(-frame), tree.snapshot.node(node).content))?;
    Some(Piece { node, rect, shape: Shape::Mark { template: Template::cut(plane, rect)? } })
}

/// The part of a box's inside to recognise it by: a picture's middle, or the start of a control's text.
pub fn mark_area(picture: &Picture, inside: PixelRect, content: Content) -> PixelRect {
    let (width, height) = LARGEST_MARK;
    let ink = if inside.area() > i64::from(16 * width * height) { inside } else { inked(picture, inside) };
    let centre = ink.centre();
    match content {
        Content::Control => {
            inked(picture, ink.intersection(PixelRect::new(ink.left, ink.top, width / 2, height)))
        }
        _ => ink.intersection(PixelRect::new(centre.x - width / 2, centre.y - height / 2, width, height)),
    }
}

/// The part of `area` with ink in it, and a pixel more where there is room.
pub fn inked(picture: &Picture, area: PixelRect) -> PixelRect {
    let area = area.intersection(picture.bounds());
    if area.is_empty() {
        return PixelRect::default();
    }
    let mut corners = [(area.left, area.top), (area.right - 1, area.top), (area.left, area.bottom - 1)]
        .map(|(x, y)| picture.row(y)[x as usize]);
    corners.sort_unstable_by_key(|&pixel| luma(pixel));
    let is_ink = |pixel: &Rgba| (0..3).any(|channel| pixel[channel].abs_diff(corners[1][channel]) >= INK);
    let rows = area.rows().filter_map(|y| {
        let row = &picture.row(y)[area.span()];
        let (first, last) = (row.iter().position(is_ink)? as i32, row.iter().rposition(is_ink)? as i32);
        Some(PixelRect::new(area.left + first, y, last - first + 1, 1))
    });
    rows.reduce(PixelRect::union).map_or(PixelRect::default(), |ink| ink.grown(1).intersection(area))
}
