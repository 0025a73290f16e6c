//! The default method: match each piece, explain what moved, then check how the rest is painted.

use super::cause::Cause;
use super::content;
use super::explain::breaks::Displacements;
use super::explain::clues::{self, Symptom, follows_from};
use super::explain::hypothesis::{Hypothesis, reshapes_words};
use super::explain::search::{Effort, Search};
use super::explain::verdicts::{self, Displacement};
use super::matching::Matcher;
use super::matching::layout::Layout;
use super::paint::residual::Residual;
use super::paint::{self, group, leftover};
use super::placement::Placement;
use super::report::MINOR;
use super::scene::Scene;
use crate::Result;
use crate::diff::{ROUNDING_LEVELS, changed_pixels};
use crate::host::Host;
use crate::protocol::{CompareOptions, Content, FindingKind, NodeId, Stage};
use crate::raster::PixelRect;

#[derive(Default)]
pub struct Blame {
    /// Most important first.
    pub causes: Vec<Cause>,
    /// Each element's box on the page and in the mockup.
    pub placements: Vec<(PixelRect, PixelRect)>,
    /// The mockup is a screenshot from the same browser.
    pub exact: bool,
    /// How far past the mockup's end the page has what the mockup still shows.
    pub overhang: i32,
}

pub async fn analyse(
    host: &mut impl Host,
    scene: &Scene,
    options: &CompareOptions,
    effort: Effort,
) -> Result<Blame> {
    if changed_pixels(&scene.page, &scene.mockup, ROUNDING_LEVELS).count() == 0 {
        return Ok(Blame { exact: true, ..Blame::default() });
    }
    let (mut matcher, mut spots) = Matcher::survey(scene);
    matcher.tolerance = options.tolerance as i32;
    matcher.jitter = clues::jitter(&Displacements::of(&matcher, &spots));
    if matcher.jitter > 0 {
        // Drawn by hand, it is no screenshot, even if its text is the browser's.
        matcher.noise.exact = false;
        spots = matcher.seek(&Layout::of(&scene.snapshot), &Default::default(), &[]);
    }
    let (matcher, tree) = (&matcher, &matcher.tree);

    if effort == Effort::Thorough {
        host.progress(Stage::Explaining);
    }
    let mut search = Search::new(matcher, spots, effort);
    search.run(host).await?;
    let Search { standing, explanations, .. } = search;
    let placement = Placement::new(matcher, &standing);
    let lost = verdicts::lost(matcher, &standing);

    let mut residual = Residual::of(matcher, &placement);
    let mut blemishes = paint::blemishes(matcher, &placement);
    let changed_nodes = |wanted: fn(&Hypothesis) -> bool| -> Vec<NodeId> {
        let trials = explanations.iter().map(|explanation| &explanation.trial);
        trials
            .filter(|trial| wanted(&trial.hypothesis))
            .flat_map(|trial| trial.change.nodes.clone())
            .collect()
    };
    let rebordered = changed_nodes(|hypothesis| hypothesis.property().starts_with("border"));
    let retyped = changed_nodes(|hypothesis| reshapes_words(hypothesis.property()));
    let regenerated = changed_nodes(|hypothesis| hypothesis.subject.pseudo.is_some());
    let overlapping = changed_nodes(|hypothesis| hypothesis.property() == "position");
    blemishes.retain(|blemish| {
        let is_retyped = matches!(&*blemish.property, "color" | "font-size")
            && retyped.iter().any(|&node| tree.contains(node, blemish.node));
        let is_rebordered = blemish.property.starts_with("border") && rebordered.contains(&blemish.node);
        !is_retyped && !is_rebordered
    });
    let mut causes = content::causes(matcher, &placement, &lost, &mut residual);

    // What a known cause repaints, or a change of size stretches, is no further fault.
    let stretched = tree.ids().filter(|&node| {
        let (from, to) = (tree.rect(node), placement.rect(node));
        let is_drawn = tree.snapshot.style(node).has_background_image
            || tree.snapshot.node(node).content != Content::Flow;
        to.is_empty()
            || (is_drawn
                && ((from.width() - to.width()).abs() > 1 || (from.height() - to.height()).abs() > 1))
    });
    for node in stretched
        .chain(blemishes.iter().map(|blemish| blemish.node))
        .chain(rebordered)
        .chain(retyped)
        .chain(regenerated)
    {
        if !tree.rect(node).is_empty() {
            residual.clear(tree.rect(node).grown(4), placement.rect(node).grown(4));
        }
    }
    let mut leftovers = leftover::name(matcher, &placement, &residual);
    // A shadow falls on the borders around it.
    let shadows = leftovers
        .blemishes
        .iter()
        .filter(|blemish| blemish.property == "box-shadow")
        .map(|blemish| tree.rect(blemish.node).grown(8));
    let shadows: Vec<PixelRect> = shadows.collect();
    blemishes.retain(|blemish| {
        !(blemish.property.starts_with("border")
            && shadows.iter().any(|shadow| shadow.intersects(tree.rect(blemish.node))))
    });
    blemishes.extend(leftovers.blemishes);
    causes.extend(group::causes(host, matcher, blemishes).await?);
    causes.extend(leftovers.causes);
    // A box that left the flow lies over other things, whose captured look then says nothing.
    let is_overlapped =
        |cause: &Cause| overlapping.iter().any(|&node| tree.rect(node).grown(16).intersects(cause.areas[0]));
    causes.retain(|cause| !is_overlapped(cause));
    leftovers.missing.retain(|(cause, _)| !is_overlapped(cause));

    let mut displacements: Vec<Displacement> =
        explanations.into_iter().map(|explanation| verdicts::explained(matcher, explanation)).collect();
    // Room made for other words, or for a missing part, is their consequence.
    let is_lost = |clue: &&clues::Clue| matches!(clue.symptom, Symptom::Unrecognised { .. });
    displacements.retain(|displacement| {
        displacement.confirmed
            || displacement.cause.kind == FindingKind::Extra
            || displacement.found.is_none_or(|found| {
                !lost.iter().filter(is_lost).any(|clue| follows_from(matcher, &found, clue))
            })
    });
    displacements.extend(verdicts::unexplained(matcher, &standing));
    for (mut cause, area) in leftovers.missing {
        let made_room = |displacement: &mut Displacement| {
            !displacement.confirmed
                && displacement
                    .found
                    .is_some_and(|found| content::makes_room(matcher, &placement, &found, area))
        };
        for displacement in displacements.extract_if(.., made_room) {
            cause.pushed += displacement.cause.pushed;
            cause.importance = cause
                .importance
                .max(displacement.cause.importance.min(0.82))
                .max(if matcher.jitter > 0 { 0.0 } else { 0.78 });
        }
        causes.push(cause);
    }
    causes.extend(displacements.into_iter().map(|displacement| displacement.cause));

    content::blame_failed_fonts(matcher, &mut causes);
    if options.ignore_content {
        causes.retain(|cause| cause.kind != FindingKind::Content);
    }
    if matcher.jitter > 0 {
        for cause in causes.iter_mut().filter(|cause| {
            matches!(
                cause.kind,
                FindingKind::Content | FindingKind::Appearance | FindingKind::Missing | FindingKind::Extra
            )
        }) {
            cause.importance = cause.importance * 0.2 + MINOR * 0.6;
        }
    }
    causes.sort_by(|a, b| b.importance.total_cmp(&a.importance));
    let placements = tree
        .ids()
        .map(|node| (tree.rect(node), placement.rect(node)))
        .filter(|(_, rect)| !rect.is_empty())
        .collect();
    Ok(Blame { causes, placements, exact: matcher.noise.exact, overhang: placement.overhang(matcher).max(0) })
}
