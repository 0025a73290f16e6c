//! Everything that works on pictures alone, in one binary so that it is linked once.
#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod decode;
mod diff;
mod resize;
mod websee;

use pixelblame::protocol::Rgba;
use pixelblame::raster::{Picture, PixelRect};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn grey(level: u8) -> Rgba {
    [level, level, level, 255]
}

/// Boxes on white, later ones in front.
fn drawing(width: i32, height: i32, boxes: &[(PixelRect, Rgba)]) -> Picture {
    let mut picture = Picture::filled(width, height, grey(255));
    for &(area, color) in boxes {
        picture.paste(&Picture::filled(area.width(), area.height(), color), area.left, area.top);
    }
    picture
}
