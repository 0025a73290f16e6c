//! Watching, on made-up play with a made-up clock.

mod evidence;
mod glitches;
mod not_glitches;
mod play;
