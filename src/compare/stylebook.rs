//! What the probe has said about elements' styles and rules, asked once each.

use super::cause::Remedy;
use crate::Result;
use crate::host::Host;
use crate::protocol::{Inspection, NodeId, Patch, ProbeRequest, PropertyState, Scope, Snapshot, Subject};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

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

    /// The element from which `node` has an inherited property: itself, or the nearest ancestor that sets it.
    pub fn origin(&self, snapshot: &Snapshot, node: NodeId, property: &str) -> Option<NodeId> {
        snapshot.lineage(node).find(|&node| {
            let declaration = self.state(node, property).and_then(|state| state.declaration.as_ref());
            declaration
                .is_some_and(|declaration| !matches!(declaration.value.as_deref(), Some("inherit" | "unset")))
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
        let scope =
            if reach == Reach::Rule || !is_shared { self.scope(host, subject, key).await? } else { None };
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
        property: &str,
    ) -> Result<Option<&Scope>> {
        let Some(rule) = self.rule(subject, property) else { return Ok(None) };
        let key = format!("{property}{}", subject.pseudo.map_or("", |pseudo| pseudo.selector()));
        Ok(Some(match self.scopes.entry((rule, key)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(host.ask(ProbeRequest::Scope { subject, rule, property: property.into() }).await?)
            }
        }))
    }
}
