//! Changes that might account for a difference which neither a layout trial nor a reading of paint
//! explained. They order its suspects, and `fix` tries them by capturing the page.

pub mod audition;
mod bearing;

use super::cause::{Cause, Difference, Remedy, kind_of};
use super::explain::hypothesis::{self, shown};
use super::explain::verdicts::distinct;
use super::overrides::{self, oddness, spelt_out};
use super::painters::Painters;
use super::side::{Side, family};
use super::stylebook::{Reach, Stylebook};
use super::tree::Tree;
use crate::Result;
use crate::host::Host;
use crate::order::Order;
use crate::protocol::{FindingKind, NodeId, Override, PropertyState, Pseudo, Subject};
use bearing::bearing;

const MOST_NODES: usize = 80;
/// Shared rules are many, so only those of the nearest elements are doubted.
const MOST_INSPECTED: usize = 8;
/// Only the weightiest findings are worth a question to the page each.
const MOST_REORDERED: usize = 3;
/// An element's own declaration of a property that would differ just there reaches this.
const TELLING: f32 = 0.38;
/// In pixels: less than a small icon.
const SPECK: i64 = 200;

const PAINT: &str = "color background-color opacity box-shadow text-decoration-line visibility z-index";
const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-right", "bottom-left"];

#[derive(Clone, Debug)]
pub struct Guess {
    pub node: NodeId,
    pub difference: Difference,
    pub remedy: Remedy,
    /// The shown elements that it changes.
    pub nodes: Vec<NodeId>,
    /// From 0 to 1.
    pub likelihood: f32,
}

impl Guess {
    pub fn reversing(found: Override) -> Self {
        let Override { mut reversal, actual, otherwise, .. } = found;
        reversal.value = spelt_out(&reversal.property, &reversal.value, &otherwise);
        Self {
            node: reversal.node,
            difference: Difference {
                property: reversal.property.clone(),
                actual: shown(&actual),
                expected: shown(&otherwise),
            },
            nodes: vec![reversal.node],
            remedy: Remedy { patches: vec![reversal], source: None },
            likelihood: 1.0,
        }
    }

    /// The cause that it turned out to be, in place of a vaguer one.
    pub fn into_cause(self, vague: &Cause) -> Cause {
        Cause {
            kind: kind_of(&self.difference.property),
            suspects: distinct([self.node].into_iter().chain(vague.suspects.iter().copied())),
            difference: Some(self.difference),
            remedy: self.remedy,
            affected: self.nodes.len().max(1) as u32,
            ..vague.clone()
        }
    }
}

pub struct Guesser<'a> {
    pub tree: &'a Tree<'a>,
    pub painters: &'a Painters,
}

fn properties() -> Vec<String> {
    let borders =
        Side::ALL.map(|side| ["color", "style"].map(|aspect| format!("border-{}-{aspect}", side.name())));
    let corners = CORNERS.map(|corner| format!("border-{corner}-radius"));
    let paint = PAINT.split(' ').map(String::from).chain(borders.into_iter().flatten()).chain(corners);
    paint.chain(hypothesis::properties()).collect()
}

impl Guesser<'_> {
    /// Moves up the element whose own declaration would show just where a difference is.
    pub async fn reorder_suspects(&self, host: &mut impl Host, causes: &mut [Cause]) -> Result<()> {
        let is_open = |cause: &&mut Cause| cause.remedy.patches.is_empty() && !self.is_wording(cause);
        for cause in causes.iter_mut().filter(is_open).take(MOST_REORDERED) {
            let guesses = self.reversals(host, cause).await?;
            let Some(guess) = guesses.first().filter(|guess| guess.likelihood >= TELLING) else { continue };
            // What is extra, or missing and more than a speck, names its neighbour for a reason of its own.
            let is_speck = cause.areas[0].area() <= SPECK;
            let is_vague = cause.pushed == 0
                && cause.kind != FindingKind::Extra
                && (cause.kind != FindingKind::Missing || is_speck);
            cause.suspects.insert(usize::from(!is_vague), guess.node);
            cause.suspects = distinct(cause.suspects.clone());
        }
        Ok(())
    }

    pub fn is_wording(&self, cause: &Cause) -> bool {
        cause.kind == FindingKind::FontFailed
            || (cause.kind == FindingKind::Content && self.tree.has_words(cause.suspects[0]))
    }

    /// The elements whose look could reach the cause's area, those that fit it best first.
    fn nearby(&self, cause: &Cause) -> Vec<NodeId> {
        let area = cause.areas[0];
        let mut nodes: Vec<NodeId> = self.painters.meeting(area.grown(bearing::REACH)).collect();
        let unshown = nodes
            .iter()
            .flat_map(|&node| self.tree.children(node).filter(|&child| !self.tree.is_shown(child)));
        nodes.extend(unshown.collect::<Vec<_>>());
        nodes.order_by_key(|&node| (self.tree.rect(node).union(area).area(), node));
        let mut seen = std::collections::HashSet::new();
        let all = self.tree.snapshot.lineage(cause.suspects[0]).take(3).chain(nodes);
        all.filter(|&node| seen.insert(node)).take(MOST_NODES).collect()
    }

    /// Guesses that take back an element's own declaration, likeliest first.
    pub async fn reversals(&self, host: &mut impl Host, cause: &Cause) -> Result<Vec<Guess>> {
        let mut guesses: Vec<Guess> = Vec::new();
        for found in overrides::of(host, self.nearby(cause), properties()).await? {
            let likelihood = oddness(&found)
                * bearing(self.tree, found.reversal.node, &found.reversal.property, cause.areas[0]);
            let guess = Guess { likelihood, ..Guess::reversing(found) };
            let shorthand = family(&guess.difference.property);
            // Sides with one value were written as one declaration, and so were corners.
            let twin = guesses.iter_mut().find(|other| {
                other.node == guess.node
                    && family(&other.difference.property) == shorthand
                    && (shorthand == "border-radius" || other.difference.actual == guess.difference.actual)
            });
            match twin {
                Some(twin) => {
                    twin.difference.property = shorthand;
                    twin.likelihood = twin.likelihood.max(likelihood);
                    twin.remedy.patches.extend(guess.remedy.patches);
                }
                None => guesses.push(guess),
            }
        }
        guesses.order_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        Ok(guesses)
    }

    /// Guesses that give a declaration another of its few likely values, wherever its rule applies.
    pub async fn alternatives(&self, host: &mut impl Host, cause: &Cause) -> Result<Vec<Guess>> {
        let nodes = self.nearby(cause).into_iter().take(MOST_INSPECTED);
        let nodes = nodes.chain(self.tree.snapshot.lineage(cause.suspects[0]));
        let subjects = nodes.flat_map(|node| {
            [None, Some(Pseudo::Before), Some(Pseudo::After)].map(|pseudo| Subject { node, pseudo })
        });
        let subjects: Vec<Subject> = subjects.collect();
        let mut stylebook = Stylebook::new(properties());
        stylebook.learn(host, subjects.iter().copied()).await?;

        let mut guesses: Vec<Guess> = Vec::new();
        for (subject, property) in subjects
            .iter()
            .flat_map(|&subject| properties().into_iter().map(move |property| (subject, property)))
        {
            let Some(state) = stylebook.state(subject, &property).cloned() else { continue };
            for (value, prior) in other_values(&state) {
                // The sides that one declaration sets change together.
                let is_twin = |other: &String| {
                    family(other) == family(&property)
                        && stylebook.rule(subject, other) == stylebook.rule(subject, &property)
                        && stylebook
                            .state(subject, other)
                            .is_some_and(|other| other.computed == state.computed)
                };
                let twins: Vec<String> = properties().into_iter().filter(is_twin).collect();
                if twins[0] != property {
                    continue;
                }
                let change = stylebook.change(host, subject, Reach::Rule, &property, &twins, &value).await?;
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
                        property: if twins.len() > 1 { family(&property) } else { property.clone() },
                        actual: shown(&state.computed),
                        expected: value,
                    },
                    nodes: change.nodes.into_iter().filter(|&node| self.tree.is_shown(node)).collect(),
                    remedy: change.remedy,
                    likelihood: prior * bearing(self.tree, subject.node, &property, cause.areas[0]),
                });
            }
        }
        Ok(guesses)
    }
}

/// Other values for a declared property, each with how often it is the one that was meant.
fn other_values(state: &PropertyState) -> Vec<(String, f32)> {
    let values: &[(&str, f32)] = match (&*family(&state.name), &*state.computed) {
        _ if state.declaration.is_none() => &[],
        // These two are the defaults, so that declaring them is odd in itself.
        ("position", "static") => &[("relative", 0.8), ("absolute", 0.5)],
        ("opacity", "1") => &[("0.5", 0.8)],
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
