//! Changes that might account for a difference which neither a layout trial nor a reading of paint
//! explained. They order its suspects, and `fix` tries them by capturing the page.

mod alternatives;
pub mod audition;
mod bearing;
mod generated;

use super::cause::{Cause, Difference, Remedy, kind_of};
use super::explain::hypothesis::{self, shown};
use super::explain::verdicts::distinct;
use super::overrides::{self, oddness, spelt_out};
use super::painters::Painters;
use super::side::{Side, family};
use super::stylebook::Stylebook;
use super::tree::Tree;
use crate::Result;
use crate::host::Host;
use crate::order::Order;
use crate::protocol::{FindingKind, NodeId, Override, Pseudo, Subject};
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

const PAINT: &str =
    "color background-color opacity box-shadow text-decoration-line visibility z-index content";
const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-right", "bottom-left"];

#[derive(Clone, Debug)]
pub struct Guess {
    pub node: NodeId,
    pub difference: Difference,
    pub remedy: Remedy,
    /// The shown elements that it changes; none if those are the cause's own.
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
            affected: if self.nodes.is_empty() { vague.affected } else { self.nodes.len() as u32 },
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
        let is_open = |cause: &&mut Cause| !cause.has_remedy() && !cause.is_wording(self.tree);
        for cause in causes.iter_mut().filter(is_open).take(MOST_REORDERED) {
            let guesses = self.reversals(host, cause).await?;
            let own = guesses.first().filter(|guess| guess.likelihood >= TELLING).map(|guess| guess.node);
            let generating = if own.is_none() { self.generating(host, cause).await? } else { None };
            let Some(node) = own.or(generating) else { continue };
            // What is extra, or missing and more than a speck, names its neighbour for a reason of its own.
            let is_speck = cause.areas[0].area() <= SPECK;
            let is_vague = cause.pushed == 0
                && cause.kind != FindingKind::Extra
                && (cause.kind != FindingKind::Missing || is_speck);
            cause.suspects.insert(usize::from(!is_vague && generating.is_none()), node);
            cause.suspects = distinct(cause.suspects.clone());
        }
        Ok(())
    }

    /// The element whose `::before` or `::after` lies just where the difference is.
    async fn generating(&self, host: &mut impl Host, cause: &Cause) -> Result<Option<NodeId>> {
        let is_open = cause.kind == FindingKind::Appearance
            || (cause.kind == FindingKind::Missing && cause.pushed == 0);
        let subjects: Vec<Subject> =
            self.subjects(cause).into_iter().filter(|subject| is_open && subject.pseudo.is_some()).collect();
        let mut stylebook = Stylebook::new(generated::PROPERTIES.map(String::from).into());
        stylebook.learn(host, subjects.iter().copied()).await?;
        let rated = subjects.into_iter().rev().map(|subject| {
            (subject.node, generated::bearing(self.tree, &stylebook, subject, cause.areas[0]))
        });
        Ok(rated
            .filter(|&(_, bearing)| bearing >= TELLING)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(node, _)| node))
    }

    /// The nearest elements and those around the first suspect, each with its generated boxes.
    fn subjects(&self, cause: &Cause) -> Vec<Subject> {
        let nodes = self
            .nearby(cause)
            .into_iter()
            .take(MOST_INSPECTED)
            .chain(self.tree.snapshot.lineage(cause.suspects[0]));
        nodes
            .flat_map(|node| {
                [None, Some(Pseudo::Before), Some(Pseudo::After)].map(|pseudo| Subject { node, pseudo })
            })
            .collect()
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
}
