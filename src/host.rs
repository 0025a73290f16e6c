//! What the analysis needs from a browser.

use crate::Result;
use crate::protocol::{Conditions, CssRect, ProbeRequest, Stage, Tile};
use serde::de::DeserializeOwned;

/// A live page. Whoever owns the host puts the page back after the run, however it ends.
#[allow(async_fn_in_trait, reason = "wasm has one thread, so the futures need not be Send")]
pub trait Host {
    /// Brings the page to rest, scrolled to the top, in a viewport `width` CSS pixels wide
    /// (as it was found, if none is given).
    async fn prepare(&mut self, width: Option<u32>) -> Result<Conditions>;

    /// Freshly painted screenshots that together cover `area`, without Pixelblame's own overlays.
    async fn capture(&mut self, area: CssRect) -> Result<Vec<Tile>>;

    /// Carries a request to the probe in the page; `ProbeRequest` names each answer's type.
    async fn ask<Answer: DeserializeOwned>(&mut self, request: ProbeRequest) -> Result<Answer>;

    fn progress(&mut self, stage: Stage);
}
