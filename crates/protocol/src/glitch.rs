//! What the check of one game frame finds. Positions are in the frame's own pixels.

boundary! {
    /// The eight kinds of GLIB (Chen et al., ESEC/FSE 2021, section 3.2).
    #[derive(Copy, Eq)]
    pub enum GlitchKind {
        ColorBlock,
        Noise,
        Repetition,
        Overlay,
        MissingObject,
        Text,
        Overexposed,
        BlackBorder,
    }

    #[derive(Copy, Eq)]
    pub struct FramePoint {
        pub x: i32,
        pub y: i32,
    }

    #[derive(Copy, Eq)]
    pub struct FrameRegion {
        pub x: i32,
        pub y: i32,
        pub width: i32,
        pub height: i32,
    }

    pub struct Diagnosis {
        /// The kind's name, for people.
        pub title: String,
        /// In WebGL and canvas terms, the likeliest first.
        pub causes: Vec<String>,
    }

    pub struct FrameVerdict {
        pub glitch: bool,
        /// From 0 to 1; a glitch from 0.5 up.
        pub score: f32,
        /// Absent from a clean frame, and when the model does not tell kinds apart.
        pub kind: Option<GlitchKind>,
        /// Where the heat map is hottest.
        pub peak: FramePoint,
        /// The strongest first. Empty on a clean frame.
        pub regions: Vec<FrameRegion>,
        /// The frame is one flat colour, which a fade or a loading screen is as well as a fault.
        pub blank: bool,
        /// Absent from a clean frame.
        pub diagnosis: Option<Diagnosis>,
    }
}

impl GlitchKind {
    /// In the order of a model's `kinds` output.
    pub const ALL: [Self; 8] = [
        Self::ColorBlock,
        Self::Noise,
        Self::Repetition,
        Self::Overlay,
        Self::MissingObject,
        Self::Text,
        Self::Overexposed,
        Self::BlackBorder,
    ];
}
