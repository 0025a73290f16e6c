//! Checks how each element is painted, wherever the mockup has it.

mod blind_spots;
pub mod border;
mod corner;
pub mod fill;
mod gain;
pub mod group;
mod ink;
pub mod leftover;
mod lettering;
mod opacity;
pub mod presence;
pub mod residual;
pub mod shadow;
pub mod spelling;
pub mod tone;
mod values;

use super::matching::Matcher;
use super::placement::Placement;
use crate::protocol::NodeId;
use tone::Tone;

/// One property of one element that the mockup paints otherwise.
#[derive(Clone, Debug)]
pub struct Blemish {
    pub node: NodeId,
    pub property: String,
    pub reading: Reading,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// As seen on the page; what the mockup adds to that; and how many levels the reading may be off.
    Color {
        seen: Tone,
        delta: Tone,
        error: f32,
    },
    Length {
        actual: f32,
        expected: f32,
        error: f32,
    },
    Keyword {
        actual: String,
        expected: String,
    },
}

impl Blemish {
    pub fn is_shadow(&self) -> bool {
        self.property == "box-shadow"
    }

    pub fn is_border(&self) -> bool {
        self.property.starts_with("border")
    }
}

/// The property of a picture whose own colours differ, which no declaration sets.
pub const PICTURE: &str = "picture";

pub fn blemishes(matcher: &Matcher, placement: &Placement) -> Vec<Blemish> {
    let mut all = fill::check(matcher, placement);
    all.extend(ink::check(matcher, placement));
    all.extend(lettering::check(matcher, placement));
    all.extend(border::check(matcher, placement));
    all.extend(corner::check(matcher, placement));
    all.extend(shadow::check(matcher, placement));
    opacity::gather(matcher, all)
}
