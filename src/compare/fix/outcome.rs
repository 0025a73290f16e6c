//! One set of remedies on the page, and what is still wrong under it.

use crate::Result;
use crate::compare::blame;
use crate::compare::cause::Cause;
use crate::compare::explain::search::Effort;
use crate::compare::mended::Mended;
use crate::compare::report::MINOR;
use crate::compare::scene::Scene;
use crate::diff::changed_pixels;
use crate::host::Host;
use crate::protocol::FindingKind::{Content, Extra, Missing, Position, Size, Spacing};
use crate::protocol::{CompareOptions, Patch, Stage};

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
    scene: &Scene,
    causes: Vec<Cause>,
    options: &CompareOptions,
) -> Result<Outcome> {
    host.progress(Stage::Verifying);
    let patches: Vec<Patch> = causes.iter().flat_map(|cause| cause.remedy.patches.clone()).collect();
    let mended = Mended::capture(host, scene, patches).await?;
    let mut left = blame::analyse(host, &mended.scene, options, Effort::Brief).await?.causes;
    left.iter_mut().for_each(|cause| mended.restate(cause));
    Ok(Outcome {
        causes,
        left,
        wrong_pixels: wrong_pixels(&mended.scene),
        comparable: mended.is_comparable(),
    })
}

pub fn wrong_pixels(scene: &Scene) -> u64 {
    let mut mask = changed_pixels(&scene.page, &scene.mockup, VISIBLE_LEVELS);
    let is_cropped = scene.scope.is_some()
        || scene.page.height() > scene.mockup.height() + scene.snapshot.viewport.height as i32;
    for area in scene.set_aside().chain(scene.outside().into_iter().filter(|_| is_cropped)) {
        mask.clear(area);
    }
    mask.count()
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
            .filter(|left| self.comparable && self.left.len() <= MOST_LEFT && left.has_remedy())
            .peekable();
        corrections.peek()?;
        for left in corrections {
            if causes.iter_mut().any(|cause| cause.take_correction(left)) {
                continue;
            }
            // A fault that the first one hid, or one that had no remedy while the page was disturbed.
            match causes.iter_mut().find(|cause| cause.has_suspect_of(left) && !cause.has_remedy()) {
                Some(cause) => *cause = Cause { areas: cause.areas.clone(), ..left.clone() },
                // Beside a remedy it is more likely that remedy's doing.
                None if self.causes.iter().any(|cause| cause.has_remedy() && cause.is_close_to(left)) => {}
                None => causes.push(left.clone()),
            }
        }
        Some(causes)
    }

    /// Its difference is gone, and no new one has appeared.
    pub fn bears_out(&self, cause: &Cause, exact: bool, pixels_agree: bool) -> bool {
        let mut left =
            self.left.iter().filter(|left| left.importance >= MINOR || left.has_suspect_of(cause)).peekable();
        if left.peek().is_none() || (exact && pixels_agree) {
            return pixels_agree;
        }
        let is_known = |left: &Cause| self.causes.iter().any(|known| known.has_suspect_of(left));
        let is_apart = |left: &Cause| !left.has_suspect_of(cause) && !cause.is_close_to(left);
        // In a screenshot, anything left that CSS could mend may be a trace of this fault.
        let is_beyond_css = |left: &Cause| matches!(left.kind, Content | Missing);
        // Other content pushes things about, and a change that pushes them back has mended nothing.
        let may_be_effect =
            exact && !cause.confirmed && matches!(cause.kind, Spacing | Size | Position | Extra);
        self.comparable
            && !may_be_effect
            && left.all(|left| {
                is_known(left)
                    && if exact { is_apart(left) && is_beyond_css(left) } else { !left.has_suspect_of(cause) }
            })
    }
}
