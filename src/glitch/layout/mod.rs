//! Faults in how a frame is laid out. They relate pixels far apart, which a convolutional network
//! cannot do, and they are exact, which art hardly ever is.

mod border;
mod copies;
mod lines;
mod mirror;

use crate::protocol::GlitchKind;
use crate::raster::{Picture, PixelRect};
use lines::{Direction, Lines};

pub struct Finding {
    pub kind: GlitchKind,
    pub areas: Vec<PixelRect>,
}

pub fn find_fault(picture: &Picture) -> Option<Finding> {
    let both = [Direction::Across, Direction::Down].map(|direction| Lines::through(picture, direction));
    if let Some(areas) = border::unused_margins(&both) {
        return Some(Finding { kind: GlitchKind::BlackBorder, areas });
    }
    let repeated = |lines| mirror::mirrored_halves(lines).or_else(|| Some(vec![copies::copied_area(lines)?]));
    both.iter().find_map(repeated).map(|areas| Finding { kind: GlitchKind::Repetition, areas })
}
