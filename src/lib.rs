//! Pixelblame's analysis. It knows no browser and no files: a [`host::Host`] brings it the page.

pub mod compare;
pub mod diff;
pub mod glitch;
pub mod host;
pub mod raster;

pub use pixelblame_protocol as protocol;

pub type Result<T> = std::result::Result<T, protocol::Failure>;
