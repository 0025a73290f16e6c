//! The default method: match each piece, explain what moved, then check how the rest is painted.

use super::absence;
use super::cause::Cause;
use super::content;
use super::explain::breaks::Displacements;
use super::explain::clues::{self, Clue, follows_from};
use super::explain::hypothesis::{Hypothesis, reshapes_words};
use super::explain::search::{Effort, Explanation, Search};
use super::explain::standing::Standing;
use super::explain::verdicts::{self, Displacement};
use super::guess::Guesser;
use super::matching::layout::Layout;
use super::matching::{Matcher, Spot};
use super::paint::leftover::{self, Missing};
use super::paint::residual::Residual;
use super::paint::{self, Blemish, group, presence};
use super::placement::Placement;
use super::ranking;
use super::scene::Scene;
use super::tree::Tree;
use crate::Result;
use crate::diff::{ROUNDING_LEVELS, changed_pixels};
use crate::host::Host;
use crate::protocol::{CompareOptions, Content, FindingKind, NodeId, Stage};
use crate::raster::{Offset, PixelRect};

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

impl Blame {
    /// An area of the page, moved as the element that best fills it has moved.
    pub fn in_mockup(&self, area: PixelRect) -> PixelRect {
        let overlap =
            |rect: PixelRect| rect.intersection(area).area() as f32 / rect.union(area).area().max(1) as f32;
        let best = self.placements.iter().max_by(|a, b| overlap(a.0).total_cmp(&overlap(b.0)));
        area.moved(best.map_or(Offset::ZERO, |(page, mockup)| mockup.origin() - page.origin()))
    }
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
    let (matcher, spots) = survey(scene, options);
    if effort == Effort::Thorough {
        host.progress(Stage::Explaining);
    }
    let mut search = Search::new(&matcher, spots, effort);
    search.run(host).await?;
    let Search { standing, explanations, .. } = search;
    let placement = Placement::new(&matcher, &standing);
    let lost = verdicts::lost(&matcher, &standing);

    let (mut causes, missing) = looks(host, &matcher, &placement, &explanations, &lost).await?;
    let displacements = displacements(&matcher, &standing, explanations, &lost);
    causes.extend(absence::reconcile(&matcher, &placement, displacements, missing));
    if matcher.jitter > 0 {
        presence::review(host, &matcher, &placement, &mut causes).await?;
    }
    content::blame_failed_fonts(&matcher, &mut causes);
    causes.retain(|cause| !(options.ignore_content && cause.kind == FindingKind::Content));
    let mut causes = ranking::rank(&matcher, causes);
    if effort == Effort::Thorough && matcher.jitter == 0 {
        Guesser { tree: &matcher.tree, painters: &matcher.painters }
            .reorder_suspects(host, &mut causes)
            .await?;
    }

    let placements = matcher.tree.ids().map(|node| (matcher.tree.rect(node), placement.rect(node)));
    Ok(Blame {
        causes,
        placements: placements.filter(|(_, rect)| !rect.is_empty()).collect(),
        exact: matcher.noise.exact,
        overhang: placement.overhang(&matcher).max(0),
    })
}

fn survey<'a>(scene: &'a Scene, options: &CompareOptions) -> (Matcher<'a>, Vec<Spot>) {
    let (mut matcher, mut spots) = Matcher::survey(scene);
    matcher.tolerance = options.tolerance as i32;
    matcher.jitter = clues::jitter(&Displacements::of(&matcher, &spots));
    if matcher.jitter > 0 {
        // Drawn by hand, it is no screenshot, even if its text is the browser's.
        matcher.noise.exact = false;
        spots = matcher.seek(&Layout::of(&scene.snapshot), &Default::default(), &[]);
    }
    (matcher, spots)
}

/// The faults of paint and content, less what the adopted changes account for.
async fn looks(
    host: &mut impl Host,
    matcher: &Matcher<'_>,
    placement: &Placement,
    explanations: &[Explanation],
    lost: &[Clue],
) -> Result<(Vec<Cause>, Vec<Missing>)> {
    let tree = &matcher.tree;
    let changed = |wanted: fn(&Hypothesis) -> bool| -> Vec<NodeId> {
        let trials = explanations.iter().map(|explanation| &explanation.trial);
        trials
            .filter(|trial| wanted(&trial.hypothesis))
            .flat_map(|trial| trial.change.nodes.clone())
            .collect()
    };
    let rebordered = changed(|hypothesis| hypothesis.property().starts_with("border"));
    let retyped = changed(|hypothesis| reshapes_words(hypothesis.property()));
    let regenerated = changed(|hypothesis| hypothesis.subject.pseudo.is_some());
    let overlapping = changed(|hypothesis| hypothesis.property() == "position");

    let mut blemishes = paint::blemishes(matcher, placement);
    blemishes.retain(|blemish| match &*blemish.property {
        "color" | "font-size" => !retyped.iter().any(|&node| tree.contains(node, blemish.node)),
        _ => !(blemish.is_border() && rebordered.contains(&blemish.node)),
    });
    let mut residual = Residual::of(matcher, placement);
    let mut causes = content::causes(matcher, placement, lost, &mut residual);
    let redrawn = tree.ids().filter(|&node| is_redrawn(tree, placement, node));
    let known =
        blemishes.iter().map(|blemish| blemish.node).chain(rebordered).chain(retyped).chain(regenerated);
    for node in redrawn.chain(known).filter(|&node| !tree.rect(node).is_empty()) {
        residual.clear(tree.rect(node).grown(4), placement.rect(node).grown(4));
    }

    let mut leftovers = leftover::name(matcher, placement, &residual);
    blemishes.retain(|blemish| !is_shaded(tree, blemish, &leftovers.blemishes));
    blemishes.extend(leftovers.blemishes);
    causes.extend(group::causes(host, matcher, blemishes).await?);
    causes.extend(leftovers.causes);
    // A box that left the flow lies over other things, whose captured look then says nothing.
    let is_overlapped =
        |cause: &Cause| overlapping.iter().any(|&node| tree.rect(node).grown(16).intersects(cause.areas[0]));
    causes.retain(|cause| !is_overlapped(cause));
    leftovers.missing.retain(|missing| !is_overlapped(&missing.cause));
    Ok((causes, leftovers.missing))
}

/// Whether the mockup lacks the element, or has its picture stretched to another size.
fn is_redrawn(tree: &Tree, placement: &Placement, node: NodeId) -> bool {
    let (from, to) = (tree.rect(node), placement.rect(node));
    let is_drawn = tree.is_textured(node) || tree.snapshot.node(node).content != Content::Flow;
    to.is_empty()
        || (is_drawn && (from.width() - to.width()).abs().max((from.height() - to.height()).abs()) > 1)
}

/// Whether it is a border on which a wrong shadow falls.
fn is_shaded(tree: &Tree, blemish: &Blemish, others: &[Blemish]) -> bool {
    let mut shadows = others.iter().filter(|other| other.property == "box-shadow");
    blemish.is_border()
        && shadows.any(|shadow| tree.rect(shadow.node).grown(8).intersects(tree.rect(blemish.node)))
}

/// The faults of layout, less the room that other words take up.
fn displacements(
    matcher: &Matcher,
    standing: &Standing,
    explanations: Vec<Explanation>,
    lost: &[Clue],
) -> Vec<Displacement> {
    let explained = explanations.into_iter().map(|explanation| verdicts::explained(matcher, explanation));
    let stands_alone = |displacement: &Displacement| {
        let follows = |found| lost.iter().any(|clue| follows_from(matcher, &found, clue));
        displacement.cause.confirmed
            || displacement.cause.kind == FindingKind::Extra
            || !displacement.found.is_some_and(follows)
    };
    explained.filter(stands_alone).chain(verdicts::unexplained(matcher, standing)).collect()
}
