//! Hypotheses that take back what some element near a clue declares for itself. They reach causes
//! that no lead does: an icon that stretches its line, a cell that widens its column.

use super::clues::{Clue, Symptom};
use super::hypothesis::{self, Hypothesis, reshapes_words};
use crate::Result;
use crate::compare::length;
use crate::compare::matching::Matcher;
use crate::compare::overrides::{self, oddness};
use crate::compare::side::Axis;
use crate::host::Host;
use crate::order::Order;
use crate::protocol::{NodeId, Override, Patch};
use crate::raster::PixelRect;
use std::collections::BTreeSet;

const MOST_NODES_PER_CLUE: usize = 100;
const MOST_TABLE_PARTS: usize = 600;
const MOST_TRIED: usize = 16;
/// Above a new value for a declared property, and below one that the measurement confirms.
const PRIOR: (f32, f32) = (0.68, 0.95);
/// Each step through the tree makes an element less likely, down to a floor.
const STEP_DECAY: f32 = 0.8;
const FARTHEST: f32 = 0.4;

/// For the clues with these indices, likeliest last.
pub async fn near(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    clues: &[Clue],
    chosen: &[usize],
) -> Result<Vec<Hypothesis>> {
    let around: Vec<(usize, Vec<(NodeId, usize)>)> =
        chosen.iter().map(|&index| (index, surroundings(matcher, &clues[index]))).collect();
    let nodes: BTreeSet<NodeId> = around.iter().flat_map(|(_, nodes)| nodes).map(|&(node, _)| node).collect();
    let found = overrides::of(host, Vec::from_iter(nodes), hypothesis::properties()).await?;
    let hypotheses = found.iter().filter_map(|found| {
        let Patch { node, property, value, .. } = &found.reversal;
        let fits = around.iter().filter_map(|(index, nodes)| {
            let &(_, steps) = nodes.iter().find(|(other, _)| other == node)?;
            Some((
                *index,
                aptness(&clues[*index], found)
                    * (FARTHEST + (1.0 - FARTHEST) * STEP_DECAY.powi(steps as i32)),
            ))
        });
        let (clue, fit) = fits.max_by(|a, b| a.1.total_cmp(&b.1))?;
        // The root and the body have their rules to themselves on every page.
        let fit = if *node <= 1 && fit < FARTHEST { 0.0 } else { fit };
        let prior = PRIOR.0 + (PRIOR.1 - PRIOR.0) * fit * oddness(found).sqrt();
        Some(Hypothesis { clue, ..Hypothesis::new((*node).into(), property, value, prior) })
    });
    let mut hypotheses: Vec<Hypothesis> = hypotheses.collect();
    hypotheses.order_by(|a, b| a.prior.total_cmp(&b.prior));
    Ok(hypotheses.split_off(hypotheses.len().saturating_sub(MOST_TRIED)))
}

/// From 0 to 1: whether the property works along the clue's axis, and by about its distance.
fn aptness(clue: &Clue, found: &Override) -> f32 {
    let property = &found.reversal.property;
    let works_along = |axis: Axis| {
        axis.sides().iter().any(|side| property.contains(side.name())) || property.ends_with(axis.dimension())
    };
    // A box hands on any fraction of its size to what it lays out.
    let is_size = matches!(&**property, "width" | "height");
    let change = length::pixels(&found.actual)
        .zip(length::pixels(&found.otherwise))
        .map(|(from, to)| (to - from).abs());
    match (&clue.symptom, change) {
        (Symptom::Unrecognised { .. }, _) if reshapes_words(property) => 1.0,
        (Symptom::Shift(found), _) if works_along(found.axis.other()) => 0.2,
        (Symptom::Shift(found), Some(change)) => {
            // A neighbour that is as large, or a collapsing margin, hides some of a change; none is exceeded.
            let distance = found.delta.abs().max(found.unexplained.abs()) as f32;
            if (change - distance).abs() <= 1.5 {
                1.0
            } else if (distance..=3.0 * distance).contains(&change) || (is_size && change > distance) {
                0.75
            } else {
                0.35
            }
        }
        _ => 0.55,
    }
}

/// The elements level with the clue, and all in its table, each with its distance in the tree.
fn surroundings(matcher: &Matcher, clue: &Clue) -> Vec<(NodeId, usize)> {
    let (tree, page) = (&matcher.tree, matcher.scene.page.bounds());
    let found = if let Symptom::Shift(found) = clue.symptom { Some(found) } else { None };
    let previous = found.and_then(|found| found.previous).map(|previous| &matcher.pieces[previous]);
    let before = previous.map_or(clue.node, |previous| previous.node);
    let area = clue.span(matcher).grown(12);
    let mut nodes: Vec<NodeId> =
        matcher.painters.meeting(PixelRect { left: page.left, right: page.right, ..area }).collect();
    // These need not be shown: a box without height can still be out of the flow, or push by its margin.
    nodes.extend(tree.snapshot.lineage(clue.node).chain(tree.snapshot.lineage(before)));
    nodes.extend((before..clue.node).take(MOST_NODES_PER_CLUE));
    let steps = |from: NodeId, to: NodeId| {
        let fork = tree.common_ancestor(from, to);
        [from, to]
            .map(|end| tree.snapshot.lineage(end).take_while(|&outer| outer != fork).count())
            .iter()
            .sum::<usize>()
    };
    let mut nodes: Vec<(NodeId, usize)> =
        nodes.into_iter().map(|node| (node, steps(node, clue.node).min(steps(node, before)))).collect();
    nodes.sort_unstable_by_key(|&(node, steps)| (steps, node));
    nodes.dedup();
    nodes.truncate(MOST_NODES_PER_CLUE);
    // One cell's width is shared out among all of its table's columns.
    let table = tree.table(clue.node).filter(|_| found.is_none_or(|found| found.axis == Axis::X));
    let parts = table.into_iter().flat_map(|table| tree.subtree(table));
    nodes.extend(parts.take(MOST_TABLE_PARTS).map(|part| (part, 2)));
    nodes
}
