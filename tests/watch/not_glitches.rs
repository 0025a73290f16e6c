use crate::play::*;
use pixelblame::protocol::EventKind::Still;
use pixelblame::protocol::{EventKind, GlitchKind, Signal};
use pixelblame::raster::{Picture, PixelRect};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_fade_out_and_in(seconds in 0.3..1.5, dark in 0.0..2.5) {
        let mut player = Player::warmed_up();
        player.play(seconds, |time| lit(meadow(time), 1.0 - (time - 3.0) / seconds)).play(dark, |_| flat(BLACK));
        let back = player.time();
        player.play(seconds + 1.0, |time| lit(meadow(time), ((time - back) / seconds).min(1.0)));
        prop_assert_eq!(player.kinds(), []);
    }
}

#[test]
fn a_cut() {
    assert_eq!(Player::warmed_up().play(2.0, cave).play(2.0, meadow).kinds(), []);
}

#[test]
fn a_loading_screen_is_withdrawn_when_the_next_level_follows() {
    let mut player = Player::warmed_up();
    assert_eq!(player.play(2.0, |_| flat(BLACK)).kinds(), [EventKind::Blank]);
    assert_eq!(player.play(2.0, cave).kinds(), []);
}

#[test]
fn a_dialog_with_text_on_it() {
    let is_ink =
        |x: i32, y: i32| y % 12 < 5 && hash(x, y / 2).is_multiple_of(3) && PATCH.grown(-6).contains(x, y);
    let dialog = painted(|x, y| if is_ink(x, y) { [255; 4] } else { [30, 30, 60, 255] });
    assert_eq!(Player::warmed_up().play(2.0, |time| patched(meadow(time), PATCH, &dialog)).kinds(), []);
}

#[test]
fn a_large_panel_with_a_few_words() {
    let is_ink = |x: i32, y: i32| PixelRect::new(90, 60, 60, 3).contains(x, y) && x % 3 == 0;
    let dialog = painted(|x, y| if is_ink(x, y) { [255; 4] } else { [30, 30, 60, 255] });
    let panel = PixelRect::new(30, 30, 196, 84);
    assert_eq!(Player::warmed_up().play(2.0, |time| patched(meadow(time), panel, &dialog)).kinds(), []);
}

#[test]
fn a_message_in_pure_green() {
    let is_ink = |x: i32, y: i32| PATCH.contains(x, y) && (x % 8 < 2 || y % 16 < 2);
    let with_message = |time| {
        let scene = meadow(time);
        painted(|x, y| if is_ink(x, y) { [0, 255, 0, 255] } else { scene.row(y)[x as usize] })
    };
    assert_eq!(Player::warmed_up().play(2.0, with_message).kinds(), []);
}

#[test]
fn a_pause_that_dims_the_scene_and_its_end() {
    assert_eq!(Player::warmed_up().play(2.0, |time| lit(meadow(time), 0.4)).play(2.0, meadow).kinds(), []);
}

#[test]
fn a_hit_flash_that_tints_the_scene() {
    let tinted = |time| recolored(meadow(time), |[_, green, blue, _]| [255, green, blue, 255]);
    let mut player = Player::warmed_up();
    player.play(0.05, tinted).play(1.0, meadow).play(0.3, tinted).play(1.0, meadow);
    assert_eq!(player.kinds(), []);
}

#[test]
fn letterboxing_from_the_start_or_for_a_cut_scene() {
    let boxed = |time| -> Picture { patched(flat(BLACK), PixelRect::new(0, 16, 256, 112), &meadow(time)) };
    assert_eq!(Player::new().play(5.0, boxed).kinds(), []);
    assert_eq!(Player::warmed_up().play(2.0, boxed).kinds(), []);
}

#[test]
fn a_colour_that_the_game_has_shown_from_the_start() {
    assert_eq!(Player::new().play(3.0, with_block).play(1.0, meadow).play(2.0, with_block).kinds(), []);
}

#[test]
fn a_pause_a_hidden_tab_or_a_menu_of_the_page() {
    for signal in [Signal::Input, Signal::Hidden, Signal::Covered] {
        assert_eq!(Player::warmed_up().signal(signal).wait(5.0).kinds(), []);
    }
}

#[test]
fn a_still_screen_after_a_cut() {
    assert_eq!(Player::warmed_up().play(5.0, |_| cave(0.0)).kinds(), []);
}

#[test]
fn a_look_that_is_intended_while_others_are_still_reported() {
    let look = Player::warmed_up().play(1.0, with_block).only_event().look;
    let mut player = Player::warmed_up();
    player.watcher.set_intended(vec![look]);
    assert_eq!(player.play(1.0, with_block).play(3.0, meadow).kinds(), []);
    let cyan = |time| patched(meadow(time), PATCH, &flat([0, 255, 255, 255]));
    assert_eq!(player.play(1.0, cyan).kinds(), [Still(GlitchKind::ColorBlock)]);
}
