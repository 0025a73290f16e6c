//! Tries hypotheses in the live page. Only layout is read back, and each piece's captured look is
//! compared with the mockup at its new place, so a trial needs no screenshot.

use super::agenda;
use super::clues::{self, Clue, Symptom};
use super::hypothesis::{self, Hypothesis, reshapes_words};
use super::plausibility;
use super::standing::Standing;
use crate::Result;
use crate::compare::matching::layout::Layout;
use crate::compare::matching::{Matcher, Spot, State};
use crate::compare::statistics::share;
use crate::compare::stylebook::{Change, Stylebook};
use crate::host::Host;
use crate::protocol::{NodeId, Patch, ProbeRequest, Reflow, Sprite};
use crate::raster::Offset;
use std::collections::HashSet;

/// A trial takes about ten milliseconds on a usual page. Counts, not times, keep runs repeatable.
const TRIALS: usize = 220;
const FEW_TRIALS: usize = 60;
const TRIALS_PER_ROUND: usize = 90;
/// Pieces times trials: a page ten times the usual gets fewer trials, not a hundred times the work.
const PIECE_TRIALS: usize = 2_000_000;
const LEAST_TRIALS: usize = 40;
/// Less than mending one small break is within the noise of redrawing.
const LEAST_GAIN: f32 = 0.45;
const REDRAWING_NOISE: f32 = 0.04;
/// The cost that a certain hypothesis is forgiven against a far-fetched one.
const PRIOR_WEIGHT: f32 = 0.8;
/// Too little to adopt a change for, and enough to choose between two.
const PRECISION_WEIGHT: f32 = 0.25;
const RIVALS: usize = 14;
const CORRECTIONS: u8 = 2;
const WORDS_REDRAWN: usize = 12;
const WORDS_CLEANED: usize = 120;
/// A change that leaves nothing wrong within this many pixels of its clue has explained it.
const NEIGHBOURHOOD: i32 = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Thorough,
    /// For a page that has had its thorough search.
    Brief,
}

#[derive(Clone)]
pub struct Trial {
    pub hypothesis: Hypothesis,
    pub change: Change,
    /// The property's computed value under the change.
    pub computed: String,
    sprites: Vec<Sprite>,
    pub standing: Standing,
}

/// A trial that was adopted.
pub struct Explanation {
    pub trial: Trial,
    pub clue: Clue,
    pub actual: String,
    pub before: Standing,
    /// Other elements on which a change helped, the most helpful first.
    pub rivals: Vec<NodeId>,
    /// Whether nothing was left wrong around the clue.
    pub complete: bool,
}

pub struct Search<'a> {
    matcher: &'a Matcher<'a>,
    pub stylebook: Stylebook,
    pub standing: Standing,
    pub explanations: Vec<Explanation>,
    /// Changes that did not help, which another round need not try again.
    futile: HashSet<Vec<Patch>>,
    trials_left: usize,
    /// What is wrong under the adopted changes.
    clues: Vec<Clue>,
    clean_sprites: Vec<Sprite>,
}

impl<'a> Search<'a> {
    pub fn new(matcher: &'a Matcher<'a>, spots: Vec<Spot>, effort: Effort) -> Self {
        let standing =
            Standing::new(matcher, Layout::of(matcher.tree.snapshot), Default::default(), spots, None);
        let most = if matcher.jitter > 0 || effort == Effort::Brief { FEW_TRIALS } else { TRIALS };
        let trials_left = (PIECE_TRIALS / matcher.pieces.len().max(1)).clamp(LEAST_TRIALS, most);
        let stylebook = Stylebook::new(hypothesis::properties());
        Self {
            matcher,
            stylebook,
            standing,
            explanations: Vec::new(),
            futile: HashSet::new(),
            trials_left,
            clues: Vec::new(),
            clean_sprites: Vec::new(),
        }
    }

    /// Adopts one change after another, for as long as one brings the page closer to the mockup.
    pub async fn run(&mut self, host: &mut impl Host) -> Result<()> {
        self.clean_words(host).await?;
        while self.trials_left > 0 {
            let mut clues = clues::gather(self.matcher, &self.standing);
            // With nothing out of place a border's width is a matter of paint.
            if !clues.is_empty() {
                clues.extend(
                    clues::border_widths(self.matcher, &self.standing)
                        .into_iter()
                        .filter(|clue| !self.is_settled(clue)),
                );
            }
            self.clues.clone_from(&clues);
            let Some(mut explanation) = self.round(host, &clues).await? else { break };
            let Standing { layout, redrawings, spots, .. } = explanation.trial.standing.clone();
            let spots = self.matcher.seek(&layout, &redrawings, &spots);
            explanation.trial.standing = Standing::new(
                self.matcher,
                layout,
                redrawings,
                spots,
                Some((&explanation.trial.standing, &[])),
            );
            self.standing = explanation.trial.standing.clone();
            self.explanations.push(explanation);
        }
        if self.matcher.jitter == 0 { self.prune(host).await } else { Ok(()) }
    }

    /// A word that lies on a photo, or under something, was captured with it. Drawn afresh it can be found.
    async fn clean_words(&mut self, host: &mut impl Host) -> Result<()> {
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

    /// Drops a change that mended a symptom whose cause was found later.
    async fn prune(&mut self, host: &mut impl Host) -> Result<()> {
        let count = self.explanations.len();
        // Wrong changes can prop each other up, so first see whether the last few do as well alone.
        for index in (0..count).rev().take(if count > 2 { 3 } else { 0 }) {
            let mut others = std::mem::take(&mut self.explanations);
            self.explanations.push(others.remove(index));
            let (standing, _) = self.measure(host, &[], Vec::new()).await?;
            if standing.cost < self.standing.cost + LEAST_GAIN {
                self.standing = standing;
                return Ok(());
            }
            others.splice(index..index, self.explanations.drain(..));
            self.explanations = others;
        }
        for index in (0..count.saturating_sub(1)).rev() {
            let doubted = self.explanations.remove(index);
            let (standing, _) = self.measure(host, &[], Vec::new()).await?;
            match standing.cost < self.standing.cost + LEAST_GAIN {
                true => self.standing = standing,
                false => self.explanations.insert(index, doubted),
            }
        }
        Ok(())
    }

    /// The page under the adopted changes and `patches`.
    async fn measure(
        &self,
        host: &mut impl Host,
        patches: &[Patch],
        redraw: Vec<u32>,
    ) -> Result<(Standing, Reflow)> {
        let adopted = || self.explanations.iter().map(|explanation| &explanation.trial);
        let patches =
            adopted().flat_map(|trial| &trial.change.remedy.patches).chain(patches).cloned().collect();
        let reflow: Reflow = host.ask(ProbeRequest::Measure { patches, redraw }).await?;
        let layout = Layout::after(self.matcher.tree.snapshot, &reflow);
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

    /// A border is measured against the capture, so it still looks wrong after its change was adopted.
    fn is_settled(&self, clue: &Clue) -> bool {
        let is_border = |trial: &Trial| {
            trial.hypothesis.property().starts_with("border") && trial.change.nodes.contains(&clue.node)
        };
        self.explanations.iter().any(|explanation| is_border(&explanation.trial))
    }

    async fn round(&mut self, host: &mut impl Host, clues: &[Clue]) -> Result<Option<Explanation>> {
        let mut agenda =
            agenda::draw_up(host, self.matcher, &mut self.stylebook, &self.standing, clues).await?;
        let mut last_trial = self.trials_left.saturating_sub(TRIALS_PER_ROUND);
        let mut tried = HashSet::new();
        let mut helpful: Vec<(f32, NodeId)> = Vec::new();
        let mut best: Option<Trial> = None;
        // Corrections of a hypothesis go on top of the agenda, and are seen through before the search may stop.
        let mut corrections_above = agenda.len();
        while let Some(hypothesis) = agenda.pop().filter(|_| self.trials_left > last_trial) {
            corrections_above = corrections_above.min(agenda.len());
            let clue = &clues[hypothesis.clue];
            if let Some(trial) = self.attempt(host, hypothesis, &mut tried).await? {
                let is_final = self.matcher.jitter > 0 && trial.hypothesis.is_exception;
                if !is_final && (!self.is_perfect(&trial.standing) || !self.is_precise(&trial)) {
                    agenda.extend(self.corrections(&trial, clue));
                }
                if self.helps(&trial, clue) {
                    helpful.push((self.merit(&trial), trial.hypothesis.subject.node));
                    best = best
                        .into_iter()
                        .chain([trial])
                        .min_by(|a, b| self.merit(a).total_cmp(&self.merit(b)));
                } else {
                    self.futile.insert(trial.change.remedy.patches);
                }
            }
            let is_complete = |best: &&Trial| {
                self.is_perfect(&best.standing)
                    || (agenda.len() == corrections_above
                        && self.explains(best, &clues[best.hypothesis.clue]))
            };
            if let Some(best) = best.as_ref().filter(is_complete) {
                // A rival may do as well and land more precisely, but only a few get to try.
                last_trial = if self.is_precise(best) {
                    usize::MAX
                } else {
                    last_trial.max(self.trials_left.saturating_sub(RIVALS))
                };
            }
        }
        let Some(best) = best else { return Ok(None) };
        let trial = self.polish(host, best, &mut tried).await?;
        helpful.sort_by(|a, b| a.0.total_cmp(&b.0));
        let untried = agenda
            .iter()
            .rev()
            .filter(|other| other.clue == trial.hypothesis.clue)
            .map(|other| other.subject.node);
        let clue = clues[trial.hypothesis.clue].clone();
        Ok(Some(Explanation {
            actual: self
                .stylebook
                .state(trial.hypothesis.subject, trial.hypothesis.property())
                .map(|state| state.computed.clone())
                .unwrap_or_default(),
            rivals: helpful.into_iter().map(|(_, node)| node).chain(untried).collect(),
            complete: self.explains(&trial, &clue),
            before: self.standing.clone(),
            clue,
            trial,
        }))
    }

    /// `None` if the same change has been tried or adopted.
    async fn attempt(
        &mut self,
        host: &mut impl Host,
        hypothesis: Hypothesis,
        tried: &mut HashSet<Vec<Patch>>,
    ) -> Result<Option<Trial>> {
        let Hypothesis { subject, reach, properties, value, .. } = &hypothesis;
        let change = self.stylebook.change(host, *subject, *reach, &properties[0], properties, value).await?;
        let own = &change.remedy.patches;
        let adopted = self.explanations.iter().map(|explanation| &explanation.trial);
        let overrules = |earlier: &Trial| {
            earlier.change.nodes.contains(&subject.node)
                && earlier.hypothesis.properties.contains(&properties[0])
        };
        if adopted.into_iter().any(overrules) || self.futile.contains(own) || !tried.insert(own.clone()) {
            return Ok(None);
        }
        if !plausibility::could_be(self.matcher, &self.standing, &self.clues, &hypothesis, &change.nodes) {
            return Ok(None);
        }
        let redraw =
            if reshapes_words(hypothesis.property()) { self.sample_words(&change.nodes) } else { Vec::new() };
        let (mut standing, reflow) = self.measure(host, own, redraw).await?;
        self.trials_left = self.trials_left.saturating_sub(1);
        if hypothesis.hiding() && !plausibility::is_surplus(self.matcher, &self.standing, &standing) {
            standing.cost = f32::INFINITY;
        }
        let computed = reflow.values.last().cloned().unwrap_or_default();
        Ok(Some(Trial { hypothesis, change, computed, sprites: reflow.sprites, standing }))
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

    /// How far the clue's piece is out of place against the piece before it, without and with the trial.
    fn gaps(&self, trial: &Trial, clue: &Clue) -> Option<(f32, f32)> {
        let Symptom::Shift(found) = clue.symptom else { return None };
        let gap = |spots: &[Spot]| {
            let shift = |index: usize| spots[index].is_found().then(|| found.axis.of(spots[index].shift));
            Some((shift(found.piece)? - found.previous.map_or(Some(0), shift)?) as f32)
        };
        gap(&self.standing.spots).zip(gap(&trial.standing.spots))
    }

    fn helps(&self, trial: &Trial, clue: &Clue) -> bool {
        let (gain, jitter) = (self.standing.cost - trial.standing.cost, self.matcher.jitter as f32);
        // Among many breaks, one that happens to match a neighbour's costs nothing, so mending it gains nothing.
        let closes_gap = || {
            self.gaps(trial, clue)
                .is_some_and(|(before, after)| after.abs() < jitter && after.abs() < before.abs())
        };
        let is_nudge = trial
            .hypothesis
            .measured
            .as_ref()
            .is_some_and(|measured| (measured.to - measured.from).abs() < 1.75);
        if is_nudge && clue.is_slight(self.matcher) {
            return false;
        }
        gain >= LEAST_GAIN + REDRAWING_NOISE * trial.sprites.len() as f32
            || (trial.hypothesis.is_exception && gain > -LEAST_GAIN && closes_gap())
    }

    /// The length that the page's response suggests, and the same change on the other sides.
    fn corrections(&self, trial: &Trial, clue: &Clue) -> Vec<Hypothesis> {
        let hypothesis = &trial.hypothesis;
        let mut corrections = Vec::new();
        let mut responded = trial.standing.cost < self.standing.cost;
        if let Some((before, after)) = self.gaps(trial, clue).filter(|(before, after)| before != after) {
            responded |= after.abs() < before.abs() || after * before < 0.0;
            let scaled = |measured: &hypothesis::Measured| {
                measured.from + (measured.to - measured.from) * before / (before - after)
            };
            let is_worth_it =
                after != 0.0 && hypothesis.generation < CORRECTIONS && after.abs() < 4.0 * before.abs();
            let to = hypothesis.measured.as_ref().filter(|_| is_worth_it).map(scaled);
            corrections.extend(to.and_then(|to| {
                hypothesis.corrected(
                    to,
                    if self.matcher.noise.exact || hypothesis::is_inherited(hypothesis.property()) {
                        0.3
                    } else {
                        0.6
                    },
                )
            }));
        }
        if responded {
            corrections.splice(..0, hypothesis.mirrored(&self.stylebook));
        }
        corrections
    }

    /// Walks a measured length downhill, since the picture gives it only to a pixel.
    async fn polish(
        &mut self,
        host: &mut impl Host,
        mut best: Trial,
        tried: &mut HashSet<Vec<Patch>>,
    ) -> Result<Trial> {
        let is_exact = |trial: &Trial| {
            self.matcher.noise.exact
                && trial
                    .standing
                    .spots
                    .iter()
                    .all(|spot| spot.score > 0.99 && spot.shift == Default::default())
        };
        let steps: &[f32] = match best.hypothesis.property() {
            _ if is_exact(&best)
                || best.hypothesis.measured.as_ref().is_some_and(|measured| measured.familiar) =>
            {
                &[]
            }
            "letter-spacing" => &[0.5, 0.2, 0.1],
            "font-size" | "line-height" => &[1.0, 0.5, 0.2],
            _ if self.matcher.noise.exact => &[1.0, 0.5],
            _ => &[1.0],
        };
        for &step in steps {
            for direction in [-step, step] {
                while let Some(next) = best
                    .hypothesis
                    .measured
                    .as_ref()
                    .and_then(|measured| best.hypothesis.corrected(measured.to + direction, step / 2.5))
                {
                    let margin = if self.matcher.noise.exact { 0.005 } else { 0.04 };
                    match self.attempt(host, next, tried).await? {
                        Some(trial) if self.merit(&trial) < self.merit(&best) - margin => best = trial,
                        _ => break,
                    }
                }
            }
        }
        Ok(best)
    }

    fn is_perfect(&self, standing: &Standing) -> bool {
        standing.cost.is_finite()
            && standing.displacements.breaks.is_empty()
            && standing.spots.iter().all(|spot| spot.state != State::Lost)
    }

    /// Whether the trial leaves nothing wrong near its clue, and nothing like its clue elsewhere in its reach.
    fn explains(&self, trial: &Trial, clue: &Clue) -> bool {
        let band =
            crate::raster::PixelRect { left: i32::MIN, right: i32::MAX, ..clue.area.grown(NEIGHBOURHOOD) };
        let left = clues::gather(self.matcher, &trial.standing);
        let matters = |other: &&Clue| {
            other.is_firm(&trial.standing, self.matcher.jitter)
                && (self.matcher.jitter == 0 || other.node == clue.node)
        };
        !left.iter().filter(matters).any(|other| band.intersects(other.area))
    }

    /// Lower is better.
    fn merit(&self, trial: &Trial) -> f32 {
        trial.standing.cost - PRECISION_WEIGHT * self.precision(trial) - PRIOR_WEIGHT * trial.hypothesis.prior
    }

    /// The share of what the trial moved that landed on the very pixel.
    fn precision(&self, trial: &Trial) -> f32 {
        let spots = trial.standing.spots.iter().zip(&self.standing.spots);
        let moved = spots.filter(|(after, before)| after.shift != before.shift);
        share(moved.map(|(after, _)| after.shift == Offset::ZERO))
            .filter(|_| self.matcher.jitter == 0)
            .unwrap_or(1.0)
    }

    fn is_precise(&self, trial: &Trial) -> bool {
        self.precision(trial) > 0.75 || trial.hypothesis.prior > 0.9
    }
}
