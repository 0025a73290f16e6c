//! What a method concludes, before elements are given their names.

use super::tree::Tree;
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
    /// The page's own values bear the remedy out, so it is no mere side effect of other content.
    pub confirmed: bool,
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
            confirmed: false,
            verified: None,
        }
    }

    /// A value that was corrected back to the page's own names nothing.
    fn forget_void_remedy(&mut self) {
        if self.difference.take_if(|difference| difference.actual == difference.expected).is_some() {
            (self.kind, self.remedy, self.verified) = (FindingKind::Appearance, Remedy::default(), None);
        }
    }

    pub fn sets(&self, property: &str) -> bool {
        self.remedy.patches.iter().any(|patch| patch.property == property)
    }

    /// Takes the value of `later`, and says so, if that is this remedy again as read with it on the page.
    pub fn take_correction(&mut self, later: &Self) -> bool {
        let Some(corrected) = later.remedy.patches.iter().find(|patch| self.sets(&patch.property)) else {
            return false;
        };
        if !self.has_suspect_of(later) {
            return false;
        }
        for patch in &mut self.remedy.patches {
            patch.value.clone_from(&corrected.value);
        }
        if let Some((difference, corrected)) = self.difference.as_mut().zip(later.difference.as_ref()) {
            difference.expected.clone_from(&corrected.expected);
        }
        self.forget_void_remedy();
        true
    }

    pub fn has_suspect_of(&self, other: &Self) -> bool {
        self.suspects.first() == other.suspects.first()
    }

    pub fn has_remedy(&self) -> bool {
        !self.remedy.patches.is_empty()
    }

    /// Whether it is about what the text says, which no style changes.
    pub fn is_wording(&self, tree: &Tree) -> bool {
        self.kind == FindingKind::FontFailed
            || (self.kind == FindingKind::Content && tree.has_words(self.suspects[0]))
    }

    /// Whether one of the two may be an effect of the other's fault.
    pub fn is_close_to(&self, other: &Self) -> bool {
        const NEAR: i32 = 100;
        const AREAS_COMPARED: usize = 32;
        let others = || other.areas.iter().take(AREAS_COMPARED);
        self.areas
            .iter()
            .take(AREAS_COMPARED)
            .any(|area| others().any(|other| area.grown(NEAR).intersects(*other)))
    }
}

/// The kind of finding that a wrong value of this property is.
pub fn kind_of(property: &str) -> FindingKind {
    let starts = |starts: &[&str]| starts.iter().any(|start| property.starts_with(start));
    match property {
        "box-shadow" => FindingKind::Shadow,
        "color" | "background-color" | "opacity" => FindingKind::Color,
        "text-align" => FindingKind::Position,
        _ if starts(&["border"]) => FindingKind::Border,
        _ if starts(&["font-", "text-", "letter-", "line-"]) => FindingKind::Typography,
        _ if starts(&["margin", "padding"]) || property.ends_with("gap") => FindingKind::Spacing,
        _ if property.ends_with("width") || property.ends_with("height") => FindingKind::Size,
        _ => FindingKind::Position,
    }
}
