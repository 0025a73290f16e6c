//! Either side of the network: what goes into it, and what is made of its outputs.

use pixelblame::glitch::{Frame, Prediction, judge, paint_heat};
use pixelblame::protocol::{ErrorCode, FramePoint, FrameRegion, FrameVerdict, GlitchKind, Rgba};
use pixelblame::raster::{Picture, PixelRect, decode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BLACK: Rgba = [0, 0, 0, 255];
const RED: Rgba = [255, 0, 0, 255];

fn frame(picture: Picture) -> Frame {
    Frame::new(picture).expect("the picture is a frame")
}

fn with_red_block(width: i32, height: i32, block: PixelRect) -> Frame {
    let mut picture = Picture::filled(width, height, BLACK);
    picture.paste(&Picture::filled(block.width(), block.height(), RED), block.left, block.top);
    frame(picture)
}

fn verdict(frame: &Frame, score: f32, heat: &[f32], heat_width: usize, kinds: &[f32]) -> FrameVerdict {
    judge(frame, &Prediction::new(frame, score, heat, heat_width, kinds).expect("the outputs are valid"))
}

fn grey() -> Frame {
    frame(Picture::filled(400, 200, [128, 128, 128, 255]))
}

#[test]
fn preprocessing_agrees_with_training() {
    let read = |name: String| {
        let path = format!("{}/tests/glitch/preprocessing/{name}.png", env!("CARGO_MANIFEST_DIR"));
        decode(&std::fs::read(path).expect("the picture is there")).expect("it decodes")
    };
    for name in ["landscape", "portrait", "square", "small"] {
        let expected = read(format!("{name}-input"));
        let tensor = frame(read(name.into())).tensor(expected.width(), expected.height());
        let planes = (0..3).flat_map(|channel| expected.pixels().iter().map(move |pixel| pixel[channel]));
        let errors: Vec<f32> = planes
            .zip(&tensor)
            .map(|(level, ours)| ((ours + 1.0) * 127.5 - f32::from(level)).abs())
            .collect();
        assert_eq!(errors.len(), tensor.len());
        // Both round to 8 bits between their two passes, but not always in the same order.
        let worst = errors.iter().copied().fold(0.0, f32::max);
        assert!(worst < 1.01, "{name} is up to {worst} levels off");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The network here is one that calls red a fault.
    #[test]
    fn a_fault_maps_back_to_where_it_lies_in_any_shape_of_frame(
        width in 64..300, height in 64..300, across in 0.0..0.75, down in 0.0..0.75,
    ) {
        let (left, top) = ((across * f64::from(width)) as i32, (down * f64::from(height)) as i32);
        let block = PixelRect::new(left, top, width / 4, height / 4);
        let frame = with_red_block(width, height, block);
        let heat: Vec<f32> = frame.tensor(48, 32)[..48 * 32].iter().map(|red| (red + 1.0) / 2.0).collect();

        let found = verdict(&frame, 0.9, &heat, 48, &[]);

        prop_assert!(block.contains(found.peak.x, found.peak.y));
        prop_assert_eq!(found.regions.len(), 1);
        let FrameRegion { x, y, width: wide, height: tall } = found.regions[0];
        let (region, cell) = (PixelRect::new(x, y, wide, tall), width.max(height) / 32 + 1);
        prop_assert!(block.grown(cell).encloses(region) && region.grown(cell).encloses(block));
        prop_assert!(frame.picture().bounds().encloses(region));
    }
}

#[test]
fn a_clean_frame_has_no_kind_regions_or_causes() {
    let found = verdict(&grey(), 0.499, &[0.9, 0.0], 2, &[0.125; 8]);
    assert_eq!((found.glitch, found.kind, found.regions, found.diagnosis), (false, None, vec![], None));
}

#[test]
fn each_kind_is_named_with_causes_of_its_own() {
    let mut causes = std::collections::HashSet::new();
    for (at, kind) in GlitchKind::ALL.into_iter().enumerate() {
        let kinds: [f32; 8] = std::array::from_fn(|other| if other == at { 0.3 } else { 0.1 });
        let found = verdict(&grey(), 0.5, &[1.0], 1, &kinds);
        assert_eq!(found.kind, Some(kind));
        assert!(causes.insert(found.diagnosis.expect("a glitch is explained").causes));
    }
}

#[test]
fn a_model_without_kinds_still_explains_a_glitch() {
    let found = verdict(&grey(), 0.8, &[1.0], 1, &[]);
    assert_eq!(found.kind, None);
    assert!(found.diagnosis.is_some());
}

#[test]
fn separate_faults_are_separate_regions_with_the_strongest_first() {
    let found = verdict(&grey(), 0.9, &[0.9, 0.1, 0.7, 0.7, 0.0, 0.1, 0.1, 0.6], 4, &[]);
    let region = |x, width, height| FrameRegion { x, y: 0, width, height };
    assert_eq!(found.regions, [region(200, 200, 200), region(0, 100, 100)]);
}

#[test]
fn a_glitch_with_faint_heat_still_has_a_region() {
    let found = verdict(&grey(), 0.6, &[0.1, 0.4], 2, &[]);
    assert_eq!(found.regions, [FrameRegion { x: 200, y: 0, width: 200, height: 200 }]);
}

#[test]
fn the_peak_of_saturated_heat_is_inside_it() {
    let found = verdict(&grey(), 1.0, &[1.0, 1.0, 1.0, 0.0], 4, &[]);
    assert_eq!(found.peak, FramePoint { x: 150, y: 100 });
}

#[test]
fn outputs_that_are_no_probabilities_are_refused() {
    for (score, heat) in [(f32::NAN, 0.5), (3.2, 0.5), (0.5, -4.0), (0.5, f32::INFINITY)] {
        let refusal = Prediction::new(&grey(), score, &[heat], 1, &[]).err();
        assert_eq!(refusal.map(|failure| failure.code), Some(ErrorCode::BadModel));
    }
}

#[test]
fn failed_reads_and_slivers_are_refused() {
    for picture in [Picture::filled(640, 360, [0; 4]), Picture::filled(640, 4, RED)] {
        assert_eq!(Frame::new(picture).err().map(|failure| failure.code), Some(ErrorCode::BadPicture));
    }
}

#[test]
fn one_pixel_keeps_a_frame_from_being_blank() {
    assert!(grey().is_blank());
    assert!(!with_red_block(64, 64, PixelRect::new(63, 63, 1, 1)).is_blank());
}

#[test]
fn colours_hidden_under_transparency_never_reach_the_network() {
    let mut picture = Picture::filled(64, 64, [255, 0, 255, 0]);
    picture.pixels_mut()[0] = BLACK;
    let tensor = frame(picture).tensor(64, 64);
    assert_eq!(tensor.iter().filter(|&&value| value != 1.0).count(), 3);
}

#[test]
fn the_heat_map_tints_and_outlines_the_fault_and_dims_the_rest() {
    let frame = grey();
    let prediction = Prediction::new(&frame, 0.9, &[0.0, 1.0], 2, &[]).expect("the outputs are valid");
    let painted = paint_heat(&frame, &prediction);
    let row = painted.row(100);
    let ([cold_red, _, cold_blue, _], [hot_red, _, hot_blue, _]) = (row[0], row[399]);
    assert!(cold_red < 128 && cold_red == cold_blue);
    assert!(hot_red > 128 && hot_blue < 128);
    assert_eq!(row[199], [255; 4]);
}
