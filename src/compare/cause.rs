//! What a method concludes, before elements are given their names.

use crate::protocol::{FindingKind, NodeId, Patch, Source};
use crate::raster::PixelRect;

#[derive(Clone, Debug)]
pub struct Cause {
    pub kind: FindingKind,
    /// Best first.
    pub suspects: Vec<NodeId>,
    /// Where it shows on the page; the first area is the one to show.
    pub areas: Vec<PixelRect>,
    pub difference: Option<Difference>,
    /// Said of the first suspect, where there is no `difference`: "is not in the mockup".
    pub remark: String,
    pub affected: u32,
    pub pushed: u32,
    /// How much it matters, from 0 to 1.
    pub importance: f32,
    pub remedy: Remedy,
    pub verified: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub property: String,
    pub actual: String,
    pub expected: String,
}

/// A change to one element or one rule.
#[derive(Clone, Debug, Default)]
pub struct Remedy {
    pub patches: Vec<Patch>,
    pub source: Option<Source>,
}

impl Cause {
    pub fn new(kind: FindingKind, suspects: Vec<NodeId>, area: PixelRect, importance: f32) -> Self {
        Self {
            kind,
            suspects,
            areas: vec![area],
            difference: None,
            remark: "looks different from the mockup".into(),
            affected: 1,
            pushed: 0,
            importance,
            remedy: Remedy::default(),
            verified: None,
        }
    }
}
