//! Turns the frames of a running game into events. It has no clock: every call is told the time, in seconds.
//!
//! Each frame arrives as a small [`GLANCE`], for the checks that must miss none. Ten times a second the latest
//! is searched for symptoms that this game has not shown before. Twice a second the host is asked for a
//! [`Sample`] of the whole frame. Every check reports to the ledger, which makes one event of each glitch.

mod blank;
mod clues;
mod diagnosis;
mod flicker;
mod freeze;
mod glance;
mod heat;
mod ledger;
mod opinion;
mod seams;
mod suspects;
mod symptoms;
mod trails;

pub use glance::GLANCE;
pub use seams::find_seams;

use crate::Result;
use crate::protocol::{Due, EventChanges, EventKind, Look, Sample, Signal};
use crate::raster::Picture;
use glance::Glance;
use heat::Heat;
use ledger::{Ledger, Sighting, Source};
use std::rc::Rc;

/// Two samples then fall within any glitch that lasts a second.
const SAMPLE_SECONDS: f64 = 0.45;

#[derive(Default)]
pub struct Watcher {
    ledger: Ledger,
    checks: Checks,
    suspects: suspects::Suspects,
    opinion: opinion::Opinion,
    hidden: bool,
    context_lost_at: Option<f64>,
    last_input: Option<f64>,
    last_sample: Option<f64>,
}

/// The checks that start afresh after a gap in the frames.
#[derive(Default)]
struct Checks {
    latest: Option<Rc<Glance>>,
    flicker: flicker::Flicker,
    blank: blank::Blank,
    freeze: freeze::Freeze,
    seams: seams::Seams,
}

impl Watcher {
    /// Events are numbered from `first_id`, so that a recording can go on after a reload.
    pub fn new(first_id: u32) -> Self {
        Self { ledger: Ledger::numbered_from(first_id), ..Self::default() }
    }

    /// Events that look like one of these are not reported.
    pub fn set_intended(&mut self, looks: Vec<Look>) {
        self.ledger.intended = looks;
    }

    /// Takes a frame of `canvas` pixels, point-sampled to [`GLANCE`]. Returns whether it changed so much that a
    /// clip should not skip it.
    pub fn frame(&mut self, time: f64, glance: Picture, canvas: (i32, i32)) -> Result<bool> {
        let now = Rc::new(Glance::new(time, glance)?);
        if self.ledger.resize(time, canvas) {
            // A canvas is wiped when it is resized, and its scene laid out anew.
            self.start_afresh();
        }
        if self.hidden || self.context_lost_at.is_some() {
            return Ok(false);
        }
        let Checks { latest, flicker, blank, freeze, .. } = &mut self.checks;
        let before = latest.replace(now.clone());
        flicker.see(&now, &mut self.ledger);
        blank.see(before.as_ref(), &now, self.last_input, &mut self.ledger);
        if let Some(before) = &before {
            freeze.see(before, &now, self.last_input);
        }
        self.tick(time);
        Ok(before.is_none_or(|before| flicker::is_leap(&before, &now)))
    }

    /// Lets time pass. Call it several times a second, since a game that has stopped sends no frames.
    pub fn tick(&mut self, time: f64) {
        if let Some(since) = self.context_lost_at {
            self.sight_whole(
                Source::Context,
                EventKind::ContextLost,
                since,
                time,
                "The canvas lost its context.",
            );
        }
        if let Some(latest) = &self.checks.latest {
            self.checks.blank.tick(time, &mut self.ledger);
            self.checks.freeze.tick(time, latest, &mut self.ledger);
            self.suspects.tick(time, latest, &mut self.ledger);
        }
        self.ledger.tick(time);
    }

    pub fn signal(&mut self, time: f64, signal: Signal) {
        self.ledger.clues.hear(time, &signal);
        match signal {
            Signal::Input => {
                self.last_input = Some(time);
                self.checks.freeze.hear_input(time);
            }
            Signal::Covered => self.checks.freeze.excuse(),
            Signal::Hidden | Signal::Shown => {
                self.hidden = signal == Signal::Hidden;
                self.start_afresh();
            }
            Signal::ContextLost => {
                self.context_lost_at.get_or_insert(time);
                self.start_afresh();
            }
            Signal::ContextRestored => {
                self.tick(time);
                self.context_lost_at = None;
            }
            Signal::Marked => {
                self.sight_whole(Source::Player, EventKind::Marked, time, time, "Marked by the player.")
            }
            Signal::AssetFailed { .. } | Signal::Error { .. } | Signal::Tally { .. } => {}
        }
        self.tick(time);
    }

    /// What the latest frame should be inspected for, if anything. Ask only when it can be done at once.
    pub fn take_due(&mut self, time: f64) -> Option<Due> {
        let latest = self.checks.latest.as_ref().filter(|latest| !latest.is_blank())?;
        if self.last_sample.is_some_and(|last| time - last < SAMPLE_SECONDS) {
            return None;
        }
        self.last_sample = Some(time);
        let wanted = self.opinion.wants(time, latest, &self.suspects);
        Some(if wanted { Due::SeamsAndModel } else { Due::Seams })
    }

    pub fn sampled(&mut self, sample: &Sample) {
        let Some(latest) = &self.checks.latest else { return };
        self.checks.seams.see(sample, latest, &self.suspects, &mut self.ledger);
        self.opinion.hear(sample, &self.suspects, &mut self.ledger);
    }

    /// Ends every event, as watching stops.
    pub fn finish(&mut self, time: f64) {
        self.tick(time);
        self.ledger.close_all();
    }

    pub fn take_changes(&mut self) -> EventChanges {
        self.ledger.take_changes()
    }

    /// `frame` under the heat map of an event that has just been reported.
    pub fn paint_heat(&self, id: u32, frame: Picture) -> Result<Picture> {
        self.ledger.heat_of(id).unwrap_or(&Heat::default()).paint(frame)
    }

    fn start_afresh(&mut self) {
        self.checks = Checks::default();
        self.suspects.lose_track();
    }

    fn sight_whole(&mut self, source: Source, kind: EventKind, start: f64, time: f64, evidence: &str) {
        let heat = Heat::everywhere();
        let sighting = Sighting { source, kind, start, time, key_time: start, heat, color: [0; 3], evidence };
        self.ledger.sight(sighting);
    }
}
