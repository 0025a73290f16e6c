//! What one capture shows: the changes that put its pieces in place, and what is wrong besides.

use super::cause::Cause;
use super::content;
use super::explain::breaks::Displacements;
use super::explain::clues::{self, Clue, follows_from};
use super::explain::hypothesis::{Hypothesis, reshapes_words};
use super::explain::search::{Effort, Explanation, Search};
use super::explain::verdicts::{self, Displacement};
use super::matching::layout::Layout;
use super::matching::{Matcher, Spot};
use super::paint::leftover::{self, Missing};
use super::paint::residual::Residual;
use super::paint::{self, group, shadow};
use super::placement::Placement;
use super::scene::Scene;
use super::tree::Tree;
use crate::Result;
use crate::diff::{ROUNDING_LEVELS, changed_pixels};
use crate::host::Host;
use crate::protocol::{CompareOptions, Content, FindingKind, NodeId, Stage};
use crate::raster::PixelRect;

/// Blur and antialiasing spread a box's look this far beyond it.
const FRINGE: i32 = 4;

pub struct Look<'a> {
    pub matcher: Matcher<'a>,
    pub placement: Placement,
    pub explained: Vec<Displacement>,
    pub rest: Rest,
}

/// What the adopted changes do not account for.
#[derive(Default)]
pub struct Rest {
    pub causes: Vec<Cause>,
    pub missing: Vec<Missing>,
    pub unexplained: Vec<Displacement>,
}

impl Rest {
    /// On the page, and for what is missing in the mockup too.
    pub fn areas(&self) -> impl Iterator<Item = PixelRect> + '_ {
        let missing = self.missing.iter().map(|missing| &missing.cause);
        let causes =
            self.causes.iter().chain(missing).chain(self.unexplained.iter().map(|found| &found.cause));
        causes
            .flat_map(|cause| cause.areas.iter().copied())
            .chain(self.missing.iter().map(|missing| missing.in_mockup))
    }

    pub fn is_empty(&self) -> bool {
        self.causes.is_empty() && self.missing.is_empty() && self.unexplained.is_empty()
    }
}

impl<'a> Look<'a> {
    /// `None` if the two pictures are the same.
    pub async fn take(
        host: &mut impl Host,
        scene: &'a Scene,
        options: &CompareOptions,
        effort: Effort,
    ) -> Result<Option<Self>> {
        if changed_pixels(&scene.page, &scene.mockup, ROUNDING_LEVELS).count() == 0 {
            return Ok(None);
        }
        let (matcher, spots) = survey(host, scene, options).await?;
        if effort == Effort::Thorough {
            host.progress(Stage::Explaining);
        }
        let mut search = Search::new(&matcher, spots, effort);
        search.run(host).await?;
        let Search { standing, explanations, .. } = search;
        let placement = Placement::new(&matcher, &standing);
        let lost = verdicts::lost(&matcher, &standing);

        let (causes, missing) = paint_and_content(host, &matcher, &placement, &explanations, &lost).await?;
        let rest = Rest { causes, missing, unexplained: verdicts::unexplained(&matcher, &standing) };
        let explained =
            explanations.into_iter().map(|explanation| verdicts::explained(&matcher, explanation));
        let explained =
            explained.filter(|displacement| stands_alone(&matcher, displacement, &lost)).collect();
        Ok(Some(Self { matcher, placement, explained, rest }))
    }
}

async fn survey<'a>(
    host: &mut impl Host,
    scene: &'a Scene,
    options: &CompareOptions,
) -> Result<(Matcher<'a>, Vec<Spot>)> {
    let (mut matcher, mut spots) = Matcher::survey(scene);
    matcher.tolerance = options.tolerance as i32;
    let mut jitter = clues::jitter(&Displacements::of(&matcher, &spots));
    if jitter > 0 {
        // Another font also puts everything a little off, but then one change puts it back.
        let mut search = Search::new(&matcher, spots.clone(), Effort::Brief);
        search.adopt_one(host).await?;
        jitter = clues::jitter(&search.standing.displacements);
    }
    if jitter > 0 {
        matcher.jitter = jitter;
        // Drawn by hand, it is no screenshot, even if its text is the browser's.
        matcher.noise.exact = false;
        spots = matcher.seek(&Layout::of(&scene.snapshot), &Default::default(), &[]);
    }
    Ok((matcher, spots))
}

/// Whether it is more than the room that other words take up.
fn stands_alone(matcher: &Matcher, Displacement { cause, found }: &Displacement, lost: &[Clue]) -> bool {
    let follows = |found| lost.iter().any(|clue| follows_from(matcher, &found, clue));
    cause.confirmed || cause.kind == FindingKind::Extra || !found.is_some_and(follows)
}

async fn paint_and_content(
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

    let mut blemishes = paint::blemishes(matcher, placement);
    blemishes.retain(|blemish| match &*blemish.property {
        "color" | "font-size" | "font-weight" => {
            !retyped.iter().any(|&node| tree.contains(node, blemish.node))
        }
        _ => !(blemish.is_border() && rebordered.contains(&blemish.node)),
    });
    let mut residual = Residual::of(matcher, placement);
    let mut causes = content::causes(matcher, placement, lost, &mut residual);
    let redrawn = tree.ids().filter(|&node| is_redrawn(tree, placement, node));
    let changed = redrawn.chain(rebordered).chain(retyped).chain(regenerated).map(|node| (node, FRINGE));
    let blemished = blemishes
        .iter()
        .map(|blemish| (blemish.node, if blemish.is_shadow() { shadow::REACH } else { FRINGE }));
    for (node, reach) in changed.chain(blemished).filter(|&(node, _)| !tree.rect(node).is_empty()) {
        residual.clear(tree.rect(node).grown(reach), placement.rect(node).grown(reach));
    }

    let leftovers = leftover::name(matcher, placement, &residual);
    blemishes.extend(leftovers.blemishes);
    causes.extend(group::causes(host, matcher, shadow::without_shaded(tree, blemishes)).await?);
    causes.extend(leftovers.causes);
    Ok((causes, leftovers.missing))
}

/// Whether the mockup lacks the element, or has its picture stretched to another size.
fn is_redrawn(tree: &Tree, placement: &Placement, node: NodeId) -> bool {
    let (from, to) = (tree.rect(node), placement.rect(node));
    let is_drawn = tree.is_textured(node) || tree.snapshot.node(node).content != Content::Flow;
    to.is_empty()
        || (is_drawn && (from.width() - to.width()).abs().max((from.height() - to.height()).abs()) > 1)
}
