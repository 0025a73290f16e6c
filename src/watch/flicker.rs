//! A frame or two in which the scene is wiped, with the same scene on either side.

use super::glance::Glance;
use super::heat::Heat;
use super::ledger::{Ledger, Sighting, Source};
use crate::protocol::EventKind;
use std::collections::VecDeque;
use std::rc::Rc;

/// Anything longer is a blink that somebody designed, or a blank screen.
const MOST_FRAMES: usize = 3;
const LONGEST_SECONDS: f64 = 0.4;
/// A flash keeps at most this share of the scene's edges. Tints, shakes and muzzle flashes keep nearly all.
const EDGES_KEPT: f32 = 0.5;
/// The share of the frame that must change, unless it goes blank. Blinking sprites and labels are smaller.
const LEAST_SHARE: f32 = 0.25;
/// With fewer edges than this, a scene is one sprite, and blinks when that does.
const LEAST_EDGES: u32 = 100;

#[derive(Default)]
pub struct Flicker {
    recent: VecDeque<Rc<Glance>>,
}

fn is_wiped(scene: &Glance, flash: &Glance) -> bool {
    scene.edges >= LEAST_EDGES
        && flash.edges as f32 <= scene.edges as f32 * EDGES_KEPT
        && (flash.is_blank() || flash.changes(scene).share() >= LEAST_SHARE)
}

/// Whether one of the two could be a flash in the other.
pub fn is_leap(before: &Glance, now: &Glance) -> bool {
    is_wiped(before, now) || is_wiped(now, before)
}

impl Flicker {
    pub fn see(&mut self, now: &Rc<Glance>, ledger: &mut Ledger) {
        let wiped = self.recent.iter().rev().take_while(|flash| is_wiped(now, flash)).count();
        if let Some(scene) = self.recent.iter().rev().nth(wiped).filter(|_| wiped > 0) {
            let flash = &self.recent[self.recent.len() - wiped];
            // Sparse frames say nothing of how long the flash was.
            let is_brief =
                now.time - scene.time <= 2.0 * LONGEST_SECONDS && now.time - flash.time <= LONGEST_SECONDS;
            if is_brief && is_wiped(scene, flash) && now.shows_scene_of(scene) {
                let heat = if flash.is_blank() { Heat::everywhere() } else { flash.changes(scene) };
                let frames = if wiped == 1 { "one frame".into() } else { format!("{wiped} frames") };
                ledger.sight(Sighting {
                    source: Source::Flicker,
                    kind: EventKind::Flicker,
                    start: flash.time,
                    time: now.time,
                    key_time: flash.time,
                    color: flash.color_under(&heat),
                    heat,
                    evidence: &format!("The scene vanished for {frames}, and came back."),
                });
            }
        }
        if self.recent.len() > MOST_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(now.clone());
    }
}
