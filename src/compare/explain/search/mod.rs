//! Tries hypotheses in the live page. Only layout is read back, and each piece's captured look is
//! compared with the mockup at its new place, so a trial needs no screenshot.

mod appraisal;
mod correction;
mod trial;

use super::agenda;
use super::clues::{self, Clue};
use super::hypothesis::{self, Hypothesis};
use super::standing::Standing;
use crate::Result;
use crate::compare::matching::layout::Layout;
use crate::compare::matching::{Matcher, Spot};
use crate::compare::stylebook::{Change, Stylebook};
use crate::host::Host;
use crate::protocol::{NodeId, Patch, Sprite};
use appraisal::LEAST_GAIN;
use std::collections::HashSet;

/// A trial takes about ten milliseconds on a usual page. Counts, not times, keep runs repeatable.
const TRIALS: usize = 220;
const FEW_TRIALS: usize = 60;
const TRIALS_PER_ROUND: usize = 90;
/// Pieces times trials: a page ten times the usual gets fewer trials, not a hundred times the work.
const PIECE_TRIALS: usize = 2_000_000;
const LEAST_TRIALS: usize = 40;
/// How many more hypotheses are tried once one fits, but not to the pixel.
const RIVALS: usize = 14;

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
    stylebook: Stylebook,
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
}
