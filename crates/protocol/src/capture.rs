//! What a host tells the engine about the browser's picture of the page.

use crate::{CssRect, UncheckedReason};

boundary! {
    /// One screenshot. Its scale is its pixel width over `area.width`; later tiles cover earlier ones.
    pub struct Tile {
        pub area: CssRect,
        #[serde(with = "serde_bytes")]
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        pub png: Vec<u8>,
    }

    pub struct UncheckedArea {
        pub area: CssRect,
        pub reason: UncheckedReason,
    }

    /// What the host met while bringing the page to rest.
    #[derive(Default)]
    pub struct Conditions {
        pub unchecked: Vec<UncheckedArea>,
        /// Font families whose files failed to load.
        pub failed_fonts: Vec<String>,
        /// Anything else that the user should read beside the verdict.
        pub notes: Vec<String>,
    }

    #[derive(Copy, Eq)]
    pub enum Stage {
        Preparing,
        Capturing,
        Comparing,
        Explaining,
        Verifying,
    }
}
