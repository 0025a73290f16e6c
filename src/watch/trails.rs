//! Things that move over a plain background, and are no longer wiped from where they were.

use super::glance::{AREA, Color, DISTINCT, Glance, bin_of, cell_of, distance};
use super::heat::{CELLS, Heat};
use super::ledger::{Ledger, Sighting, Source};
use crate::protocol::{EventKind, GlitchKind};

/// A step shows motion from this many pixels of the glance on.
const MOVING: usize = 12;
/// Motion wipes about as much as it paints. Trails wipe less than this share, for what is drawn over them.
const WIPED_SHARE: f32 = 0.12;
/// How many steps of motion must have been wiped, and then left. A panel has slid in before that.
const WIPED_STEPS: u32 = 5;
const LEFT_STEPS: u32 = 7;
/// The least that trails must cover in that time. A bar or a line of text grows more slowly.
const LEAST_PIXELS: usize = AREA / 60;
/// Trails are over when nothing has been added for this long.
const STILL_SECONDS: f64 = 0.5;

struct Run {
    start: f64,
    grew: f64,
    steps: u32,
    pixels: usize,
    cells: [bool; CELLS],
}

#[derive(Default)]
pub struct Trails {
    /// How many steps with motion in a row wiped it.
    wiped_steps: u32,
    run: Option<Run>,
}

/// The commonest colour of the cells without edges.
fn background(glance: &Glance) -> Option<Color> {
    let plain = glance.cells.iter().filter(|cell| cell.edges == 0);
    let mut colors: Vec<u32> =
        plain.map(|cell| cell.mean).map(|[r, g, b]| u32::from_le_bytes([r, g, b, 0])).collect();
    colors.sort_unstable();
    let [red, green, blue, _] = colors.chunk_by(u32::eq).max_by_key(|same| same.len())?[0].to_le_bytes();
    Some([red, green, blue])
}

impl Trails {
    pub fn see(&mut self, before: &Glance, now: &Glance, ledger: &mut Ledger) {
        let Some(color) = background(before) else { return *self = Self::default() };
        let (mut wiped, mut foreign, mut painted) = (0, 0, Vec::new());
        for (at, (&old, &new)) in before.pixels().iter().zip(now.pixels()).enumerate() {
            if old == new || distance(old, new) < DISTINCT / 2 {
                continue;
            }
            wiped += usize::from(distance(new, color) < DISTINCT / 4);
            if distance(old, color) < DISTINCT / 4 {
                foreign += usize::from(!before.palette.has(bin_of(new)));
                painted.push(at);
            }
        }
        self.run.take_if(|run| now.time - run.grew > STILL_SECONDS);
        if wiped.max(painted.len()) < MOVING {
            return;
        }
        let is_left = (wiped as f32) < painted.len() as f32 * WIPED_SHARE;
        // Trails have the colours of what was there. A fade or a panel brings new ones.
        if !is_left || foreign * 2 > painted.len() {
            self.wiped_steps = if is_left { 0 } else { self.wiped_steps + 1 };
            self.run = None;
        } else if self.wiped_steps >= WIPED_STEPS {
            let fresh = Run { start: now.time, grew: now.time, steps: 0, pixels: 0, cells: [false; CELLS] };
            self.run.get_or_insert(fresh).grow(now, &painted, ledger);
        }
    }
}

impl Run {
    fn grow(&mut self, now: &Glance, painted: &[usize], ledger: &mut Ledger) {
        // Whatever is put up at once must not count in full.
        self.pixels += painted.len().min(LEAST_PIXELS / 4);
        (self.grew, self.steps) = (now.time, self.steps + 1);
        painted.iter().for_each(|&at| self.cells[cell_of(at)] = true);
        if self.steps >= LEFT_STEPS && self.pixels >= LEAST_PIXELS {
            let heat = Heat::of(|cell| self.cells[cell]);
            ledger.sight(Sighting {
                source: Source::Symptom,
                kind: EventKind::Still(GlitchKind::Overlay),
                start: self.start,
                time: now.time,
                key_time: now.time,
                color: now.color_under(&heat),
                heat,
                evidence: "What moves began to leave trails, as when the canvas is not cleared.",
            });
        }
    }
}
