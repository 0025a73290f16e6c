//! Continuous motion that stops for three seconds, with no cut and no input just before.

use super::glance::Glance;
use super::heat::Heat;
use super::ledger::{Ledger, Sighting, Source};
use crate::protocol::EventKind;
use std::collections::VecDeque;

const FROZEN_SECONDS: f64 = 3.0;
/// Motion is continuous once it has gone on for this long, with no longer gap than `GAP_SECONDS`.
const RUN_SECONDS: f64 = 2.0;
const GAP_SECONDS: f64 = 0.4;
/// A stop this soon after an input is a pause, or a character that has come to rest.
const INPUT_SECONDS: f64 = 0.5;
/// How much later than its frame an input may be told.
const JITTER_SECONDS: f64 = 0.05;
/// The end of the motion is compared with the rest of it.
const ENDING_SECONDS: f64 = 0.3;
/// An ending with less than this share of the usual motion has eased to rest.
const EASED: f32 = 0.5;
/// An ending with this many times the usual motion is a cut, or a "Game over" that has been put up.
const CUT: f32 = 2.5;

#[derive(Default)]
pub struct Freeze {
    since: f64,
    /// When the picture last changed, and by how many pixels each time.
    steps: VecDeque<(f64, usize)>,
    excused: bool,
}

impl Freeze {
    pub fn see(&mut self, before: &Glance, now: &Glance, input: Option<f64>) {
        let moved = now.moved_pixels(before);
        if moved == 0 {
            return;
        }
        if self.steps.back().is_none_or(|last| now.time - last.0 > GAP_SECONDS) || !now.shows_scene_of(before)
        {
            self.since = now.time;
        }
        self.steps.retain(|step| now.time - step.0 < RUN_SECONDS);
        self.steps.push_back((now.time, moved));
        self.excused = input.is_some_and(|input| now.time - input <= INPUT_SECONDS);
    }

    /// A pause key can arrive after the last frame, in place of the next.
    pub fn hear_input(&mut self, time: f64) {
        let mut latest = self.steps.iter().rev().map(|step| step.0);
        if let Some((last, earlier)) = latest.next().zip(latest.next()) {
            self.excused |= time - last <= last - earlier + JITTER_SECONDS;
        }
    }

    /// The stop that may just have happened has a reason.
    pub fn excuse(&mut self) {
        self.excused = true;
    }

    pub fn tick(&self, time: f64, latest: &Glance, ledger: &mut Ledger) {
        let Some(&(stopped, _)) = self.steps.back() else { return };
        let was_running = stopped - self.since >= RUN_SECONDS;
        if time - stopped < FROZEN_SECONDS || self.excused || !was_running || !self.stopped_dead(stopped) {
            return;
        }
        let heat = Heat::everywhere();
        ledger.sight(Sighting {
            source: Source::Freeze,
            kind: EventKind::Freeze,
            start: stopped,
            time,
            key_time: stopped,
            color: latest.color_under(&heat),
            heat,
            evidence: "Continuous motion stopped dead, with no cut and no input just before.",
        });
    }

    fn stopped_dead(&self, stopped: f64) -> bool {
        let mut sizes: Vec<usize> = self.steps.iter().map(|step| step.1).collect();
        sizes.sort_unstable();
        let usual = sizes[sizes.len() / 2] as f32;
        let ending = self.steps.iter().filter(|step| stopped - step.0 <= ENDING_SECONDS);
        let largest = ending.map(|step| step.1).max().unwrap_or(0) as f32;
        (usual * EASED..=usual * CUT).contains(&largest)
    }
}
