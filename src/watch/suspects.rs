//! Follows each symptom from its sudden start until it has lasted, and learns from the frames that have none.

use super::glance::Glance;
use super::heat::Heat;
use super::ledger::{Ledger, Sighting, Source};
use super::symptoms::{Normal, Survey, Symptom, beginning};
use super::trails::Trails;
use crate::protocol::EventKind;
use std::collections::VecDeque;
use std::rc::Rc;

/// Just under a tenth of a second, so that ten frames a second are all looked at.
const STEP_SECONDS: f64 = 0.09;
/// Hit flashes, explosions and wipes are over sooner than this.
const LASTING_SECONDS: f64 = 0.65;
/// A symptom may hide for this long, behind a sprite or an effect.
const HIDING_SECONDS: f64 = 0.3;
/// Until a game has been seen for this long, everything in it is new.
const LEARNING_SECONDS: f64 = 2.0;
/// What stays for this long is learnt after all, so that the rest of the game is too.
const ACCEPTED_SECONDS: f64 = 30.0;
/// How long changes are remembered for the slower checks.
const MEMORY_SECONDS: f64 = 3.0;
/// A change of scene explains what appears up to this long afterwards.
const SCENE_SECONDS: f64 = 1.5;
/// What one of this many recent frames, this far apart, showed too has merely come back.
const ALBUM_FRAMES: usize = 6;
const ALBUM_SECONDS: f64 = 0.6;
/// A leap changes this many times the cells of the step before, and a few more.
const LEAP_FACTOR: f32 = 1.3;
const LEAP_CELLS: f32 = 4.0;

struct Suspect {
    symptom: Box<dyn Symptom>,
    since: f64,
    seen: f64,
}

/// What changed between two steps.
pub struct Change {
    pub time: f64,
    pub cells: Heat,
    /// It led to another scene.
    pub is_cut: bool,
    /// It was far larger than the one before.
    pub is_leap: bool,
}

#[derive(Default)]
pub struct Suspects {
    normal: Normal,
    learning_since: Option<f64>,
    last: Option<(f64, Rc<Survey>)>,
    suspects: Vec<Suspect>,
    changes: VecDeque<Change>,
    /// A few of the last frames that were learnt from.
    album: VecDeque<Rc<Survey>>,
    trails: Trails,
}

impl Suspects {
    /// The next frame will not follow from the last. What has been learnt stays.
    pub fn lose_track(&mut self) {
        self.last = None;
        self.suspects.clear();
        self.trails = Trails::default();
    }

    pub fn tick(&mut self, time: f64, latest: &Rc<Glance>, ledger: &mut Ledger) {
        if self.last.as_ref().is_some_and(|last| time - last.0 < STEP_SECONDS) {
            return;
        }
        let now = match self.last.take() {
            Some((_, same)) if same.glance.moved_pixels(latest) == 0 => same,
            last => self.step(time, last.map(|last| last.1), Survey::of(latest.clone()), ledger),
        };
        self.follow(time, &now, ledger);
        if self.suspects.iter().all(|suspect| time - suspect.since >= ACCEPTED_SECONDS)
            && !now.glance.is_blank()
        {
            self.learn(time, &now);
        }
        self.last = Some((time, now));
    }

    /// The changes of the last few seconds, the latest first.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().rev()
    }

    pub fn has_leapt_since(&self, time: f64) -> bool {
        self.changes().any(|change| change.is_leap && change.time > time)
    }

    /// Whether the scene at `time` had been there for a while.
    pub fn same_scene_before(&self, time: f64) -> bool {
        !self.changes().any(|change| change.is_cut && change.time >= time - SCENE_SECONDS)
    }

    fn learn(&mut self, time: f64, now: &Rc<Survey>) {
        self.learning_since.get_or_insert(time);
        self.normal.learn(now);
        if self.album.back().is_none_or(|last| now.glance.time - last.glance.time >= ALBUM_SECONDS) {
            self.album.push_back(now.clone());
            self.album.drain(..self.album.len().saturating_sub(ALBUM_FRAMES));
        }
    }

    fn step(
        &mut self,
        time: f64,
        before: Option<Rc<Survey>>,
        now: Survey,
        ledger: &mut Ledger,
    ) -> Rc<Survey> {
        self.changes.retain(|change| time - change.time <= MEMORY_SECONDS);
        let Some(before) = before else {
            self.changes.push_back(Change { time, cells: Heat::everywhere(), is_cut: true, is_leap: true });
            return Rc::new(now);
        };
        let is_cut = !now.glance.shows_scene_of(&before.glance);
        let cells = now.glance.changes(&before.glance);
        let usual = self
            .changes()
            .next()
            .filter(|last| time - last.time <= SCENE_SECONDS)
            .map_or(0, |last| last.cells.count());
        let is_leap = cells.count() as f32 >= usual as f32 * LEAP_FACTOR + LEAP_CELLS;
        self.changes.push_back(Change { time, cells, is_cut, is_leap });
        if self.learning_since.is_some_and(|since| time - since >= LEARNING_SECONDS)
            && !before.glance.is_blank()
            && !now.glance.is_blank()
        {
            self.trails.see(&before.glance, &now.glance, ledger);
            self.suspect(time, &before, &now);
        }
        Rc::new(now)
    }

    fn suspect(&mut self, time: f64, before: &Survey, now: &Survey) {
        // What comes back when a glitch ends is no new one.
        let ends = |suspect: &Suspect| {
            suspect.seen - suspect.since >= LASTING_SECONDS && suspect.symptom.shows(now).is_none()
        };
        if self.suspects.iter().any(ends) {
            return;
        }
        let look = |symptom: &dyn Symptom| (symptom.kind(), symptom.color());
        let mut found = beginning(before, now, &self.normal);
        found.retain(|symptom| {
            self.suspects.iter().all(|known| look(&*known.symptom) != look(&**symptom))
                && self.album.iter().all(|earlier| symptom.shows(earlier).is_none())
        });
        let since = now.glance.time;
        self.suspects.extend(found.into_iter().map(|symptom| Suspect { symptom, since, seen: time }));
    }

    fn follow(&mut self, time: f64, now: &Survey, ledger: &mut Ledger) {
        self.suspects.retain_mut(|Suspect { symptom, since, seen }| {
            let Some(heat) = symptom.shows(now) else { return time - *seen <= HIDING_SECONDS };
            *seen = time;
            if time - *since >= LASTING_SECONDS {
                ledger.sight(Sighting {
                    source: Source::Symptom,
                    kind: EventKind::Still(symptom.kind()),
                    start: *since,
                    time,
                    key_time: time,
                    color: symptom.color().unwrap_or_else(|| now.glance.color_under(&heat)),
                    heat,
                    evidence: &symptom.evidence(),
                });
            }
            true
        });
    }
}
