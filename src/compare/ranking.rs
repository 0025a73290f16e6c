//! Puts causes in the order in which they matter, and says each thing once.

use super::cause::Cause;
use super::matching::Matcher;
use super::report::MINOR;
use crate::order::Order;
use crate::protocol::FindingKind::{Appearance, Content, Extra, Missing};

/// What a cause without a remedy keeps of its importance beside a weightier one, whose effect it may be.
const BESIDE_ANOTHER: f32 = 0.7;
const MOST_DISTURBERS: usize = 12;

pub fn rank(matcher: &Matcher, mut causes: Vec<Cause>) -> Vec<Cause> {
    // A hand-drawn mockup is full of placeholders, so other content is barely more than minor.
    let is_placeholder = |cause: &&mut Cause| {
        matcher.is_hand_drawn() && matches!(cause.kind, Content | Appearance | Missing | Extra)
    };
    for cause in causes.iter_mut().filter(is_placeholder) {
        cause.importance = cause.importance * 0.2 + MINOR * 0.6;
    }
    by_importance(&mut causes);

    let mut ranked: Vec<Cause> = Vec::new();
    for cause in causes {
        if let Some(known) = ranked.iter_mut().find(|known| repeats(matcher, known, &cause)) {
            known.affected += u32::from(known.suspects[0] != cause.suspects[0]) * cause.affected;
            known.pushed += cause.pushed;
            known.areas.extend(cause.areas);
            continue;
        }
        ranked.push(cause);
    }
    for index in 0..ranked.len() {
        let Cause { importance, .. } = ranked[index];
        let disturbers = ranked.iter().enumerate().take(MOST_DISTURBERS).filter(|&(other, _)| other != index);
        let beside =
            disturbers.map(|(at, other)| importance_beside(matcher, &ranked[index], other, at < index));
        ranked[index].importance = beside.fold(importance, f32::min);
    }
    by_importance(&mut ranked);
    ranked
}

/// A cause without a remedy may be no more than a side effect of one close by.
fn importance_beside(matcher: &Matcher, cause: &Cause, other: &Cause, is_weightier: bool) -> f32 {
    if cause.has_remedy() || !cause.is_close_to(other) {
        return cause.importance;
    }
    let (tree, [own, theirs]) = (&matcher.tree, [cause, other].map(|cause| cause.suspects[0]));
    let is_side_effect = match cause.kind {
        _ if other.difference.is_none() || !other.has_remedy() || matcher.is_hand_drawn() => false,
        Appearance => tree.contains(own, theirs) || tree.contains(theirs, own),
        Missing => own == theirs && cause.pushed == 0,
        _ => own == theirs && !cause.is_wording(tree),
    };
    match (is_side_effect, is_weightier) {
        (true, _) => MINOR * 0.9,
        (false, true) => (cause.importance * BESIDE_ANOTHER).max(MINOR),
        (false, false) => cause.importance,
    }
}

fn by_importance(causes: &mut [Cause]) {
    causes.order_by(|a, b| b.importance.total_cmp(&a.importance));
}

/// The same remark on the same element, or on another of its sort. Other words are each their own matter,
/// except as a hand-drawn mockup's placeholder copy.
fn repeats(matcher: &Matcher, known: &Cause, cause: &Cause) -> bool {
    let (tree, [first, second]) = (&matcher.tree, [known, cause].map(|cause| cause.suspects[0]));
    let sort = |node| {
        let (node, rect) = (tree.snapshot.node(node), tree.rect(node));
        (&node.tag, node.style, rect.height())
    };
    let is_alike = first == second
        || if cause.is_wording(tree) { matcher.is_hand_drawn() } else { sort(first) == sort(second) };
    known.difference.is_none()
        && cause.difference.is_none()
        && !known.has_remedy()
        && !cause.has_remedy()
        && (known.kind, &known.remark) == (cause.kind, &cause.remark)
        && is_alike
}
