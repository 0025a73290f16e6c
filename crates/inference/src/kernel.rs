//! The matrix product in which a convolutional network spends most of its time.
//!
//! tract's own kernel keeps an 8×8 tile in sixteen vectors. Browsers on x86 have fewer registers than that, so it
//! spills on every term. This one sums half the tile at a time, and leaves only rare fused steps to tract's.
#![allow(unsafe_code, reason = "tract hands a kernel its operands as raw pointers")]

use linalg::mmm::{DynKernel, FusedKerSpec, MatMatMulKer, OutputStoreKer};
use linalg::wasm::wasm_f32_8x8;
use std::arch::wasm32::{
    f32x4_add, f32x4_mul, f32x4_pmax, f32x4_splat, i32x4_shuffle, v128, v128_load, v128_store,
};
use std::slice::from_raw_parts;
use tract_onnx::prelude::DatumType;
use tract_onnx::tract_core::tract_linalg as linalg;

const NAME: &str = "pixelblame_f32_8x8";
const SIDE: usize = 8;
const F32: usize = size_of::<f32>();

type Row = [v128; 2];
type Tile = [Row; SIDE];

/// Four rows of the tile, from `FIRST` on. `a` and `b` hold eight numbers for each term of the sum.
#[inline(never)]
fn half_tile<const FIRST: usize>(a: &[[f32; SIDE]], b: &[[f32; SIDE]], tile: &mut Tile) {
    let mut sums = [[f32x4_splat(0.0); 2]; SIDE / 2];
    // Unrolled, this is slower: the browser then loads ahead, and spills.
    for (a, b) in a.iter().zip(b) {
        let b = unsafe { b.as_ptr().cast::<Row>().read_unaligned() };
        for (sums, &factor) in sums.iter_mut().zip(&a[FIRST..]) {
            let add = |half: usize| f32x4_add(sums[half], f32x4_mul(f32x4_splat(factor), b[half]));
            *sums = [add(0), add(1)];
        }
    }
    tile[FIRST..][..SIDE / 2].copy_from_slice(&sums);
}

/// `change` is given a vector with its row, and which half of the row it is.
fn update(tile: &mut Tile, change: impl Fn(v128, usize, usize) -> v128) {
    for (row, halves) in tile.iter_mut().enumerate() {
        *halves = [change(halves[0], row, 0), change(halves[1], row, 1)];
    }
}

/// Four rows of four become four columns.
fn transposed([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let zip = |a, b| [i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b)];
    let ([low_ac, high_ac], [low_bd, high_bd]) = (zip(a, c), zip(b, d));
    let ([first, second], [third, fourth]) = (zip(low_ac, low_bd), zip(high_ac, high_bd));
    [first, second, third, fourth]
}

fn is_contiguous(OutputStoreKer { item_size, row_byte_stride, col_byte_stride, .. }: OutputStoreKer) -> bool {
    item_size == F32 && (row_byte_stride == F32 as isize || col_byte_stride == F32 as isize)
}

/// # Safety
/// `target` must have room for a tile, and be contiguous one way or the other.
unsafe fn store(tile: &Tile, target: OutputStoreKer) {
    let write = |row: usize, column: usize, four: v128| unsafe {
        let offset = row as isize * target.row_byte_stride + column as isize * target.col_byte_stride;
        v128_store(target.ptr.offset(offset).cast(), four);
    };
    if target.col_byte_stride == F32 as isize {
        for (row, &[left, right]) in tile.iter().enumerate() {
            write(row, 0, left);
            write(row, 4, right);
        }
        return;
    }
    for (top, [a, b, c, d]) in [0, 4].into_iter().zip(tile.as_chunks().0) {
        for half in 0..2 {
            for (column, &four) in transposed([a[half], b[half], c[half], d[half]]).iter().enumerate() {
                write(top, 4 * half + column, four);
            }
        }
    }
}

/// # Safety
/// As for any of tract's kernels, the steps must point to packed panels and tiles of this kernel's size.
unsafe fn run(steps: &[FusedKerSpec<f32>]) -> isize {
    use FusedKerSpec::*;
    let &[Clear, AddMatMul { k, pa, pb, .. }, ref rest @ ..] = steps else {
        return wasm_f32_8x8.kernel(steps);
    };
    let mut tile: Tile = [[f32x4_splat(0.0); 2]; SIDE];
    let (a, b) = unsafe { (from_raw_parts(pa.cast(), k), from_raw_parts(pb.cast(), k)) };
    half_tile::<0>(a, b, &mut tile);
    half_tile::<{ SIDE / 2 }>(a, b, &mut tile);
    let of_row = |values: *const f32, row: usize| f32x4_splat(unsafe { *values.add(row) });
    let of_half = |values: *const f32, half: usize| unsafe { v128_load(values.cast::<v128>().add(half)) };
    for (done, step) in rest.iter().enumerate() {
        match *step {
            PerRowAdd(terms) => update(&mut tile, |sum, row, _| f32x4_add(sum, of_row(terms, row))),
            PerRowMul(factors) => update(&mut tile, |sum, row, _| f32x4_mul(sum, of_row(factors, row))),
            PerColAdd(terms) => update(&mut tile, |sum, _, half| f32x4_add(sum, of_half(terms, half))),
            PerColMul(factors) => update(&mut tile, |sum, _, half| f32x4_mul(sum, of_half(factors, half))),
            ScalarAdd(term) => update(&mut tile, |sum, _, _| f32x4_add(sum, f32x4_splat(term))),
            AddUnicast(other) if other.item_size == F32 && other.col_byte_stride == F32 as isize => {
                let row_of = |row| other.ptr.wrapping_offset(row as isize * other.row_byte_stride).cast();
                update(&mut tile, |sum, row, half| f32x4_add(sum, of_half(row_of(row), half)))
            }
            // One instruction on x86, where `f32x4_max` takes eight.
            ScalarMax(least) => update(&mut tile, |sum, _, _| f32x4_pmax(sum, f32x4_splat(least))),
            Store(target) if is_contiguous(target) => unsafe { store(&tile, target) },
            Done => break,
            _ => {
                // Of its two pointers, this reads only the one to the tile by rows.
                let load = LoadTile(std::ptr::null(), tile.as_ptr().cast());
                return wasm_f32_8x8.kernel(&[&[load], &rest[done..]].concat());
            }
        }
    }
    0
}

inventory::submit! {
    linalg::mmm_routines::MmmRoutine {
        make: || DynKernel { name: NAME.into(), kernel: run, ..wasm_f32_8x8.clone() }.mmm(),
    }
}

inventory::submit! {
    linalg::mmm_tiers::MmmTier {
        arch: Some(linalg::isa::Arch::Wasm32Simd128),
        // Above tract's own choice, which stands for products with a single column.
        precedence: 2,
        name: NAME,
        applies: |_| true,
        preferred: |_, sums, query, _| (sums == DatumType::F32 && query.n != Some(1)).then_some(NAME),
    }
}
