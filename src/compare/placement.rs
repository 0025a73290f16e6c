//! Where each element lies in the mockup.

use super::explain::standing::Standing;
use super::matching::piece::Piece;
use super::matching::{Matcher, Spot};
use super::side::Axis;
use crate::protocol::NodeId;
use crate::raster::{Offset, PixelRect};
use std::collections::HashSet;

pub struct Placement {
    pub spots: Vec<Spot>,
    /// The pieces whose captured pixels are not what was found.
    redrawn: HashSet<usize>,
    /// By node; empty for one that the mockup does not show.
    rects: Vec<PixelRect>,
    /// By node, under the changes that were adopted.
    laid_out: Vec<PixelRect>,
    /// By node: whether any piece inside it was found.
    pub anchored: Vec<bool>,
}

impl Placement {
    /// An element starts as its first piece moved, and ends as its last one did.
    pub fn new(matcher: &Matcher, standing: &Standing) -> Self {
        let (layout, spots) = (&standing.layout, standing.spots.clone());
        let snapshot = matcher.tree.snapshot;
        let mut rects: Vec<PixelRect> = matcher.tree.ids().map(|node| layout.rect(node)).collect();
        let laid_out = rects.clone();
        let mut anchored = vec![false; rects.len()];
        for axis in Axis::BOTH {
            // By node: the first and the last piece inside it.
            let mut ends: Vec<Option<(usize, usize)>> = vec![None; rects.len()];
            let widen = |ends: &mut Option<(usize, usize)>, (first, last): (usize, usize)| {
                *ends = Some(ends.map_or((first, last), |known| (known.0.min(first), known.1.max(last))));
            };
            for (index, piece) in matcher.pieces.iter().enumerate() {
                if piece.witnesses(axis) && spots[index].is_found() {
                    widen(&mut ends[piece.node as usize], (index, index));
                }
            }
            for (id, node) in snapshot.nodes.iter().enumerate().rev() {
                if let Some((parent, inner)) = node.parent.zip(ends[id]) {
                    widen(&mut ends[parent as usize], inner);
                }
            }
            let mut running = 0;
            for (id, rect) in rects.iter_mut().enumerate() {
                let shift = |piece: usize| axis.of(spots[piece].shift);
                let (start, end) =
                    ends[id].map_or((running, running), |(first, last)| (shift(first), shift(last)));
                running = if snapshot.nodes.get(id + 1).is_some_and(|next| next.parent == Some(id as NodeId))
                {
                    start
                } else {
                    end
                };
                anchored[id] |= ends[id].is_some();
                if *rect != PixelRect::default() {
                    let (start, end) = (rect.moved(axis.offset(start)), rect.moved(axis.offset(end)));
                    *rect = PixelRect { right: end.right, bottom: end.bottom, ..start };
                }
            }
        }
        Self { spots, redrawn: standing.redrawings.keys().copied().collect(), rects, laid_out, anchored }
    }

    pub fn is_redrawn(&self, piece: usize) -> bool {
        self.redrawn.contains(&piece)
    }

    /// The words and marks that were found in the shape in which they were captured.
    pub fn as_captured<'a>(&'a self, matcher: &'a Matcher) -> impl Iterator<Item = (&'a Piece, &'a Spot)> {
        let pieces = matcher.pieces.iter().zip(&self.spots).enumerate();
        pieces
            .filter(|(index, (piece, spot))| {
                piece.side().is_none() && spot.is_found() && !self.redrawn.contains(index)
            })
            .map(|(_, found)| found)
    }

    pub fn rect(&self, node: NodeId) -> PixelRect {
        self.rects[node as usize]
    }

    /// How much lower than the mockup the page has the last thing that both show.
    pub fn overhang(&self, matcher: &Matcher) -> i32 {
        let found = matcher
            .pieces
            .iter()
            .zip(&self.spots)
            .filter(|(piece, spot)| spot.is_found() && piece.witnesses(Axis::Y));
        found
            .max_by_key(|(_, spot)| spot.area.bottom)
            .map_or(0, |(piece, spot)| piece.rect.bottom - spot.area.bottom)
    }

    /// The part of the element's displacement that the adopted changes leave.
    pub fn residual_shift(&self, node: NodeId) -> Offset {
        self.rect(node).origin() - self.laid_out[node as usize].origin()
    }

    /// From the element's box on the page to its box in the mockup.
    pub fn shift(&self, matcher: &Matcher, node: NodeId) -> Offset {
        self.rect(node).origin() - matcher.tree.rect(node).origin()
    }
}
