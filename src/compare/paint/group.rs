//! Blemishes that are alike become one cause, on the rule or the ancestor that they share.

use super::values::{consensus, longhand, values};
use super::{Blemish, PICTURE, Reading};
use crate::Result;
use crate::compare::cause::{Cause, Difference, kind_of};
use crate::compare::explain::verdicts::distinct;
use crate::compare::matching::Matcher;
use crate::compare::side::family;
use crate::compare::statistics::share;
use crate::compare::stylebook::{Reach, Stylebook};
use crate::host::Host;
use crate::protocol::{FindingKind, NodeId, Subject};
use std::collections::HashSet;

/// A rule is blamed when at least this share of the elements that it shows on are wrong. Faint
/// differences are not found on every one.
const SHARE_OF_RULE: f32 = 0.45;
/// Any rule could be added to, so that takes more.
const SHARE_OF_ADDITION: f32 = 0.6;
/// Blemishes beyond this many are the same few causes again.
const MOST_INSPECTED: usize = 400;

pub async fn causes(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    blemishes: Vec<Blemish>,
) -> Result<Vec<Cause>> {
    let snapshot = matcher.tree.snapshot;
    let mut properties: Vec<String> =
        blemishes.iter().map(|blemish| longhand(&blemish.property).into()).collect();
    properties.sort();
    properties.dedup();
    let mut stylebook = Stylebook::new(properties);
    stylebook
        .learn(
            host,
            blemishes
                .iter()
                .take(MOST_INSPECTED)
                .flat_map(|blemish| snapshot.lineage(blemish.node))
                .map(Subject::from),
        )
        .await?;

    let mut groups: Vec<Vec<Blemish>> = Vec::new();
    for blemish in blemishes {
        match groups.iter_mut().find(|group| are_alike(&group[0], &blemish)) {
            Some(group) => group.push(blemish),
            None => groups.push(vec![blemish]),
        }
    }
    let mut causes = Vec::new();
    for mut group in groups {
        while !group.is_empty() {
            causes.push(take_cause(host, matcher, &mut stylebook, &mut group).await?);
        }
    }
    Ok(causes)
}

fn are_alike(first: &Blemish, second: &Blemish) -> bool {
    let same_shadow = first.is_shadow() && (first.node, &first.property) == (second.node, &second.property);
    same_shadow
        || family(&first.property) == family(&second.property)
            && match (&first.reading, &second.reading) {
                (
                    &Reading::Color { delta, error, .. },
                    &Reading::Color { delta: other, error: other_error, .. },
                ) => {
                    (delta - other).peak() <= error + other_error + 0.3 * delta.peak()
                        && delta.dot(other) > 0.0
                }
                (Reading::Length { actual, .. }, Reading::Length { actual: other, .. }) => actual == other,
                (first, second) => first == second,
            }
}

/// Explains the group's first blemish, and removes all that the explanation covers.
async fn take_cause(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    stylebook: &mut Stylebook,
    group: &mut Vec<Blemish>,
) -> Result<Cause> {
    let (tree, first) = (&matcher.tree, group[0].clone());
    let property = longhand(&first.property).to_owned();
    let inherits = matches!(&*property, "color" | "font-weight" | "text-decoration-line");
    let origin = |stylebook: &Stylebook, node| {
        let is_underlined =
            |&outer: &NodeId| stylebook.state(outer, &property).is_some_and(|state| state.computed != "none");
        // An underline is not inherited but drawn through all that its element holds.
        let drawing =
            tree.snapshot.lineage(node).find(is_underlined).filter(|_| property == "text-decoration-line");
        let origin = drawing.or_else(|| stylebook.origin(tree.snapshot, node, &property));
        // A wrapper fades its content as well as the content itself would.
        let wraps =
            |&outer: &NodeId| property == "opacity" && tree.rect(outer).area() <= 2 * tree.rect(node).area();
        if inherits { origin.unwrap_or(0) } else { origin.filter(wraps).unwrap_or(node) }
    };
    let wrong: HashSet<NodeId> = group.iter().map(|blemish| blemish.node).collect();
    // The elements on which a change to these roots would show.
    let showing = |roots: &[NodeId]| -> Vec<NodeId> {
        let look = |node| {
            let style = tree.snapshot.style(node);
            if property == "font-weight" { ([0; 4], style.font_weight) } else { (style.color, 0) }
        };
        let is_written = |node| tree.has_words(node) || wrong.contains(&node);
        let looks_alike = |&node: &NodeId| is_written(node) && look(node) == look(first.node);
        let inside = |&root: &NodeId| {
            tree.subtree(root).filter(move |node| if inherits { looks_alike(node) } else { *node == root })
        };
        roots.iter().flat_map(inside).filter(|&node| tree.is_shown(node)).collect()
    };
    let is_mostly_wrong = |roots: &[NodeId], least: f32| {
        share(showing(roots).iter().map(|node| wrong.contains(node))).is_none_or(|share| share >= least)
    };

    // The declaration's own element if its text is wrong, otherwise the nearest that holds the wrong text.
    let declaring = origin(stylebook, first.node);
    let shared = stylebook.change(host, declaring.into(), Reach::Rule, &property, &[], "").await?;
    let is_its_doing = declaring > 0
        && is_mostly_wrong(&[declaring], SHARE_OF_RULE)
        && is_mostly_wrong(&shared.nodes, SHARE_OF_RULE);
    let node = if !inherits || declaring == first.node || is_its_doing {
        declaring
    } else {
        let widest = tree
            .snapshot
            .lineage(first.node)
            .take_while(|&outer| is_mostly_wrong(&[outer], 0.8))
            .last()
            .unwrap_or(first.node);
        wrong
            .iter()
            .filter(|&&other| tree.contains(widest, other))
            .fold(first.node, |outer, &other| tree.common_ancestor(outer, other))
    };

    let mut properties: Vec<String> = group
        .iter()
        .filter(|blemish| blemish.node == first.node)
        .map(|blemish| blemish.property.clone())
        .collect();
    properties.dedup();
    let reading = consensus(group);
    let (difference, value) = values(matcher, stylebook, node, &first, &reading);
    let mut change = stylebook.change(host, node.into(), Reach::Rule, &property, &properties, &value).await?;
    let is_shared =
        showing(&change.nodes).iter().any(|other| wrong.contains(other) && !tree.contains(node, *other));
    if !is_shared
        || !is_mostly_wrong(
            &change.nodes,
            if first.property == "border-radius" { 0.2 } else { SHARE_OF_RULE },
        )
    {
        change = stylebook.change(host, node.into(), Reach::Element, &property, &properties, &value).await?;
    }
    // A declaration may be lacking from a rule that the wrong elements share.
    let mended = |nodes: &[NodeId]| showing(nodes).iter().filter(|node| wrong.contains(node)).count();
    for reach in stylebook.additions(node, &property) {
        if mended(&change.nodes) == wrong.len() && is_mostly_wrong(&change.nodes, 1.0) {
            break;
        }
        let wider = stylebook.change(host, node.into(), reach, &property, &properties, &value).await?;
        let merit = |nodes: &[NodeId]| (mended(nodes), std::cmp::Reverse(showing(nodes).len()));
        if merit(&wider.nodes) > merit(&change.nodes) && is_mostly_wrong(&wider.nodes, SHARE_OF_ADDITION) {
            change = wider;
        }
    }
    let covered = |blemish: &Blemish| {
        blemish.node == first.node
            || change
                .nodes
                .iter()
                .any(|&root| if inherits { tree.contains(root, blemish.node) } else { root == blemish.node })
    };
    let mut members: Vec<NodeId> =
        group.iter().filter(|blemish| covered(blemish)).map(|blemish| blemish.node).collect();
    members.dedup();
    group.retain(|blemish| !covered(blemish));

    let kind = if first.property == PICTURE { FindingKind::Content } else { kind_of(&first.property) };
    let suspects = distinct(
        [node].into_iter().chain(members.iter().copied().take(3)).chain(tree.snapshot.node(node).parent),
    );
    let mut cause = Cause::new(
        kind,
        suspects,
        tree.rect(first.node),
        importance(matcher, &first, &reading, members.len()),
    );
    cause.areas = members.iter().map(|&member| tree.rect(member)).collect();
    cause.affected = members.len() as u32;
    if first.property == PICTURE {
        cause.remark = "has other colours than in the mockup".into();
    } else if difference.actual == difference.expected {
        // No colour lies further that way: white text with more ink is bolder.
        cause.remark = if inherits {
            "is drawn in another weight than in the mockup"
        } else {
            "looks different from the mockup"
        }
        .into();
        cause.kind = if inherits { FindingKind::Typography } else { FindingKind::Appearance };
    } else {
        let property = if properties.len() == 4 { family(&first.property) } else { first.property };
        cause.difference = Some(Difference { property, ..difference });
        cause.remedy = if value.is_empty() { Default::default() } else { change.remedy };
    }
    Ok(cause)
}

fn importance(matcher: &Matcher, first: &Blemish, reading: &Reading, members: usize) -> f32 {
    let certainty = match *reading {
        Reading::Color { .. } if matcher.is_hand_drawn() && first.is_border() => 0.0,
        Reading::Color { delta, error, .. } => {
            (delta.peak() / (4.0 * error + 8.0)).min(1.0) * (0.75 + delta.peak().min(100.0) / 400.0)
        }
        // Read roughly, from other words; those are the surer finding.
        Reading::Length { .. } if first.property == "font-size" => 0.3,
        Reading::Length { .. } | Reading::Keyword { .. } => {
            if matcher.is_hand_drawn() {
                0.0
            } else {
                0.7
            }
        }
    };
    // A fill changes the look of all that is drawn on it and around it, so it comes before those.
    let is_ground = matches!(&*first.property, "background-color" | "opacity");
    0.3 + 0.5 * certainty + 0.04 * f32::from(is_ground) + 0.01 * members.min(4) as f32
}
