//! Faults that are measured beside the network, and the art that only resembles them.

use pixelblame::glitch::{Frame, Prediction, judge};
use pixelblame::protocol::{FrameVerdict, GlitchKind, Rgba};
use pixelblame::raster::{Picture, PixelRect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f32::consts::TAU;

const WIDTH: i32 = 480;
const HEIGHT: i32 = 270;
const BLACK: Rgba = [0, 0, 0, 255];
const SKY: Rgba = [120, 170, 230, 255];

/// Rolling texture that never repeats by itself, or does so every `period` pixels without a seam.
fn scene(x: i32, y: i32, period: Option<i32>) -> Rgba {
    let across = period.map_or(x as f32 * 0.0731, |period| (x % period) as f32 * TAU / period as f32);
    let down = y as f32;
    let wave = |speed: f32, phase: f32| (across * speed + phase).sin();
    let level =
        130.0 + 50.0 * wave(1.0, down * 0.21) + 45.0 * wave(5.0, down * down * 0.003 + wave(2.0, 0.0));
    [level as u8, level as u8, 90, 255]
}

/// The verdict with a network that sees nothing.
fn verdict(color: impl Fn(i32, i32) -> Rgba) -> FrameVerdict {
    scored(0.0, color)
}

/// The verdict with a network that gives `score` to the middle of the frame.
fn scored(score: f32, color: impl Fn(i32, i32) -> Rgba) -> FrameVerdict {
    let mut picture = Picture::filled(WIDTH, HEIGHT, BLACK);
    for y in 0..HEIGHT {
        for (x, pixel) in (0..).zip(picture.row_mut(y)) {
            *pixel = color(x, y);
        }
    }
    let frame = Frame::new(picture).expect("the picture is a frame");
    let prediction = Prediction::new(&frame, score, &[score], 1, &[]).expect("the outputs are valid");
    judge(&frame, &prediction.with_measures_of(&frame))
}

fn in_viewport(viewport: PixelRect, around: Rgba) -> FrameVerdict {
    verdict(|x, y| if viewport.contains(x, y) { scene(x, y, None) } else { around })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_viewport_too_small_is_a_border_in_any_clear_colour(scale in 0.45..0.9, is_black: bool) {
        let [width, height] = [WIDTH, HEIGHT].map(|side| (f64::from(side) * scale) as i32);
        let viewport = PixelRect::new(0, HEIGHT - height, width, height);
        let found = in_viewport(viewport, if is_black { BLACK } else { SKY });
        prop_assert_eq!(found.kind, Some(GlitchKind::BlackBorder));
        prop_assert!(!viewport.contains(found.peak.x, found.peak.y));
    }

    #[test]
    fn even_bars_are_letterboxing_and_one_bar_is_a_border(bar in 70..150) {
        prop_assert!(!in_viewport(PixelRect::new(bar, 0, WIDTH - 2 * bar, HEIGHT), BLACK).glitch);
        let lopsided = in_viewport(PixelRect::new(0, 0, WIDTH - bar, HEIGHT), BLACK);
        prop_assert_eq!(lopsided.kind, Some(GlitchKind::BlackBorder));
    }

    #[test]
    fn a_pasted_copy_is_found_and_a_seamless_background_is_not(
        left in 0..150, top in 0..120, period in 50..80,
    ) {
        let area = PixelRect::new(left, top, 3 * period, 120);
        let source = |x, y| if area.contains(x, y) { left + (x - left) % period } else { x };
        let found = verdict(|x, y| scene(source(x, y), y, None));
        prop_assert_eq!(found.kind, Some(GlitchKind::Repetition));
        prop_assert!(area.contains(found.peak.x, found.peak.y));
        prop_assert!(!verdict(|x, y| scene(x, y, Some(period))).glitch);
    }
}

#[test]
fn a_mirrored_frame_is_found_either_way() {
    let sideways = verdict(|x, y| scene(x.min(WIDTH - 1 - x), y, None));
    let upright = verdict(|x, y| scene(x, y.min(HEIGHT - 1 - y), None));
    assert_eq!([sideways.kind, upright.kind], [Some(GlitchKind::Repetition); 2]);
}

#[test]
fn a_score_drawn_over_the_mirror_does_not_hide_it() {
    let score = PixelRect::new(10, 10, 90, 30);
    let found =
        verdict(|x, y| if score.contains(x, y) { BLACK } else { scene(x.min(WIDTH - 1 - x), y, None) });
    assert_eq!(found.kind, Some(GlitchKind::Repetition));
}

#[test]
fn a_symmetric_arena_with_a_player_in_it_is_clean() {
    let player = PixelRect::new(60, 100, 20, 30);
    let is_wall = |x: i32, y: i32| (x.min(WIDTH - 1 - x) + y) % 60 < 6;
    let arena = |x, y| if is_wall(x, y) { BLACK } else { SKY };
    assert!(verdict(arena).glitch);
    assert!(!verdict(|x, y| if player.contains(x, y) { [200, 0, 0, 255] } else { arena(x, y) }).glitch);
}

#[test]
fn a_plain_sky_over_a_straight_horizon_is_clean() {
    assert!(!in_viewport(PixelRect::new(0, 90, WIDTH, HEIGHT - 90), SKY).glitch);
}

#[test]
fn a_telltale_colour_at_the_peak_settles_a_doubt_but_raises_none() {
    let middle = PixelRect::new(WIDTH / 2 - 20, HEIGHT / 2 - 20, 40, 40);
    let is_glitch = |score, patch| {
        scored(score, |x, y| if middle.contains(x, y) { patch } else { scene(x, y, None) }).glitch
    };
    for telltale in [[140, 0, 140, 255], [0, 200, 200, 255], [255, 250, 180, 255]] {
        assert_eq!([is_glitch(0.3, telltale), is_glitch(0.2, telltale)], [true, false]);
    }
    assert!(!is_glitch(0.4, SKY));
}
