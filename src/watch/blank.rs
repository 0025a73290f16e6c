//! A scene that drops to one flat colour. A fade gets there by degrees, and a loading screen leads elsewhere.

use super::glance::{Glance, distance};
use super::heat::Heat;
use super::ledger::{Ledger, Sighting, Source};
use crate::protocol::EventKind;
use std::rc::Rc;

/// A scene must have been steady for this long. That leaves out fades, and the screens of a game that is loading.
const STEADY_SECONDS: f64 = 1.0;
/// In a steady scene, no colour drains away: the contrast stays above this share of its peak.
const STEADY_CONTRAST: f32 = 0.7;
/// A blank that outlasts this is reported without waiting to see what follows.
const PATIENCE_SECONDS: f64 = 1.5;
/// A blank that ends in another scene within this time was a loading screen.
const LONGEST_LOAD_SECONDS: f64 = 30.0;
/// A change this soon after an input is the answer to it.
const ANSWER_SECONDS: f64 = 0.12;

struct Lapse {
    scene: Rc<Glance>,
    blank: Rc<Glance>,
    follows_input: bool,
}

#[derive(Default)]
pub struct Blank {
    /// When the scene became steady, and the contrast that it had.
    steady: Option<(f64, f32)>,
    lapse: Option<Lapse>,
}

/// The mean distance of the cells from their mean, in levels.
fn contrast(glance: &Glance) -> f32 {
    let mean = glance.color_under(&Heat::everywhere());
    let distances = glance.cells.iter().map(|cell| f32::from(distance(cell.mean, mean)));
    distances.sum::<f32>() / glance.cells.len() as f32
}

impl Blank {
    pub fn see(
        &mut self,
        before: Option<&Rc<Glance>>,
        now: &Rc<Glance>,
        input: Option<f64>,
        ledger: &mut Ledger,
    ) {
        let follows_input = input.is_some_and(|input| now.time - input <= ANSWER_SECONDS);
        if now.is_blank() {
            let was_steady = self.steady.take().is_some_and(|(since, _)| now.time - since >= STEADY_SECONDS);
            if let Some(scene) = before.filter(|_| was_steady) {
                self.lapse = Some(Lapse { scene: scene.clone(), blank: now.clone(), follows_input });
            }
            return;
        }
        let level = contrast(now);
        self.steady = Some(match self.steady {
            Some((since, peak)) if level >= peak * STEADY_CONTRAST => (since, peak.max(level)),
            _ => (now.time, level),
        });
        let Some(lapse) = self.lapse.take() else { return };
        let lasted = now.time - lapse.blank.time;
        let is_pause = lapse.follows_input && follows_input;
        if now.shows_scene_of(&lapse.scene) && !is_pause {
            self.steady = Some((now.time - STEADY_SECONDS, level));
            lapse.report(now.time, ledger);
        } else if is_pause || lasted <= LONGEST_LOAD_SECONDS {
            ledger.withdraw(Source::Blank, lapse.blank.time);
        }
    }

    pub fn tick(&self, time: f64, ledger: &mut Ledger) {
        if let Some(lapse) = self.lapse.as_ref().filter(|lapse| time - lapse.blank.time >= PATIENCE_SECONDS) {
            lapse.report(time, ledger);
        }
    }
}

impl Lapse {
    fn report(&self, time: f64, ledger: &mut Ledger) {
        ledger.sight(Sighting {
            source: Source::Blank,
            kind: EventKind::Blank,
            start: self.blank.time,
            time,
            key_time: self.blank.time,
            heat: Heat::everywhere(),
            color: self.blank.cells[0].mean,
            evidence: "The scene dropped to one flat colour, without a fade.",
        });
    }
}
