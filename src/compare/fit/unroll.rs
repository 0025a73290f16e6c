//! An app that scrolls in a pane is often drawn with that pane at its full length.

use crate::Result;
use crate::host::Host;
use crate::protocol::{Content, Identity, NodeId, Patch, ProbeRequest, Snapshot};

/// A mockup that is taller than the page by less than this differs in its layout, not in its scrolling.
const TALLER: f32 = 100.0;
/// The main pane fills at least this share of the viewport.
const MAIN_SHARE: f32 = 0.3;

/// A snapshot, with the patches that lay the main pane out in full if a mockup this tall shows it so.
pub async fn to_fit(host: &mut impl Host, mockup_height: Option<f32>) -> Result<(Snapshot, Vec<Patch>)> {
    host.ask::<()>(ProbeRequest::SetPatches { patches: Vec::new() }).await?;
    let snapshot: Snapshot = host.ask(ProbeRequest::Snapshot).await?;
    let is_taller = mockup_height.is_some_and(|height| height > snapshot.page.height + TALLER);
    let Some(pane) = main_pane(&snapshot).filter(|_| is_taller) else { return Ok((snapshot, Vec::new())) };

    let nodes: Vec<NodeId> = snapshot.lineage(pane).collect();
    let identities: Vec<Identity> = host.ask(ProbeRequest::Identify { nodes: nodes.clone() }).await?;
    let mut patches = Vec::new();
    for (node, identity) in nodes.into_iter().zip(identities) {
        let mut declarations = vec![("overflow", "visible"), ("height", "auto"), ("max-height", "none")];
        if matches!(&*snapshot.style(node).position, "fixed" | "absolute") {
            declarations.extend([("position", "absolute"), ("bottom", "auto")]);
        }
        if snapshot.node(node).parent.is_some_and(|parent| is_column(&snapshot, parent, node)) {
            declarations.push(("flex-basis", "auto"));
        }
        let patch = |(property, value): (&str, &str)| Patch {
            node,
            selector: identity.selector.clone(),
            property: property.into(),
            value: value.into(),
        };
        patches.extend(declarations.into_iter().map(patch));
    }
    host.ask::<()>(ProbeRequest::SetPatches { patches: patches.clone() }).await?;
    Ok((host.ask(ProbeRequest::Snapshot).await?, patches))
}

fn main_pane(snapshot: &Snapshot) -> Option<NodeId> {
    let area = |node: NodeId| snapshot.node(node).rect.width * snapshot.node(node).rect.height;
    let panes =
        (0..snapshot.nodes.len() as NodeId).filter(|&node| snapshot.node(node).content == Content::Scroller);
    let least = MAIN_SHARE * snapshot.viewport.width * snapshot.viewport.height;
    panes.max_by(|&a, &b| area(a).total_cmp(&area(b))).filter(|&pane| area(pane) >= least)
}

/// Whether `parent` is a flex container that gives `child` its height.
fn is_column(snapshot: &Snapshot, parent: NodeId, child: NodeId) -> bool {
    snapshot.style(parent).display.contains("flex")
        && snapshot.node(child).rect.width >= snapshot.node(parent).rect.width - 1.0
}
