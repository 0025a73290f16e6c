//! WebSee's special regions (section III-D), which serve both methods.

use super::cause::{Cause, Difference, Remedy};
use super::explain::hypothesis::shown;
use super::scene::{Scene, capture};
use super::websee;
use crate::Result;
use crate::diff::{ROUNDING_LEVELS, changed_pixels};
use crate::host::Host;
use crate::protocol::{
    CompareOptions, ErrorCode, Failure, FindingKind, Inspection, Method, NodeId, Patch, ProbeRequest,
    RegionKind, SpecialRegion, Subject, UncheckedArea, UncheckedReason,
};
use crate::raster::{Picture, PixelRect};

/// The user asked for this check by name, so its failure ranks with the clearest faults.
const IMPORTANCE: f32 = 0.9;

pub struct DynamicText {
    area: PixelRect,
    declarations: Vec<(String, String)>,
}

pub fn check(regions: &[SpecialRegion]) -> Result<()> {
    for (number, region) in (1..).zip(regions) {
        let problem = if region.rect.is_some() == region.selector.is_some() {
            "needs either a rect or a selector"
        } else if region.kind == RegionKind::DynamicText && declarations(region).is_none() {
            "needs a style such as \"font-size: 12px; color: red\""
        } else {
            continue;
        };
        return Err(Failure::new(ErrorCode::BadOptions, format!("Region {number} {problem}.")));
    }
    Ok(())
}

fn declarations(region: &SpecialRegion) -> Option<Vec<(String, String)>> {
    let parts = region.style.as_deref()?.split(';').filter(|part| !part.trim().is_empty());
    let parsed =
        parts.map(|part| part.split_once(':').map(|(name, value)| (name.trim().into(), value.trim().into())));
    parsed.collect::<Option<Vec<_>>>().filter(|declarations| !declarations.is_empty())
}

/// Sets every region aside from the comparison with the mockup, and returns those with a check of their own.
pub async fn place(
    host: &mut impl Host,
    regions: &[SpecialRegion],
    scene: &mut Scene,
) -> Result<Vec<DynamicText>> {
    let mut dynamic = Vec::new();
    for region in regions {
        let mut areas = Vec::from_iter(region.rect);
        if let Some(query) = &region.selector {
            let nodes: Vec<NodeId> = host.ask(ProbeRequest::Select { query: query.clone() }).await?;
            areas.extend(
                nodes.iter().map(|&node| scene.snapshot.node(node).rect).filter(|rect| !rect.is_empty()),
            );
            if areas.is_empty() {
                scene
                    .sighting
                    .conditions
                    .notes
                    .push(format!("The region {query} matches nothing on the page."));
            }
        }
        for area in areas {
            scene
                .sighting
                .conditions
                .unchecked
                .push(UncheckedArea { area, reason: UncheckedReason::Excluded });
            if let Some(declarations) =
                declarations(region).filter(|_| region.kind == RegionKind::DynamicText)
            {
                dynamic.push(DynamicText { area: PixelRect::snapped(area), declarations });
            }
        }
    }
    Ok(dynamic)
}

/// Injects each region's expected style: if that changes its picture, its own style was wrong.
pub async fn check_dynamic_text(
    host: &mut impl Host,
    regions: &[DynamicText],
    scene: &Scene,
    options: &CompareOptions,
) -> Result<Vec<Cause>> {
    let mut causes = Vec::new();
    for region in regions {
        let area = region.area.intersection(scene.page.bounds());
        let inside = scene.snapshot.words.iter().filter(|word| {
            let centre = PixelRect::snapped(word.rect).centre();
            area.contains(centre.x, centre.y)
        });
        let mut nodes: Vec<NodeId> = inside.map(|word| word.node).collect();
        nodes.sort_unstable();
        nodes.dedup();
        if nodes.is_empty() {
            continue;
        }
        let inspect = ProbeRequest::Inspect {
            subjects: nodes.into_iter().map(Subject::from).collect(),
            properties: region.declarations.iter().map(|(property, _)| property.clone()).collect(),
        };
        let before: Vec<Inspection> = host.ask(inspect.clone()).await?;
        let patches: Vec<Patch> = before.iter().flat_map(|element| region.patches(element)).collect();
        // Captured afresh, because dynamic text may have changed since the whole page was.
        let original = capture(host, area).await?;
        scene.patch(host, patches).await?;
        let after: Vec<Inspection> = host.ask(inspect).await?;
        let injected = capture(host, area).await?;
        scene.patch(host, Vec::new()).await?;
        if differ(&original, &injected, options) {
            causes.push(region.cause(&before, &after));
        }
    }
    Ok(causes)
}

fn differ(original: &Picture, injected: &Picture, options: &CompareOptions) -> bool {
    match options.method {
        Method::Default => changed_pixels(original, injected, ROUNDING_LEVELS).count() > 0,
        Method::Websee => {
            !websee::analyse(original, injected, &Default::default(), &[], options.perception).is_empty()
        }
    }
}

impl DynamicText {
    fn patches<'a>(&'a self, element: &'a Inspection) -> impl Iterator<Item = Patch> + 'a {
        self.declarations.iter().map(|(property, value)| Patch {
            node: element.subject.node,
            selector: element.selector.clone(),
            property: property.clone(),
            value: value.clone(),
        })
    }

    /// Blames the elements whose computed style the injection changed.
    fn cause(&self, before: &[Inspection], after: &[Inspection]) -> Cause {
        let mut cause = Cause::new(FindingKind::Typography, Vec::new(), self.area, IMPORTANCE);
        cause.remark = "does not have the style that its region asks for".into();
        let mut remedy = Remedy::default();
        for (before, after) in before.iter().zip(after) {
            let states = before.properties.iter().zip(&after.properties).zip(self.patches(before));
            for ((was, now), patch) in states.filter(|((was, now), _)| was.computed != now.computed) {
                cause.difference.get_or_insert_with(|| Difference {
                    property: was.name.clone(),
                    actual: shown(&was.computed),
                    expected: shown(&now.computed),
                });
                cause.suspects.push(patch.node);
                remedy.patches.push(patch);
            }
        }
        cause.suspects.dedup();
        cause.affected = cause.suspects.len().max(1) as u32;
        if cause.suspects.is_empty() {
            cause.suspects.extend(before.iter().map(|element| element.subject.node));
        }
        Cause { remedy, ..cause }
    }
}
