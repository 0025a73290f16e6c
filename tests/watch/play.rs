//! A scrolling landscape to plant faults in, and a player that shows it to a watcher.

use pixelblame::protocol::{EventKind, Rgba, Signal, WatchEvent};
use pixelblame::raster::{Picture, PixelRect};
use pixelblame::watch::{GLANCE, Watcher};
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeMap;

pub type Scene = fn(f64) -> Picture;

pub const BLACK: Rgba = [0, 0, 0, 255];
pub const MAGENTA: Rgba = [255, 0, 255, 255];
pub const CANVAS: (i32, i32) = (1024, 576);
pub const PATCH: PixelRect = PixelRect { left: 64, top: 48, right: 128, bottom: 96 };
const FRAMES_A_SECOND: f64 = 20.0;

pub fn seeded() -> Config {
    Config { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn hash(a: i32, b: i32) -> u32 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 8
}

pub fn painted(pixel: impl Fn(i32, i32) -> Rgba) -> Picture {
    let mut picture = flat(BLACK);
    for y in 0..GLANCE.1 {
        picture.row_mut(y).iter_mut().zip(0..).for_each(|(own, x)| *own = pixel(x, y));
    }
    picture
}

pub fn flat(color: Rgba) -> Picture {
    Picture::filled(GLANCE.0, GLANCE.1, color)
}

/// Hills under a sky, which move a pixel a frame.
pub fn meadow(time: f64) -> Picture {
    painted(|x, y| {
        let x = x + (time * FRAMES_A_SECOND).round() as i32;
        let shade = (hash(x / 6, y / 6) % 50) as u8;
        let is_ground = y > 40 + (hash(x / 24, 0) % 60) as i32;
        if is_ground {
            [40 + shade, 110 + shade, 30, 255]
        } else {
            [90, 140 + shade / 2, 190 + shade / 2, 255]
        }
    })
}

/// Another level.
pub fn cave(time: f64) -> Picture {
    recolored(meadow(time), |[red, green, blue, _]| [green / 2 + 40, blue / 8, red / 2, 255])
}

pub fn recolored(mut picture: Picture, change: impl Fn(Rgba) -> Rgba) -> Picture {
    picture.pixels_mut().iter_mut().for_each(|pixel| *pixel = change(*pixel));
    picture
}

pub fn lit(picture: Picture, gain: f64) -> Picture {
    let scaled = |level: u8| (f64::from(level) * gain) as u8;
    recolored(picture, |[red, green, blue, _]| [scaled(red), scaled(green), scaled(blue), 255])
}

pub fn patched(mut picture: Picture, area: PixelRect, patch: &Picture) -> Picture {
    picture.paste(&patch.crop(area), area.left, area.top);
    picture
}

pub fn with_block(time: f64) -> Picture {
    patched(meadow(time), PATCH, &flat(MAGENTA))
}

pub struct Player {
    pub watcher: Watcher,
    frames: u32,
    events: BTreeMap<u32, WatchEvent>,
}

impl Player {
    pub fn new() -> Self {
        Self { watcher: Watcher::new(1), frames: 0, events: BTreeMap::new() }
    }

    /// Has shown three seconds of the meadow.
    pub fn warmed_up() -> Self {
        let mut player = Self::new();
        player.play(3.0, meadow);
        player
    }

    pub fn time(&self) -> f64 {
        f64::from(self.frames) / FRAMES_A_SECOND
    }

    pub fn play(&mut self, seconds: f64, scene: impl Fn(f64) -> Picture) -> &mut Self {
        self.pass(seconds, |watcher, time| {
            watcher.frame(time, scene(time), CANVAS).expect("it is a glance");
        })
    }

    /// Lets time pass without frames.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        self.pass(seconds, Watcher::tick)
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.watcher.signal(self.time(), signal);
        self
    }

    pub fn pass(&mut self, seconds: f64, mut step: impl FnMut(&mut Watcher, f64)) -> &mut Self {
        for _ in 0..(seconds * FRAMES_A_SECOND).round() as u32 {
            let time = self.time();
            step(&mut self.watcher, time);
            self.frames += 1;
            let changes = self.watcher.take_changes();
            self.events.extend(changes.changed.into_iter().map(|event| (event.id, event)));
            self.events.retain(|id, _| !changes.withdrawn.contains(id));
        }
        self
    }

    pub fn events(&self) -> Vec<WatchEvent> {
        self.events.values().cloned().collect()
    }

    pub fn kinds(&self) -> Vec<EventKind> {
        self.events.values().map(|event| event.kind).collect()
    }

    #[track_caller]
    pub fn only_event(&self) -> WatchEvent {
        assert_eq!(self.events.len(), 1, "{:?}", self.kinds());
        self.events().remove(0)
    }
}
