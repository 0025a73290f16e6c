use crate::grey;
use pixelblame::raster::{Filter, Picture, resize};
use proptest::prelude::*;

fn row_of(levels: &[u8]) -> Picture {
    Picture::from_rgba(levels.len() as u32, 1, levels.iter().flat_map(|&level| grey(level)).collect())
        .unwrap()
}

#[test]
fn at_one_and_a_half_the_middle_pixel_is_shared() {
    assert_eq!(resize(&row_of(&[0, 240, 0]), 2, 1, Filter::Area), row_of(&[80, 80]));
}

#[test]
fn bilinear_widens_its_triangle_when_shrinking() {
    // Weights of 3, 3 and 1 over 7 at the edge, where the fourth tap falls outside.
    assert_eq!(resize(&row_of(&[0, 0, 210, 210]), 2, 1, Filter::Bilinear), row_of(&[30, 180]));
}

#[test]
fn transparent_pixels_lend_no_colour() {
    let picture = Picture::from_rgba(2, 1, vec![255, 255, 255, 255, 0, 0, 0, 0]).unwrap();
    assert_eq!(resize(&picture, 1, 1, Filter::Area).pixels(), [[255, 255, 255, 128]]);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn area_is_the_mean_of_what_is_covered(levels in prop::collection::vec(any::<u8>(), 1..40), length in 1..40usize, upright: bool) {
        // Repeating each level `length` times makes every new pixel cover whole ones.
        let fine: Vec<usize> = levels.iter().flat_map(|&level| vec![usize::from(level); length]).collect();
        let row = row_of(&levels);
        let resized = if upright {
            let column = Picture::from_rgba(1, levels.len() as u32, row.bytes().to_vec()).unwrap();
            resize(&column, 1, length as i32, Filter::Area)
        } else {
            resize(&row, length as i32, 1, Filter::Area)
        };
        for (pixel, covered) in resized.pixels().iter().zip(fine.chunks(levels.len())) {
            let mean = covered.iter().sum::<usize>() as f32 / levels.len() as f32;
            prop_assert!((f32::from(pixel[0]) - mean).abs() <= 1.0, "{pixel:?} is not {mean}");
        }
    }
}
