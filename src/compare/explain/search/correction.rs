//! Better values from the page's response to a trial.

use super::appraisal::LEAST_GAIN;
use super::{Search, Trial};
use crate::Result;
use crate::compare::explain::clues::Clue;
use crate::compare::explain::hypothesis::{self, Hypothesis};
use crate::compare::stylebook::Reach;
use crate::host::Host;
use crate::protocol::Patch;
use std::collections::HashSet;

/// Layout responds almost linearly, so a third correction finds nothing new.
const CORRECTIONS: u8 = 2;
const MOST_ADDITIONS: usize = 4;
/// A fraction of a pixel can gain this much by how words happen to be rounded, and be wrong.
const ROUNDING_GAIN: f32 = 0.9;

impl Search<'_> {
    /// The length that the page's response suggests, and the same change on the other sides.
    pub(super) fn corrections(&self, trial: &Trial, clue: &Clue) -> Vec<Hypothesis> {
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

    /// What is best for one element, and leaves other clues, may be lacking from a rule that it shares.
    pub(super) async fn generalise(
        &mut self,
        host: &mut impl Host,
        mut best: Trial,
        tried: &mut HashSet<Vec<Patch>>,
    ) -> Result<Trial> {
        let own = best.hypothesis.clone();
        if own.reach != Reach::Element || own.hiding() || self.is_perfect(&best.standing) {
            return Ok(best);
        }
        for reach in self.stylebook.additions(own.subject, own.property()).into_iter().take(MOST_ADDITIONS) {
            let wider = self.attempt(host, Hypothesis { reach, ..own.clone() }, tried).await?;
            best =
                wider.filter(|wider| wider.standing.cost < best.standing.cost - LEAST_GAIN).unwrap_or(best);
        }
        Ok(best)
    }

    /// Walks a measured length downhill, since the picture gives it only to a pixel.
    pub(super) async fn polish(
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
                    let is_chosen = step < 1.0 && best.hypothesis.is_round_box_length();
                    let margin = if is_chosen {
                        ROUNDING_GAIN
                    } else if self.matcher.noise.exact {
                        0.005
                    } else {
                        0.04
                    };
                    match self.attempt(host, next, tried).await? {
                        Some(trial) if self.merit(&trial) < self.merit(&best) - margin => best = trial,
                        _ => break,
                    }
                }
            }
        }
        // Of the values that give one picture, the roundest is the one that somebody wrote.
        let reach = if best.hypothesis.property() == "line-height" { 2.0 } else { 0.6 };
        let measured = best.hypothesis.measured.as_ref().filter(|_| !steps.is_empty());
        if let Some(rounder) = measured.and_then(|measured| best.hypothesis.corrected(measured.to, reach)) {
            let trial = self.attempt(host, rounder, tried).await?;
            best = trial.filter(|trial| trial.standing.cost <= best.standing.cost + 0.005).unwrap_or(best);
        }
        Ok(best)
    }
}
