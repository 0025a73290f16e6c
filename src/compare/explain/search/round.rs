//! One round of trials, which ends with the best change or none.

use super::trial::effect;
use super::{Explanation, Search, Trial};
use crate::Result;
use crate::compare::explain::clues::Clue;
use crate::compare::explain::hypothesis::Hypothesis;
use crate::compare::explain::{agenda, reversals};
use crate::compare::stylebook::Reach;
use crate::host::Host;
use crate::order::Order;
use crate::protocol::{NodeId, Patch};
use std::collections::HashSet;

const TRIALS_PER_ROUND: usize = 100;
/// Most faults are found within this many, so the wider search waits for them.
const FIRST_TRIALS: usize = 5;
const REVERSAL_TRIALS: usize = 30;
/// How many more hypotheses are tried once one fits, but not to the pixel or not as the likeliest.
const RIVALS: usize = 14;
/// A prior that only a value which the page itself has, and the measurement confirms, reaches.
const CONFIRMED: f32 = 0.88;

#[derive(Default)]
struct Round {
    tried: HashSet<Vec<Patch>>,
    helpful: Vec<(f32, NodeId)>,
    best: Option<Trial>,
    /// Whether the best trial leaves nothing wrong around its clue.
    complete: bool,
    /// What is added to the next hypothesis's prior, in asking whether it is worth a trial.
    benefit_of_doubt: f32,
}

impl Search<'_> {
    pub(super) async fn round(
        &mut self,
        host: &mut impl Host,
        clues: &[Clue],
    ) -> Result<Option<Explanation>> {
        let mut agenda =
            agenda::draw_up(host, self.matcher, &mut self.stylebook, &self.standing, clues).await?;
        let mut round = Round::default();
        let mut settled = self.pursue(host, clues, &mut round, &mut agenda, FIRST_TRIALS).await?;
        let fitting = round.best.as_ref().filter(|_| settled).map(|best| &best.hypothesis);
        let is_perfect = round.best.as_ref().is_some_and(|best| self.is_perfect(&best.standing));
        let is_sure =
            is_perfect && fitting.is_some_and(|best| best.prior >= CONFIRMED && best.reach == Reach::Element);
        if !clues.is_empty() && !self.matcher.is_hand_drawn() && !is_sure {
            let chosen =
                fitting.map_or_else(|| agenda::foremost(self.matcher, clues), |best| vec![best.clue]);
            let mut reversals = reversals::near(host, self.matcher, clues, &chosen).await?;
            // One declaration less is a smaller change than any, so each is heard unless it is far less likely.
            round.benefit_of_doubt = 1.0 - CONFIRMED + if is_perfect { 0.0 } else { 0.2 };
            self.pursue(host, clues, &mut round, &mut reversals, REVERSAL_TRIALS).await?;
            round.benefit_of_doubt = 0.0;
            settled |= self.is_settled_by(&round, agenda.last());
        }
        if !settled {
            self.pursue(host, clues, &mut round, &mut agenda, TRIALS_PER_ROUND).await?;
        }

        let Round { mut tried, mut helpful, best: Some(best), .. } = round else { return Ok(None) };
        let trial = self.polish(host, best, &mut tried).await?;
        let trial = self.generalise(host, trial, &mut tried).await?;
        let Hypothesis { subject, clue: index, .. } = trial.hypothesis;
        helpful.order_by(|a, b| a.0.total_cmp(&b.0));
        let untried = agenda.iter().rev().filter(|other| other.clue == index).map(|other| other.subject.node);
        let state = self.stylebook.state(subject, trial.hypothesis.property());
        Ok(Some(Explanation {
            actual: state.map(|state| state.computed.clone()).unwrap_or_default(),
            rivals: helpful.into_iter().map(|(_, node)| node).chain(untried).collect(),
            complete: self.explains(&trial, &clues[index]),
            is_outlier: false,
            before: self.standing.clone(),
            clue: clues[index].clone(),
            trial,
        }))
    }

    /// Tries hypotheses from the agenda's end, about `most` of them. Returns whether the round is settled.
    async fn pursue(
        &mut self,
        host: &mut impl Host,
        clues: &[Clue],
        round: &mut Round,
        agenda: &mut Vec<Hypothesis>,
        most: usize,
    ) -> Result<bool> {
        let mut last_trial = self.trials_left.saturating_sub(most);
        // Corrections of a hypothesis go on top of the agenda, and are seen through before the search may stop.
        let mut corrections_above = agenda.len();
        loop {
            let is_perfect = round.best.as_ref().is_some_and(|best| self.is_perfect(&best.standing));
            if is_perfect || agenda.len() == corrections_above {
                if self.is_settled_by(round, agenda.last()) {
                    return Ok(true);
                }
                if round.complete {
                    last_trial = last_trial.max(self.trials_left.saturating_sub(RIVALS));
                }
                if self.trials_left <= last_trial {
                    return Ok(false);
                }
            }
            let Some(hypothesis) = agenda.pop().filter(|_| self.trials_left > 0) else { return Ok(false) };
            corrections_above = corrections_above.min(agenda.len());
            let clue = &clues[hypothesis.clue];
            let Some(trial) = self.attempt(host, hypothesis, &mut round.tried).await? else { continue };
            if !self.is_perfect(&trial.standing) || !self.is_precise(&trial) {
                agenda.extend(self.corrections(&trial, clue));
            }
            if !self.helps(&trial, clue) {
                self.futile.insert(effect(&trial.change));
                continue;
            }
            round.helpful.push((self.merit(&trial), trial.hypothesis.subject.node));
            if round.best.as_ref().is_none_or(|best| self.merit(&trial) < self.merit(best)) {
                round.complete = self.is_perfect(&trial.standing) || self.explains(&trial, clue);
                round.best = Some(trial);
            }
        }
    }

    /// Whether the best trial fits to the pixel, and the next hypothesis is no likelier.
    fn is_settled_by(&self, round: &Round, next: Option<&Hypothesis>) -> bool {
        round.best.as_ref().is_some_and(|best| {
            round.complete
                && self.is_precise(best)
                && next.is_none_or(|next| next.prior + round.benefit_of_doubt <= best.hypothesis.prior)
        })
    }
}
