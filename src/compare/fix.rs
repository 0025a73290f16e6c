//! Proves remedies: puts them on the page, captures it, and compares again.

use super::blame::{self, Blame};
use super::cause::Cause;
use super::explain::search::Effort;
use super::guess::{Guesser, audition};
use super::painters::Painters;
use super::report::MINOR;
use super::scene::{Scene, Sighting};
use super::tree::Tree;
use crate::Result;
use crate::diff::changed_pixels;
use crate::host::Host;
use crate::protocol::{CompareOptions, FindingKind, Method, Patch, Stage};
use crate::raster::{Picture, PixelRect};

/// Each round costs a capture of the whole page. The second and third correct values that were read roughly.
const ROUNDS: usize = 3;
/// In a screenshot from the same browser, a mended page differs in no more than this share of the
/// pixels that did, counting those that are this many levels off.
const SHARE_LEFT: f32 = 0.01;
const VISIBLE_LEVELS: u8 = 10;
/// With more than this still wrong, another round would not finish the job.
const MOST_LEFT: usize = 8;
/// Each costs several captures.
const MOST_AUDITIONS: usize = 2;
/// Enough of a large area to tell a guess by.
const LARGEST_AUDITION: i32 = 500;

/// One set of remedies, and what was still wrong under it.
struct Outcome {
    causes: Vec<Cause>,
    left: Vec<Cause>,
    wrong_pixels: u64,
    /// Whether the page had the same elements, so that ids mean the same in `causes` and `left`.
    comparable: bool,
}

pub async fn verify(
    host: &mut impl Host,
    scene: &mut Scene,
    blame: &mut Blame,
    options: &CompareOptions,
) -> Result<()> {
    let wrong_before = wrong_pixels(scene, &scene.sighting.page);
    let mut best = try_remedies(host, scene, blame.causes.clone(), options).await?;
    let is_mended = |best: &Outcome| best.left.is_empty() && best.pixels_agree(blame.exact, wrong_before);
    if options.method == Method::Default {
        let mended = best.as_ref().is_some_and(is_mended);
        if let Some(guessed) = guess(host, scene, blame, best.as_ref(), mended).await? {
            let outcome = try_remedies(host, scene, guessed, options).await?;
            best = best.into_iter().chain(outcome).min_by_key(|outcome| outcome.wrong_pixels);
        }
    }
    scene.patch(host, Vec::new()).await?;
    if let Some(best) = best {
        let pixels_agree = best.pixels_agree(blame.exact, wrong_before);
        let verdicts: Vec<bool> = best
            .causes
            .iter()
            .map(|cause| !cause.remedy.patches.is_empty() && best.bears_out(cause, blame.exact, pixels_agree))
            .collect();
        blame.causes = best.causes;
        for (cause, &verified) in blame.causes.iter_mut().zip(&verdicts) {
            cause.verified = (!cause.remedy.patches.is_empty()).then_some(verified);
        }
        // What went away with no change of its own was only a consequence.
        let remains = |cause: &Cause| best.left.iter().any(|left| !best.comparable || is_same(left, cause));
        if verdicts.contains(&true) {
            blame.causes.retain(|cause| cause.verified.is_some() || remains(cause));
        }
    }
    Ok(())
}

/// The best of a few rounds; `None` if no cause has a remedy.
async fn try_remedies(
    host: &mut impl Host,
    scene: &mut Scene,
    mut causes: Vec<Cause>,
    options: &CompareOptions,
) -> Result<Option<Outcome>> {
    if causes.iter().all(|cause| cause.remedy.patches.is_empty()) {
        return Ok(None);
    }
    let mut best = first_alone(host, scene, &causes, options).await?;
    for _ in 0..if best.is_some() { 0 } else { ROUNDS } {
        let outcome = attempt(host, scene, causes, options).await?;
        if best.as_ref().is_some_and(|best| outcome.wrong_pixels >= best.wrong_pixels) {
            break;
        }
        let refined = outcome.refined();
        best = Some(outcome);
        let Some(refined) = refined else { break };
        causes = refined;
    }
    Ok(best)
}

/// The causes with guesses in place of the remedies that were lacking or did not hold; `None` if no guess helps.
async fn guess(
    host: &mut impl Host,
    scene: &Scene,
    blame: &Blame,
    best: Option<&Outcome>,
    mended: bool,
) -> Result<Option<Vec<Cause>>> {
    let tree = Tree::new(&scene.snapshot);
    let guesser = Guesser { tree: &tree, painters: &Painters::new(&tree) };
    let held = |cause: &Cause| {
        let left = best.map_or(&[][..], |best| &best.left);
        !cause.remedy.patches.is_empty()
            && (mended || (!left.is_empty() && !left.iter().any(|left| cause.is_close_to(left))))
    };
    // In an export, a heavier weight or an underline can pass for a darker colour.
    let is_doubtful =
        |cause: &Cause| if held(cause) { !blame.exact && cause.kind == FindingKind::Color } else { !mended };
    let mut causes = blame.causes.clone();
    let (mut heard, mut guessed): (Vec<Cause>, _) = (Vec::new(), false);
    for cause in blame
        .causes
        .iter()
        .filter(|cause| is_doubtful(cause) && cause.importance >= MINOR && !guesser.is_wording(cause))
    {
        let is_gone = !causes.iter().any(|other| is_same(other, cause));
        if heard.len() == MOST_AUDITIONS || is_gone || heard.iter().any(|other| other.is_close_to(cause)) {
            continue;
        }
        heard.push(cause.clone());
        scene.patch(host, Vec::new()).await?;
        let mut guesses = guesser.reversals(host, cause).await?;
        match held(cause) {
            true => guesses
                .retain(|guess| guess.node == cause.suspects[0] && !cause.sets(&guess.difference.property)),
            false => guesses.extend(guesser.alternatives(host, cause).await?),
        }
        let is_kept = |other: &Cause| !other.is_close_to(cause) || (other.pushed > 0 && held(other));
        let kept = causes.iter().filter(|other| is_kept(other) && other.pushed > 0);
        let kept: Vec<Patch> = kept.flat_map(|other| other.remedy.patches.clone()).collect();
        let area = blame.in_mockup(cause.areas[0]).union(cause.areas[0]).grown(12);
        let area = PixelRect { bottom: area.bottom.min(area.top + LARGEST_AUDITION), ..area };
        if let Some(guess) = audition::hold(host, scene, &kept, area, guesses).await? {
            let is_covered = |other: &Cause| {
                guess.nodes.len() > 1
                    && guess.nodes.iter().any(|&node| tree.contains(node, other.suspects[0]))
            };
            causes.retain(|other| is_kept(other) && !is_covered(other));
            causes.insert(heard.len().min(causes.len() + 1) - 1, guess.into_cause(cause));
            guessed = true;
        }
    }
    Ok(guessed.then_some(causes))
}

/// Tries the most important remedy by itself where the others, being close by, may be its side
/// effects. `None` unless the page then matches.
async fn first_alone(
    host: &mut impl Host,
    scene: &mut Scene,
    causes: &[Cause],
    options: &CompareOptions,
) -> Result<Option<Outcome>> {
    let mut mendable = causes.iter().filter(|cause| !cause.remedy.patches.is_empty()).peekable();
    let Some(first) = mendable.next().filter(|_| mendable.peek().is_some()) else { return Ok(None) };
    if !mendable.all(|other| first.is_close_to(other)) {
        return Ok(None);
    }
    let outcome = attempt(host, scene, vec![first.clone()], options).await?;
    Ok(outcome.left.is_empty().then_some(outcome))
}

async fn attempt(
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

fn wrong_pixels(scene: &Scene, page: &Picture) -> u64 {
    let mut mask = changed_pixels(page, &scene.mockup, VISIBLE_LEVELS);
    let is_cropped = scene.scope.is_some()
        || scene.sighting.page.height() > scene.mockup.height() + scene.snapshot.viewport.height as i32;
    for area in scene.set_aside().chain(scene.outside().into_iter().filter(|_| is_cropped)) {
        mask.clear(area);
    }
    mask.count()
}

fn is_same(first: &Cause, second: &Cause) -> bool {
    first.suspects.first() == second.suspects.first()
}

impl Outcome {
    fn pixels_agree(&self, exact: bool, wrong_before: u64) -> bool {
        !exact || self.wrong_pixels as f32 <= SHARE_LEFT * wrong_before as f32
    }

    /// The causes with the values that the second look suggests; `None` if it suggests nothing.
    fn refined(&self) -> Option<Vec<Cause>> {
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
    fn bears_out(&self, cause: &Cause, exact: bool, pixels_agree: bool) -> bool {
        let mut left =
            self.left.iter().filter(|left| left.importance >= MINOR || is_same(left, cause)).peekable();
        if left.peek().is_none() || (exact && pixels_agree) {
            return pixels_agree;
        }
        let is_known = |left: &Cause| self.causes.iter().any(|known| is_same(known, left));
        let is_apart = |left: &Cause| !is_same(left, cause) && !cause.is_close_to(left);
        // In a screenshot, anything left that CSS could mend may be a trace of this fault.
        let is_beyond_css = |left: &Cause| matches!(left.kind, FindingKind::Content | FindingKind::Missing);
        self.comparable
            && left.all(|left| {
                is_known(left)
                    && if exact { is_apart(left) && is_beyond_css(left) } else { !is_same(left, cause) }
            })
    }
}
