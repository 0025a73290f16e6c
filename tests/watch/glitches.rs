use crate::play::*;
use pixelblame::protocol::EventKind::Still;
use pixelblame::protocol::{EventKind, FrameRegion, GlitchKind, Sample, Signal};
use pixelblame::raster::{Filter, Picture, PixelRect, resize};
use pixelblame::watch::{GLANCE, find_seams};
use proptest::prelude::*;

fn noisy(time: f64) -> Picture {
    let noise = painted(|x, y| (hash(x, y) | 0xff00_0000).to_le_bytes());
    patched(meadow(time), PATCH, &noise)
}

fn mirrored(time: f64) -> Picture {
    let scene = meadow(time);
    painted(|x, y| scene.row(y)[x.min(GLANCE.0 - 1 - x) as usize])
}

fn squeezed(time: f64) -> Picture {
    let mut picture = flat(BLACK);
    picture.paste(&resize(&meadow(time), 180, 100, Filter::Area), 0, 44);
    picture
}

fn ghosted(time: f64) -> Picture {
    let (scene, earlier) = (meadow(time), meadow(1.0));
    painted(|x, y| {
        let [own, ghost] = [&scene, &earlier].map(|picture| picture.row(y)[x as usize]);
        std::array::from_fn(|channel| own[channel].midpoint(ghost[channel]))
    })
}

#[test]
fn each_lasting_fault_is_one_event_of_its_kind_with_its_times() {
    let faults: [(EventKind, Scene); 7] = [
        (Still(GlitchKind::ColorBlock), with_block),
        (Still(GlitchKind::Noise), noisy),
        (Still(GlitchKind::Repetition), mirrored),
        (Still(GlitchKind::BlackBorder), squeezed),
        (Still(GlitchKind::Overexposed), |time| lit(meadow(time), 2.5)),
        (Still(GlitchKind::Overlay), ghosted),
        (EventKind::Blank, |_| flat(BLACK)),
    ];
    for (kind, fault) in faults {
        let event = Player::warmed_up().play(1.0, fault).play(2.0, meadow).only_event();
        assert_eq!((event.kind, event.ongoing), (kind, false));
        assert!((event.start - 3.0).abs() < 0.15 && (event.end - 4.0).abs() < 0.15, "{event:?}");
        assert!(event.noticed - event.start <= 2.0);
    }
}

#[test]
fn a_block_so_bright_that_it_clips_is_still_a_block() {
    for color in [[0, 255, 255, 255], [255; 4]] {
        let block = |time| patched(meadow(time), PATCH, &flat(color));
        assert_eq!(Player::warmed_up().play(1.0, block).kinds(), [Still(GlitchKind::ColorBlock)]);
    }
}

#[test]
fn a_black_rectangle_is_found_in_a_game_that_has_shown_much_black() {
    let night = |time| patched(meadow(time), PixelRect::new(0, 0, GLANCE.0, 30), &flat(BLACK));
    let mut player = Player::new();
    player.play(3.0, night).play(1.0, |time| patched(night(time), PATCH, &flat(BLACK)));
    assert_eq!(player.kinds(), [Still(GlitchKind::ColorBlock)]);
}

#[test]
fn a_sprite_that_is_no_longer_wiped_leaves_trails() {
    let sprite = |from: f64, to: f64| {
        let [left, right] = [from, to].map(|time| (time * 40.0) as i32);
        patched(
            flat([20, 20, 60, 255]),
            PixelRect::new(left, 50, right - left + 24, 24),
            &flat([200, 160, 40, 255]),
        )
    };
    let watch =
        |wiped_until: f64| Player::new().play(5.0, |time| sprite(time.min(wiped_until), time)).kinds();
    assert_eq!((watch(3.5), watch(5.0), watch(0.0)), (vec![Still(GlitchKind::Overlay)], vec![], vec![]));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_block_is_found_wherever_it_is(left in 0..180, top in 0..90, side in 30..54, grey in 0..=255u8, seconds in 1.0..3.0) {
        let area = PixelRect::new(left, top, side, side);
        let block = |time| patched(meadow(time), area, &flat([grey, grey, grey, 255]));
        let FrameRegion { x, y, width, height } = Player::warmed_up().play(seconds, block).play(1.5, meadow).only_event().region;
        let found = PixelRect::new(x / 4, y / 4, width / 4, height / 4);
        prop_assert!(area.grown(8).encloses(found) && found.grown(8).encloses(area), "{found:?}");
    }
}

#[test]
fn a_flash_is_flicker_and_a_burst_of_them_is_one_event() {
    let mut player = Player::warmed_up();
    for _ in 0..3 {
        player.play(0.05, |_| flat(BLACK)).play(0.45, meadow);
    }
    let event = player.play(2.0, meadow).only_event();
    assert_eq!((event.kind, event.start, event.key_time, event.end), (EventKind::Flicker, 3.0, 3.0, 4.05));
}

#[test]
fn glitches_apart_in_time_are_separate_events() {
    let mut player = Player::warmed_up();
    player.play(1.0, with_block).play(3.0, meadow).play(1.0, with_block);
    assert_eq!(player.kinds(), [Still(GlitchKind::ColorBlock); 2]);
}

#[test]
fn motion_that_stops_for_three_seconds_is_a_freeze() {
    let mut player = Player::warmed_up();
    assert_eq!(player.wait(2.8).kinds(), []);
    let event = player.wait(1.2).play(2.0, meadow).only_event();
    assert_eq!((event.kind, event.start, event.ongoing), (EventKind::Freeze, 2.95, false));
}

#[test]
fn the_same_frame_drawn_again_is_a_freeze_too() {
    assert_eq!(Player::warmed_up().play(3.5, |_| meadow(3.0)).kinds(), [EventKind::Freeze]);
}

#[test]
fn a_lost_context_is_one_event_and_no_blank_or_freeze() {
    let mut player = Player::warmed_up();
    player.signal(Signal::ContextLost).play(0.05, |_| flat(BLACK)).wait(3.95).signal(Signal::ContextRestored);
    let event = player.play(2.0, meadow).only_event();
    assert_eq!((event.kind, event.start, event.end), (EventKind::ContextLost, 3.0, 7.0));
}

fn with_lines(mut picture: Picture, columns: &[i32]) -> Picture {
    for &x in columns {
        picture.paste(&Picture::filled(1, GLANCE.1, BLACK), x, 0);
    }
    picture
}

#[test]
fn only_evenly_spaced_hairlines_are_seams() {
    let found =
        |columns| find_seams(&with_lines(meadow(0.0), columns)).iter().map(|line| line.x).collect::<Vec<_>>();
    assert_eq!(found(&[40, 72, 105, 137, 169]), [40, 72, 105, 137, 169]);
    for columns in [&[][..], &[40, 80, 120], &[20, 50, 140, 155, 240], &[40, 41, 72, 73, 104, 105]] {
        assert_eq!(found(columns), [0; 0]);
    }
}

#[test]
fn seams_that_open_are_an_event_and_a_grid_that_was_always_there_is_not() {
    let watch = |lines_from: f64| {
        let mut player = Player::new();
        player.pass(6.0, |watcher, time| {
            let scene =
                with_lines(meadow(time), if time >= lines_from { &[40, 72, 104, 136, 168] } else { &[] });
            let seams = find_seams(&scene);
            watcher.frame(time, scene, GLANCE).expect("it is a glance");
            if watcher.take_due(time).is_some() {
                watcher.sampled(&Sample { time, width: GLANCE.0, height: GLANCE.1, seams, verdict: None });
            }
        });
        player.kinds()
    };
    assert_eq!((watch(3.0), watch(0.0)), (vec![EventKind::Seam], vec![]));
}
