//! One set of remedies on the page, and what is still wrong under it.

use crate::Result;
use crate::compare::blame;
use crate::compare::cause::Cause;
use crate::compare::explain::search::Effort;
use crate::compare::report::MINOR;
use crate::compare::scene::{Scene, Sighting};
use crate::diff::changed_pixels;
use crate::host::Host;
use crate::protocol::FindingKind::{Content, Extra, Missing, Position, Size, Spacing};
use crate::protocol::{CompareOptions, Patch, Stage};
use crate::raster::Picture;

/// In a screenshot from the same browser, a mended page differs in no more than this share of the
/// pixels that did, counting those that are this many levels off.
const SHARE_LEFT: f32 = 0.01;
const VISIBLE_LEVELS: u8 = 10;
/// With more than this still wrong, another round would not finish the job.
const MOST_LEFT: usize = 8;

pub struct Outcome {
    pub causes: Vec<Cause>,
    pub left: Vec<Cause>,
    pub wrong_pixels: u64,
    /// Whether the page had the same elements, so that ids mean the same in `causes` and `left`.
    pub comparable: bool,
}

pub async fn attempt(
    host: &mut impl Host,
    scene: &mut Scene,
    causes: Vec<Cause>,
    options: &CompareOptions,
) -> Result<Outcome> {
    host.progress(Stage::Verifying);
    let patches: Vec<Patch> = causes.iter().flat_map(|cause| cause.remedy.patches.clone()).collect();
    scene.patch(host, patches).await?;
    let patched = Sighting::retake(host, &scene.sighting).await?;
    let tags =
        |sighting: &Sighting| sighting.snapshot.nodes.iter().map(|node| node.tag.clone()).collect::<Vec<_>>();
    let (comparable, wrong_pixels) =
        (tags(&patched) == tags(&scene.sighting), wrong_pixels(scene, &patched.page));
    let original = std::mem::replace(&mut scene.sighting, patched);
    let left = blame::analyse(host, scene, options, Effort::Brief).await;
    scene.sighting = original;
    Ok(Outcome { causes, left: left?.causes, wrong_pixels, comparable })
}

pub fn wrong_pixels(scene: &Scene, page: &Picture) -> u64 {
    let mut mask = changed_pixels(page, &scene.mockup, VISIBLE_LEVELS);
    let is_cropped = scene.scope.is_some()
        || scene.sighting.page.height() > scene.mockup.height() + scene.snapshot.viewport.height as i32;
    for area in scene.set_aside().chain(scene.outside().into_iter().filter(|_| is_cropped)) {
        mask.clear(area);
    }
    mask.count()
}

pub fn is_same(first: &Cause, second: &Cause) -> bool {
    first.suspects.first() == second.suspects.first()
}

impl Outcome {
    pub fn pixels_agree(&self, exact: bool, wrong_before: u64) -> bool {
        !exact || self.wrong_pixels as f32 <= SHARE_LEFT * wrong_before as f32
    }

    /// The causes with the values that the second look suggests; `None` if it suggests nothing.
    pub fn refined(&self) -> Option<Vec<Cause>> {
        let mut causes = self.causes.clone();
        let mut corrections = self
            .left
            .iter()
            .filter(|left| self.comparable && self.left.len() <= MOST_LEFT && !left.remedy.patches.is_empty())
            .peekable();
        corrections.peek()?;
        for left in corrections {
            let same_property = |cause: &&mut Cause| {
                cause
                    .remedy
                    .patches
                    .iter()
                    .any(|patch| left.remedy.patches.iter().any(|other| other.property == patch.property))
            };
            if let Some(cause) = causes.iter_mut().filter(|cause| is_same(cause, left)).find(same_property) {
                for patch in &mut cause.remedy.patches {
                    patch.value.clone_from(&left.remedy.patches[0].value);
                }
                if let Some((difference, corrected)) = cause.difference.as_mut().zip(left.difference.as_ref())
                {
                    difference.expected.clone_from(&corrected.expected);
                }
            } else {
                // A fault that the first one hid, or one that had no remedy while the page was disturbed.
                match causes.iter_mut().find(|cause| is_same(cause, left) && cause.remedy.patches.is_empty())
                {
                    Some(cause) => *cause = Cause { areas: cause.areas.clone(), ..left.clone() },
                    None => causes.push(left.clone()),
                }
            }
        }
        Some(causes)
    }

    /// Its difference is gone, and no new one has appeared.
    pub fn bears_out(&self, cause: &Cause, exact: bool, pixels_agree: bool) -> bool {
        let mut left =
            self.left.iter().filter(|left| left.importance >= MINOR || is_same(left, cause)).peekable();
        if left.peek().is_none() || (exact && pixels_agree) {
            return pixels_agree;
        }
        let is_known = |left: &Cause| self.causes.iter().any(|known| is_same(known, left));
        let is_apart = |left: &Cause| !is_same(left, cause) && !cause.is_close_to(left);
        // In a screenshot, anything left that CSS could mend may be a trace of this fault.
        let is_beyond_css = |left: &Cause| matches!(left.kind, Content | Missing);
        // Other content pushes things about, and a change that pushes them back has mended nothing.
        let may_be_effect =
            exact && !cause.confirmed && matches!(cause.kind, Spacing | Size | Position | Extra);
        self.comparable
            && !may_be_effect
            && left.all(|left| {
                is_known(left)
                    && if exact { is_apart(left) && is_beyond_css(left) } else { !is_same(left, cause) }
            })
    }
}
