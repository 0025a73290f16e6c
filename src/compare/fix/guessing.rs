//! Puts guesses in place of the remedies that were lacking, or did not hold.

use super::outcome::Outcome;
use crate::Result;
use crate::compare::blame::Blame;
use crate::compare::cause::Cause;
use crate::compare::guess::{Guess, Guesser, audition};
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

/// What trying the first remedies showed.
pub struct Hindsight<'a> {
    pub blame: &'a Blame,
    pub best: Option<&'a Outcome>,
    /// Whether `best` left nothing wrong.
    pub mended: bool,
}

impl Hindsight<'_> {
    /// The causes with guesses put in; `None` if no guess helps.
    pub async fn amend(&self, host: &mut impl Host, scene: &Scene) -> Result<Option<Vec<Cause>>> {
        let doubtful: Vec<&Cause> =
            self.blame.causes.iter().filter(|cause| self.is_doubtful(cause)).collect();
        if doubtful.is_empty() {
            return Ok(None);
        }
        let tree = Tree::new(&scene.snapshot);
        let guesser = Guesser { tree: &tree, painters: &Painters::new(&tree) };
        let mut causes = self.blame.causes.clone();
        let (mut heard, mut guessed): (Vec<&Cause>, _) = (Vec::new(), false);
        for cause in doubtful.into_iter().filter(|cause| !cause.is_wording(&tree)) {
            let is_gone = !causes.iter().any(|other| other.has_suspect_of(cause));
            if heard.len() == MOST_AUDITIONS || is_gone || heard.iter().any(|other| other.is_close_to(cause))
            {
                continue;
            }
            heard.push(cause);
            let Some(guess) = self.audition(host, scene, &guesser, cause, &causes).await? else { continue };
            let is_covered = |other: &Cause| {
                guess.nodes.len() > 1
                    && guess.nodes.iter().any(|&node| tree.contains(node, other.suspects[0]))
            };
            causes.retain(|other| self.stays_beside(other, cause) && !is_covered(other));
            causes.insert(heard.len().min(causes.len() + 1) - 1, guess.into_cause(cause));
            guessed = true;
        }
        Ok(guessed.then_some(causes))
    }

    async fn audition(
        &self,
        host: &mut impl Host,
        scene: &Scene,
        guesser: &Guesser<'_>,
        cause: &Cause,
        causes: &[Cause],
    ) -> Result<Option<Guess>> {
        scene.patch(host, Vec::new()).await?;
        let mut guesses = guesser.reversals(host, cause).await?;
        match self.held(cause) {
            true => guesses
                .retain(|guess| guess.node == cause.suspects[0] && !cause.sets(&guess.difference.property)),
            false => guesses.extend(guesser.alternatives(host, scene, cause).await?),
        }
        let kept = causes.iter().filter(|other| self.stays_beside(other, cause) && other.pushed > 0);
        let kept: Vec<Patch> = kept.flat_map(|other| other.remedy.patches.clone()).collect();
        let area = self.blame.in_mockup(cause.areas[0]).union(cause.areas[0]).grown(12);
        let area = PixelRect { bottom: area.bottom.min(area.top + LARGEST_AUDITION), ..area };
        audition::hold(host, scene, &kept, area, guesses).await
    }

    fn held(&self, cause: &Cause) -> bool {
        let left = self.best.map_or(&[][..], |best| &best.left);
        cause.has_remedy()
            && (self.mended || (!left.is_empty() && !left.iter().any(|left| cause.is_close_to(left))))
    }

    fn is_doubtful(&self, cause: &Cause) -> bool {
        // In an export, an underline or a faded box can pass for another colour.
        let may_be_lookalike = !self.blame.exact && cause.kind == FindingKind::Color;
        cause.importance >= MINOR && if self.held(cause) { may_be_lookalike } else { !self.mended }
    }

    fn stays_beside(&self, other: &Cause, guessed: &Cause) -> bool {
        !other.is_close_to(guessed) || (other.pushed > 0 && self.held(other))
    }
}
