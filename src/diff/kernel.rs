//! One SIMD pass over both pictures. Most tiles are equal and cost only their loads.

use super::Mask;
use super::mask::WORD;
use crate::protocol::Rgba;
use crate::raster::{Picture, PixelRect};
use bytemuck::cast;
use wide::{i32x4, u8x16};

/// The pixels of one mask word, as sixteen vectors.
type Tile = [[u8; 16]; WORD as usize / 4];

/// The pixels in which a channel differs by more than `threshold`, with the top left corners aligned.
/// Pixels that only one picture has differ; pixels that are transparent in both do not.
pub fn changed_pixels(first: &Picture, second: &Picture, threshold: u8) -> Mask {
    let shared = first.bounds().intersection(second.bounds());
    let mut mask = Mask::new(first.width().max(second.width()), first.height().max(second.height()));
    let threshold = u8x16::splat(threshold);
    for y in shared.rows() {
        let (tiles, rest) = first.row(y)[shared.span()].as_flattened().as_chunks::<256>();
        let (other_tiles, other_rest) = second.row(y)[shared.span()].as_flattened().as_chunks::<256>();
        let words = mask.row_mut(y);
        for ((word, tile), other) in words.iter_mut().zip(tiles).zip(other_tiles) {
            let (tile, other) = (bytemuck::cast_ref(tile), bytemuck::cast_ref(other));
            if !are_equal(tile, other) {
                *word = changed_bits(tile, other, threshold);
            }
        }
        // A fold is vectorised, and `!=` is not.
        if rest.iter().zip(other_rest).fold(0, |differences, (a, b)| differences | (a ^ b)) != 0 {
            words[tiles.len()] = changed_bits(&padded(rest), &padded(other_rest), threshold);
        }
    }
    for bounds in [first.bounds(), second.bounds()] {
        mask.set(PixelRect { left: shared.right, ..bounds });
        mask.set(PixelRect { top: shared.bottom, ..bounds });
    }
    mask
}

#[inline(always)]
fn are_equal(tile: &Tile, other: &Tile) -> bool {
    let mut differences = u8x16::splat(0);
    for (&four, &other_four) in tile.iter().zip(other) {
        differences |= u8x16::from_array(four) ^ u8x16::from_array(other_four);
    }
    cast::<_, [u64; 2]>(differences) == [0, 0]
}

// Out of line, or the compiler keeps the equality test's 32 vectors for it, and spills them for every tile.
#[inline(never)]
fn changed_bits(tile: &Tile, other: &Tile, threshold: u8x16) -> u64 {
    const OPAQUE_BLACK: Rgba = [0, 0, 0, 255];
    let (zero, alpha) = (i32x4::splat(0), cast::<_, u8x16>([OPAQUE_BLACK; 4]));
    let mut unchanged = 0;
    for (index, (&four, &other_four)) in tile.iter().zip(other).enumerate() {
        let (a, b) = (u8x16::from_array(four), u8x16::from_array(other_four));
        let excess = (a.saturating_sub(b) | b.saturating_sub(a)).saturating_sub(threshold);
        let same = cast::<_, i32x4>(excess).simd_eq(zero) | cast::<_, i32x4>((a | b) & alpha).simd_eq(zero);
        unchanged |= u64::from(same.to_bitmask()) << (index * 4);
    }
    !unchanged
}

fn padded(bytes: &[u8]) -> Tile {
    let mut tile = Tile::default();
    tile.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
    tile
}
