//! Which element's fill is on top at each point of the page.

use super::tree::Tree;
use crate::protocol::NodeId;
use crate::raster::{Offset, PixelRect};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// A fill this opaque hides what is under it well enough to call that hidden.
const HIDING_ALPHA: u8 = 240;

type Entry = GeomWithData<Rectangle<[f64; 2]>, NodeId>;

pub struct Painters {
    boxes: RTree<Entry>,
    /// By node: its place in the paint order.
    ranks: Vec<u32>,
    filled: Vec<bool>,
}

impl Painters {
    pub fn new(tree: &Tree) -> Self {
        let mut ranks = vec![0; tree.snapshot.nodes.len()];
        for (rank, node) in (0..).zip(tree.paint_order()) {
            ranks[node as usize] = rank;
        }
        let entry = |node| Entry::new(Rectangle::from_aabb(envelope(tree.visible_rect(node))), node);
        let boxes = RTree::bulk_load(tree.ids().filter(|&node| tree.is_shown(node)).map(entry).collect());
        Self { boxes, ranks, filled: tree.ids().map(|node| tree.is_filled(node)).collect() }
    }

    /// Back to front.
    pub fn rank(&self, node: NodeId) -> u32 {
        self.ranks[node as usize]
    }

    /// The shown elements whose boxes meet `area`, in no order.
    pub fn meeting(&self, area: PixelRect) -> impl Iterator<Item = NodeId> + '_ {
        self.boxes.locate_in_envelope_intersecting(envelope(area)).map(|entry| entry.data)
    }

    /// The filled boxes that are painted over `node` within `area`.
    pub fn over(&self, node: NodeId, area: PixelRect) -> impl Iterator<Item = NodeId> + '_ {
        let rank = self.ranks[node as usize];
        self.meeting(area)
            .filter(move |&other| self.filled[other as usize] && self.ranks[other as usize] > rank)
    }

    /// Whether an opaque box from elsewhere in the tree covers `node` at `point`.
    pub fn hides(&self, tree: &Tree, node: NodeId, point: Offset) -> bool {
        self.over(node, PixelRect::new(point.x, point.y, 1, 1)).any(|other| {
            let opaque =
                tree.snapshot.style(other).background[3] >= HIDING_ALPHA && tree.opacity(other) == 1.0;
            // A later sibling's background goes under earlier text, unless it is lifted out of the flow.
            let fork = tree.common_ancestor(other, node);
            let mut branch = tree.snapshot.lineage(other).take_while(|&outer| outer != fork);
            opaque && fork != node && branch.any(|outer| tree.snapshot.style(outer).position != "static")
        })
    }

    /// The element on top at `point`, whether or not it paints there.
    pub fn top(&self, point: Offset) -> NodeId {
        self.meeting(PixelRect::new(point.x, point.y, 1, 1))
            .max_by_key(|&node| self.ranks[node as usize])
            .unwrap_or(0)
    }
}

fn envelope(rect: PixelRect) -> AABB<[f64; 2]> {
    AABB::from_corners([rect.left, rect.top].map(f64::from), [rect.right - 1, rect.bottom - 1].map(f64::from))
}
