//! What the probe has said about elements' styles and rules, asked once each.

use super::cause::Remedy;
use crate::Result;
use crate::host::Host;
use crate::protocol::{Inspection, NodeId, Patch, ProbeRequest, PropertyState, Scope, Snapshot, Subject};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

/// An element with utility classes has dozens of rules, and each costs a question to the page.
const MOST_ADDITIONS: usize = 12;

pub struct Stylebook {
    properties: Vec<String>,
    asked: HashSet<Subject>,
    inspections: HashMap<Subject, Inspection>,
    scopes: HashMap<(u32, String), Scope>,
}

/// Whom a change is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    Element,
    /// Every element that takes the property from the same rule.
    Rule,
    /// Every element that would take it from this rule, which does not declare it yet.
    Adding(u32),
}

/// A change, and the elements that it is for.
#[derive(Clone, Debug)]
pub struct Change {
    pub remedy: Remedy,
    pub nodes: Vec<NodeId>,
}

impl Stylebook {
    pub fn new(properties: Vec<String>) -> Self {
        Self { properties, asked: HashSet::new(), inspections: HashMap::new(), scopes: HashMap::new() }
    }

    pub async fn learn(
        &mut self,
        host: &mut impl Host,
        subjects: impl IntoIterator<Item = Subject>,
    ) -> Result<()> {
        let subjects: Vec<Subject> =
            subjects.into_iter().filter(|&subject| self.asked.insert(subject)).collect();
        if !subjects.is_empty() {
            let request = ProbeRequest::Inspect { subjects, properties: self.properties.clone() };
            let inspections: Vec<Inspection> = host.ask(request).await?;
            self.inspections
                .extend(inspections.into_iter().map(|inspection| (inspection.subject, inspection)));
        }
        Ok(())
    }

    pub fn state(&self, subject: impl Into<Subject>, property: &str) -> Option<&PropertyState> {
        self.inspections.get(&subject.into())?.property(property)
    }

    pub fn rule(&self, subject: impl Into<Subject>, property: &str) -> Option<u32> {
        self.state(subject, property)?.declaration.as_ref()?.rule
    }

    /// The shared rules to which a declaration of the property could be added, and win.
    pub fn additions(&self, subject: impl Into<Subject>, property: &str) -> Vec<Reach> {
        let subject = subject.into();
        let state = self.state(subject, property).and_then(|state| state.declaration.as_ref());
        if state.is_some_and(|declaration| !declaration.shared) {
            return Vec::new();
        }
        let rules =
            self.inspections.get(&subject).into_iter().flat_map(|inspection| &inspection.shared_rules);
        let stronger = rules.take_while(|&&rule| Some(rule) != self.rule(subject, property));
        stronger.take(MOST_ADDITIONS).map(|&rule| Reach::Adding(rule)).collect()
    }

    /// The element from which `node` has an inherited property: itself, or the nearest ancestor that sets it.
    pub fn origin(&self, snapshot: &Snapshot, node: NodeId, property: &str) -> Option<NodeId> {
        snapshot.lineage(node).find(|&node| {
            let declaration = self.state(node, property).and_then(|state| state.declaration.as_ref());
            let computed = |node: NodeId| self.state(node, property).map(|state| &state.computed);
            let outer = snapshot.node(node).parent.and_then(computed);
            // A link's colour and a heading's weight are the browser's own, and show only in the value.
            let is_preset = !matches!(property, "line-height" | "letter-spacing")
                && outer.zip(computed(node)).is_some_and(|(outer, own)| outer != own);
            is_preset
                || declaration.is_some_and(|declaration| {
                    !matches!(declaration.value.as_deref(), Some("inherit" | "unset"))
                })
        })
    }

    /// Sets `properties` to `value`. The declaration of the longhand `key` decides which rule is meant.
    pub async fn change(
        &mut self,
        host: &mut impl Host,
        subject: Subject,
        reach: Reach,
        key: &str,
        properties: &[String],
        value: &str,
    ) -> Result<Change> {
        self.learn(host, [subject]).await?;
        let own =
            self.inspections.get(&subject).map_or_else(String::new, |inspection| inspection.selector.clone());
        let is_shared = self
            .state(subject, key)
            .and_then(|state| state.declaration.as_ref())
            .is_some_and(|declaration| declaration.shared);
        let rule = match reach {
            Reach::Adding(rule) => Some(rule),
            Reach::Element if is_shared => None,
            Reach::Element | Reach::Rule => self.rule(subject, key),
        };
        let scope = self.scope(host, subject, rule, key).await?;
        let selector = scope.map_or(&own, |scope| &scope.selector);
        let patch = |property: &String| Patch {
            node: subject.node,
            selector: selector.clone(),
            property: property.clone(),
            value: value.into(),
        };
        Ok(Change {
            remedy: Remedy {
                patches: properties.iter().map(patch).collect(),
                source: scope.map(|scope| scope.source.clone()),
            },
            nodes: scope.map_or_else(|| vec![subject.node], |scope| scope.nodes.clone()),
        })
    }

    async fn scope(
        &mut self,
        host: &mut impl Host,
        subject: Subject,
        rule: Option<u32>,
        property: &str,
    ) -> Result<Option<&Scope>> {
        let Some(rule) = rule else { return Ok(None) };
        let key = format!("{property}{}", subject.pseudo.map_or("", |pseudo| pseudo.selector()));
        Ok(Some(match self.scopes.entry((rule, key)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(host.ask(ProbeRequest::Scope { subject, rule, property: property.into() }).await?)
            }
        }))
    }
}
