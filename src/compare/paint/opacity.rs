//! Colours that are all nearer to, or further from, the backdrop are one fault of opacity.

use super::fill::surroundings;
use super::tone::Tone;
use super::{Blemish, Reading};
use crate::compare::matching::Matcher;
use crate::compare::statistics::{median, share};
use crate::protocol::NodeId;
use std::collections::{BTreeMap, HashSet};

/// Readings of text are rough, so an opacity this near 1 is taken to be 1.
const NEARLY_OPAQUE: f32 = 0.88;
/// Two readings of one opacity differ by up to this.
const AGREEMENT: f32 = 0.12;

pub fn gather(matcher: &Matcher, mut blemishes: Vec<Blemish>) -> Vec<Blemish> {
    let tree = &matcher.tree;
    let mut readings: BTreeMap<NodeId, Vec<f32>> = BTreeMap::new();
    for blemish in &blemishes {
        let faded =
            tree.snapshot.lineage(blemish.node).filter(|&node| tree.snapshot.style(node).opacity < 1.0);
        // Where boxes that fade are nested, the faintest is the likeliest.
        let faded =
            faded.min_by(|&a, &b| tree.snapshot.style(a).opacity.total_cmp(&tree.snapshot.style(b).opacity));
        if let Some((node, opacity)) =
            faded.and_then(|node| Some((node, implied_opacity(matcher, node, blemish)?)))
        {
            readings.entry(node).or_default().push(opacity);
        }
    }
    readings.extend(unfaded(matcher, &blemishes));
    blemishes.retain(|blemish| !readings.keys().any(|&faded| tree.contains(faded, blemish.node)));
    blemishes.extend(readings.into_iter().filter_map(|(node, opacities)| {
        let expected = median(opacities)
            .map(|opacity| if opacity > NEARLY_OPAQUE { 1.0 } else { (opacity * 20.0).round() / 20.0 })?;
        let reading = Reading::Length { actual: tree.snapshot.style(node).opacity, expected, error: 0.0 };
        Some(Blemish { node, property: "opacity".into(), reading })
    }));
    blemishes
}

/// The opaque boxes in which things of several colours are all as much nearer to the backdrop, with their readings.
fn unfaded(matcher: &Matcher, blemishes: &[Blemish]) -> Vec<(NodeId, Vec<f32>)> {
    let tree = &matcher.tree;
    let mut inside: BTreeMap<NodeId, Vec<&Blemish>> = BTreeMap::new();
    for blemish in blemishes.iter().filter(|blemish| tree.opacity(blemish.node) == 1.0) {
        for outer in tree.snapshot.lineage(blemish.node) {
            inside.entry(outer).or_default().push(blemish);
        }
    }
    let mut found: Vec<(NodeId, Vec<f32>)> = Vec::new();
    for (&node, all) in inside.iter().filter(|(_, all)| all.len() > 1) {
        let fork = all.iter().fold(all[0].node, |outer, blemish| tree.common_ancestor(outer, blemish.node));
        if fork != node || found.iter().any(|&(outer, _)| tree.contains(outer, node)) {
            continue;
        }
        let implied: Vec<(&Blemish, f32)> = all
            .iter()
            .filter_map(|&blemish| Some((blemish, implied_opacity(matcher, node, blemish)?)))
            .collect();
        let Some(usual) =
            median(implied.iter().map(|&(_, opacity)| opacity)).filter(|&usual| usual < NEARLY_OPAQUE)
        else {
            continue;
        };
        let agreeing = || implied.iter().filter(|(_, opacity)| (opacity - usual).abs() <= AGREEMENT);
        let aspects: HashSet<&str> = agreeing()
            .map(|(blemish, _)| blemish.property.rsplit_once('-').map_or("", |(aspect, _)| aspect))
            .collect();
        let wrong: HashSet<NodeId> = all.iter().map(|blemish| blemish.node).collect();
        let texts = tree.subtree(node).filter(|&inner| tree.has_words(inner));
        let is_throughout = share(texts.map(|inner| wrong.contains(&inner))).is_none_or(|share| share >= 0.5);
        let is_varied = aspects.contains("background") && aspects.len() > 1;
        if is_varied && is_throughout && agreeing().count() * 3 >= all.len() * 2 {
            found.push((node, agreeing().map(|&(_, opacity)| opacity).collect()));
        }
    }
    found
}

fn implied_opacity(matcher: &Matcher, faded: NodeId, blemish: &Blemish) -> Option<f32> {
    let Reading::Color { seen, delta, error } = blemish.reading else { return None };
    let snapshot = matcher.tree.snapshot;
    // What shows around it, or, where it fills its parent's height, the parent's own fill.
    let fill = snapshot
        .lineage(faded)
        .skip(1)
        .map(|outer| snapshot.style(outer).background)
        .find(|fill| fill[3] > 0);
    let backdrops =
        [surroundings(&matcher.scene.page, matcher.tree.rect(faded).grown(1)), fill.map(Tone::from)];
    let readings = backdrops.into_iter().flatten().map(|backdrop| {
        let growth = delta.in_units_of(seen - backdrop);
        (snapshot.style(faded).opacity * (1.0 + growth), (delta - (seen - backdrop) * growth).peak())
    });
    let plausible = readings
        .filter(|&(opacity, stray)| stray <= error + 0.3 * delta.peak() && (0.0..1.35).contains(&opacity));
    plausible.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(opacity, _)| opacity)
}
