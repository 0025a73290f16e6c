//! Hypotheses that take back what some element near a clue declares for itself. They reach causes
//! that no lead does: an icon that stretches its line, a cell that widens its column.

use super::clues::{Clue, Symptom};
use super::hypothesis::{self, Hypothesis};
use crate::Result;
use crate::compare::matching::Matcher;
use crate::compare::overrides::{self, oddness};
use crate::compare::side::Axis;
use crate::host::Host;
use crate::protocol::NodeId;
use crate::raster::PixelRect;
use std::collections::HashSet;

const MOST_NODES_PER_CLUE: usize = 100;
const MOST_CELLS: usize = 400;
const MOST_TRIED: usize = 20;
/// Above a new value for a declared property, and below one that the measurement confirms.
const PRIOR: (f32, f32) = (0.72, 0.9);

/// For the clues with these indices, likeliest last.
pub async fn near(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    clues: &[Clue],
    chosen: &[usize],
) -> Result<Vec<Hypothesis>> {
    let mut seen = HashSet::new();
    let mut nodes: Vec<(NodeId, usize, usize)> = Vec::new();
    for &index in chosen {
        let around = surroundings(matcher, &clues[index]).into_iter().enumerate();
        nodes.extend(around.filter(|&(_, node)| seen.insert(node)).map(|(rank, node)| (node, index, rank)));
    }
    let found =
        overrides::of(host, nodes.iter().map(|&(node, ..)| node).collect(), hypothesis::properties()).await?;
    let hypotheses = found.iter().filter_map(|found| {
        let &(node, clue, rank) = nodes.iter().find(|&&(node, ..)| node == found.reversal.node)?;
        let likelihood = oddness(found) * (1.0 - 0.5 * (rank as f32 / MOST_NODES_PER_CLUE as f32).min(1.0));
        let prior = PRIOR.0 + (PRIOR.1 - PRIOR.0) * likelihood;
        let hypothesis = Hypothesis::new(node.into(), &found.reversal.property, &found.reversal.value, prior);
        Some(Hypothesis { clue, ..hypothesis })
    });
    let mut hypotheses: Vec<Hypothesis> = hypotheses.collect();
    hypotheses.sort_by(|a, b| a.prior.total_cmp(&b.prior));
    Ok(hypotheses.split_off(hypotheses.len().saturating_sub(MOST_TRIED)))
}

/// The elements level with the clue, the nearest in the tree first, and the cells of its table.
fn surroundings(matcher: &Matcher, clue: &Clue) -> Vec<NodeId> {
    let (tree, page) = (&matcher.tree, matcher.scene.page.bounds());
    let found = if let Symptom::Shift(found) = clue.symptom { Some(found) } else { None };
    let previous = found.and_then(|found| found.previous).map(|previous| &matcher.pieces[previous]);
    let before = previous.map_or(clue.node, |previous| previous.node);
    let area = previous.map_or(clue.area, |previous| previous.rect.union(clue.area)).grown(12);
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
    nodes.sort_by_cached_key(|&node| (steps(node, clue.node).min(steps(node, before)), node));
    nodes.dedup();
    nodes.truncate(MOST_NODES_PER_CLUE);
    // One cell's width is shared out among all of its table's columns.
    let table = tree.table(clue.node).filter(|_| found.is_none_or(|found| found.axis == Axis::X));
    let parts = table.into_iter().flat_map(|table| tree.subtree(table));
    nodes.extend(parts.filter(|&node| tree.snapshot.style(node).display == "table-cell").take(MOST_CELLS));
    nodes
}
