//! Phase 2: from a cluster's pixels to the elements that may have drawn them.

use super::cluster::Cluster;
use crate::protocol::{NodeId, Snapshot};
use crate::raster::PixelRect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use std::collections::BTreeMap;

/// Hidden on every page, and never by mistake.
const NEVER_DRAWN: [&str; 10] =
    ["head", "link", "meta", "noscript", "option", "script", "source", "style", "template", "title"];

/// The paper's set E: each element with the number of the cluster's pixels inside it.
pub type ResultSet = BTreeMap<NodeId, u32>;

pub struct RenderingMap<'a> {
    snapshot: &'a Snapshot,
    page: PixelRect,
    /// Floats, because the tree multiplies coordinates into areas.
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, NodeId>>,
    children: Vec<Vec<NodeId>>,
}

impl<'a> RenderingMap<'a> {
    pub fn new(snapshot: &'a Snapshot, page: PixelRect) -> Self {
        let mut map =
            Self { snapshot, page, tree: RTree::new(), children: vec![Vec::new(); snapshot.nodes.len()] };
        let mut boxes = Vec::new();
        for (node, id) in
            snapshot.nodes.iter().zip(0..).filter(|(node, _)| !NEVER_DRAWN.contains(&&*node.tag))
        {
            if let Some(parent) = node.parent {
                map.children[parent as usize].push(id);
            }
            if !map.area(id).is_empty() {
                boxes.push(GeomWithData::new(Rectangle::from_aabb(envelope(map.area(id))), id));
            }
        }
        map.tree = RTree::bulk_load(boxes);
        map
    }

    /// The part of an element's bounding rectangle that lies on the page.
    pub fn area(&self, node: NodeId) -> PixelRect {
        PixelRect::snapped(self.snapshot.node(node).rect).intersection(self.page)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.snapshot.node(node).parent
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.children[node as usize]
    }

    pub fn result_set(&self, cluster: &Cluster) -> ResultSet {
        let mut set = ResultSet::new();
        for block in &cluster.blocks {
            for element in self.tree.locate_in_envelope_intersecting(envelope(block.bounds())) {
                let pixels = block.count_in(self.area(element.data));
                if pixels > 0 {
                    *set.entry(element.data).or_default() += pixels;
                }
            }
        }
        if set.is_empty() && !self.snapshot.nodes.is_empty() {
            // The root paints the whole canvas, also outside its own box.
            set.insert(0, 0);
        }
        self.add_hidden_neighbours(&mut set);
        set
    }

    /// A hidden element has no pixels to be found by, so it is suspected when a parent, child or sibling is.
    fn add_hidden_neighbours(&self, set: &mut ResultSet) {
        let mut pending: Vec<NodeId> = set.keys().copied().collect();
        let mut families_seen = std::collections::HashSet::new();
        while let Some(node) = pending.pop() {
            let parent = self.parent(node);
            let families = parent.into_iter().chain([node]).filter(|&head| families_seen.insert(head));
            for neighbour in families.flat_map(|head| self.children(head)).copied().chain(parent) {
                let is_hidden = !self.snapshot.style(neighbour).visible || self.area(neighbour).is_empty();
                if is_hidden && !set.contains_key(&neighbour) {
                    set.insert(neighbour, 0);
                    pending.push(neighbour);
                }
            }
        }
    }
}

fn envelope(area: PixelRect) -> AABB<[f64; 2]> {
    AABB::from_corners([area.left, area.top].map(f64::from), [area.right, area.bottom].map(f64::from))
}
