//! Blemishes that are alike become one cause, on the rule or the ancestor that they share.

use super::tone::Tone;
use super::{Blemish, PICTURE, Reading};
use crate::Result;
use crate::compare::cause::{Cause, Difference};
use crate::compare::explain::verdicts::distinct;
use crate::compare::length;
use crate::compare::matching::Matcher;
use crate::compare::side::Side;
use crate::compare::stylebook::{Reach, Stylebook};
use crate::host::Host;
use crate::protocol::{FindingKind, NodeId, Subject};
use std::collections::{BTreeMap, HashSet};

/// A rule is blamed when at least this share of the elements that it shows on are wrong. Faint
/// differences are not found on every one.
const SHARE_OF_RULE: f32 = 0.45;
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

/// The longhand whose declaration tells where a shorthand comes from.
fn longhand(property: &str) -> &str {
    if property == "border-radius" { "border-top-left-radius" } else { property }
}

/// The property whatever its side: the four sides of a border are one matter.
fn aspect(property: &str) -> String {
    Side::ALL
        .into_iter()
        .fold(property.into(), |name: String, side| name.replace(&format!("-{}", side.name()), ""))
}

fn are_alike(first: &Blemish, second: &Blemish) -> bool {
    let same_shadow =
        first.property == "box-shadow" && (first.node, &first.property) == (second.node, &second.property);
    same_shadow
        || aspect(&first.property) == aspect(&second.property)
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
    let inherits = matches!(&*property, "color" | "text-decoration-line");
    let origin = |stylebook: &Stylebook, node| {
        if inherits { stylebook.origin(tree.snapshot, node, &property).unwrap_or(0) } else { node }
    };
    let wrong: HashSet<NodeId> = group.iter().map(|blemish| blemish.node).collect();
    // The elements on which a change to these roots would show.
    let showing = |roots: &[NodeId]| -> Vec<NodeId> {
        let same_colour = |&node: &NodeId| {
            tree.has_words(node) && tree.snapshot.style(node).color == tree.snapshot.style(first.node).color
        };
        let inside = |&root: &NodeId| {
            tree.subtree(root).filter(move |node| if inherits { same_colour(node) } else { *node == root })
        };
        roots.iter().flat_map(inside).filter(|&node| tree.is_shown(node)).collect()
    };
    let is_mostly_wrong = |roots: &[NodeId], least: f32| {
        crate::compare::statistics::share(showing(roots).iter().map(|node| wrong.contains(node)))
            .is_none_or(|share| share >= least)
    };

    // The declaration's own element if its text is wrong, otherwise the nearest that holds the wrong text.
    let declaring = origin(stylebook, first.node);
    let node = if declaring == first.node || is_mostly_wrong(&[declaring], SHARE_OF_RULE) && declaring > 0 {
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

    let kind = match &*aspect(&first.property) {
        PICTURE => FindingKind::Content,
        "box-shadow" => FindingKind::Shadow,
        "text-decoration-line" | "font-size" => FindingKind::Typography,
        name if name.starts_with("border") => FindingKind::Border,
        _ => FindingKind::Color,
    };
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
    } else {
        let property = if properties.len() == 4 { aspect(&first.property) } else { first.property };
        cause.difference = Some(Difference { property, ..difference });
        cause.remedy = if value.is_empty() { Default::default() } else { change.remedy };
    }
    Ok(cause)
}

/// The group's typical reading, which is steadier than any one element's.
fn consensus(group: &[Blemish]) -> Reading {
    let (mut deltas, mut lengths) = (Vec::new(), Vec::new());
    for blemish in group {
        match blemish.reading {
            Reading::Color { delta, .. } => deltas.push(delta),
            Reading::Length { expected, .. } => lengths.push(expected),
            Reading::Keyword { .. } => {}
        }
    }
    match group[0].reading.clone() {
        Reading::Color { seen, delta, error } => {
            Reading::Color { seen, delta: Tone::median(deltas).unwrap_or(delta), error }
        }
        Reading::Length { actual, expected, error } => Reading::Length {
            actual,
            expected: crate::compare::statistics::median(lengths).unwrap_or(expected),
            error,
        },
        keyword @ Reading::Keyword { .. } => keyword,
    }
}

/// Both values for the report, and the value to set; that is empty if none is known.
fn values(
    matcher: &Matcher,
    stylebook: &Stylebook,
    node: NodeId,
    first: &Blemish,
    reading: &Reading,
) -> (Difference, String) {
    let property = longhand(&first.property);
    let state = stylebook.state(node, property);
    let parent = matcher
        .tree
        .snapshot
        .node(node)
        .parent
        .and_then(|parent| stylebook.state(parent, property))
        .filter(|_| property == "color");
    let familiar = state
        .into_iter()
        .flat_map(|state| [&state.overridden, &state.peers])
        .flatten()
        .chain(parent.map(|parent| &parent.computed));
    let (actual, expected, value) = match reading {
        &Reading::Color { seen, delta, error } => {
            let (authored, alpha) = state
                .and_then(|state| Tone::parse(&state.computed))
                .filter(|&(_, alpha)| alpha > 0.0)
                .unwrap_or((seen, 1.0));
            let weight = (alpha * matcher.tree.opacity(first.node)).max(0.05);
            let target = Tone((authored + delta * (1.0 / weight)).0.map(|level| level.clamp(0.0, 255.0)));
            let near = |tone: Tone| (tone - target).peak() * weight <= error && tone != authored;
            let known = familiar
                .filter_map(|value| Tone::parse(value))
                .find(|&(tone, other)| near(tone) && (other - alpha).abs() < 0.02);
            let target = known
                .map(|(tone, _)| tone)
                .or_else(|| nearest_in_use(matcher, target, authored).filter(|&tone| near(tone)))
                .unwrap_or(target);
            let value = if alpha < 1.0 {
                format!("{}{:02x}", target.hex(), (alpha * 255.0).round() as u8)
            } else {
                target.hex()
            };
            let shown = |tone: Tone| if alpha < 1.0 { seen + (tone - authored) * weight } else { tone }.hex();
            (shown(authored), shown(target), value)
        }
        &Reading::Length { actual, expected, .. } if property == "opacity" => {
            (length::number(actual), length::number(expected), length::number(expected))
        }
        &Reading::Length { actual, expected, error } => {
            let rem = matcher.tree.snapshot.style(0).font_size;
            let resolve = |value: &String| {
                length::pixels(value).or_else(|| {
                    length::split(value).filter(|&(_, unit)| unit == "rem").map(|(number, _)| number * rem)
                })
            };
            let in_use = matcher
                .tree
                .snapshot
                .styles
                .iter()
                .map(|style| style.radius)
                .filter(|&radius| radius != actual && property.ends_with("radius"));
            let known = familiar
                .filter_map(resolve)
                .find(|known| (known - expected).abs() <= error + 0.5 + 0.1 * expected && *known != actual);
            let nearest = in_use
                .filter(|known| (known - expected).abs() <= error)
                .min_by(|a, b| (a - expected).abs().total_cmp(&(b - expected).abs()));
            let value = length::number(known.or(nearest).unwrap_or(expected.round())) + "px";
            (length::number(actual) + "px", value.clone(), value)
        }
        Reading::Keyword { actual, expected } if property == "box-shadow" => {
            let value =
                familiar.into_iter().next().cloned().or((expected == "none").then(|| expected.clone()));
            (
                state.map_or(actual, |state| &state.computed).clone(),
                value.clone().unwrap_or_else(|| expected.clone()),
                value.unwrap_or_default(),
            )
        }
        Reading::Keyword { actual, expected } => (actual.clone(), expected.clone(), expected.clone()),
    };
    (Difference { property: first.property.clone(), actual, expected }, value)
}

/// The page's own colour that is nearest: a design has few, and the right one is usually among them.
fn nearest_in_use(matcher: &Matcher, target: Tone, wrong: Tone) -> Option<Tone> {
    let styles = matcher.tree.snapshot.styles.iter();
    let colours: BTreeMap<_, _> = styles
        .flat_map(|style| [style.color, style.background, style.border_colors[0]])
        .filter(|colour| colour[3] == 255)
        .map(|colour| (colour, Tone::from(colour)))
        .collect();
    colours
        .into_values()
        .filter(|&tone| tone != wrong)
        .min_by(|&a, &b| (a - target).peak().total_cmp(&(b - target).peak()))
}

fn importance(matcher: &Matcher, first: &Blemish, reading: &Reading, members: usize) -> f32 {
    let certainty = match *reading {
        Reading::Color { .. } if matcher.jitter > 0 && first.property.starts_with("border") => 0.0,
        Reading::Color { delta, error, .. } => {
            (delta.peak() / (4.0 * error + 8.0)).min(1.0) * (0.75 + delta.peak().min(100.0) / 400.0)
        }
        // Read roughly, from other words; those are the surer finding.
        Reading::Length { .. } if first.property == "font-size" => 0.3,
        Reading::Length { .. } | Reading::Keyword { .. } => {
            if matcher.jitter > 0 {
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
