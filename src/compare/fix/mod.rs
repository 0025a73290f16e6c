//! Proves remedies: puts them on the page, captures it, and compares again.

mod guessing;
mod outcome;

use super::blame::Blame;
use super::cause::Cause;
use super::scene::Scene;
use crate::Result;
use crate::host::Host;
use crate::protocol::{CompareOptions, Method};
use guessing::Hindsight;
use outcome::{Outcome, attempt, wrong_pixels};

/// Each round costs a capture of the whole page. The second and third correct values that were read roughly.
const ROUNDS: usize = 3;

pub async fn verify(
    host: &mut impl Host,
    scene: &Scene,
    blame: &mut Blame,
    options: &CompareOptions,
) -> Result<()> {
    let wrong_before = wrong_pixels(scene);
    let mut best = try_remedies(host, scene, blame.causes.clone(), options).await?;
    let is_mended = |best: &Outcome| best.left.is_empty() && best.pixels_agree(blame.exact, wrong_before);
    if options.method == Method::Default {
        let mended = best.as_ref().is_some_and(is_mended);
        if let Some(guessed) = (Hindsight { blame, best: best.as_ref(), mended }).amend(host, scene).await? {
            let outcome = try_remedies(host, scene, guessed, options).await?;
            // A guess that mends its own corner can wreck the rest of the page.
            let before = best.as_ref().map_or(&blame.causes, |best| &best.left).len();
            let outcome = outcome.filter(|outcome| outcome.left.len() < before.max(1));
            best = best.into_iter().chain(outcome).min_by_key(|outcome| outcome.wrong_pixels);
        }
    }
    scene.patch(host, Vec::new()).await?;
    if let Some(best) = best {
        let pixels_agree = best.pixels_agree(blame.exact, wrong_before);
        let verdicts: Vec<bool> = best
            .causes
            .iter()
            .map(|cause| cause.has_remedy() && best.bears_out(cause, blame.exact, pixels_agree))
            .collect();
        blame.causes = best.causes;
        for (cause, &verified) in blame.causes.iter_mut().zip(&verdicts) {
            cause.verified = (cause.has_remedy()).then_some(verified);
        }
        // What went away with no change of its own was only a consequence.
        let remains =
            |cause: &Cause| best.left.iter().any(|left| !best.comparable || left.has_suspect_of(cause));
        if verdicts.contains(&true) {
            blame.causes.retain(|cause| cause.verified.is_some() || remains(cause));
        }
    }
    Ok(())
}

/// The best of a few rounds; `None` if no cause has a remedy.
async fn try_remedies(
    host: &mut impl Host,
    scene: &Scene,
    mut causes: Vec<Cause>,
    options: &CompareOptions,
) -> Result<Option<Outcome>> {
    if causes.iter().all(|cause| !cause.has_remedy()) {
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

/// Tries the most important remedy by itself where the others, being close by, may be its side
/// effects. `None` unless the page then matches.
async fn first_alone(
    host: &mut impl Host,
    scene: &Scene,
    causes: &[Cause],
    options: &CompareOptions,
) -> Result<Option<Outcome>> {
    let mut mendable = causes.iter().filter(|cause| cause.has_remedy()).peekable();
    let Some(first) = mendable.next().filter(|_| mendable.peek().is_some()) else { return Ok(None) };
    if !mendable.all(|other| first.is_close_to(other)) {
        return Ok(None);
    }
    let outcome = attempt(host, scene, vec![first.clone()], options).await?;
    Ok(outcome.left.is_empty().then_some(outcome))
}
