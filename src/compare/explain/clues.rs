//! What is still wrong under a layout, gathered into things to explain.

use super::breaks::{Break, Displacements};
use super::standing::Standing;
use crate::compare::matching::piece::Shape;
use crate::compare::matching::{Matcher, State};
use crate::compare::paint::border;
use crate::compare::side::{Axis, Side};
use crate::protocol::NodeId;
use crate::raster::PixelRect;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A mockup with this many small breaks of unlike sizes was drawn by hand, a little off everywhere.
const JITTERY_BREAKS: usize = 8;
/// Two or three spacings that are each a pixel or two off add up to this.
const JITTER: i32 = 4;
const NEARLY_IDENTICAL: f32 = 0.94;
/// Two layout engines place the same box up to this far apart.
pub const ENGINE_DISAGREEMENT: i32 = 2;

#[derive(Clone, Debug)]
pub enum Symptom {
    Shift(Break),
    /// Words or a mark that the mockup does not have in this shape.
    Unrecognised {
        pieces: Vec<usize>,
    },
    LostEdge(Side),
    BorderWidth {
        side: Side,
        width: f32,
    },
}

#[derive(Clone, Debug)]
pub struct Clue {
    pub symptom: Symptom,
    pub node: NodeId,
    /// On the page.
    pub area: PixelRect,
    /// From 0 to 1: how likely it is to be next to a cause rather than a consequence.
    pub weight: f32,
}

/// The largest break that is the mockup's own imprecision, or 0 if it is precise.
pub fn jitter(displacements: &Displacements) -> i32 {
    let small = || displacements.unexplained().filter(|found| found.unexplained.abs() <= JITTER);
    // One wrong rule makes many breaks too, but of one or two sizes.
    let sizes = |axis: Axis| {
        small()
            .filter(|found| found.axis == axis)
            .map(|found| found.unexplained)
            .collect::<HashSet<_>>()
            .len()
    };
    let varied = sizes(Axis::X).min(sizes(Axis::Y)) >= 2 && sizes(Axis::X) + sizes(Axis::Y) >= 6;
    if small().count() >= JITTERY_BREAKS && varied { JITTER } else { 0 }
}

pub fn gather(matcher: &Matcher, standing: &Standing) -> Vec<Clue> {
    let jitter = matcher.jitter;
    let mut clues = unrecognised(matcher, standing, jitter);
    let lost: Vec<&Clue> = clues.iter().filter(|clue| clue.is_lost(standing)).collect();
    let shifts = standing.displacements.breaks.iter().filter_map(|&found| {
        let piece = &matcher.pieces[found.piece];
        let size = found.delta.abs().max(found.unexplained.abs());
        if jitter > 0 && is_wrap(matcher, &found) {
            return None;
        }
        let mut weight = if found.unexplained == 0 { 0.7 } else { 1.0 };
        if lost.iter().any(|clue| follows_from(matcher, &found, clue)) {
            weight *= 0.9;
        }
        (size >= jitter).then_some(Clue {
            symptom: Symptom::Shift(found),
            node: piece.node,
            area: piece.rect,
            weight,
        })
    });
    let shifts: Vec<Clue> = shifts.collect();
    clues.extend(shifts);

    let mut lost_ends: HashMap<(NodeId, Axis), usize> = HashMap::new();
    for (piece, _) in matcher.pieces.iter().zip(&standing.spots).filter(|(_, spot)| spot.state == State::Lost)
    {
        if let Some(side) = piece.side() {
            *lost_ends.entry((piece.node, side.axis())).or_default() += 1;
        }
    }
    for (piece, spot) in matcher.pieces.iter().zip(&standing.spots) {
        // With both ends gone a box is not misplaced but unpainted.
        let is_misplaced = |side: &Side| {
            let is_smoothed =
                !matcher.noise.exact && matches!(&piece.shape, Shape::Edge(edge) if edge.is_faint());
            spot.state == State::Lost
                && jitter == 0
                && !is_smoothed
                && lost_ends[&(piece.node, side.axis())] == 1
        };
        let clue = |side| Clue {
            symptom: Symptom::LostEdge(side),
            node: piece.node,
            area: piece.rect,
            weight: 0.75,
        };
        clues.extend(piece.side().filter(is_misplaced).map(clue));
    }
    clues
}

/// The borders that the mockup draws at another width.
pub fn border_widths(matcher: &Matcher, standing: &Standing) -> Vec<Clue> {
    let found = matcher
        .pieces
        .iter()
        .zip(&standing.spots)
        .filter(|(_, spot)| spot.is_found() && !matcher.is_hand_drawn());
    let clues = found.filter_map(|(piece, spot)| {
        let symptom = Symptom::BorderWidth {
            side: piece.side()?,
            width: border::width_in_mockup(matcher, piece, spot)?,
        };
        Some(Clue { symptom, node: piece.node, area: piece.rect, weight: 1.0 })
    });
    clues.collect()
}

fn unrecognised(matcher: &Matcher, standing: &Standing, jitter: i32) -> Vec<Clue> {
    let mut by_node: BTreeMap<NodeId, Vec<usize>> = BTreeMap::new();
    for (index, piece) in matcher.pieces.iter().enumerate() {
        if piece.side().is_none() && matches!(standing.spots[index].state, State::Found | State::Lost) {
            by_node.entry(piece.node).or_default().push(index);
        }
    }
    let clue = |(node, all): (NodeId, Vec<usize>)| {
        // In a screenshot, words that start in their place are identical or in another font.
        let is_strict =
            matcher.noise.exact && standing.spots[all[0]].shift.x == 0 && matcher.tree.has_words(node);
        let good = |index: usize| {
            if is_strict && !standing.spots[index].approximate {
                NEARLY_IDENTICAL
            } else {
                matcher.noise.good
            }
        };
        let pieces: Vec<usize> =
            all.iter().copied().filter(|&index| standing.spots[index].score < good(index)).collect();
        // A poor likeness here and there is noise; a change of font shows in most words.
        let widespread = pieces.len() * 2 >= all.len();
        let any_lost = pieces.iter().any(|&index| !standing.spots[index].is_found());
        let area = pieces.iter().map(|&index| matcher.pieces[index].rect).reduce(PixelRect::union)?;
        // A hand-drawn mockup is full of placeholder copy.
        let weight = if any_lost { 0.85 + 0.15 * f32::from(widespread) } else { 0.55 }
            * if jitter > 0 { 0.75 } else { 1.0 };
        (widespread || any_lost).then_some(Clue {
            symptom: Symptom::Unrecognised { pieces },
            node,
            area,
            weight,
        })
    };
    by_node.into_iter().filter_map(clue).collect()
}

impl Clue {
    pub fn is_lost(&self, standing: &Standing) -> bool {
        matches!(&self.symptom, Symptom::Unrecognised { pieces } if pieces.iter().any(|&index| standing.spots[index].state == State::Lost))
    }

    /// For a break, the stretch from the piece before it.
    pub fn span(&self, matcher: &Matcher) -> PixelRect {
        match self.symptom {
            Symptom::Shift(Break { previous: Some(previous), .. }) => {
                self.area.union(matcher.pieces[previous].rect)
            }
            _ => self.area,
        }
    }

    /// Whether it may be no more than another engine's rounding.
    pub fn is_slight(&self, matcher: &Matcher) -> bool {
        !matcher.noise.exact
            && matches!(self.symptom, Symptom::Shift(found) if found.delta.abs() <= ENGINE_DISAGREEMENT)
    }

    /// Whether it shows that something is wrong, as opposed to only hinting where.
    pub fn is_firm(&self, standing: &Standing, jitter: i32) -> bool {
        match &self.symptom {
            Symptom::Shift(found) => found.unexplained.abs() > jitter,
            Symptom::Unrecognised { .. } => self.is_lost(standing),
            Symptom::LostEdge(_) => true,
            Symptom::BorderWidth { .. } => false,
        }
    }
}

/// Whether the break is a word that ends one line in one picture and starts the next in the other.
pub fn is_wrap(matcher: &Matcher, found: &Break) -> bool {
    let (tree, piece) = (&matcher.tree, &matcher.pieces[found.piece]);
    let previous = found
        .previous
        .map(|previous| &matcher.pieces[previous])
        .filter(|previous| previous.word().and(piece.word()).is_some());
    previous.is_some_and(|previous| tree.block(previous.node) == tree.block(piece.node))
        && found.delta.abs() as f32 > tree.snapshot.style(piece.node).font_size * 0.9
}

/// Whether other words in `changed` would cause this break: along their line, in their table's
/// columns, or by taking more or fewer lines.
pub fn follows_from(matcher: &Matcher, found: &Break, changed: &Clue) -> bool {
    let (tree, piece) = (&matcher.tree, &matcher.pieces[found.piece]);

    let line = tree.snapshot.style(changed.node).font_size as i32;
    let block = tree.block(changed.node);
    let in_block = tree.contains(block, piece.node) && piece.word().is_some();
    match found.axis {
        Axis::X => {
            let level =
                piece.rect.top < changed.area.bottom + line && changed.area.top - line < piece.rect.bottom;
            in_block
                || level
                || tree.table(changed.node).is_some_and(|table| tree.contains(table, piece.node))
        }
        Axis::Y => {
            let from =
                found.previous.map_or(0, |previous| matcher.pieces[previous].rect.top.min(piece.rect.top));
            let between =
                tree.rect(block).bottom + line > from && changed.area.top - line < piece.rect.bottom;
            (in_block || between) && found.delta.abs() >= line
        }
    }
}
