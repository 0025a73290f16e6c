//! Checks on a hypothesis that the cost of its trial does not make.

use super::clues::Clue;
use super::hypothesis::{Hypothesis, reshapes_words};
use super::standing::Standing;
use crate::compare::matching::strokes::{IN_A_WORD, unclaimed};
use crate::compare::matching::{Matcher, State};
use crate::compare::statistics::share;
use crate::protocol::NodeId;
use crate::raster::{Offset, PixelRect};
use std::collections::HashSet;

/// A change to many elements shows at more than this share of them.
const LEAST_SHARE_DISTURBED: f32 = 0.12;
const LEAST_SHARE_DOUBTFUL: f32 = 0.3;
const SURROUNDINGS: i32 = 48;
/// Enough of a rule's elements to tell a share by.
const NODES_SAMPLED: usize = 24;

/// Whether what the change would touch is, for the most part, where something is wrong.
pub fn could_be(
    matcher: &Matcher,
    standing: &Standing,
    clues: &[Clue],
    hypothesis: &Hypothesis,
    nodes: &[NodeId],
) -> bool {
    let tree = &matcher.tree;
    if nodes.len() == 1 && (clues[hypothesis.clue].node == nodes[0] || !reshapes_words(hypothesis.property()))
    {
        return true;
    }
    if reshapes_words(hypothesis.property()) {
        let (nodes, own): (HashSet<NodeId>, _) =
            (nodes.iter().copied().collect(), tree.snapshot.style(hypothesis.subject.node));
        // Descendants that set the property themselves would not change.
        let inherits = |node| match (hypothesis.property(), tree.snapshot.style(node)) {
            ("font-weight", style) => style.font_weight == own.font_weight,
            ("font-family", style) => style.font_family == own.font_family,
            (_, style) => style.font_size == own.font_size,
        };
        let inside = |node| {
            nodes.contains(&node)
                || (inherits(node) && tree.snapshot.lineage(node).any(|outer| nodes.contains(&outer)))
        };
        let words = matcher
            .pieces
            .iter()
            .zip(&standing.spots)
            .filter(|(piece, _)| piece.word().is_some() && inside(piece.node));
        return share(words.map(|(_, spot)| spot.score < (1.0 + matcher.noise.good) / 2.0))
            .is_none_or(|share| share >= LEAST_SHARE_DOUBTFUL);
    }
    let shown: Vec<PixelRect> = nodes
        .iter()
        .filter(|&&node| tree.is_shown(node))
        .map(|&node| tree.rect(node).grown(SURROUNDINGS))
        .collect();
    let sample = shown.iter().step_by(shown.len().div_ceil(NODES_SAMPLED).max(1));
    share(sample.map(|rect| clues.iter().any(|clue| clue.span(matcher).intersects(*rect))))
        .is_none_or(|share| share >= LEAST_SHARE_DISTURBED)
}

/// Hiding unrecognised words always lowers the cost. It is right only if the rest then falls into
/// place, and the mockup has nothing else in their stead.
pub fn is_surplus(matcher: &Matcher, before: &Standing, after: &Standing) -> bool {
    let breaks = |standing: &Standing| {
        standing.displacements.unexplained().map(|found| found.unexplained.abs()).sum::<i32>()
    };
    let mended = breaks(before) - breaks(after);
    let hidden = (0..after.spots.len()).filter(|&index| {
        after.spots[index].state == State::Hidden && before.spots[index].state != State::Hidden
    });
    let is_mended = mended >= (breaks(before) / 2).clamp(2, 12);
    let Some(first) = hidden.clone().next() else { return is_mended };
    let area = hidden.map(|index| matcher.pieces[index].rect).fold(PixelRect::default(), PixelRect::union);
    let on_page = PixelRect { left: area.left - area.width(), right: area.right + area.width(), ..area };
    let pushed = (0..first)
        .rev()
        .find(|&index| before.spots[index].is_found() && matcher.pieces[index].side().is_none());
    let down = pushed.map_or(0, |index| before.spots[index].area.top - matcher.pieces[index].rect.top);
    let found = after.spots.iter().filter(|spot| spot.state != State::Lost).map(|spot| spot.area);
    let others = unclaimed(&matcher.mockup, on_page.moved(Offset { x: 0, y: down }), found).count
        - unclaimed(&matcher.page, on_page, matcher.pieces.iter().map(|piece| piece.rect)).count;
    is_mended && others < IN_A_WORD.max(area.area() / 40)
}
