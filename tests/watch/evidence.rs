//! The model's say, and what an event carries.

use crate::play::*;
use pixelblame::protocol::EventKind::Still;
use pixelblame::protocol::{
    Due, EventKind, FramePoint, FrameRegion, FrameVerdict, GlitchKind, Sample, Signal,
};
use pixelblame::raster::Picture;
use pixelblame::watch::GLANCE;

/// Plays with a model that gives `score` to the patch, and calls it broken text.
fn judged(player: &mut Player, seconds: f64, scene: Scene, score: f32) {
    let regions =
        vec![FrameRegion { x: PATCH.left, y: PATCH.top, width: PATCH.width(), height: PATCH.height() }];
    let (peak, kind) = (FramePoint { x: 0, y: 0 }, Some(GlitchKind::Text));
    let verdict =
        FrameVerdict { glitch: score >= 0.5, score, kind, peak, regions, blank: false, diagnosis: None };
    player.pass(seconds, |watcher, time| {
        watcher.frame(time, scene(time), CANVAS).expect("it is a glance");
        let Some(due) = watcher.take_due(time) else { return };
        let verdict = (due == Due::SeamsAndModel).then(|| verdict.clone());
        watcher.sampled(&Sample { time, width: GLANCE.0, height: GLANCE.1, seams: Vec::new(), verdict });
    });
}

fn still(_: f64) -> Picture {
    meadow(0.0)
}

/// Sky and ground change places, which is no symptom by itself.
fn swapped(_: f64) -> Picture {
    let scene = meadow(0.0);
    let is_sky = |x: i32, y: i32| scene.row(y)[x as usize][2] > 100;
    let opposite = painted(|x, y| scene.row(y % 36 + if is_sky(x, y) { 102 } else { 0 })[x as usize]);
    patched(meadow(0.0), PATCH, &opposite)
}

#[test]
fn a_modest_score_counts_only_where_the_picture_has_just_changed() {
    for (scene, kinds) in [(swapped as Scene, vec![Still(GlitchKind::Text)]), (meadow, vec![])] {
        let mut player = Player::new();
        judged(&mut player, 3.0, if kinds.is_empty() { meadow } else { still }, 0.05);
        judged(&mut player, 2.0, scene, 0.7);
        assert_eq!(player.kinds(), kinds);
    }
}

#[test]
fn a_score_that_is_usual_for_the_game_does_not_count() {
    let mut player = Player::new();
    judged(&mut player, 5.0, still, 0.7);
    judged(&mut player, 2.0, swapped, 0.75);
    assert_eq!(player.kinds(), []);
}

#[test]
fn a_game_that_is_broken_from_the_start_is_reported_if_the_model_is_sure() {
    let mut player = Player::new();
    judged(&mut player, 4.0, with_block, 0.99);
    assert_eq!(player.only_event().start, 0.0);
}

#[test]
fn the_model_and_a_symptom_agree_on_one_event() {
    let mut player = Player::new();
    judged(&mut player, 3.0, meadow, 0.05);
    judged(&mut player, 4.0, with_block, 0.99);
    judged(&mut player, 2.0, meadow, 0.05);
    assert_eq!(player.only_event().kind, Still(GlitchKind::ColorBlock));
}

#[test]
fn an_event_carries_what_happened_near_it() {
    let error = |text: &str| Signal::Error { text: text.into() };
    let mut player = Player::new();
    player
        .signal(error("Long ago."))
        .signal(Signal::AssetFailed { text: "No stone.".into(), seconds_ago: 9.0 });
    for (quarters, scene, clears) in [(24, meadow as Scene, 15), (6, with_block, 0)] {
        player.signal(error(if clears == 0 { "Just now." } else { "Long ago." }));
        for _ in 0..quarters {
            player.play(0.25, scene).signal(Signal::Tally { clears, draws: 300 });
        }
    }
    let clues: Vec<String> = player.only_event().clues.into_iter().map(|clue| clue.text).collect();
    assert_eq!(
        clues,
        ["No stone.", "Just now.", "The game stopped clearing the canvas, but went on drawing."]
    );
}

#[test]
fn each_mark_is_an_event_of_its_own() {
    let mut player = Player::warmed_up();
    player.signal(Signal::Marked).play(1.0, with_block).signal(Signal::Marked).play(0.5, with_block);
    assert_eq!(player.kinds(), [EventKind::Marked, Still(GlitchKind::ColorBlock), EventKind::Marked]);
}

#[test]
fn the_heat_map_is_hot_on_the_fault_in_either_orientation() {
    let mut player = Player::warmed_up();
    let id = player.play(1.0, with_block).only_event().id;
    for (width, height) in [(320, 180), (180, 320)] {
        let heat =
            player.watcher.paint_heat(id, Picture::filled(width, height, [100, 100, 100, 255])).unwrap();
        let red_at = |x: i32, y: i32| heat.row(y * height / GLANCE.1)[(x * width / GLANCE.0) as usize][0];
        assert!(red_at(96, 72) > 150 && red_at(160, 72) < 100 && red_at(96, 20) < 100);
    }
}
