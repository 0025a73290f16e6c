//! Puts causes in the order in which they matter, and says each thing once.

use super::cause::Cause;
use super::matching::Matcher;
use super::report::MINOR;
use crate::protocol::FindingKind::{Appearance, Content, Extra, Missing};

/// What a cause without a remedy keeps of its importance beside a weightier one, whose effect it may be.
const BESIDE_ANOTHER: f32 = 0.7;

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
    by_importance(&mut ranked);
    ranked
}

fn by_importance(causes: &mut [Cause]) {
    causes.sort_by(|a, b| b.importance.total_cmp(&a.importance));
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
