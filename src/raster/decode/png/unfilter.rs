//! Undoes PNG's row filters four pixels at a time, and widens RGB to RGBA on the way.

use bytemuck::cast;
use wide::{i8x16, u8x16};

/// Four RGBA pixels.
type Group = u8x16;
pub const GROUP_BYTES: usize = size_of::<Group>();

pub struct Rows<const CHANNELS: usize> {
    /// The latest row, which the next one replaces in place.
    groups: Vec<Group>,
}

impl<const CHANNELS: usize> Rows<CHANNELS> {
    /// What lies outside the picture. For RGB it is opaque, and so every filter predicts an opaque pixel.
    const OUTSIDE: Group = {
        let alpha = if CHANNELS == 3 { 255 } else { 0 };
        Group::from_array([0, 0, 0, alpha, 0, 0, 0, alpha, 0, 0, 0, alpha, 0, 0, 0, alpha])
    };

    pub fn new(width: usize) -> Self {
        Self { groups: vec![Self::OUTSIDE; width.div_ceil(4)] }
    }

    /// Adds the next row to `rgba`, with up to three spare pixels at its end; `None` if there is no such filter.
    /// `bytes` must go on for `GROUP_BYTES` past the row.
    #[inline(always)]
    pub fn next(&mut self, filter: u8, bytes: &[u8], rgba: &mut Vec<u8>) -> Option<()> {
        match filter {
            0 => self.each(bytes, rgba, |residual, _, _, _| residual + Self::OUTSIDE),
            1 => self.each(bytes, rgba, undo_sub),
            2 => self.each(bytes, rgba, |residual, _, above, _| residual + above),
            3 => self.each(bytes, rgba, |residual, left, above, _| {
                settle(residual, left, |left| mean(left, above))
            }),
            4 => self.each(bytes, rgba, undo_paeth),
            _ => return None,
        }
        Some(())
    }

    /// `undo` takes a group's residual, and the groups to its left, above it and above that left one.
    #[inline(always)]
    fn each(&mut self, bytes: &[u8], rgba: &mut Vec<u8>, undo: impl Fn(Group, Group, Group, Group) -> Group) {
        let (mut left, mut corner) = (Self::OUTSIDE, Self::OUTSIDE);
        for (group, &packed) in self.groups.iter_mut().zip(bytes.array_windows().step_by(4 * CHANNELS)) {
            let residual =
                if CHANNELS == 3 { widened(Group::from_array(packed)) } else { Group::from_array(packed) };
            left = undo(residual, left, *group, corner);
            corner = std::mem::replace(group, left);
            // Here and not after the row, so that memory takes it while the next group is worked out.
            rgba.extend_from_slice(&left.to_array());
        }
    }
}

/// Four RGB pixels as RGBA, with an alpha of zero.
#[inline(always)]
fn widened(packed: Group) -> Group {
    let order = Group::from_array([0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0]);
    packed.shuffle(order) & cast::<_, Group>([[255u8, 255, 255, 0]; 4])
}

/// The pixel to the left of each one in `group`.
#[inline(always)]
fn lefts(before: Group, group: Group) -> Group {
    let ([.., last], [first, second, third, _]) = (cast::<_, [u32; 4]>(before), cast::<_, [u32; 4]>(group));
    cast([last, first, second, third])
}

/// Each pixel is predicted from the one to its left, so each round gets one more of the four right.
#[inline(always)]
fn settle(residual: Group, before: Group, predict: impl Fn(Group) -> Group) -> Group {
    (0..4).fold(before, |group, _| residual + predict(lefts(before, group)))
}

/// A running sum, of which only the last step waits for the group before.
#[inline(always)]
fn undo_sub(residual: Group, before: Group, _: Group, _: Group) -> Group {
    let pairs = residual + lefts(Group::splat(0), residual);
    let ([first, second, ..], [.., last]) = (cast::<_, [u32; 4]>(pairs), cast::<_, [u32; 4]>(before));
    pairs + cast::<_, Group>([0, 0, first, second]) + cast::<_, Group>([last; 4])
}

#[inline(always)]
fn mean(a: Group, b: Group) -> Group {
    (a & b) + ((a ^ b) >> 1)
}

#[inline(always)]
fn undo_paeth(residual: Group, before: Group, above: Group, above_before: Group) -> Group {
    let corners = lefts(above_before, above);
    // Where the left pixel equals the corner, Paeth predicts the one above. Most of a page is like that.
    let guess = residual + above;
    if lefts(before, guess) == corners {
        return guess;
    }
    settle(residual, before, paeth(above, corners))
}

/// Predicts from the left pixel whichever of the three is nearest to `left + above - corner`.
///
/// Each pixel waits for the one to its left, so all that does not depend on that one is worked out first. Where `above`
/// is at least `corner`, a falling `left` gives itself, then `above`, then `corner`, then itself again. Elsewhere the
/// same holds for the inverted levels.
#[inline(always)]
fn paeth(above: Group, corner: Group) -> impl Fn(Group) -> Group {
    let inversion = !above.max(corner).simd_eq(above);
    let (high, low) = (above ^ inversion, corner ^ inversion);
    let step = high - low;
    let lowest = low.saturating_sub(step).saturating_sub(step.saturating_sub(Group::splat(1)));
    // WebAssembly compares signed bytes in one instruction.
    let sign = Group::splat(0x80);
    let [first, second, third] = [high ^ sign, low.saturating_sub(step >> 1) ^ sign, lowest ^ sign];
    let to_signed = inversion ^ sign;
    move |left| {
        let level = cast::<_, i8x16>(left ^ to_signed);
        let under = |bound: Group| cast::<_, Group>(level.simd_lt(cast::<_, i8x16>(bound)));
        (left ^ (under(first) & (left ^ above)))
            ^ ((under(second) & (above ^ corner)) ^ (under(third) & (corner ^ left)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paeth_is_the_standards_for_every_input() {
        for (left, above) in (0..=255u8).flat_map(|left| (0..=255u8).map(move |above| (left, above))) {
            for corners in std::array::from_fn::<u8, 256, _>(|level| level as u8).as_chunks::<16>().0 {
                let nearest = |corner: u8| {
                    let estimate = i32::from(left) + i32::from(above) - i32::from(corner);
                    [left, above, corner].into_iter().min_by_key(|&level| estimate.abs_diff(level.into()))
                };
                let ours = paeth(Group::splat(above), Group::from_array(*corners))(Group::splat(left));
                assert_eq!(ours.to_array().map(Some), corners.map(nearest));
            }
        }
    }
}
