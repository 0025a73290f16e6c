//! What watching a game is told, and what it finds. Times are seconds since watching began.

use crate::{Diagnosis, FrameRegion, FrameVerdict, GlitchKind};

boundary! {
    #[derive(Copy, Eq)]
    pub enum EventKind {
        /// Flagged by a model that does not tell kinds apart.
        Other,
        Flicker,
        Freeze,
        Blank,
        Seam,
        ContextLost,
        /// The player saw something.
        Marked,
        /// One that a single frame shows.
        #[serde(untagged)]
        Still(GlitchKind),
    }

    /// What "This is intended" remembers. Events of one recording that look alike have equal looks.
    #[derive(Copy, Eq)]
    pub struct Look {
        pub kind: EventKind,
        /// The mean of the part at fault.
        pub color: [u8; 3],
    }

    /// Something that happened near an event, and may have caused it.
    pub struct Clue {
        pub time: f64,
        pub text: String,
    }

    pub struct WatchEvent {
        pub id: u32,
        pub kind: EventKind,
        pub start: f64,
        pub end: f64,
        /// When it was first reported.
        pub noticed: f64,
        /// When the frame that shows it best was seen.
        pub key_time: f64,
        /// It has not ended, and `end` is how far it has got.
        pub ongoing: bool,
        /// In the canvas's pixels.
        pub region: FrameRegion,
        /// Why it was reported, as a sentence.
        pub evidence: String,
        pub diagnosis: Diagnosis,
        pub look: Look,
        pub clues: Vec<Clue>,
    }

    pub struct EventChanges {
        /// New events, and new states of earlier ones.
        pub changed: Vec<WatchEvent>,
        /// Events that turned out to be nothing, as when a blank screen leads to the next level.
        pub withdrawn: Vec<u32>,
    }

    /// What the page tells besides its frames.
    #[serde(tag = "type")]
    pub enum Signal {
        /// A key, button or pointer.
        Input,
        /// The page laid something over the game, or took it away.
        Covered,
        Hidden,
        Shown,
        ContextLost,
        ContextRestored,
        Marked,
        AssetFailed { text: String, seconds_ago: f64 },
        /// A shader or WebGL error.
        Error { text: String },
        /// The calls made on the canvas since the last tally.
        Tally { clears: u32, draws: u32 },
    }

    /// The slow checks of one whole frame.
    pub struct Sample {
        pub time: f64,
        pub width: i32,
        pub height: i32,
        /// Evenly spaced lines one pixel wide.
        pub seams: Vec<FrameRegion>,
        /// Absent if the model was not run.
        pub verdict: Option<FrameVerdict>,
    }

    /// Which of the slow checks are due.
    #[derive(Copy, Eq)]
    pub enum Due {
        Seams,
        SeamsAndModel,
    }
}
