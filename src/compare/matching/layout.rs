//! Where everything is, in the snapshot or under some patches.

use crate::protocol::{CssRect, NodeId, Reflow, Snapshot};
use crate::raster::PixelRect;

#[derive(Clone, PartialEq)]
pub struct Layout {
    pub nodes: Vec<CssRect>,
    pub words: Vec<CssRect>,
    pub height: f32,
}

impl Layout {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self {
            nodes: snapshot.nodes.iter().map(|node| node.rect).collect(),
            words: snapshot.words.iter().map(|word| word.rect).collect(),
            height: snapshot.page.height,
        }
    }

    pub fn after(snapshot: &Snapshot, reflow: &Reflow) -> Self {
        let mut layout = Self { height: reflow.height, ..Self::of(snapshot) };
        for (rects, changes) in [(&mut layout.nodes, &reflow.nodes), (&mut layout.words, &reflow.words)] {
            for &[index, x, y, width, height] in changes.as_chunks().0 {
                if let Some(rect) = rects.get_mut(index as usize) {
                    *rect = CssRect { x, y, width, height };
                }
            }
        }
        layout
    }

    pub fn rect(&self, node: NodeId) -> PixelRect {
        PixelRect::snapped(self.nodes[node as usize])
    }
}
