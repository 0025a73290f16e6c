//! A flat colour that takes far more of the frame than it ever has. Panels and dialogs do that too, but bring
//! their text, borders and icons with them.

use super::border::is_letterboxed;
use super::{Normal, Survey, Symptom, describe_color};
use crate::order::Order;
use crate::protocol::{GlitchKind, Rgba};
use crate::watch::glance::{AREA, Color, DISTINCT, Glance, HEIGHT, WIDTH, cell_of, distance, pixels_in};
use crate::watch::heat::{CELLS, Heat};

/// Colours are counted at four bits a channel.
const LEVELS: usize = 16;
/// How far compression moves a flat colour, of 255.
pub const FLAT: u8 = 3;
/// What engines put in for what they could not load. Art hardly uses the first, and the others mostly for text.
const MAGENTA: Color = [255, 0, 255];
const PRIMARIES: [Color; 4] = [[0, 255, 255], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
/// The least that must appear at once, in pixels of the glance: of an ordinary colour, and of one of those.
const LEAST_PIXELS: u32 = (AREA / 125) as u32;
const LEAST_FALLBACK_PIXELS: u32 = (AREA / 700) as u32;
/// A square of seven pixels has this share of flat ones.
const SOLID: f32 = 0.7;
/// How many times its usual most it must be.
const EXCESS: f32 = 1.5;
/// A block may enclose this share of new pixels of other colours, for the sprites that move over it.
const MOST_CONTENT: f32 = 0.015;
/// This many new strokes thinner than this, in pixels of the glance, are a few words, however large their panel.
const FEWEST_STROKES: usize = 20;
const STROKE: usize = 5;
/// The share of the frame's edges outside it that must have been there before.
const SCENE_KEPT: f32 = 0.75;

/// How many pixels of each colour are like their right and lower neighbours.
pub struct Flats(Vec<u32>);

impl Default for Flats {
    fn default() -> Self {
        Self(vec![0; LEVELS.pow(3)])
    }
}

fn bin_of<const CHANNELS: usize>(pixel: [u8; CHANNELS]) -> usize {
    pixel[..3].iter().fold(0, |bin, &level| bin * LEVELS + usize::from(level) / LEVELS)
}

fn flat_pixels(glance: &Glance) -> impl Iterator<Item = (usize, Rgba)> {
    let pixels = glance.pixels();
    let with_neighbours = pixels.iter().zip(&pixels[1..]).zip(&pixels[WIDTH..]).enumerate();
    with_neighbours
        .filter(|&(_, ((&own, &right), &below))| distance(own, right).max(distance(own, below)) <= FLAT)
        .map(|(at, ((&own, _), _))| (at, own))
}

impl Flats {
    pub fn of(glance: &Glance) -> Self {
        let mut flats = Self::default();
        flat_pixels(glance).for_each(|(_, pixel)| flats.0[bin_of(pixel)] += 1);
        flats
    }

    pub fn raise_to(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(most, &count)| *most = count.max(*most));
    }

    pub fn near(&self, color: Color) -> u32 {
        self.around(bin_of(color))
    }

    /// The count of a colour and of those next to it, into which a fade or a light may move it.
    fn around(&self, bin: usize) -> u32 {
        let near = |level: usize| level.saturating_sub(1)..(level + 2).min(LEVELS);
        let rows = near(bin / LEVELS / LEVELS)
            .flat_map(|red| near(bin / LEVELS % LEVELS).map(move |green| red * LEVELS + green));
        rows.map(|row| self.0[row * LEVELS..][near(bin % LEVELS)].iter().sum::<u32>()).sum()
    }
}

fn is_about(color: Color, pure: Color) -> bool {
    distance(color, pure) < LEVELS as u8
}

fn is_primary(color: Color) -> bool {
    PRIMARIES.iter().any(|&primary| is_about(color, primary))
}

/// Whether its `flats` are most of the colour's pixels, which those of letters are not.
fn is_solid(color: Color, flats: u32, glance: &Glance) -> bool {
    let all = glance.pixels().iter().filter(|&&pixel| distance(pixel, color) <= FLAT).count();
    flats as f32 >= all as f32 * SOLID
}

pub struct Block {
    color: Color,
    bin: usize,
    /// With fewer pixels than this, it has gone.
    least: u32,
    /// Where the game had this colour of its own.
    native: Heat,
}

impl Block {
    pub fn begins(before: &Survey, now: &Survey, normal: &Normal) -> Option<Self> {
        let gain = |bin: usize| now.flats.0[bin].saturating_sub(before.flats.0[bin]);
        let mut risen: Vec<usize> =
            (0..LEVELS.pow(3)).filter(|&bin| gain(bin) >= LEAST_FALLBACK_PIXELS).collect();
        risen.order_by_key(|&bin| std::cmp::Reverse(gain(bin)));
        risen.into_iter().take(4).find_map(|bin| Self::of_color(bin, before, now, normal))
    }

    fn of_color(bin: usize, before: &Survey, now: &Survey, normal: &Normal) -> Option<Self> {
        let (count, earlier) = (now.flats.0[bin], before.flats.around(bin));
        let gain = now.flats.around(bin).saturating_sub(earlier).min(count);
        let is_unusual = now.flats.around(bin) as f32 >= normal.flats.around(bin) as f32 * EXCESS;
        if gain < LEAST_FALLBACK_PIXELS || !is_unusual {
            return None;
        }
        let color = commonest(&now.glance, bin)?;
        if is_letterboxed(&now.glance, color) && !is_letterboxed(&before.glance, color) {
            return None;
        }
        let is_sure = normal.flats.around(bin) < LEAST_FALLBACK_PIXELS / 2
            && (is_about(color, MAGENTA) || is_primary(color) && is_solid(color, count, &now.glance));
        let is_bare = || gain >= LEAST_PIXELS && is_bare(color, &before.glance, &now.glance);
        let native = cells_of(color, &before.glance);
        (is_sure || is_bare()).then(|| Self {
            color,
            bin,
            least: before.flats.0[bin] + gain / if is_sure { 6 } else { 2 },
            native,
        })
    }
}

/// The colour that most of a bin's flat pixels have exactly, unless they make a gradient.
fn commonest(glance: &Glance, bin: usize) -> Option<Color> {
    let mut colors: Vec<Rgba> =
        flat_pixels(glance).map(|(_, pixel)| pixel).filter(|&pixel| bin_of(pixel) == bin).collect();
    colors.sort_unstable();
    let [red, green, blue, _] = *colors.get(colors.len() / 2)?;
    let alike = colors.iter().filter(|&&pixel| distance(pixel, [red, green, blue]) <= FLAT).count();
    (alike * 10 >= colors.len() * 7).then_some([red, green, blue])
}

fn cells_of(color: Color, glance: &Glance) -> Heat {
    let mut counts = [0; CELLS];
    flat_pixels(glance)
        .filter(|&(_, pixel)| distance(pixel, color) <= FLAT)
        .for_each(|(at, _)| counts[cell_of(at)] += 1);
    Heat::of(|cell| counts[cell] >= 4)
}

/// Whether the colour came alone: with nothing new on it, and the old scene around it.
fn is_bare(color: Color, before: &Glance, now: &Glance) -> bool {
    let (old, new) = (before.pixels(), now.pixels());
    let is_block: Vec<bool> =
        (0..AREA).map(|at| distance(new[at], color) <= FLAT && distance(old[at], color) > FLAT).collect();
    let across = spans(HEIGHT, WIDTH, |y, x| is_block[y * WIDTH + x]);
    let down = spans(WIDTH, HEIGHT, |x, y| is_block[y * WIDTH + x]);
    let is_enclosed =
        |at: usize| across[at / WIDTH].contains(&(at % WIDTH)) && down[at % WIDTH].contains(&(at / WIDTH));
    let is_new = |at: usize| distance(new[at], color) >= DISTINCT && !was_near(new[at], at, old);
    // Dark text on a panel over a dark sky has no new colour, but a new outline.
    let is_cut_in = |at: usize| {
        is_block[at - 1] && distance(new[at], color) >= DISTINCT && distance(old[at], old[at - 1]) <= FLAT
    };
    let content = (1..AREA).filter(|&at| is_enclosed(at) && (is_new(at) || is_cut_in(at))).count();
    let is_stroke =
        |&at: &usize| is_enclosed(at) && is_cut_in(at) && is_block[at..at + STROKE].contains(&true);
    let has_text = (1..AREA - STROKE).filter(is_stroke).count() >= FEWEST_STROKES;
    let size = is_block.iter().filter(|&&is| is).count();

    let rest: Vec<usize> = (0..CELLS)
        .filter(|&cell| now.cells[cell].edges > 0)
        .flat_map(pixels_in)
        .filter(|&at| !is_block[at])
        .collect();
    let kept = rest.iter().filter(|&&at| was_near(new[at], at, old)).count();
    !has_text && content as f32 <= size as f32 * MOST_CONTENT && kept as f32 >= rest.len() as f32 * SCENE_KEPT
}

/// For each line, the stretch from its first marked pixel to its last.
fn spans(
    lines: usize,
    length: usize,
    is_marked: impl Fn(usize, usize) -> bool,
) -> Vec<std::ops::Range<usize>> {
    let span = |line| {
        let mut marked = (0..length).filter(|&at| is_marked(line, at));
        marked.next().map_or(0..0, |first| first..marked.next_back().unwrap_or(first))
    };
    (0..lines).map(span).collect()
}

/// Whether this colour was at or close to this place, as it is when a sprite or the camera has only moved.
pub fn was_near(pixel: Rgba, at: usize, old: &[Rgba]) -> bool {
    const REACH: [isize; 7] = [0, -1, 1, -3, 3, -6, 6];
    REACH.iter().any(|&down| {
        REACH.iter().any(|&across| {
            let near = at.checked_add_signed(down * WIDTH as isize + across).and_then(|near| old.get(near));
            near.is_some_and(|&near| distance(pixel, near) < DISTINCT / 2)
        })
    })
}

impl Symptom for Block {
    fn kind(&self) -> GlitchKind {
        GlitchKind::ColorBlock
    }

    fn evidence(&self) -> String {
        format!(
            "Flat {} appeared at once, far more of it than this game had shown.",
            describe_color(self.color)
        )
    }

    fn shows(&self, now: &Survey) -> Option<Heat> {
        let cells = (now.flats.0[self.bin] >= self.least).then(|| cells_of(self.color, &now.glance))?;
        let heat = Heat::of(|cell| cells.has(cell) && !self.native.has(cell));
        (heat.count() > 0).then_some(heat)
    }

    fn color(&self) -> Option<Color> {
        Some(self.color)
    }
}
