//! How well one layout of the page agrees with the mockup.

use super::breaks::{Break, Displacements};
use super::clues::is_wrap;
use crate::compare::matching::layout::Layout;
use crate::compare::matching::pose::Redrawings;
use crate::compare::matching::{FOUND, Matcher, Spot, State};
use crate::compare::statistics::mean;
use crate::protocol::Sprite;

// Costs are in lost words. A fault leaves one break however much it pushes, so breaks weigh as much.
const LOST_EDGE: f32 = 0.6;
const RECOLOURED_EDGE: f32 = 0.25;
/// Hiding what the mockup lacks helps, but less than making it match.
const HIDDEN: f32 = 0.3;
const BREAK: f32 = 1.0;
const IMPRECISION: f32 = 0.15;
/// Small, so that it only decides between explanations that leave the same breaks.
const DISPLACED: f32 = 0.25;

#[derive(Clone)]
pub struct Standing {
    pub layout: Layout,
    pub redrawings: Redrawings,
    pub spots: Vec<Spot>,
    pub displacements: Displacements,
    /// By piece.
    costs: Vec<f32>,
    pub cost: f32,
}

impl Standing {
    /// A trial gives the standing that it starts from, and the words that it redrew.
    pub fn new(
        matcher: &Matcher,
        layout: Layout,
        redrawings: Redrawings,
        spots: Vec<Spot>,
        trial: Option<(&Standing, &[Sprite])>,
    ) -> Self {
        let displacements = Displacements::of(matcher, &spots);
        let mut costs: Vec<f32> = matcher
            .pieces
            .iter()
            .zip(&spots)
            .map(|(piece, spot)| cost(matcher, piece.side().is_some(), spot))
            .collect();
        if let Some((before, sprites)) = trial {
            // The few words that were redrawn speak for all that the patch reshaped.
            let fresh = redrawings.keys().filter(|&index| {
                sprites.iter().any(|sprite| matcher.pieces[*index].word() == Some(sprite.word as usize))
            });
            let sampled = mean(fresh.map(|&index| costs[index])).unwrap_or(1.0);
            for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| spot.state == State::Reshaped) {
                let unchanged = before.spots[index].state == State::Reshaped
                    && before.spots[index].area.width() == spot.area.width();
                costs[index] = if unchanged { before.costs[index] } else { sampled };
            }
        }
        let count = |count: usize| (1.0 + count as f32).ln();
        let is_imprecision = |found: &Break| {
            matcher.is_hand_drawn() && (found.unexplained.abs() <= matcher.jitter || is_wrap(matcher, found))
        };
        let weight = |found: &Break| if is_imprecision(found) { IMPRECISION } else { BREAK };
        let breaks: f32 =
            displacements.unexplained().map(|found| weight(found) * severity(found.unexplained)).sum();
        let cost = costs.iter().sum::<f32>()
            + breaks
            + DISPLACED * count(displacements.displaced.iter().filter(|&&displaced| displaced).count());
        Self { layout, redrawings, spots, displacements, costs, cost }
    }
}

fn cost(matcher: &Matcher, is_edge: bool, spot: &Spot) -> f32 {
    match (spot.state, is_edge) {
        (State::Hidden, _) => HIDDEN,
        (State::Lost | State::Reshaped, true) => LOST_EDGE,
        (State::Lost | State::Reshaped, false) => 1.0,
        (State::Found, true) => RECOLOURED_EDGE * f32::from(spot.score <= FOUND),
        (State::Found, false) => {
            let doubt = (matcher.noise.good - spot.score).max(0.0) / (matcher.noise.good - FOUND);
            0.5 * doubt + (1.0 - spot.score)
        }
    }
}

/// From half for a pixel, to double for a block that is somewhere else altogether.
fn severity(distance: i32) -> f32 {
    let distance = distance.abs() as f32;
    0.4 + 0.1 * distance.min(8.0) + distance.min(80.0) / 100.0
}
