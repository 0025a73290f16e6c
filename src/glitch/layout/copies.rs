//! An area is copied exactly beside itself, and the copy cuts through the art.
//!
//! Tiles and scrolling backgrounds repeat exactly too, but they are drawn to join up.

use super::lines::{EDGE_STEP, Lines, share};
use crate::raster::PixelRect;
use std::ops::Range;

/// Eight levels, a pixel apart, identify a place on a line.
const KEY_REACH: usize = 16;
const PLACE_BITS: u64 = (1 << 24) - 1;
/// Repeats closer together than this share of the frame are tiles or letters.
const LEAST_PERIOD: f32 = 1.0 / 16.0;
/// Share of all the frame's repeats that must have the one period. Tile maps have many.
const LEAST_AGREEMENT: f32 = 0.7;
const FEWEST_REPEATS: usize = 30;
const FEWEST_LINES: usize = 8;
/// The repeats must lie at this many places along the lines. Those of a road's lanes lie at one or two.
const FEWEST_PLACES: usize = 6;
/// Share of the area that must equal its copy.
const LEAST_EQUAL: f32 = 0.95;
/// Share of the lines that must break at the seam, and how many times more than in the busiest
/// twentieth of the area.
const LEAST_BROKEN: f32 = 0.3;
const SEAM_CONTRAST: f32 = 2.0;

struct Repeat {
    line: usize,
    at: usize,
    period: usize,
}

pub fn copied_area(lines: &Lines) -> Option<PixelRect> {
    let mut repeats = repeats_in(lines);
    let all = repeats.len();
    let mut votes = vec![0; lines.length()];
    for repeat in &repeats {
        votes[repeat.period] += 1;
    }
    let shortest = (LEAST_PERIOD * lines.length() as f32) as usize;
    let period = (shortest..lines.length()).max_by_key(|&period| votes[period])?;
    repeats.retain(|repeat| repeat.period == period);
    let places: Vec<usize> = repeats.iter().map(|repeat| repeat.at).collect();
    if repeats.len() < FEWEST_REPEATS
        || share(repeats.len(), all) < LEAST_AGREEMENT
        || distinct(places.clone()) < FEWEST_PLACES
    {
        return None;
    }
    let band = bulk(repeats.iter().map(|repeat| repeat.line).collect());
    let original = bulk(places);
    let rows: Vec<&[u8]> = lines.iter().take(band.end).skip(band.start).collect();
    let equal_in = |row: &&[u8]| original.clone().filter(|&at| row[at] == row[at + period]).count();
    let equal = share(rows.iter().map(equal_in).sum(), rows.len() * original.len());
    let both = original.start..original.end + period;
    let is_copy = rows.len() >= FEWEST_LINES && equal >= LEAST_EQUAL && has_seam(&rows, both.clone());
    is_copy.then(|| lines.area(both, band))
}

/// Edges that come again on their line with the same surroundings.
fn repeats_in(lines: &Lines) -> Vec<Repeat> {
    let mut repeats = Vec::new();
    let mut edges = vec![0; lines.length()];
    for (line, levels) in lines.iter().enumerate() {
        // Without a branch, which noise would defeat.
        let mut count = 0;
        for (at, near) in levels.windows(KEY_REACH).enumerate() {
            let (before, level) = (near[KEY_REACH / 2 - 1], near[KEY_REACH / 2]);
            edges[count] = at;
            // An eighth of the edges is enough, if a copy has the same eighth as its original.
            count += usize::from((level.abs_diff(before) > EDGE_STEP / 2) & level.is_multiple_of(8));
        }
        // A hash of the surroundings above the place, so that plain numbers are sorted.
        let keyed = |&at: &usize| {
            let near = &levels[at..at + KEY_REACH];
            let key = u64::from_le_bytes(std::array::from_fn(|step| near[2 * step]));
            key.wrapping_mul(0x9e37_79b9_7f4a_7c15) & !PLACE_BITS | at as u64
        };
        let mut places: Vec<u64> = edges[..count].iter().map(keyed).collect();
        places.sort_unstable();
        for pair in places.windows(2).filter(|pair| (pair[0] ^ pair[1]) & !PLACE_BITS == 0) {
            repeats.push(Repeat {
                line,
                at: (pair[0] & PLACE_BITS) as usize,
                period: (pair[1] - pair[0]) as usize,
            });
        }
    }
    repeats
}

fn distinct(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values.chunk_by(usize::eq).count()
}

/// The range of the values but for a stray twentieth at each end.
fn bulk(mut values: Vec<usize>) -> Range<usize> {
    values.sort_unstable();
    let strays = values.len() / 20;
    values[strays]..values[values.len() - 1 - strays] + 1
}

/// A seam is a straight cut with changing art on both sides. A drawn edge has a plain side.
fn has_seam(rows: &[&[u8]], along: Range<usize>) -> bool {
    let is_broken = |pair: &[&[u8]], at: usize| {
        let changes = |at: usize| pair[0][at] != pair[1][at];
        let step = |at: usize| u16::from(pair[1][at].abs_diff(pair[1][at - 1]));
        step(at) > step(at - 1) + step(at + 1) + 1 && changes(at) && changes(at - 1)
    };
    let mut breaks: Vec<usize> =
        along.skip(2).map(|at| rows.windows(2).filter(|pair| is_broken(pair, at)).count()).collect();
    breaks.sort_unstable();
    let (seam, busy) = (breaks[breaks.len() - 1], breaks[breaks.len() * 19 / 20]);
    share(seam, rows.len() - 1) >= LEAST_BROKEN && share(seam, busy) >= SEAM_CONTRAST
}
