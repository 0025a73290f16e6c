//! The result of comparing a page with a mockup.

use crate::{CssPoint, CssRect, CssSize, Identity, Method, NodeId, Patch, Source};

boundary! {
    pub struct Report {
        pub verdict: Verdict,
        pub method: Method,
        pub url: String,
        pub viewport: CssSize,
        pub page: CssSize,
        pub fit: Fit,
        /// One per cause, most important first.
        pub findings: Vec<Finding>,
        /// Page-wide, best first.
        pub suspects: Vec<Suspect>,
        /// The fixes that were tried, in the order of their findings.
        pub fixes: Vec<Fix>,
        pub unchecked: Vec<Unchecked>,
        pub notes: Vec<String>,
    }

    #[derive(Copy, Eq)]
    pub enum Verdict {
        Match,
        Differs,
    }

    /// How the mockup lies over the page.
    #[derive(Copy)]
    pub struct Fit {
        /// Mockup pixels per CSS pixel.
        pub scale: f32,
        pub offset: CssPoint,
        pub size: CssSize,
    }

    pub struct Finding {
        pub kind: FindingKind,
        /// What differs, in a sentence or two of plain text.
        pub message: String,
        /// The rule's selector where elements share the cause, otherwise the first suspect's.
        pub selector: String,
        pub property: Option<String>,
        /// In CSS terms; colours as `#rrggbb`.
        pub actual: Option<String>,
        pub expected: Option<String>,
        /// Elements that are wrong in this way.
        pub affected: u32,
        /// Elements that are out of place only because of it.
        pub pushed: u32,
        pub minor: bool,
        /// Where it shows on the page; the first area is the one to show. Never empty.
        pub areas: Vec<CssRect>,
        /// Best first.
        pub suspects: Vec<Suspect>,
        pub source: Option<Source>,
        /// The change that should mend it; empty where CSS cannot or none was found.
        pub patches: Vec<Patch>,
        /// Whether a capture with the patches on bore them out; absent until they are tried.
        pub verified: Option<bool>,
    }

    #[derive(Copy, Eq, Hash, PartialOrd, Ord)]
    pub enum FindingKind {
        Position,
        Size,
        Spacing,
        Color,
        Typography,
        Border,
        Shadow,
        Missing,
        Extra,
        Content,
        FontFailed,
        /// Pixels differ, and nothing more is known.
        Appearance,
    }

    pub struct Suspect {
        pub node: NodeId,
        #[serde(flatten)]
        pub identity: Identity,
        pub rect: CssRect,
    }

    pub struct Fix {
        pub selector: String,
        pub property: String,
        pub value: String,
        pub verified: bool,
        pub source: Option<Source>,
    }

    pub struct Unchecked {
        /// The smallest element around the area.
        pub selector: String,
        pub reason: UncheckedReason,
        pub area: CssRect,
    }

    #[derive(Copy, Eq)]
    pub enum UncheckedReason {
        Moving,
        Unreadable,
        NotLoaded,
        OutsideMockup,
        Excluded,
    }
}
