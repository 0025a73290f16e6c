//! The scene fills only part of the frame, and stops at a straight edge.

use super::lines::{LINE_COUNT, Lines, share};
use crate::raster::PixelRect;

/// How far JPEG moves a margin's colour, in grey levels.
const FLAT: u8 = 4;
/// A margin narrower than this share of the frame is trim.
const LEAST_DEPTH: f32 = 0.03;
/// A capture's outermost pixels may be mixed with the page around the canvas.
const RIM: usize = 2;
/// JPEG rings for up to a block before an edge.
const EDGE_SLACK: usize = 4;
/// Share of the lines that may run into something inside the margin, such as a score.
const MOST_INTRUDED: f32 = 0.4;
/// Share of the lines that must meet the scene right at the margin's edge. Dark scenes hide the rest.
const LEAST_STRAIGHT: f32 = 0.5;
/// One margin alone could be a night sky or a panel, so it must be straighter, and deeper than the
/// eighth that letterboxing takes.
const LEAST_STRAIGHT_ALONE: f32 = 0.85;
const LEAST_DEPTH_ALONE: f32 = 0.13;
/// A viewport scaled by one factor leaves margins this alike, as shares of their sides.
const SAME_SCALE: f32 = 0.02;
/// Share of the frame beyond which a scene in its corner or its centre is taken to fill it.
const MOST_COVERED_FROM_CORNER: f32 = 0.85;
const MOST_COVERED_FROM_CENTRE: f32 = 0.72;
/// Where more than this share of the scene is black too, black is the game's own ground.
const MOST_BLACK_INSIDE: f32 = 0.12;

#[derive(Clone, Copy)]
struct Margin {
    /// As a share of the frame.
    depth: f32,
    straight: f32,
    level: u8,
    is_empty: bool,
}

/// Left and right, then top and bottom.
type Margins = [[Option<Margin>; 2]; 2];

pub fn unused_margins(both: &[Lines; 2]) -> Option<Vec<PixelRect>> {
    let all = both.each_ref().map(|lines| [false, true].map(|at_end| margin(lines, at_end)));
    let black = all.map(|sides| sides.map(|side| side.filter(|side| side.level <= FLAT && side.is_empty)));
    let margins = if is_scaled_viewport(all) {
        all
    } else if is_black_border(black) && black_inside(&both[0], black) <= MOST_BLACK_INSIDE {
        black
    } else {
        return None;
    };
    let areas = both.iter().zip(margins).flat_map(|(lines, [start, end])| {
        let length = lines.length();
        let pixels = |side: Margin| (side.depth * length as f32).round() as usize;
        let stretches = [start.map(|side| 0..pixels(side)), end.map(|side| length - pixels(side)..length)];
        stretches.into_iter().flatten().map(|along| lines.area(along, 0..LINE_COUNT))
    });
    Some(areas.collect())
}

fn covered(margins: Margins) -> f32 {
    margins.iter().map(|sides| 1.0 - sides.iter().flatten().map(|side| side.depth).sum::<f32>()).product()
}

/// What a viewport too small leaves is the clear colour, whichever that is.
fn is_scaled_viewport(margins: Margins) -> bool {
    let [[Some(a), None] | [None, Some(a)], [Some(b), None] | [None, Some(b)]] = margins else {
        return false;
    };
    let are_alike = (a.depth - b.depth).abs() <= SAME_SCALE && a.level.abs_diff(b.level) <= FLAT;
    are_alike && covered(margins) <= MOST_COVERED_FROM_CORNER
}

/// Bars on two opposite sides alone are letterboxing, however wide.
fn is_black_border(margins: Margins) -> bool {
    match margins {
        [[Some(_), Some(_)], [Some(_), Some(_)]] => covered(margins) <= MOST_COVERED_FROM_CENTRE,
        [[Some(_), None] | [None, Some(_)], [Some(_), None] | [None, Some(_)]] => {
            covered(margins) <= MOST_COVERED_FROM_CORNER
        }
        _ => margins.iter().any(|sides| match *sides {
            [Some(side), None] | [None, Some(side)] => {
                side.depth >= LEAST_DEPTH_ALONE && side.straight >= LEAST_STRAIGHT_ALONE
            }
            _ => false,
        }),
    }
}

fn black_inside(lines: &Lines, margins: Margins) -> f32 {
    let black = lines.iter().flatten().filter(|&&level| level <= FLAT).count();
    1.0 - (1.0 - share(black, LINE_COUNT * lines.length())) / covered(margins)
}

fn margin(lines: &Lines, at_end: bool) -> Option<Margin> {
    let length = lines.length();
    let at = |line: &[u8], depth: usize| line[if at_end { length - 1 - depth } else { depth }];
    let mut outermost: Vec<u8> = lines.iter().map(|line| at(line, RIM)).collect();
    let level = *outermost.select_nth_unstable(LINE_COUNT / 2).1;
    // Lines that never leave the colour run inside a neighbouring margin, and say nothing.
    let first_change = |line| (RIM..length).find(|&depth| at(line, depth).abs_diff(level) > FLAT);
    let mut runs: Vec<usize> = lines.iter().filter_map(first_change).collect();
    runs.sort_unstable();
    let depth = *runs.get((runs.len() as f32 * MOST_INTRUDED) as usize)?;
    let at_edge = runs.iter().filter(|run| run.abs_diff(depth) <= EDGE_SLACK).count();
    let margin = Margin {
        depth: share(depth, length),
        straight: share(at_edge, runs.len()),
        level,
        is_empty: runs[0] + 2 * EDGE_SLACK >= depth,
    };
    // A scene crosses at least a third of the frame; a logo on a plain ground does not.
    let is_scene = 3 * at_edge >= LINE_COUNT;
    (is_scene && margin.depth >= LEAST_DEPTH && margin.straight >= LEAST_STRAIGHT).then_some(margin)
}
