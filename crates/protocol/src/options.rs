use crate::{CssPoint, CssRect};

boundary! {
    #[derive(Default)]
    #[serde(default)]
    pub struct CompareOptions {
        pub method: Method,
        /// The viewport's width in CSS pixels. Without it the width comes from the mockup.
        pub width: Option<u32>,
        /// Mockup pixels per CSS pixel. Worked out if absent.
        pub scale: Option<f32>,
        /// Where the mockup's top left corner lies on the page. Worked out if absent.
        pub offset: Option<CssPoint>,
        /// Compare only this element.
        pub selector: Option<String>,
        /// Try the fixes in the live page, and say which were verified.
        pub fix: bool,
        /// Differences in position and size up to this many CSS pixels are accepted.
        pub tolerance: f32,
        /// Accept different words and photos; their size and colour stay checked.
        pub ignore_content: bool,
        pub regions: Vec<SpecialRegion>,
        pub perception: Perception,
    }

    #[derive(Copy, Default, Eq)]
    pub enum Method {
        #[default]
        Default,
        Websee,
    }

    /// The parameters of Yee's perceptual difference, for the WebSee method.
    #[derive(Copy)]
    #[serde(default)]
    pub struct Perception {
        /// Δ: up to this many perceptibly different pixels still count as a match.
        pub threshold_pixels: u32,
        /// F: how much of the observer's view the picture's width fills, in degrees.
        pub field_of_view: f32,
        /// L: the display's white, in cd/m².
        pub luminance: f32,
        /// C: sensitivity to colour, from 0 to 1.
        pub color_factor: f32,
    }

    /// WebSee's special region, placed by exactly one of `rect` and `selector`.
    pub struct SpecialRegion {
        pub kind: RegionKind,
        pub rect: Option<CssRect>,
        /// A CSS selector or an XPath.
        pub selector: Option<String>,
        /// For dynamic text, the declarations that it must look like: `font-size: 12px; color: red`.
        pub style: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum RegionKind {
        Exclude,
        DynamicText,
    }
}

impl Default for Perception {
    fn default() -> Self {
        Self { threshold_pixels: 0, field_of_view: 45.0, luminance: 100.0, color_factor: 1.0 }
    }
}
