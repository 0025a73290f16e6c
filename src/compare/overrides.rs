//! Declarations that hold for one element alone. Taking one back is a simpler account of a
//! difference than a new declaration is, provided that the picture bears it out.

use super::length;
use super::tree::Tree;
use crate::Result;
use crate::host::Host;
use crate::protocol::{NodeId, Override, ProbeRequest};

/// Lengths closer than this are one value, rounded two ways.
const SAME_LENGTH: f32 = 0.1;
/// Reading the cascade takes the page about a tenth of a millisecond an element.
const MOST_NODES: usize = 5000;

/// Those that have an effect, in the order of their nodes.
pub async fn of(host: &mut impl Host, nodes: Vec<NodeId>, properties: Vec<String>) -> Result<Vec<Override>> {
    let mut all: Vec<Override> = host.ask(ProbeRequest::Overrides { nodes, properties }).await?;
    all.retain(|found| match length::pixels(&found.actual).zip(length::pixels(&found.otherwise)) {
        Some((actual, otherwise)) => (actual - otherwise).abs() > SAME_LENGTH,
        None => found.actual != found.otherwise,
    });
    Ok(all)
}

/// The same for the whole page.
pub async fn everywhere(
    host: &mut impl Host,
    tree: &Tree<'_>,
    properties: Vec<String>,
) -> Result<Vec<Override>> {
    let laid_out = tree.ids().filter(|&node| tree.snapshot.node(node).rect != Default::default());
    of(host, laid_out.take(MOST_NODES).collect(), properties).await
}

/// From 0 to 1: how much the rest of the page speaks against the declaration.
pub fn oddness(found: &Override) -> f32 {
    0.4 + 0.35 * f32::from(found.unlike_peers) + 0.25 * f32::from(found.overrules)
}

/// A value to write in place of `revert`, which tells a reader nothing and would undo shared rules too.
pub fn spelt_out(property: &str, value: &str, computed: &str) -> String {
    match (property, value) {
        ("width" | "height" | "top" | "right" | "bottom" | "left", "revert") => "auto",
        ("line-height", "revert") => "inherit",
        (_, "revert") => computed,
        _ => value,
    }
    .into()
}
