//! Where in the tree something was taken out, given the two pieces that it lay between.

use crate::compare::explain::verdicts::distinct;
use crate::compare::side::Axis;
use crate::compare::statistics::share;
use crate::compare::tree::Tree;
use crate::order::Order;
use crate::protocol::NodeId;
use crate::raster::PixelRect;

/// Ink begins up to about this far into its box, and a box this far past the one before it.
const LEADING: i32 = 12;
const MARGIN: i32 = 28;
const MOST_PEERS: usize = 12;

/// A place among a parent's children.
struct Vacancy {
    /// The child beside it, or the parent where there is none.
    neighbour: NodeId,
    parent: NodeId,
    index: usize,
    /// How many pixels too early or too late it is for what is lacking.
    misfit: i32,
}

/// The neighbours of the likeliest places first. `lacking` is where the thing would lie on the page.
pub fn neighbours(tree: &Tree, [before, after]: [NodeId; 2], axis: Axis, lacking: PixelRect) -> Vec<NodeId> {
    let fork = tree.common_ancestor(before, after);
    let below_fork = |node| tree.snapshot.lineage(node).take_while(move |&outer| outer != fork);
    let start = axis.ends(lacking).0;
    let misfit = |at: i32, slack: i32| (start - at - slack).max(at - start).max(0);
    let beside = |neighbour: NodeId, follows: bool| {
        let (parent, rect) = (tree.snapshot.node(neighbour).parent.unwrap_or(0), tree.rect(neighbour));
        let index =
            tree.children(parent).take_while(|&child| child != neighbour).count() + usize::from(follows);
        let misfit =
            if follows { misfit(axis.ends(rect).1, MARGIN) } else { misfit(axis.ends(rect).0, LEADING) };
        Vacancy { neighbour, parent, index, misfit }
    };
    let inside = |parent: NodeId| Vacancy {
        neighbour: parent,
        parent,
        index: 0,
        misfit: misfit(axis.ends(tree.rect(parent)).0, MARGIN),
    };
    let closed = below_fork(before).map(|node| beside(node, true));
    let opened = below_fork(after).map(|node| beside(node, false));
    let hollow = (before + 1..after)
        .filter(|&node| tree.is_hollow(node))
        .chain(tree.has_words(after).then_some(after))
        .map(inside);

    let mut rated: Vec<(NodeId, f32)> = closed
        .chain(opened)
        .chain(hollow)
        .map(|vacancy| (vacancy.neighbour, doubt(tree, &vacancy, axis.other(), lacking)))
        .collect();
    rated.order_by(|a, b| a.1.total_cmp(&b.1));
    distinct(rated.into_iter().map(|(node, _)| node).chain([fork]))
}

fn doubt(tree: &Tree, vacancy: &Vacancy, across: Axis, lacking: PixelRect) -> f32 {
    let [room, needed] = [tree.rect(vacancy.parent).grown(8), lacking].map(|rect| across.ends(rect));
    let children = tree.children(vacancy.parent).take(2).count();
    let overhangs = children > 0 && (needed.0 < room.0 || needed.1 > room.1);
    let is_between_cells = tree.snapshot.style(vacancy.parent).display == "table-row";
    let depth = tree.snapshot.lineage(vacancy.neighbour).count();
    (vacancy.misfit as f32 / 16.0).min(3.0)
        + 2.0 * f32::from(overhangs)
        + f32::from(tree.has_words(vacancy.parent))
        + 1.5 * f32::from(is_between_cells)
        - 1.5 * share_of_fuller_peers(tree, vacancy).sqrt()
        - 0.2 * (2 - children) as f32
        - 0.03 * depth as f32
}

/// Of the boxes like the parent, those that have the same children and one more, in just that place.
fn share_of_fuller_peers(tree: &Tree, &Vacancy { parent, index, .. }: &Vacancy) -> f32 {
    let sort = |node| (&tree.snapshot.node(node).tag, tree.snapshot.node(node).style);
    let tags = |node| tree.children(node).map(|child| sort(child).0);
    let is_fuller = |peer| {
        let others = tags(peer).enumerate().filter(|&(at, _)| at != index).map(|(_, tag)| tag);
        tags(peer).nth(index).is_some() && others.eq(tags(parent))
    };
    let is_peer = |&node: &NodeId| {
        node != parent && sort(node) == sort(parent) && tree.rect(node).width() == tree.rect(parent).width()
    };
    share(tree.ids().filter(is_peer).take(MOST_PEERS).map(is_fuller)).unwrap_or(0.0)
}
