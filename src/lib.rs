//! Pixelblame's analysis. It knows no browser and no files: a [`host::Host`] brings it the page.

pub mod compare;
pub mod diff;
pub mod glitch;
pub mod host;
mod order;
pub mod raster;
pub mod watch;

pub use pixelblame_protocol as protocol;

pub type Result<T> = std::result::Result<T, protocol::Failure>;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
