//! The default method: match each piece, explain what moved, then check how the rest is painted.

use super::absence;
use super::cause::Cause;
use super::content;
use super::explain::search::Effort;
use super::guess::Guesser;
use super::look::{Look, Rest};
use super::mended::{Mended, mends_band};
use super::paint::presence;
use super::ranking;
use super::scene::Scene;
use crate::Result;
use crate::host::Host;
use crate::protocol::{CompareOptions, FindingKind, Patch};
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

impl Blame {
    pub fn in_mockup(&self, area: PixelRect) -> PixelRect {
        area.carried(self.placements.iter().copied())
    }
}

pub async fn analyse(
    host: &mut impl Host,
    scene: &Scene,
    options: &CompareOptions,
    effort: Effort,
) -> Result<Blame> {
    let Some(Look { matcher, placement, mut explained, mut rest }) =
        Look::take(host, scene, options, effort).await?
    else {
        return Ok(Blame { exact: true, ..Blame::default() });
    };
    let placements = matcher.tree.ids().map(|node| (matcher.tree.rect(node), placement.rect(node)));
    let placements: Vec<_> = placements.filter(|(_, rect)| !rect.is_empty()).collect();
    let is_thorough = effort == Effort::Thorough && !matcher.is_hand_drawn();
    if is_thorough && scene.scope.is_none() && !explained.is_empty() && !rest.is_empty() {
        let mut adopted: Vec<&mut Cause> = explained.iter_mut().map(|adopted| &mut adopted.cause).collect();
        let patches: Vec<Patch> = adopted.iter().flat_map(|cause| cause.remedy.patches.clone()).collect();
        let doubts = rest.areas().map(|area| area.union(area.carried(placements.iter().copied())));
        let doubted = doubts.fold(PixelRect::default(), PixelRect::union);
        rest = match matcher.noise.exact && mends_band(host, scene, patches.clone(), doubted).await? {
            true => Rest::default(),
            false => look_again(host, scene, options, patches, &mut adopted).await?.unwrap_or(rest),
        };
    }

    explained.extend(rest.unexplained);
    let (mut causes, missing) = absence::reconcile(&matcher, &placement, explained, rest.missing);
    causes.extend(missing.into_iter().map(|missing| missing.cause).chain(rest.causes));
    if matcher.is_hand_drawn() {
        presence::review(host, &matcher, &placement, &mut causes).await?;
    }
    content::blame_failed_fonts(&matcher, &mut causes);
    causes.retain(|cause| !(options.ignore_content && cause.kind == FindingKind::Content));
    let mut causes = ranking::rank(&matcher, causes);
    if is_thorough {
        Guesser { tree: &matcher.tree, painters: &matcher.painters }
            .reorder_suspects(host, &mut causes)
            .await?;
    }

    Ok(Blame {
        causes,
        placements,
        exact: matcher.noise.exact,
        overhang: placement.overhang(&matcher).max(0),
    })
}

/// What is wrong in a capture with the adopted changes on. The first shows things in an arrangement
/// that the mockup does not have, so much of what differs in it is no fault of its own.
/// `None` if the page has changed meanwhile.
async fn look_again(
    host: &mut impl Host,
    scene: &Scene,
    options: &CompareOptions,
    patches: Vec<Patch>,
    adopted: &mut [&mut Cause],
) -> Result<Option<Rest>> {
    let mended = Mended::capture(host, scene, patches).await?;
    let look = Look::take(host, &mended.scene, options, Effort::Brief).await?;
    scene.patch(host, Vec::new()).await?;
    if !mended.is_comparable() {
        return Ok(None);
    }
    let mut rest = Rest::default();
    let Some(Look { matcher, placement, mut explained, rest: seen }) = look else { return Ok(Some(rest)) };
    explained.extend(seen.unexplained);
    (rest.causes, rest.missing) = absence::reconcile(&matcher, &placement, explained, seen.missing);
    rest.causes.extend(seen.causes);
    for cause in rest.causes.iter_mut().chain(rest.missing.iter_mut().map(|missing| &mut missing.cause)) {
        mended.restate(cause);
        // It may be the adopted change's own doing.
        for adopted in adopted.iter().filter(|adopted| adopted.confirmed) {
            if adopted.is_close_to(cause) {
                cause.importance = cause.importance.min(adopted.importance - 0.01);
            }
        }
    }
    rest.causes.retain(|cause| !adopted.iter_mut().any(|adopted| adopted.take_correction(cause)));
    Ok(Some(rest))
}
