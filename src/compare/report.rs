//! Gives causes their names and sentences.

use super::cause::Cause;
use super::scene::Scene;
use crate::Result;
use crate::host::Host;
use crate::order::Order;
use crate::protocol::{
    CompareOptions, Finding, Fix, Identity, NodeId, ProbeRequest, Report, Snapshot, Suspect, Unchecked,
    UncheckedArea, UncheckedReason, Verdict,
};
use crate::raster::PixelRect;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Below this importance a finding is folded away.
pub const MINOR: f32 = 0.25;
/// Outlines beyond this many for one finding only slow the views down.
const MOST_AREAS: usize = 200;

pub async fn write(
    host: &mut impl Host,
    scene: &Scene,
    causes: Vec<Cause>,
    options: &CompareOptions,
) -> Result<Report> {
    let snapshot = &scene.snapshot;
    let outside = scene
        .outside()
        .into_iter()
        .map(|strip| UncheckedArea { area: strip.to_css(), reason: UncheckedReason::OutsideMockup });
    let unchecked: Vec<(UncheckedArea, NodeId)> = outside
        .chain(scene.conditions.unchecked.iter().cloned())
        .map(|unchecked| {
            let node = smallest_around(snapshot, PixelRect::snapped(unchecked.area));
            (unchecked, node)
        })
        .collect();

    let named = causes.iter().flat_map(|cause| &cause.suspects).chain(unchecked.iter().map(|(_, node)| node));
    let nodes = Vec::from_iter(named.copied().chain([0]).collect::<BTreeSet<_>>());
    let identities: Vec<Identity> = host.ask(ProbeRequest::Identify { nodes: nodes.clone() }).await?;
    let identities: HashMap<NodeId, Identity> = nodes.into_iter().zip(identities).collect();
    let suspect = |node: NodeId| Suspect {
        node,
        identity: identities.get(&node).cloned().unwrap_or_default(),
        rect: snapshot.node(node).rect,
    };

    let findings: Vec<Finding> = causes.into_iter().map(|cause| finding(cause, suspect)).collect();
    let name = |(UncheckedArea { area, reason }, node)| Unchecked {
        selector: suspect(node).identity.selector,
        reason,
        area,
    };
    Ok(Report {
        verdict: if findings.is_empty() { Verdict::Match } else { Verdict::Differs },
        method: options.method,
        url: snapshot.url.clone(),
        viewport: snapshot.viewport,
        page: snapshot.page,
        fit: scene.fit,
        suspects: interleave(&findings),
        fixes: findings.iter().flat_map(fixes).collect(),
        findings,
        unchecked: unchecked.into_iter().map(name).collect(),
        notes: scene.conditions.notes.clone(),
    })
}

fn smallest_around(snapshot: &Snapshot, area: PixelRect) -> NodeId {
    let rects = (0..).zip(&snapshot.nodes).map(|(id, node)| (id, PixelRect::snapped(node.rect)));
    // Among equal boxes the innermost is the one that the user would name.
    let around = rects.filter(|(_, rect)| rect.grown(1).encloses(area));
    around.min_by_key(|&(id, rect)| (rect.area(), std::cmp::Reverse(id))).map_or(0, |(id, _)| id)
}

fn finding(cause: Cause, suspect: impl Fn(NodeId) -> Suspect) -> Finding {
    let first = suspect(cause.suspects.first().copied().unwrap_or(0));
    let shared =
        cause.remedy.source.as_ref().filter(|_| cause.affected > 1).map(|source| source.rule.clone());
    let difference = cause.difference.as_ref();
    Finding {
        kind: cause.kind,
        message: message(&cause, shared.as_ref().unwrap_or(&first.identity.label)),
        selector: shared.unwrap_or(first.identity.selector),
        property: difference.map(|difference| difference.property.clone()),
        actual: difference.map(|difference| difference.actual.clone()),
        expected: difference.map(|difference| difference.expected.clone()),
        affected: cause.affected,
        pushed: cause.pushed,
        minor: cause.importance < MINOR,
        areas: cause.areas.iter().take(MOST_AREAS).map(|area| area.to_css()).collect(),
        suspects: cause.suspects.into_iter().map(suspect).collect(),
        source: cause.remedy.source,
        patches: cause.remedy.patches,
        verified: cause.verified,
    }
}

fn message(cause: &Cause, name: &str) -> String {
    let mut message = match &cause.difference {
        Some(difference) => {
            format!(
                "{name} has {} {}, the mockup has {}.",
                difference.property, difference.actual, difference.expected
            )
        }
        None => format!("{name} {}.", cause.remark),
    };
    let elements = |count: u32| if count == 1 { "1 element".into() } else { format!("{count} elements") };
    let reach = [
        (cause.affected > 1).then(|| format!("affects {}", elements(cause.affected))),
        (cause.pushed > 0).then(|| format!("pushes {} out of place", elements(cause.pushed))),
    ];
    let reach: Vec<String> = reach.into_iter().flatten().collect();
    if !reach.is_empty() {
        message += &format!(" It {}.", reach.join(" and "));
    }
    message
}

/// Each finding's first suspect, then each one's second, and so on; minor findings come after all others.
fn interleave(findings: &[Finding]) -> Vec<Suspect> {
    let mut ranked: Vec<_> = findings
        .iter()
        .flat_map(|finding| {
            (0..).zip(&finding.suspects).map(|(rank, suspect)| ((finding.minor, rank), suspect))
        })
        .collect();
    ranked.order_by_key(|&(order, _)| order);
    let mut seen = HashSet::new();
    ranked
        .into_iter()
        .filter(|(_, suspect)| seen.insert(suspect.node))
        .map(|(_, suspect)| suspect.clone())
        .collect()
}

fn fixes(finding: &Finding) -> impl Iterator<Item = Fix> + '_ {
    finding.patches.iter().filter_map(|patch| {
        Some(Fix {
            selector: patch.selector.clone(),
            property: patch.property.clone(),
            value: patch.value.clone(),
            verified: finding.verified?,
            source: finding.source.clone(),
        })
    })
}
