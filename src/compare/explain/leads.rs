//! The elements that a clue points at, and the lengths of theirs that would account for it.

use super::breaks::Break;
use super::clues::{Clue, Symptom};
use crate::compare::matching::Matcher;
use crate::compare::matching::piece::Piece;
use crate::compare::side::Axis;
use crate::compare::tree::Tree;
use crate::protocol::NodeId;

/// Spacers and other boxes that paint nothing, between two pieces.
const MOST_UNPAINTED: usize = 8;
const MOST_ANCESTORS: usize = 5;
/// Each step up from the clue makes an ancestor this much less likely.
const ANCESTOR_DECAY: f32 = 0.88;

#[derive(Clone, Debug)]
pub struct Lead {
    pub node: NodeId,
    /// From 0 to 1.
    pub closeness: f32,
    /// Properties, each with the change in pixels that the picture asks for.
    pub lengths: Vec<(String, f32)>,
}

impl Lead {
    fn near(node: NodeId, closeness: f32) -> Self {
        Self { node, closeness, lengths: Vec::new() }
    }

    fn with(mut self, properties: &[&str], change: i32) -> Self {
        self.lengths.extend(properties.iter().map(|&property| (property.to_owned(), change as f32)));
        self
    }
}

pub fn follow(matcher: &Matcher, clue: &Clue) -> Vec<Lead> {
    let tree = &matcher.tree;
    let mut leads = match &clue.symptom {
        Symptom::Shift(found) => across(matcher, found),
        Symptom::BorderWidth { .. } => return vec![Lead::near(clue.node, 1.0)],
        Symptom::Unrecognised { .. } | Symptom::LostEdge(_) => upwards(tree, clue.node, 1.0).collect(),
    };
    // A box that has left the flow takes no room, and lies over what has taken its place.
    let mut loose: Vec<NodeId> = matcher
        .painters
        .meeting(clue.area.grown(8))
        .filter(|&node| tree.snapshot.style(node).position == "absolute")
        .collect();
    loose.sort_unstable_by_key(|&node| node.abs_diff(clue.node));
    leads.extend(loose.into_iter().take(2).map(|node| Lead::near(node, 0.95)));
    // Its rows and cells then size themselves by their content, however deep in them the clue is.
    let untabled = tree.snapshot.lineage(clue.node).find(|&node| tree.lost_table_role(node).is_some());
    leads.extend(untabled.map(|node| Lead::near(node, 0.95)));
    leads
}

fn upwards<'a>(tree: &'a Tree, node: NodeId, closeness: f32) -> impl Iterator<Item = Lead> + 'a {
    let closeness = std::iter::successors(Some(closeness), |closeness| Some(closeness * ANCESTOR_DECAY));
    tree.snapshot
        .lineage(node)
        .take(MOST_ANCESTORS)
        .zip(closeness)
        .map(|(node, closeness)| Lead::near(node, closeness))
}

/// The names of the properties that make room along one axis.
struct Room {
    margins: [String; 2],
    paddings: [String; 2],
    borders: [String; 2],
    sizes: [String; 3],
    insets: [&'static str; 2],
    gap: &'static str,
}

impl Room {
    fn along(axis: Axis) -> Self {
        let insets = axis.sides().map(|side| side.name());
        Self {
            margins: insets.map(|side| format!("margin-{side}")),
            paddings: insets.map(|side| format!("padding-{side}")),
            borders: insets.map(|side| format!("border-{side}-width")),
            sizes: ["", "min-", "max-"].map(|bound| format!("{bound}{}", axis.dimension())),
            insets,
            gap: if axis == Axis::X { "column-gap" } else { "row-gap" },
        }
    }

    fn inside(&self, lead: Lead, end: usize, change: i32) -> Lead {
        lead.with(&[&self.paddings[end], &self.borders[end]], change)
    }

    fn size(&self, lead: Lead, change: i32) -> Lead {
        lead.with(&self.sizes.each_ref().map(String::as_str), change)
    }

    /// A box that ends before the break.
    fn behind(&self, lead: Lead, change: i32) -> Lead {
        self.size(self.inside(lead, 1, change), change).with(&[&self.margins[1]], change)
    }
}

/// Between two pieces some boxes end and others begin; the extra or missing room is in one of them.
fn across(matcher: &Matcher, found: &Break) -> Vec<Lead> {
    let (tree, piece) = (&matcher.tree, &matcher.pieces[found.piece]);
    let previous = found.previous.map(|previous| &matcher.pieces[previous]);
    let before = previous.map_or(0, |previous| previous.node);
    let fork = tree.common_ancestor(before, piece.node);
    let below_fork = |node| tree.snapshot.lineage(node).take_while(move |&outer| outer != fork);
    let (room, axis) = (Room::along(found.axis), found.axis);
    let line_height: &[&str] = if axis == Axis::Y { &["line-height"] } else { &[] };

    // Blocks stacked one way do not push each other the other way.
    let (last_closed, first_opened) = (below_fork(before).last(), below_fork(piece.node).last());
    let in_line = last_closed.zip(first_opened).is_none_or(|(closed, opened)| {
        let (closed, opened) = (tree.rect(closed), tree.rect(opened));
        axis.of(closed.centre()) < axis.of(opened.origin())
    });
    let own = if in_line || found.unexplained == 0 { found.delta } else { found.unexplained };
    let mut leads = Vec::new();

    for node in below_fork(piece.node) {
        let is_own_edge = node == piece.node && piece.side().is_some();
        let mut lead = Lead::near(node, 1.0)
            .with(&[&room.margins[0], room.insets[0]], own)
            .with(&[room.insets[1]], -own);
        if !is_own_edge {
            lead = room.inside(lead, 0, own).with(line_height, 2 * own);
        }
        leads.push(lead);
        if axis == Axis::Y {
            // A margin collapses through its parent, and moves the boxes that float beside it.
            leads.extend(
                beside(tree, node).take(2).map(|node| Lead::near(node, 0.6).with(&[&room.margins[0]], own)),
            );
        }
        // A box that is centred, or aligned to its end, starts elsewhere when it grows.
        leads.push(room.behind(Lead::near(node, 0.6), -own));
    }
    for node in below_fork(before) {
        if !in_line {
            leads.push(Lead::near(node, 0.9));
        }
        let lead = Lead::near(node, if in_line { 1.0 } else { 0.55 });
        leads.push(
            match previous.is_some_and(|previous| {
                previous.node == node && previous.side().is_some_and(|side| !side.opens())
            }) {
                true => lead.with(&[&room.margins[1]], found.delta),
                false => room
                    .behind(lead, found.delta)
                    .with(line_height, 2 * found.delta)
                    .with(line_height, found.delta),
            },
        );
        if axis == Axis::Y {
            leads.extend(beside(tree, node).map(|node| room.behind(Lead::near(node, 0.6), found.delta)));
        }
    }
    let next_node = |piece: &Piece| match (piece.word(), piece.side()) {
        (Some(word), _) => tree.snapshot.words[word].after + 1,
        (_, Some(side)) if !side.opens() => tree.subtree(piece.node).end() + 1,
        _ => piece.node + 1,
    };
    let unpainted = previous.map_or(1, next_node)..next_node(piece);
    let unpainted = unpainted.filter(|&node| {
        !tree.contains(node, piece.node) && tree.snapshot.node(node).rect != Default::default()
    });
    let unpainted: Vec<NodeId> = unpainted.collect();
    // Of a long stretch, its two ends.
    for (_, &node) in unpainted
        .iter()
        .enumerate()
        .filter(|(at, _)| *at < MOST_UNPAINTED / 2 || at + MOST_UNPAINTED / 2 >= unpainted.len())
    {
        let lead = room.behind(Lead::near(node, 0.85), found.delta).with(&[&room.margins[0]], found.delta);
        leads.push(room.inside(lead, 0, found.delta));
    }

    let mut lead = Lead::near(fork, 1.0).with(&[room.gap], found.delta).with(line_height, found.delta);
    if previous.is_none_or(|previous| previous.node == fork) || !in_line {
        lead = room.inside(lead, 0, own);
    }
    if piece.node == fork {
        lead =
            room.size(room.inside(lead, 1, found.delta), found.delta).with(&[&room.margins[1]], -found.delta);
    }
    leads.push(lead);
    leads.extend(upwards(tree, fork, 0.75).map(|lead| {
        room.size(lead, 2 * own)
            .with(&[&room.paddings[1], room.insets[1]], -own)
            .with(&[&room.paddings[0], &room.margins[0], room.insets[0]], own)
    }));
    leads
}

/// The node's siblings in the same row, each with the boxes at its bottom: the tallest pushes what follows.
fn beside<'a>(tree: &'a Tree, node: NodeId) -> impl Iterator<Item = NodeId> + 'a {
    let rect = tree.rect(node);
    let siblings = tree.snapshot.node(node).parent.into_iter().flat_map(|parent| tree.children(parent));
    let in_row = siblings.filter(move |&other| {
        other != node && tree.rect(other).bottom > rect.centre().y && tree.rect(other).top < rect.bottom
    });
    in_row.take(3).flat_map(|sibling| {
        std::iter::successors(Some(sibling), |&outer| tree.children(outer).last()).take(4)
    })
}
