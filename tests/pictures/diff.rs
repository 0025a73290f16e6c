use crate::{drawing, grey};
use pixelblame::diff::{ROUNDING_LEVELS, changed_pixels, check_sizes, regions};
use pixelblame::protocol::Rgba;
use pixelblame::raster::{Picture, PixelRect};
use proptest::prelude::*;

fn areas(first: &Picture, second: &Picture) -> Vec<PixelRect> {
    regions(&changed_pixels(first, second, ROUNDING_LEVELS)).iter().map(|region| region.area).collect()
}

#[test]
fn faint_fills_and_hairlines_are_seen_and_rounding_is_not() {
    let (fill, line) = (PixelRect::new(10, 10, 90, 40), PixelRect::new(5, 120, 190, 1));
    let changed = drawing(
        200,
        200,
        &[(line, grey(0xdd)), (fill, grey(0xfa)), (PixelRect::new(0, 170, 9, 9), grey(253))],
    );
    assert_eq!(areas(&drawing(200, 200, &[]), &changed), [fill, line]);
}

#[test]
fn what_only_one_picture_has_is_a_region() {
    assert_eq!(areas(&drawing(800, 600, &[]), &drawing(800, 607, &[])), [PixelRect::new(0, 600, 800, 7)]);
}

#[test]
fn a_wide_picture_and_a_tall_one_are_refused_together() {
    assert!(check_sizes(&drawing(100_000, 1, &[]), &drawing(1, 100_000, &[])).is_err());
}

fn pictures() -> impl Strategy<Value = Picture> {
    let color =
        prop_oneof![any::<Rgba>(), (250..=255u8).prop_map(grey), any::<u8>().prop_map(|red| [red, 0, 0, 0])];
    let area =
        (0..150, 0..40, 1..80, 1..20).prop_map(|(x, y, width, height)| PixelRect::new(x, y, width, height));
    (1..150, 1..40, prop::collection::vec((area, color), 0..8))
        .prop_map(|(width, height, boxes)| drawing(width, height, &boxes))
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_kernel_agrees_with_a_plain_loop(first in pictures(), second in pictures(), threshold in 0..6u8) {
        let mask = changed_pixels(&first, &second, threshold);
        let mut count = 0;
        for (x, y) in (0..150).flat_map(|x| (0..40).map(move |y| (x, y))) {
            let differs = match (first.get(x, y), second.get(x, y)) {
                (Some(a), Some(b)) => a[3] | b[3] != 0 && (0..4).any(|at| a[at].abs_diff(b[at]) > threshold),
                (a, b) => a.is_some() != b.is_some(),
            };
            prop_assert_eq!(mask.contains(x, y), differs, "at {},{}", x, y);
            count += u64::from(differs);
        }
        prop_assert_eq!(mask.count(), count);
    }

    #[test]
    fn regions_hold_every_changed_pixel_once(first in pictures(), second in pictures()) {
        let mut mask = changed_pixels(&first, &second, 0);
        let regions = regions(&mask);
        prop_assert_eq!(regions.iter().map(|region| u64::from(region.pixels)).sum::<u64>(), mask.count());
        for region in regions {
            mask.clear(region.area);
        }
        prop_assert_eq!(mask.count(), 0);
    }
}
