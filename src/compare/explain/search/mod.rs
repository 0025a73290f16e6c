//! Tries hypotheses in the live page. Only layout is read back, and each piece's captured look is
//! compared with the mockup at its new place, so a trial needs no screenshot.

mod appraisal;
mod correction;
mod outliers;
mod round;
mod trial;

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
const TRIALS: usize = 240;
const FEW_TRIALS: usize = 50;
/// Pieces times trials: a page ten times the usual gets fewer trials, not a hundred times the work.
const PIECE_TRIALS: usize = 2_000_000;
const LEAST_TRIALS: usize = 40;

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
    /// It takes back a spacing that stands out from a hand-drawn mockup's imprecision.
    pub is_outlier: bool,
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
        let most = if matcher.is_hand_drawn() || effort == Effort::Brief { FEW_TRIALS } else { TRIALS };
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
        if self.matcher.is_hand_drawn() {
            self.take_back_outliers(host).await?;
        }
        while self.trials_left > 0 && self.adopt_one(host).await? {}
        if !self.matcher.is_hand_drawn() {
            self.prune(host).await?;
        }
        Ok(())
    }

    /// Says whether any change helped.
    pub async fn adopt_one(&mut self, host: &mut impl Host) -> Result<bool> {
        let mut clues = clues::gather(self.matcher, &self.standing);
        // With nothing out of place a border's width is a matter of paint.
        if !clues.is_empty() {
            let borders = clues::border_widths(self.matcher, &self.standing);
            clues.extend(borders.into_iter().filter(|clue| !self.is_settled(clue)));
        }
        self.clues.clone_from(&clues);
        let Some(mut explanation) = self.round(host, &clues).await? else { return Ok(false) };
        let tried = &explanation.trial.standing;
        let spots = self.matcher.seek(&tried.layout, &tried.redrawings, &tried.spots);
        self.standing = Standing::new(
            self.matcher,
            tried.layout.clone(),
            tried.redrawings.clone(),
            spots,
            Some((tried, &[])),
        );
        explanation.trial.standing = self.standing.clone();
        self.explanations.push(explanation);
        Ok(true)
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
}
