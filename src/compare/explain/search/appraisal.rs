//! Whether a trial helped, and how much.

use super::{Search, Trial};
use crate::compare::explain::clues::{self, Clue, Symptom};
use crate::compare::explain::standing::Standing;
use crate::compare::matching::{Spot, State};
use crate::compare::statistics::share;
use crate::raster::{Offset, PixelRect};

/// Less than mending one small break is within the noise of redrawing.
pub const LEAST_GAIN: f32 = 0.45;
/// A canvas draws each word a little otherwise than the page did.
const REDRAWING_NOISE: f32 = 0.04;
/// The cost that a certain hypothesis is forgiven against a far-fetched one.
const PRIOR_WEIGHT: f32 = 0.8;
/// Too little to adopt a change for, and enough to choose between two.
const PRECISION_WEIGHT: f32 = 0.25;
/// A change that leaves nothing wrong within this many pixels of its clue has explained it.
const NEIGHBOURHOOD: i32 = 120;

impl Search<'_> {
    pub(super) fn helps(&self, trial: &Trial, clue: &Clue) -> bool {
        let gain = self.standing.cost - trial.standing.cost;
        let is_nudge = trial
            .hypothesis
            .measured
            .as_ref()
            .is_some_and(|measured| (measured.to - measured.from).abs() < 1.75);
        if is_nudge && clue.is_slight(self.matcher) {
            return false;
        }
        // One edge that ends up at the picture's own end is all that some faults show.
        let is_one_edge = self.matcher.noise.exact && matches!(clue.symptom, Symptom::LostEdge(_));
        gain >= if is_one_edge { LEAST_GAIN * 0.7 } else { LEAST_GAIN }
            + REDRAWING_NOISE * trial.sprites.len() as f32
    }

    /// How far the clue's piece is out of place against the piece before it, without and with the trial.
    pub(super) fn gaps(&self, trial: &Trial, clue: &Clue) -> Option<(f32, f32)> {
        let Symptom::Shift(found) = clue.symptom else { return None };
        let gap = |spots: &[Spot]| {
            let shift = |index: usize| spots[index].is_found().then(|| found.axis.of(spots[index].shift));
            Some((shift(found.piece)? - found.previous.map_or(Some(0), shift)?) as f32)
        };
        gap(&self.standing.spots).zip(gap(&trial.standing.spots))
    }

    /// Lower is better.
    pub(super) fn merit(&self, trial: &Trial) -> f32 {
        trial.standing.cost - PRECISION_WEIGHT * self.precision(trial) - PRIOR_WEIGHT * trial.hypothesis.prior
    }

    /// The share of what the trial moved that landed on the very pixel.
    fn precision(&self, trial: &Trial) -> f32 {
        let spots = trial.standing.spots.iter().zip(&self.standing.spots);
        let moved = spots.filter(|(after, before)| after.shift != before.shift);
        share(moved.map(|(after, _)| after.shift == Offset::ZERO))
            .filter(|_| !self.matcher.is_hand_drawn())
            .unwrap_or(1.0)
    }

    pub(super) fn is_precise(&self, trial: &Trial) -> bool {
        self.precision(trial) > 0.75 || trial.hypothesis.prior > 0.9
    }

    pub(super) fn is_perfect(&self, standing: &Standing) -> bool {
        standing.cost.is_finite()
            && standing.displacements.breaks.is_empty()
            && standing.spots.iter().all(|spot| spot.state != State::Lost)
    }

    /// Whether the trial leaves nothing wrong near its clue, and nothing like its clue elsewhere in its reach.
    pub(super) fn explains(&self, trial: &Trial, clue: &Clue) -> bool {
        let band = PixelRect { left: i32::MIN, right: i32::MAX, ..clue.area.grown(NEIGHBOURHOOD) };
        let left = clues::gather(self.matcher, &trial.standing);
        let matters = |other: &&Clue| {
            other.is_firm(&trial.standing, self.matcher.jitter)
                && (!self.matcher.is_hand_drawn() || other.node == clue.node)
        };
        !left.iter().filter(matters).any(|other| band.intersects(other.area))
    }
}
