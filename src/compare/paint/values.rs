//! From a reading to CSS values, preferring those that the page already has.

use super::fill::surroundings;
use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::cause::Difference;
use crate::compare::length;
use crate::compare::matching::Matcher;
use crate::compare::statistics::median;
use crate::compare::stylebook::Stylebook;
use crate::protocol::NodeId;
use std::collections::BTreeMap;

/// The longhand whose declaration tells where a shorthand comes from.
pub fn longhand(property: &str) -> &str {
    if property == "border-radius" { "border-top-left-radius" } else { property }
}

/// The group's typical reading, which is steadier than any one element's.
pub fn consensus(group: &[Blemish]) -> Reading {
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
        Reading::Length { actual, expected, error } => {
            Reading::Length { actual, expected: median(lengths).unwrap_or(expected), error }
        }
        keyword @ Reading::Keyword { .. } => keyword,
    }
}

/// Both values for the report, and the value to set; that is empty if none is known.
pub fn values(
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
            // Painting the backdrop's colour would hide whatever else lies under the box.
            let backdrop = surroundings(&matcher.scene.page, matcher.tree.rect(node).grown(1));
            let is_unpainted = property == "background-color"
                && known.is_none()
                && state
                    .and_then(|state| state.declaration.as_ref())
                    .is_some_and(|declaration| !declaration.shared)
                && backdrop.is_some_and(|backdrop| (backdrop - seen - delta).peak() <= error);
            (shown(authored), shown(target), if is_unpainted { "transparent".into() } else { value })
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
            let value = familiar.into_iter().find(|value| (*value == "none") == (expected == "none"));
            let value = value.or(Some(expected).filter(|_| !expected.ends_with("shadow"))).cloned();
            (
                state.map_or(actual, |state| &state.computed).clone(),
                value.clone().unwrap_or_else(|| expected.clone()),
                value.unwrap_or_default(),
            )
        }
        Reading::Keyword { actual, expected } if property == "font-weight" => {
            let is_bold = |weight: &str| weight >= "600" && weight != "normal" && weight != "lighter";
            let value =
                familiar.into_iter().find(|value| is_bold(value) == is_bold(expected)).unwrap_or(expected);
            (actual.clone(), value.clone(), value.clone())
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
