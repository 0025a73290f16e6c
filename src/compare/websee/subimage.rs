//! The cascading heuristic's search: does a crop of the page appear, pixel for pixel, in the mockup?
//!
//! Each crop is known by one distinctive corner, and one pass over the mockup's corners serves them all.

use crate::raster::{Offset, Picture, PixelRect};
use std::collections::HashMap;

/// The side of the square whose pixels make a corner's signature.
const PATCH: i32 = 3;
/// Enough of a crop's corners to find a busy one, which few places in the mockup will share.
const CORNERS_CONSIDERED: usize = 64;
/// A table this large turns away nearly every corner before the hash map is asked.
const SIEVE_BITS: u32 = 18;

/// One answer for each of `areas`, which lie on the page or are empty.
pub fn found_in(mockup: &Picture, page: &Picture, areas: &[PixelRect]) -> Vec<bool> {
    let mut crops: Vec<Crop> = areas.iter().map(|&area| Crop::new(page, area)).collect();
    let mut by_signature: HashMap<u32, Vec<(usize, Offset)>> = HashMap::new();
    let mut sieve = vec![false; 1 << SIEVE_BITS];
    let slot = |signature: u32| (signature >> (32 - SIEVE_BITS)) as usize;
    let mut plain = Vec::new();
    for (index, &area) in areas.iter().enumerate().filter(|(_, area)| !area.is_empty()) {
        match corners(page, area).take(CORNERS_CONSIDERED).max_by_key(|&corner| variety(page, corner)) {
            Some(corner) => {
                let signature = signature(page, corner);
                sieve[slot(signature)] = true;
                by_signature.entry(signature).or_default().push((index, corner));
            }
            None => plain.push(index),
        }
    }

    let mut shifts = Vec::new();
    for corner in corners(mockup, mockup.bounds()) {
        let signature = signature(mockup, corner);
        if let Some(sought) = sieve[slot(signature)].then(|| by_signature.get_mut(&signature)).flatten() {
            sought.retain(|&(index, own)| {
                let found = crops[index].lies_at(mockup, corner - own);
                if found && !shifts.contains(&(corner - own)) {
                    shifts.push(corner - own);
                }
                !found
            });
        }
    }

    // A crop without corners is a fill or a rule. It is sought where others went, and along both axes.
    for index in plain {
        let area = areas[index];
        let down = (0..mockup.height()).map(|top| Offset { x: 0, y: top - area.top });
        let across = (0..mockup.width()).map(|left| Offset { x: left - area.left, y: 0 });
        shifts.iter().copied().chain(down).chain(across).any(|shift| crops[index].lies_at(mockup, shift));
    }
    crops.iter().map(|crop| crop.found).collect()
}

struct Crop<'a> {
    page: &'a Picture,
    area: PixelRect,
    found: bool,
    /// The pixels of the page and the mockup that spoilt the last try. One of them usually spoils the next.
    spoilers: [Offset; 2],
}

impl<'a> Crop<'a> {
    fn new(page: &'a Picture, area: PixelRect) -> Self {
        Self { page, area, found: false, spoilers: [area.origin(); 2] }
    }

    fn lies_at(&mut self, mockup: &Picture, shift: Offset) -> bool {
        let (page, area, target) = (self.page, self.area, self.area.moved(shift));
        let differs = |&Offset { x, y }: &Offset| {
            area.contains(x, y) && page.get(x, y) != mockup.get(x + shift.x, y + shift.y)
        };
        if !mockup.bounds().encloses(target)
            || [self.spoilers[0], self.spoilers[1] - shift].iter().any(differs)
        {
            return false;
        }
        // From the bottom, so that the spoiler stays inside the crop for longest as the search moves down.
        let row =
            area.rows().rev().find(|&y| page.row(y)[area.span()] != mockup.row(y + shift.y)[target.span()]);
        match row.and_then(|y| area.columns().rev().map(|x| Offset { x, y }).find(differs)) {
            Some(pixel) => self.spoilers = [pixel, pixel + shift],
            None => self.found = true,
        }
        self.found
    }
}

/// The origins of the patches inside `area` whose middle differs from the pixels above and to its left.
fn corners(picture: &Picture, area: PixelRect) -> impl Iterator<Item = Offset> + '_ {
    area.grown(-1).rows().flat_map(move |y| {
        let (above, row) = (&picture.row(y - 1)[area.span()], &picture.row(y)[area.span()]);
        let triples = row.windows(PATCH as usize).zip(&above[1..]).zip(area.left..);
        let corners = triples.filter(|((triple, above), _)| triple[1] != triple[0] && triple[1] != **above);
        corners.map(move |(_, x)| Offset { x, y: y - 1 })
    })
}

fn patch(picture: &Picture, origin: Offset) -> [u32; (PATCH * PATCH) as usize] {
    let rows = [0, 1, 2].map(|row| &picture.row(origin.y + row)[origin.x as usize..][..PATCH as usize]);
    std::array::from_fn(|n| u32::from_le_bytes(rows[n / PATCH as usize][n % PATCH as usize]))
}

fn signature(picture: &Picture, origin: Offset) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b1;
    patch(picture, origin)
        .iter()
        .fold(0, |hash: u32, pixel| (hash.rotate_left(13) ^ pixel).wrapping_mul(GOLDEN_RATIO))
}

fn variety(picture: &Picture, origin: Offset) -> usize {
    let pixels = patch(picture, origin);
    (0..pixels.len()).filter(|&n| !pixels[..n].contains(&pixels[n])).count()
}
