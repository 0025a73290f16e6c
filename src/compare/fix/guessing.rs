//! Puts guesses in place of the remedies that were lacking, or did not hold.

use super::outcome::{Outcome, is_same};
use crate::Result;
use crate::compare::blame::Blame;
use crate::compare::cause::Cause;
use crate::compare::guess::{Guesser, audition};
use crate::compare::painters::Painters;
use crate::compare::report::MINOR;
use crate::compare::scene::Scene;
use crate::compare::tree::Tree;
use crate::host::Host;
use crate::protocol::{FindingKind, Patch};
use crate::raster::PixelRect;

/// Each costs several captures.
const MOST_AUDITIONS: usize = 2;
/// Enough of a large area to tell a guess by.
const LARGEST_AUDITION: i32 = 500;

/// `None` if no guess helps. `mended` says that `best` left nothing wrong.
pub async fn amend(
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
