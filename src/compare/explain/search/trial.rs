//! Runs one trial in the page.

use super::{Search, Trial};
use crate::Result;
use crate::compare::explain::hypothesis::{Hypothesis, reshapes_words};
use crate::compare::explain::plausibility;
use crate::compare::explain::standing::Standing;
use crate::compare::matching::Spot;
use crate::compare::matching::layout::Layout;
use crate::compare::stylebook::Change;
use crate::host::Host;
use crate::protocol::{NodeId, Patch, ProbeRequest, Reflow};
use std::collections::HashSet;

/// A sample: sprites cross from the page as numbers, and a dozen speak for the rest.
const WORDS_REDRAWN: usize = 12;
const WORDS_CLEANED: usize = 120;
/// Only a typeface that the picture itself suggested reaches this prior.
const WORTH_SEARCHING: f32 = 0.55;

/// The patches, less the element by which they were come upon: a rule's many elements all lead to one change.
pub(super) fn effect(change: &Change) -> Vec<Patch> {
    let node = change.nodes.first().copied().unwrap_or_default();
    change.remedy.patches.iter().map(|patch| Patch { node, ..patch.clone() }).collect()
}

impl Search<'_> {
    /// `None` if the same change has been tried or adopted.
    pub(super) async fn attempt(
        &mut self,
        host: &mut impl Host,
        hypothesis: Hypothesis,
        tried: &mut HashSet<Vec<Patch>>,
    ) -> Result<Option<Trial>> {
        let Hypothesis { subject, properties, .. } = &hypothesis;
        let change = self.change(host, &hypothesis).await?;
        let own = effect(&change);
        let adopted = self.explanations.iter().map(|explanation| &explanation.trial);
        let overrules = |earlier: &Trial| {
            earlier.change.nodes.contains(&subject.node)
                && earlier.hypothesis.properties.contains(&properties[0])
        };
        if adopted.into_iter().any(overrules) || self.futile.contains(&own) || !tried.insert(own) {
            return Ok(None);
        }
        if !plausibility::could_be(self.matcher, &self.standing, &self.clues, &hypothesis, &change.nodes) {
            return Ok(None);
        }
        self.try_change(host, hypothesis, change).await.map(Some)
    }

    pub(super) async fn change(&mut self, host: &mut impl Host, hypothesis: &Hypothesis) -> Result<Change> {
        let Hypothesis { subject, reach, properties, value, .. } = hypothesis;
        self.stylebook.change(host, *subject, *reach, &properties[0], properties, value).await
    }

    pub(super) async fn try_change(
        &mut self,
        host: &mut impl Host,
        hypothesis: Hypothesis,
        change: Change,
    ) -> Result<Trial> {
        let redraw =
            if reshapes_words(hypothesis.property()) { self.sample_words(&change.nodes) } else { Vec::new() };
        let (mut standing, reflow) = self.measure(host, &change.remedy.patches, redraw).await?;
        // Words in the right shape may be in the wrong place too, for another reason.
        let is_lost = |(&index, _): (&usize, _)| !standing.spots[index].is_found();
        if !reflow.sprites.is_empty()
            && hypothesis.prior >= WORTH_SEARCHING
            && standing.redrawings.iter().any(is_lost)
        {
            let Standing { layout, redrawings, spots, .. } = standing;
            let spots = self.matcher.seek(&layout, &redrawings, &spots);
            standing = Standing::new(
                self.matcher,
                layout,
                redrawings,
                spots,
                Some((&self.standing, &reflow.sprites)),
            );
        }
        self.trials_left = self.trials_left.saturating_sub(1);
        if hypothesis.hiding() && !plausibility::is_surplus(self.matcher, &self.standing, &standing) {
            standing.cost = f32::INFINITY;
        }
        let computed = reflow.values.last().cloned().unwrap_or_default();
        Ok(Trial { hypothesis, change, computed, sprites: reflow.sprites, standing })
    }

    /// The page under the adopted changes and `patches`.
    pub(super) async fn measure(
        &self,
        host: &mut impl Host,
        patches: &[Patch],
        redraw: Vec<u32>,
    ) -> Result<(Standing, Reflow)> {
        let adopted = || self.explanations.iter().map(|explanation| &explanation.trial);
        let is_trial = !patches.is_empty();
        let patches =
            adopted().flat_map(|trial| &trial.change.remedy.patches).chain(patches).cloned().collect();
        let reflow: Reflow = host.ask(ProbeRequest::Measure { patches, redraw }).await?;
        let layout = Layout::after(self.matcher.tree.snapshot, &reflow);
        // Placing the pieces anew could find a few otherwise, and pass for an effect of the patches.
        if layout == self.standing.layout && reflow.sprites.is_empty() && is_trial {
            return Ok((self.standing.clone(), reflow));
        }
        let redrawings = self.matcher.redraw(
            &layout,
            self.clean_sprites
                .iter()
                .chain(adopted().flat_map(|trial| &trial.sprites))
                .chain(&reflow.sprites),
        );
        let spots = self.matcher.follow(&layout, &redrawings, &self.standing.spots);
        Ok((
            Standing::new(self.matcher, layout, redrawings, spots, Some((&self.standing, &reflow.sprites))),
            reflow,
        ))
    }

    /// Words from all over the elements, and the first doubtful ones.
    fn sample_words(&self, nodes: &[NodeId]) -> Vec<u32> {
        let (tree, nodes): (_, HashSet<NodeId>) = (&self.matcher.tree, nodes.iter().copied().collect());
        let inside = self
            .matcher
            .pieces
            .iter()
            .zip(&self.standing.spots)
            .filter(|(piece, _)| tree.snapshot.lineage(piece.node).any(|node| nodes.contains(&node)));
        let words: Vec<(u32, &Spot)> =
            inside.filter_map(|(piece, spot)| Some((piece.word()? as u32, spot))).collect();
        let doubtful =
            words.iter().filter(|(_, spot)| spot.score < self.matcher.noise.good).take(WORDS_REDRAWN / 3);
        let mut sample: Vec<u32> = words
            .iter()
            .step_by(words.len().div_ceil(WORDS_REDRAWN).max(1))
            .chain(doubtful)
            .map(|&(word, _)| word)
            .collect();
        sample.sort_unstable();
        sample.dedup();
        sample
    }

    /// A word that lies on a photo, or under something, was captured with it. Drawn afresh it can be found.
    pub(super) async fn clean_words(&mut self, host: &mut impl Host) -> Result<()> {
        let pieces = self.matcher.pieces.iter().zip(&self.standing.spots);
        let doubtful = pieces
            .filter(|(_, spot)| spot.score < self.matcher.noise.good)
            .filter_map(|(piece, _)| Some(piece.word()? as u32));
        let redraw: Vec<u32> = doubtful.take(WORDS_CLEANED).collect();
        if redraw.is_empty() {
            return Ok(());
        }
        let (Standing { layout, redrawings, .. }, reflow) = self.measure(host, &[], redraw).await?;
        let spots = self.matcher.seek(&layout, &redrawings, &self.standing.spots);
        // A word that was found as captured keeps its pixels, which the checks of paint need.
        let is_no_worse = |&index: &usize| {
            !self.standing.spots[index].is_found()
                || spots[index].score > self.standing.spots[index].score + 0.06
        };
        let kept: HashSet<usize> = redrawings
            .into_keys()
            .filter(is_no_worse)
            .filter_map(|index| self.matcher.pieces[index].word())
            .collect();
        self.clean_sprites =
            reflow.sprites.into_iter().filter(|sprite| kept.contains(&(sprite.word as usize))).collect();
        let redrawings = self.matcher.redraw(&layout, self.clean_sprites.iter());
        let spots = self.matcher.follow(&layout, &redrawings, &spots);
        self.standing = Standing::new(self.matcher, layout, redrawings, spots, None);
        Ok(())
    }
}
