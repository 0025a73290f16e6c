//! Questions about the snapshot's tree that would otherwise need a walk.

use crate::order::Order;
use crate::protocol::{Content, NodeId, Snapshot};
use crate::raster::PixelRect;
use std::ops::RangeInclusive;

pub struct Tree<'a> {
    pub snapshot: &'a Snapshot,
    last_descendant: Vec<NodeId>,
    has_words: Vec<bool>,
}

impl<'a> Tree<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let mut last_descendant: Vec<NodeId> = (0..snapshot.nodes.len() as NodeId).collect();
        for (id, node) in snapshot.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                last_descendant[parent as usize] = last_descendant[parent as usize].max(last_descendant[id]);
            }
        }
        let mut has_words = vec![false; snapshot.nodes.len()];
        for word in &snapshot.words {
            has_words[word.node as usize] = true;
        }
        Self { snapshot, last_descendant, has_words }
    }

    /// Whether the node has visible words of its own, not counting its children's.
    pub fn has_words(&self, node: NodeId) -> bool {
        self.has_words[node as usize]
    }

    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.snapshot.nodes.len() as NodeId
    }

    /// The node and all that it contains.
    pub fn subtree(&self, node: NodeId) -> RangeInclusive<NodeId> {
        node..=self.last_descendant[node as usize]
    }

    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        self.subtree(outer).contains(&inner)
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let next = |&child: &NodeId| self.last_descendant.get(child as usize).map(|last| last + 1);
        std::iter::successors(Some(node + 1), next).take_while(move |&child| self.contains(node, child))
    }

    pub fn common_ancestor(&self, first: NodeId, second: NodeId) -> NodeId {
        self.snapshot.lineage(first).find(|&node| self.contains(node, second)).unwrap_or(0)
    }

    /// The box whose lines the node's words are in.
    pub fn block(&self, node: NodeId) -> NodeId {
        self.snapshot.lineage(node).find(|&outer| self.snapshot.style(outer).display != "inline").unwrap_or(0)
    }

    pub fn table(&self, node: NodeId) -> Option<NodeId> {
        self.snapshot.lineage(node).find(|&outer| self.snapshot.style(outer).display == "table")
    }

    /// The display that a table or a part of one would have, if it has been given another.
    pub fn lost_table_role(&self, node: NodeId) -> Option<&'static str> {
        let role = match &*self.snapshot.node(node).tag {
            "table" => "table",
            "tr" => "table-row",
            "td" | "th" => "table-cell",
            _ => return None,
        };
        (self.snapshot.style(node).display != role).then_some(role)
    }

    pub fn rect(&self, node: NodeId) -> PixelRect {
        PixelRect::snapped(self.snapshot.node(node).rect)
    }

    /// The part of the node's box that no ancestor clips.
    pub fn visible_rect(&self, node: NodeId) -> PixelRect {
        let rect = self.rect(node);
        self.snapshot.node(node).clip.map_or(rect, |clip| rect.intersection(PixelRect::snapped(clip)))
    }

    /// The node's opacity with its ancestors'.
    pub fn opacity(&self, node: NodeId) -> f32 {
        self.snapshot.lineage(node).map(|node| self.snapshot.style(node).opacity).product()
    }

    pub fn is_shown(&self, node: NodeId) -> bool {
        self.snapshot.style(node).visible && !self.visible_rect(node).is_empty() && self.opacity(node) > 0.0
    }

    /// Whether it is a copy of the sibling before it: the same elements, and words of the same widths.
    pub fn is_copy(&self, node: NodeId) -> bool {
        let siblings = self.snapshot.node(node).parent.into_iter().flat_map(|parent| self.children(parent));
        let tags = |root| self.subtree(root).map(|node| &self.snapshot.node(node).tag);
        let words = |root| {
            let words = &self.snapshot.words[self.snapshot.words.partition_point(|word| word.after < root)..];
            let within = words.iter().take_while(move |word| self.contains(root, word.after));
            within.filter(move |word| self.contains(root, word.node)).map(|word| word.rect.width.round())
        };
        let earlier = siblings.take_while(|&sibling| sibling != node).last();
        earlier.is_some_and(|earlier| tags(earlier).eq(tags(node)) && words(earlier).eq(words(node)))
    }

    /// Whether it is laid out, but holds nothing and so has no size.
    pub fn is_hollow(&self, node: NodeId) -> bool {
        let rect = self.rect(node);
        rect.is_empty()
            && rect != PixelRect::default()
            && self.children(node).next().is_none()
            && !matches!(&*self.snapshot.node(node).tag, "br" | "wbr")
    }

    /// Whether the node paints its whole box.
    pub fn is_filled(&self, node: NodeId) -> bool {
        self.snapshot.style(node).background[3] > 0 || self.is_textured(node)
    }

    pub fn is_textured(&self, node: NodeId) -> bool {
        self.snapshot.style(node).has_background_image || self.snapshot.node(node).content == Content::Picture
    }

    /// Back to front. Each positioned or translucent box is taken as a stacking context, which is
    /// right unless a descendant's `z-index` reaches past it.
    pub fn paint_order(&self) -> Vec<NodeId> {
        let mut order = Vec::with_capacity(self.snapshot.nodes.len());
        let mut pending = vec![Step::Context(0)];
        while let Some(step) = pending.pop() {
            match step {
                Step::Paint(node) => order.push(node),
                Step::Context(root) => pending.extend(self.steps_in(root).into_iter().rev()),
            }
        }
        order
    }

    fn steps_in(&self, root: NodeId) -> Vec<Step> {
        let mut steps = vec![(i64::MIN, Step::Paint(root))];
        let mut node = root + 1;
        while self.contains(root, node) {
            let style = self.snapshot.style(node);
            let stacks = (style.position != "static" && style.z_index.is_some()) || style.opacity < 1.0;
            if stacks || matches!(&*style.position, "fixed" | "sticky" | "absolute") {
                steps.push((i64::from(style.z_index.unwrap_or(0)) * 2 + 1, Step::Context(node)));
                node = self.last_descendant[node as usize];
            } else {
                let lifted = self.snapshot.lineage(node).take_while(|&outer| outer != root);
                let lifted =
                    lifted.into_iter().any(|outer| self.snapshot.style(outer).position == "relative");
                steps.push((i64::from(lifted), Step::Paint(node)));
            }
            node += 1;
        }
        steps.order_by_key(|&(level, _)| level);
        steps.into_iter().map(|(_, step)| step).collect()
    }
}

#[derive(Clone, Copy)]
enum Step {
    Paint(NodeId),
    Context(NodeId),
}
