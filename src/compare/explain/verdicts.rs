//! Causes from the changes that were adopted, and from the clues that none explained.

use super::breaks::Break;
use super::clues::{self, Clue, ENGINE_DISAGREEMENT, Symptom, follows_from, is_wrap};
use super::hypothesis::shown;
use super::leads;
use super::search::Explanation;
use super::standing::Standing;
use crate::compare::cause::{Cause, Difference};
use crate::compare::matching::{Matcher, State};
use crate::compare::overrides::spelt_out;
use crate::compare::side::Axis;
use crate::order::Order;
use crate::protocol::{FindingKind, NodeId};
use crate::raster::PixelRect;
use std::collections::HashSet;

const MOST_SUSPECTS: usize = 6;
/// A change this likely is not doubted for leaving something else wrong nearby.
const SOUND: f32 = 0.58;

/// A cause of displacement, with the break that shows it.
pub struct Displacement {
    pub cause: Cause,
    pub found: Option<Break>,
}

pub fn explained(matcher: &Matcher, explanation: Explanation) -> Displacement {
    let Explanation { trial, clue, actual, before, rivals, complete, is_outlier } = explanation;
    let (tree, hypothesis) = (&matcher.tree, &trial.hypothesis);
    let node = hypothesis.subject.node;
    let found = if let Symptom::Shift(found) = clue.symptom { Some(found) } else { None };
    let shown_nodes =
        trial.change.nodes.iter().copied().filter(|&other| other != node && tree.is_shown(other));
    let affected: Vec<NodeId> = [node].into_iter().chain(shown_nodes).collect();
    let changed: HashSet<NodeId> = affected.iter().copied().collect();
    let moved =
        |&other: &NodeId| before.layout.rect(other).origin() != trial.standing.layout.rect(other).origin();
    let pushed = tree.ids().filter(moved).filter(|&other| {
        tree.is_shown(other) && !tree.snapshot.lineage(other).any(|outer| changed.contains(&outer))
    });

    let importance = match found {
        _ if is_outlier => 0.5 + 0.35 * hypothesis.prior,
        Some(found) if matcher.is_hand_drawn() => {
            size_importance(matcher, found.unexplained).max(0.3 * hypothesis.prior)
        }
        Some(found) => 0.66 + 0.02 * found.delta.abs().min(8) as f32 + 0.08 * hypothesis.prior,
        None if matcher.is_hand_drawn() => 0.5,
        None => 0.88,
    };
    let mut cause = Cause::new(
        hypothesis.kind(),
        distinct([node].into_iter().chain(rivals)),
        clue.area,
        importance
            - if complete || hypothesis.prior >= SOUND || matcher.is_hand_drawn() {
                0.0
            } else {
                0.25 / (before.cost - trial.standing.cost).max(1.0).sqrt()
            },
    );
    cause.areas = affected.iter().map(|&node| tree.rect(node)).filter(|rect| !rect.is_empty()).collect();
    if cause.areas.is_empty() {
        cause.areas.push(clue.area);
    }
    cause.affected = affected.len() as u32;
    cause.pushed = pushed.count() as u32;
    cause.remedy = trial.change.remedy;
    for patch in &mut cause.remedy.patches {
        patch.value = spelt_out(&patch.property, &patch.value, &trial.computed);
    }
    match hypothesis.hiding() {
        true => cause.remark = "is not in the mockup".into(),
        false => {
            cause.difference = Some(Difference {
                property: hypothesis.shorthand(),
                actual: shown(&actual),
                expected: shown(&trial.computed),
            })
        }
    }
    cause.confirmed =
        (hypothesis.prior >= 0.75 || is_outlier || (complete && affected.len() > 2)) && !hypothesis.hiding();
    Displacement { cause, found }
}

/// On a hand-drawn mockup only what stands out from its imprecision matters.
fn size_importance(matcher: &Matcher, distance: i32) -> f32 {
    (0.04 * (distance.abs() - matcher.jitter + 2) as f32).clamp(0.1, 0.5)
}

pub fn distinct(nodes: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
    let mut seen = HashSet::new();
    nodes.into_iter().filter(|&node| seen.insert(node)).take(MOST_SUSPECTS).collect()
}

/// The breaks that are left, one cause for each run of alike ones; the smallest share a single cause.
pub fn unexplained(matcher: &Matcher, standing: &Standing) -> Vec<Displacement> {
    let all = clues::gather(matcher, standing);
    let lost: Vec<&Clue> = all.iter().filter(|clue| clue.is_lost(standing)).collect();
    let mut displacements: Vec<Displacement> = Vec::new();
    let mut slight = Vec::new();
    for &found in standing.displacements.unexplained() {
        let (piece, distance) = (&matcher.pieces[found.piece], found.unexplained.abs());
        // Another rasteriser's text can be this far off with the layout right, and no trial has said otherwise.
        let is_noise = !matcher.noise.exact
            && distance <= ENGINE_DISAGREEMENT
            && (!matcher.is_hand_drawn() || piece.side().is_none());
        if is_noise
            || (matcher.is_hand_drawn() && is_wrap(matcher, &found))
            || lost.iter().any(|clue| follows_from(matcher, &found, clue))
        {
            continue;
        }
        if distance <= matcher.jitter * 3 / 2 {
            slight.push(found);
            continue;
        }
        let alike = |known: &&mut Displacement| {
            known.found.is_some_and(|known| {
                let other = &matcher.pieces[known.piece];
                let repeats = matcher.tree.snapshot.node(other.node).style
                    == matcher.tree.snapshot.node(piece.node).style;
                let rewraps = is_wrap(matcher, &found)
                    && matcher.tree.block(other.node) == matcher.tree.block(piece.node);
                rewraps
                    || (repeats && (known.axis, known.unexplained) == (found.axis, found.unexplained))
                    || (!matcher.is_hand_drawn()
                        && known.axis == found.axis
                        && other.rect.grown(48).intersects(piece.rect))
            })
        };
        match displacements.iter_mut().find(alike) {
            Some(known) => known.cause.areas.push(piece.rect),
            None => displacements.push(Displacement { cause: misplaced(matcher, found), found: Some(found) }),
        }
    }
    displacements.extend(imprecise(matcher, &slight).map(|cause| Displacement { cause, found: None }));
    displacements
}

fn misplaced(matcher: &Matcher, found: Break) -> Cause {
    let piece = &matcher.pieces[found.piece];
    let clue = Clue { symptom: Symptom::Shift(found), node: piece.node, area: piece.rect, weight: 1.0 };
    let mut leads = leads::follow(matcher, &clue);
    leads.order_by(|a, b| b.closeness.total_cmp(&a.closeness));
    let suspects = distinct([piece.node].into_iter().chain(leads.iter().map(|lead| lead.node)));
    let (ends, short) = (piece.side().is_some_and(|side| !side.opens()), found.unexplained > 0);
    let direction = match (ends, found.axis) {
        (true, Axis::X) => ["wider", "narrower"],
        (true, Axis::Y) => ["taller", "shorter"],
        (false, Axis::X) => ["further right", "further left"],
        (false, Axis::Y) => ["lower", "higher"],
    };
    let kind = if ends { FindingKind::Size } else { FindingKind::Position };
    let importance = if matcher.is_hand_drawn() {
        size_importance(matcher, found.unexplained) * 0.8
    } else {
        0.4 + 0.01 * found.unexplained.abs().min(12) as f32
    };
    let area = Some(matcher.tree.rect(piece.node)).filter(|_| piece.node > 0).unwrap_or(piece.rect);
    let remark =
        format!("is {}px {} than in the mockup", found.unexplained.abs(), direction[usize::from(short)]);
    Cause { remark, ..Cause::new(kind, suspects, area, importance) }
}

fn imprecise(matcher: &Matcher, slight: &[Break]) -> Option<Cause> {
    let largest = slight.iter().map(|found| found.unexplained.abs()).max()?;
    let pieces = || slight.iter().map(|found| &matcher.pieces[found.piece]);
    let mut cause = Cause::new(
        FindingKind::Spacing,
        distinct(pieces().map(|piece| piece.node)),
        PixelRect::default(),
        0.05,
    );
    cause.areas = pieces().map(|piece| piece.rect).collect();
    cause.affected = pieces().map(|piece| piece.node).collect::<HashSet<_>>().len() as u32;
    cause.remark = format!("is up to {largest}px from its place, as much of the page is");
    Some(cause)
}

/// The glyphs that the mockup lacks, by element.
pub fn lost(matcher: &Matcher, standing: &Standing) -> Vec<Clue> {
    let is_lost = |&index: &usize| standing.spots[index].state == State::Lost;
    let mut all = clues::gather(matcher, standing);
    all.retain_mut(|clue| {
        let Symptom::Unrecognised { pieces } = &mut clue.symptom else { return false };
        pieces.retain(is_lost);
        !pieces.is_empty()
    });
    all
}
