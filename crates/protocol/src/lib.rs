//! The data that crosses between the engine, the probe and TypeScript.
//!
//! This crate's tests write the TypeScript declarations in `js/runtime/generated`.

/// Declares types that cross the wasm boundary: camelCase fields, kebab-case variants, and a
/// generated TypeScript twin.
macro_rules! boundary {
    () => {};
    ($(#[$attribute:meta])* pub struct $name:ident $body:tt $($rest:tt)*) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts", optional_fields))]
        #[serde(rename_all = "camelCase")]
        $(#[$attribute])*
        pub struct $name $body
        boundary!($($rest)*);
    };
    ($(#[$attribute:meta])* pub enum $name:ident $body:tt $($rest:tt)*) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "protocol.ts"))]
        #[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
        $(#[$attribute])*
        pub enum $name $body
        boundary!($($rest)*);
    };
}

mod capture;
mod cascade;
mod diff;
mod error;
mod geometry;
mod glitch;
mod options;
mod probe;
mod report;
mod snapshot;
mod trial;
mod watch;

pub use capture::*;
pub use cascade::*;
pub use diff::*;
pub use error::*;
pub use geometry::*;
pub use glitch::*;
pub use options::*;
pub use probe::*;
pub use report::*;
pub use snapshot::*;
pub use trial::*;
pub use watch::*;
