//! Guesses that give a declaration another of its few likely values, wherever its rule applies.

use super::bearing::bearing;
use super::{Guess, Guesser, generated, properties};
use crate::Result;
use crate::compare::cause::{Cause, Difference};
use crate::compare::explain::hypothesis::shown;
use crate::compare::length;
use crate::compare::scene::Scene;
use crate::compare::side::{Side, family};
use crate::compare::stylebook::{Reach, Stylebook};
use crate::host::Host;
use crate::protocol::{PropertyState, Subject};
use crate::raster::Offset;

/// A value that the picture itself gives.
const MEASURED: f32 = 0.9;

impl Guesser<'_> {
    pub async fn alternatives(
        &self,
        host: &mut impl Host,
        scene: &Scene,
        cause: &Cause,
    ) -> Result<Vec<Guess>> {
        let (subjects, properties) = (self.subjects(cause), properties());
        let mut stylebook = Stylebook::new(properties.clone());
        stylebook.learn(host, subjects.iter().copied()).await?;

        let mut guesses = nudges(cause);
        for subject in subjects {
            let as_generated = generated::bearing(self.tree, &stylebook, subject, cause.areas[0]);
            let placed = generated::rect(self.tree, &stylebook, subject).filter(|_| as_generated > 0.0);
            let shift = placed.and_then(|rect| generated::shift(scene, rect));
            for property in &properties {
                let Some(state) = stylebook.state(subject, property).cloned() else { continue };
                let twins = twins(&stylebook, subject, &state, &properties);
                let values = other_values(&state, cause, subject).into_iter().chain(shifted(&state, shift));
                for (value, prior) in values.filter(|_| twins[0] == *property) {
                    let change =
                        stylebook.change(host, subject, Reach::Rule, property, &twins, &value).await?;
                    let is_same = |guess: &Guess| {
                        let (known, new) = (&guess.remedy.patches[0], &change.remedy.patches[0]);
                        (&known.selector, &known.property, &known.value)
                            == (&new.selector, &new.property, &new.value)
                    };
                    if guesses.iter().any(is_same) {
                        continue;
                    }
                    guesses.push(Guess {
                        node: subject.node,
                        difference: Difference {
                            property: if twins.len() > 1 { family(property) } else { property.clone() },
                            actual: shown(&state.computed),
                            expected: value,
                        },
                        nodes: change.nodes.into_iter().filter(|&node| self.tree.is_shown(node)).collect(),
                        remedy: change.remedy,
                        likelihood: prior
                            * bearing(self.tree, subject.node, property, cause.areas[0]).max(as_generated),
                    });
                }
            }
        }
        Ok(guesses)
    }
}

/// A radius is read only to about a pixel.
fn nudges(cause: &Cause) -> Vec<Guess> {
    let Some(read) = cause.difference.as_ref().filter(|read| read.property == "border-radius") else {
        return Vec::new();
    };
    let nudged = |error: f32| {
        let expected = length::number((length::pixels(&read.expected)? + error).max(0.0)) + "px";
        let mut remedy = cause.remedy.clone();
        remedy.patches.first_mut()?.value.clone_from(&expected);
        let difference = Difference { expected, ..read.clone() };
        Some(Guess { node: cause.suspects[0], difference, remedy, nodes: Vec::new(), likelihood: MEASURED })
    };
    [1.0, -1.0, 2.0].into_iter().filter_map(nudged).collect()
}

/// The sides that one declaration sets, which change together.
fn twins(
    stylebook: &Stylebook,
    subject: Subject,
    state: &PropertyState,
    properties: &[String],
) -> Vec<String> {
    let is_twin = |other: &&String| {
        family(other) == family(&state.name)
            && stylebook.rule(subject, other) == stylebook.rule(subject, &state.name)
            && stylebook.state(subject, other).is_some_and(|other| other.computed == state.computed)
    };
    properties.iter().filter(is_twin).cloned().collect()
}

/// The offset that would move its box by `shift`.
fn shifted(state: &PropertyState, shift: Option<Offset>) -> Option<(String, f32)> {
    let side = Side::ALL.into_iter().find(|side| side.name() == state.name && state.declaration.is_some())?;
    let distance = side.axis().of(side.inward(side.axis().of(shift?)));
    let value = length::number(length::pixels(&state.computed)? + distance as f32) + "px";
    (distance != 0).then_some((value, MEASURED))
}

/// Other values for a property, each with how often it is the one that was meant.
fn other_values(state: &PropertyState, cause: &Cause, subject: Subject) -> Vec<(String, f32)> {
    let property = family(&state.name);
    let is_first = subject == cause.suspects[0].into();
    let values: &[(&str, f32)] = match (&*property, &*state.computed) {
        ("border-radius", "0px") if is_first => &[("50%", 0.5)],
        _ if state.declaration.is_none() => &[],
        // These are the defaults, so that declaring them is odd in itself.
        ("position", "static") => &[("relative", 0.8), ("absolute", 0.5)],
        ("opacity", "1") => &[("0.5", 0.8)],
        ("float", "none") => &[("right", 0.6), ("left", 0.5)],
        ("opacity", _) => &[("1", 0.3)],
        ("position", "relative") => &[("absolute", 0.25)],
        ("border-style", "solid") => &[("dashed", 0.2), ("dotted", 0.18)],
        ("border-style", "dashed" | "dotted") => &[("solid", 0.7)],
        ("text-decoration-line", "underline") => &[("none", 0.6)],
        ("text-decoration-line", "none") => &[("underline", 0.15)],
        ("vertical-align", _) => &[("middle", 0.3), ("top", 0.2), ("bottom", 0.2)],
        ("align-items", _) => &[("center", 0.25), ("stretch", 0.22)],
        ("border-width", width) if !matches!(width, "0px" | "1px") => &[("1px", 0.35), ("2px", 0.3)],
        ("box-shadow", _) => &[("none", 0.2)],
        _ => &[],
    };
    let others = values.iter().filter(|(value, _)| *value != state.computed);
    others.map(|&(value, prior)| (value.to_owned(), prior)).collect()
}
