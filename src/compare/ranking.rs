//! Puts causes in the order in which they matter, and says each thing once.

use super::cause::Cause;
use super::matching::Matcher;
use super::report::MINOR;
use crate::order::Order;
use crate::protocol::FindingKind::{Appearance, Color, Content, Extra, Missing};

/// What a cause without a remedy keeps of its importance beside a weightier one, whose effect it may be.
const BESIDE_ANOTHER: f32 = 0.7;
const MOST_DISTURBERS: usize = 12;
/// A box no larger than this, in pixels, can be wholly covered by what was rearranged over it.
const SMALL_BOX: i64 = 5000;

pub fn rank(matcher: &Matcher, mut causes: Vec<Cause>) -> Vec<Cause> {
    // A hand-drawn mockup is full of placeholders, so other content is barely more than minor.
    let is_placeholder = |cause: &&mut Cause| {
        matcher.jitter > 0 && matches!(cause.kind, Content | Appearance | Missing | Extra)
    };
    for cause in causes.iter_mut().filter(is_placeholder) {
        cause.importance = cause.importance * 0.2 + MINOR * 0.6;
    }
    by_importance(&mut causes);

    let mut ranked: Vec<Cause> = Vec::new();
    for mut cause in causes {
        if let Some(known) = ranked.iter_mut().find(|known| repeats(matcher, known, &cause)) {
            known.affected += u32::from(known.suspects[0] != cause.suspects[0]) * cause.affected;
            known.pushed += cause.pushed;
            known.areas.extend(cause.areas);
            continue;
        }
        if cause.remedy.patches.is_empty() && ranked.iter().any(|known| known.is_close_to(&cause)) {
            cause.importance = (cause.importance * BESIDE_ANOTHER).max(cause.importance.min(MINOR));
        }
        ranked.push(cause);
    }
    for index in 0..ranked.len() {
        if ranked.iter().take(MOST_DISTURBERS).any(|other| disturbs(matcher, other, &ranked[index])) {
            ranked[index].importance = ranked[index].importance.min(MINOR * 0.9);
        }
    }
    by_importance(&mut ranked);
    ranked
}

/// Whether `cause` is most likely no more than a side effect of `other`, which has a remedy.
fn disturbs(matcher: &Matcher, other: &Cause, cause: &Cause) -> bool {
    let Some(difference) =
        other.difference.as_ref().filter(|_| !other.remedy.patches.is_empty() && matcher.jitter == 0)
    else {
        return false;
    };
    let (tree, [own, theirs]) = (&matcher.tree, [cause, other].map(|cause| cause.suspects[0]));
    let is_inside = || other.areas.iter().any(|area| area.grown(8).encloses(cause.areas[0]));
    // Captured in another arrangement, what lies in such a box says little about its look in the right one.
    let rearranges =
        matches!(&*difference.property, "display" | "position" | "float" | "flex-direction" | "text-align");
    match cause.kind {
        Color => rearranges && cause.areas[0].area() <= SMALL_BOX && !tree.has_words(own) && is_inside(),
        _ if !cause.remedy.patches.is_empty() || (cause.kind == Content && tree.has_words(own)) => false,
        Missing => cause.pushed == 0 && (own == theirs || (rearranges && is_inside())),
        _ => {
            (tree.contains(own, theirs) || tree.contains(theirs, own))
                && cause.is_close_to(other)
                && (own == theirs || cause.kind == Appearance || rearranges)
        }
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
    let is_wording = cause.kind == Content && tree.has_words(second);
    let is_alike =
        first == second || if is_wording { matcher.jitter > 0 } else { sort(first) == sort(second) };
    known.difference.is_none()
        && cause.difference.is_none()
        && known.remedy.patches.is_empty()
        && cause.remedy.patches.is_empty()
        && (known.kind, &known.remark) == (cause.kind, &cause.remark)
        && is_alike
}
