//! One half of the frame shows the other in a mirror.

use super::lines::{EDGE_STEP, LINE_COUNT, Lines, share};
use crate::raster::PixelRect;

/// JPEG moves the two sides of a mirrored frame apart by less than this many levels.
const ALIKE: u8 = 20;
/// Least share of the pixels that must be detail. A bare shape is symmetric by design.
const LEAST_DETAIL: f32 = 0.004;
/// A symmetric arena or menu still differs in its text and its players. Only in art this detailed
/// is the symmetry itself beyond design, so that a score drawn over the mirror may differ.
const RICH_DETAIL: f32 = 0.08;
/// Most pixels that may differ from their mirror image, as a share of the detail.
const MOST_UNALIKE: f32 = 0.004;
const MOST_UNALIKE_IF_RICH: f32 = 0.06;

/// Both halves, as far as they hold detail: nothing tells the copy from the original.
pub fn mirrored_halves(lines: &Lines) -> Option<Vec<PixelRect>> {
    let length = lines.length();
    let details: Vec<usize> =
        lines.iter().zip(lines.iter().skip(1)).map(|(before, line)| detail(before, line)).collect();
    let total: usize = details.iter().sum();
    let most_unalike = match share(total, LINE_COUNT * length) {
        RICH_DETAIL.. => MOST_UNALIKE_IF_RICH,
        LEAST_DETAIL.. => MOST_UNALIKE,
        _ => return None,
    };
    // The mirror may stand between two pixels or on either of them.
    let is_mirrored = [0..length, 1..length, 0..length - 1].into_iter().any(|part| {
        share(lines.iter().map(|line| unalike(&line[part.clone()])).sum(), total) <= most_unalike
    });
    let first = details.iter().position(|&count| count > 0)?;
    let last = details.iter().rposition(|&count| count > 0)?;
    let halves = [length / 2..length, 0..length / 2].map(|half| lines.area(half, first + 1..last + 2));
    is_mirrored.then(|| halves.into())
}

/// Edges that the line before does not have too, which leaves out plain bars and frames.
fn detail(before: &[u8], line: &[u8]) -> usize {
    let is_edge = |pair: &[u8]| pair[0].abs_diff(pair[1]) > EDGE_STEP;
    line.windows(2).zip(before.windows(2)).filter(|(here, there)| is_edge(here) & !is_edge(there)).count()
}

fn unalike(line: &[u8]) -> usize {
    line.iter().zip(line.iter().rev()).filter(|(level, twin)| level.abs_diff(**twin) > ALIKE).count()
}
