//! One half of the frame shows the other in a mirror.

use super::lines::{EDGE_STEP, LINE_COUNT, Lines, share};
use crate::raster::PixelRect;

/// JPEG moves the two sides of a mirrored frame apart by less than this many levels.
const ALIKE: u8 = 20;
/// Least share of the pixels that must be detail. A bare shape is symmetric by design.
const LEAST_DETAIL: f32 = 0.004;
/// Most pixels that may differ from their mirror image, as a share of the detail. A symmetric arena
/// or menu still differs in its text and its players.
const MOST_UNALIKE: f32 = 0.004;
/// A line with this many edges and shades is not symmetric by design. If this share of the lines
/// are such and mirrored, the rest may differ: a score is often drawn over the mirror.
const RICH_EDGES: usize = 8;
const RICH_SHADES: usize = 64;
const LEAST_RICH_LINES: f32 = 0.5;

/// Both halves, as far as they hold detail: nothing tells the copy from the original.
pub fn mirrored_halves(lines: &Lines) -> Option<Vec<PixelRect>> {
    let length = lines.length();
    // The mirror may stand between two pixels or on either of them. Most lines of most frames differ
    // from their mirror image within a few pixels, so this is all that they cost.
    let (symmetric, part) = [0..length, 1..length, 0..length - 1]
        .map(|part| (lines.iter().filter(|line| unalike(&line[part.clone()]).next().is_none()).count(), part))
        .into_iter()
        .max_by_key(|(symmetric, _)| *symmetric)?;
    if share(symmetric, LINE_COUNT) < LEAST_RICH_LINES {
        return None;
    }
    let details: Vec<usize> =
        lines.iter().zip(lines.iter().skip(1)).map(|(before, line)| detail(before, line)).collect();
    let (mut all_unalike, mut rich_lines) = (0, 0);
    for (line, &edges) in lines.iter().skip(1).zip(&details) {
        let count = unalike(&line[part.clone()]).count();
        all_unalike += count;
        rich_lines += usize::from(count == 0 && edges >= RICH_EDGES && shades(line) >= RICH_SHADES);
    }
    let total = details.iter().sum();
    let is_exact =
        share(total, LINE_COUNT * length) >= LEAST_DETAIL && share(all_unalike, total) <= MOST_UNALIKE;
    let first = details.iter().position(|&count| count > 0)?;
    let last = details.iter().rposition(|&count| count > 0)?;
    let halves = [length / 2..length, 0..length / 2].map(|half| lines.area(half, first + 1..last + 2));
    (is_exact || share(rich_lines, LINE_COUNT) >= LEAST_RICH_LINES).then(|| halves.into())
}

/// Edges that the line before does not have too, which leaves out plain bars and frames.
fn detail(before: &[u8], line: &[u8]) -> usize {
    let is_edge = |pair: &[u8]| pair[0].abs_diff(pair[1]) > EDGE_STEP;
    line.windows(2).zip(before.windows(2)).filter(|(here, there)| is_edge(here) & !is_edge(there)).count()
}

/// The pixels that differ from their mirror image.
fn unalike(line: &[u8]) -> impl Iterator {
    line.iter().zip(line.iter().rev()).filter(|(level, twin)| level.abs_diff(**twin) > ALIKE)
}

fn shades(line: &[u8]) -> usize {
    let mut seen = [false; 256];
    for &level in line {
        seen[usize::from(level)] = true;
    }
    seen.iter().filter(|&&is_seen| is_seen).count()
}
