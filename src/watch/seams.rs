//! Lines one pixel wide between tiles. A grid that belongs to the art looks the same, but comes with its scene.

use super::glance::{Glance, distance};
use super::heat::Heat;
use super::ledger::{Ledger, Sighting, Source};
use super::suspects::Suspects;
use crate::protocol::{EventKind, FrameRegion, Rgba, Sample};
use crate::raster::Picture;

/// A seam's pixel is this far from both its neighbours, of 255. Half-covered pixels let only some background in.
const CONTRAST: u8 = 14;
/// Every this many pixels along a line are tried.
const STRIDE: usize = 4;
/// A line counts where it runs for this many pixels: more than a glyph's stem.
const SHORTEST_RUN: usize = 32;
/// The share of the frame's side that a line must cover in all.
const LEAST_COVER: f32 = 0.15;
/// Fewer lines are the rules of a panel, or the walls of a corridor.
const FEWEST_LINES: usize = 5;
/// Tiles are larger than this, in pixels; hatching and scan lines are finer.
const SMALLEST_TILE: i32 = 12;
/// How many samples in a row must be without lines before new ones count, and with them afterwards.
const IN_A_ROW: u32 = 2;

/// Evenly spaced hairlines in a whole frame.
pub fn find_seams(picture: &Picture) -> Vec<FrameRegion> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let upright = hairlines(width, height, |x, y| picture.pixels()[y * width + x]);
    let level = hairlines(height, width, |y, x| picture.pixels()[y * width + x]);
    let upright = upright.into_iter().map(|Line { at, from, to }| (at, from, 1, to - from));
    let level = level.into_iter().map(|Line { at, from, to }| (from, at, to - from, 1));
    upright.chain(level).map(|(x, y, width, height)| FrameRegion { x, y, width, height }).collect()
}

struct Line {
    at: i32,
    from: i32,
    to: i32,
}

/// `pixel` takes a place across the lines, then one along them.
fn hairlines(across: usize, along: usize, pixel: impl Fn(usize, usize) -> Rgba) -> Vec<Line> {
    let line_at = |at: usize| {
        let stands_out = |step: &usize| {
            let (left, own, right) = (pixel(at - 1, *step), pixel(at, *step), pixel(at + 1, *step));
            let least = distance(own, left).min(distance(own, right));
            least >= CONTRAST && least > distance(left, right)
        };
        let hits: Vec<usize> = (0..along).step_by(STRIDE).filter(stands_out).collect();
        // One miss does not break a run: a seam vanishes where the art has its colour.
        let runs = hits.chunk_by(|a, b| b - a <= 2 * STRIDE).filter(|run| run.len() * STRIDE >= SHORTEST_RUN);
        let kept: Vec<usize> = runs.flatten().copied().collect();
        let (&from, &to) = kept.first().zip(kept.last())?;
        let is_long = (kept.len() * STRIDE) as f32 >= along as f32 * LEAST_COVER;
        is_long.then_some(Line { at: at as i32, from: from as i32, to: to as i32 + 1 })
    };
    let lines: Vec<Line> = (1..across.saturating_sub(1)).filter_map(line_at).collect();
    if is_grid(&lines) { lines } else { Vec::new() }
}

/// Whether most gaps are one same size, give or take the pixel that a fractional zoom adds.
fn is_grid(lines: &[Line]) -> bool {
    let gaps: Vec<i32> = lines.windows(2).map(|pair| pair[1].at - pair[0].at).collect();
    gaps.iter().any(|&tile| {
        let regular = gaps.iter().filter(|&&gap| (gap - tile).abs() <= 1).count();
        tile >= SMALLEST_TILE && regular + 1 >= FEWEST_LINES && 2 * regular >= gaps.len()
    })
}

#[derive(Default)]
pub struct Seams {
    /// How many samples in a row had no lines.
    clear: u32,
    /// When lines that count appeared, and how often they have been seen.
    run: Option<(f64, u32)>,
}

impl Seams {
    pub fn see(&mut self, sample: &Sample, latest: &Glance, suspects: &Suspects, ledger: &mut Ledger) {
        let Sample { time, width, height, ref seams, .. } = *sample;
        if seams.is_empty() {
            self.clear += 1;
            self.run.take_if(|_| self.clear >= IN_A_ROW);
            return;
        }
        if std::mem::take(&mut self.clear) >= IN_A_ROW && suspects.same_scene_before(time) {
            self.run = Some((time, 0));
        }
        let Some((start, seen)) = &mut self.run else { return };
        *seen += 1;
        if *seen >= IN_A_ROW {
            let heat = Heat::under(seams, (width, height));
            ledger.sight(Sighting {
                source: Source::Seams,
                kind: EventKind::Seam,
                start: *start,
                time,
                key_time: time,
                color: latest.color_under(&heat),
                heat,
                evidence: &format!(
                    "{} evenly spaced lines, one pixel wide, opened in the scene.",
                    seams.len()
                ),
            });
        }
    }
}
