//! The page as it is with remedies on, and the way from what is found there back to the page as it was.

use super::cause::Cause;
use super::scene::{Scene, Sighting, capture, whole_page};
use super::tree::Tree;
use crate::Result;
use crate::diff::{ROUNDING_LEVELS, changed_pixels};
use crate::host::Host;
use crate::protocol::{NodeId, Patch, ProbeRequest, Snapshot};
use crate::raster::PixelRect;

/// A difference reaches about this far beyond the area that is given for it.
const BAND_MARGIN: i32 = 48;

pub struct Mended {
    pub scene: Scene,
    /// By node: its id and its box without the remedies. `None` if the page has other elements now.
    origins: Option<Vec<(NodeId, PixelRect)>>,
}

impl Mended {
    /// The patches stay on the page.
    pub async fn capture(host: &mut impl Host, before: &Scene, patches: Vec<Patch>) -> Result<Self> {
        before.patch(host, patches).await?;
        let snapshot: Snapshot = host.ask(ProbeRequest::Resnapshot).await?;
        let page = capture(host, whole_page(&snapshot)).await?;
        let origins = origins(&before.snapshot, &snapshot);
        let mut conditions = before.conditions.clone();
        for unchecked in &mut conditions.unchecked {
            let moves = moves(&snapshot, &origins).map(|(now, was)| (was, now));
            unchecked.area = PixelRect::snapped(unchecked.area).carried(moves).to_css();
        }
        let sighting = Sighting { snapshot, page, conditions, staging: before.staging.clone() };
        Ok(Self { scene: Scene { sighting, mockup: before.mockup.clone(), ..*before }, origins })
    }

    pub fn is_comparable(&self) -> bool {
        self.origins.is_some()
    }

    /// Gives a cause that was found here the ids and places of the page without the remedies.
    pub fn restate(&self, cause: &mut Cause) {
        let Some(origins) = &self.origins else { return };
        for node in
            cause.suspects.iter_mut().chain(cause.remedy.patches.iter_mut().map(|patch| &mut patch.node))
        {
            *node = origins[*node as usize].0;
        }
        for area in &mut cause.areas {
            *area = area.carried(moves(&self.scene.snapshot, &self.origins));
        }
    }
}

/// Whether the rows of `area` are the mockup's own once the patches are on. On a long page that is
/// far quicker to learn than a whole capture, so a band taller than a screen is not tried.
pub async fn mends_band(
    host: &mut impl Host,
    scene: &Scene,
    patches: Vec<Patch>,
    area: PixelRect,
) -> Result<bool> {
    let shared = scene.page.bounds().intersection(scene.mockup.bounds());
    let band =
        PixelRect { left: shared.left, right: shared.right, ..area.grown(BAND_MARGIN) }.intersection(shared);
    if band.is_empty() || area.height() as f32 > scene.snapshot.viewport.height {
        return Ok(false);
    }
    scene.patch(host, patches).await?;
    let seen = capture(host, band).await?;
    scene.patch(host, Vec::new()).await?;
    Ok(changed_pixels(&seen, &scene.mockup.crop(band), ROUNDING_LEVELS).count() == 0)
}

/// Each element's box with the remedies and without.
fn moves<'a>(
    snapshot: &'a Snapshot,
    origins: &'a Option<Vec<(NodeId, PixelRect)>>,
) -> impl Iterator<Item = (PixelRect, PixelRect)> + 'a {
    snapshot
        .nodes
        .iter()
        .zip(origins.iter().flatten())
        .map(|(node, &(_, was))| (PixelRect::snapped(node.rect), was))
}

fn origins(before: &Snapshot, after: &Snapshot) -> Option<Vec<(NodeId, PixelRect)>> {
    let (tree, mut next) = (Tree::new(before), 0);
    let mut origins = Vec::with_capacity(after.nodes.len());
    for node in &after.nodes {
        before.nodes.get(next as usize).filter(|origin| origin.tag == node.tag)?;
        origins.push((next, tree.rect(next)));
        // A snapshot leaves out all that a hidden element holds.
        let is_hidden = after.styles[node.style as usize].display == "none";
        next = if is_hidden { *tree.subtree(next).end() } else { next } + 1;
    }
    (next == tree.ids().end).then_some(origins)
}
