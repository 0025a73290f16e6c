//! Where every spacing of the mockup is a little off, any one break may be chance. So the page's own
//! exceptions are asked instead: is the page closer to the mockup without one?

use super::{Explanation, Search, Trial};
use crate::Result;
use crate::compare::explain::breaks::Break;
use crate::compare::explain::clues::{Clue, Symptom};
use crate::compare::explain::hypothesis::{self, Hypothesis};
use crate::compare::length;
use crate::compare::overrides::{self, oddness};
use crate::compare::side::Axis;
use crate::host::Host;
use crate::order::Order;
use crate::protocol::Override;

const MOST_TRIED: usize = 100;
/// A larger step is a wrapped line or a mistaken twin, and says no more than this one.
const LARGEST_STEP: i32 = 24;
/// The steps that a change alters must shrink by this share of the alteration.
const LEAST_SHARE: f32 = 0.15;

impl Search<'_> {
    pub(super) async fn take_back_outliers(&mut self, host: &mut impl Host) -> Result<()> {
        let is_spacing = |name: &String| {
            name.starts_with("margin") || name.starts_with("padding") || name.ends_with("gap")
        };
        let spacings = hypothesis::properties().into_iter().filter(is_spacing).collect();
        let mut all = overrides::everywhere(host, &self.matcher.tree, spacings).await?;
        let size = |found: &Override| {
            Some((length::pixels(&found.actual)? - length::pixels(&found.otherwise).unwrap_or(0.0)).abs())
        };
        all.retain(|found| size(found).is_some_and(|size| size > self.matcher.jitter as f32));
        all.order_by(|a, b| oddness(b).total_cmp(&oddness(a)));

        let trials_left = self.trials_left;
        for found in all.into_iter().take(MOST_TRIED) {
            let hypothesis = Hypothesis::new(
                found.reversal.node.into(),
                &found.reversal.property,
                &found.reversal.value,
                0.0,
            );
            let change = self.change(host, &hypothesis).await?;
            let mut trial = self.try_change(host, hypothesis, change).await?;
            let Some((share, widest)) = self.closing(&trial).filter(|&(share, _)| share >= LEAST_SHARE)
            else {
                continue;
            };
            trial.hypothesis.prior = 0.6 * share + 0.4 * oddness(&found);
            let piece = &self.matcher.pieces[widest.piece];
            let before = std::mem::replace(&mut self.standing, trial.standing.clone());
            self.explanations.push(Explanation {
                clue: Clue {
                    symptom: Symptom::Shift(widest),
                    node: piece.node,
                    area: piece.rect,
                    weight: 1.0,
                },
                actual: found.actual,
                rivals: Vec::new(),
                complete: true,
                is_outlier: true,
                before,
                trial,
            });
        }
        self.trials_left = trials_left / 2;
        Ok(())
    }

    /// From -1 to 1, how far the trial closes the steps between neighbours that it alters; and the one that it closes most.
    fn closing(&self, trial: &Trial) -> Option<(f32, Break)> {
        let (before, after) = (&self.standing.spots, &trial.standing.spots);
        let (mut closed, mut altered, mut widest) = (0, 0, None::<(i32, Break)>);
        for axis in Axis::BOTH {
            let is_steady = |&index: &usize| {
                let is_found = before[index].is_found() && after[index].is_found();
                let slip = axis.of(before[index].area.origin() - after[index].area.origin());
                self.matcher.pieces[index].witnesses(axis) && is_found && slip.abs() <= 1
            };
            let mut previous = None;
            for piece in (0..before.len()).filter(is_steady) {
                let [was, is] = [before, after].map(|spots| {
                    axis.of(spots[piece].shift)
                        - previous.map_or(0, |previous: usize| axis.of(spots[previous].shift))
                });
                if (was - is).abs() > 1 {
                    let gain = was.abs().min(LARGEST_STEP) - is.abs().min(LARGEST_STEP);
                    closed += gain;
                    altered += (was - is).abs().min(LARGEST_STEP);
                    if widest.is_none_or(|(known, _)| gain > known) {
                        widest = Some((gain, Break { axis, piece, previous, delta: was, unexplained: was }));
                    }
                }
                previous = Some(piece);
            }
        }
        widest.map(|(_, widest)| (closed as f32 / altered as f32, widest))
    }
}
