//! Phase 3: the paper's equation 1. A lower score is more suspicious.

use super::locate::{RenderingMap, ResultSet};
use crate::order::Order;
use crate::protocol::NodeId;
use std::collections::{BTreeSet, HashMap};

/// The weights in the tool that the paper's authors published.
const CONTAINED: f32 = 0.5;
const OVERLAPPED: f32 = 1.0;
const CASCADING: f32 = 0.5;
const PIXEL_RATIO: f32 = 1.0;

/// `displaced` holds the elements whose picture is found elsewhere in the mockup. Ties keep document order.
pub fn ranked(set: &ResultSet, map: &RenderingMap, displaced: &BTreeSet<NodeId>) -> Vec<NodeId> {
    let mut suspected_children: HashMap<NodeId, usize> = HashMap::new();
    for parent in set.keys().filter_map(|&node| map.parent(node)) {
        *suspected_children.entry(parent).or_default() += 1;
    }
    // The root also has `<head>`, which a snapshot leaves out and which is never suspected.
    let child_count = |node| map.children(node).len() + usize::from(map.parent(node).is_none());
    // None, unless at least one child is suspected.
    let all_children_suspected = |node| Some(*suspected_children.get(&node)? >= child_count(node));

    let score = |node: NodeId, pixels: u32| {
        let parent = map.parent(node).filter(|parent| set.contains_key(parent));
        let contained = parent.and_then(all_children_suspected) == Some(true);
        let overlapped = all_children_suspected(node) == Some(false);
        let unchanged_share = 1.0 - pixels as f32 / map.area(node).area().max(1) as f32;
        CONTAINED * f32::from(contained)
            + OVERLAPPED * f32::from(overlapped)
            + CASCADING * f32::from(displaced.contains(&node))
            + PIXEL_RATIO * unchanged_share
    };
    let mut scored: Vec<_> = set.iter().map(|(&node, &pixels)| (score(node, pixels), node)).collect();
    scored.order_by(|a, b| a.0.total_cmp(&b.0));
    scored.into_iter().map(|(_, node)| node).collect()
}
