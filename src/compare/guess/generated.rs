//! `::before` and `::after`. The DOM gives them no box, so they are placed from their styles.

use super::bearing::REACH;
use crate::compare::length;
use crate::compare::matching::plane::Plane;
use crate::compare::matching::template::Template;
use crate::compare::scene::Scene;
use crate::compare::stylebook::Stylebook;
use crate::compare::tree::Tree;
use crate::protocol::Subject;
use crate::raster::{Offset, PixelRect};

pub const PROPERTIES: [&str; 8] =
    ["content", "position", "left", "top", "margin-left", "margin-top", "width", "height"];
/// No generated icon is larger.
const LARGEST_GLYPH: i32 = 32;
const LEAST_LIKENESS: f32 = 0.75;

/// Where an absolutely positioned one lies.
pub fn rect(tree: &Tree, stylebook: &Stylebook, subject: Subject) -> Option<PixelRect> {
    let computed = |property: &str| Some(&*stylebook.state(subject, property)?.computed);
    let pixels = |property: &str| Some(length::pixels(computed(property)?)?.round() as i32);
    computed("position").filter(|&position| position == "absolute")?;
    let anchor =
        tree.snapshot.lineage(subject.node).find(|&node| tree.snapshot.style(node).position != "static")?;
    let (left, top) = (pixels("left")? + pixels("margin-left")?, pixels("top")? + pixels("margin-top")?);
    Some(
        PixelRect::new(left, top, pixels("width")?.max(1), pixels("height")?.max(1))
            .moved(tree.rect(anchor).origin()),
    )
}

/// From 0 to 1: whether a difference in `area` could be this generated box.
pub fn bearing(tree: &Tree, stylebook: &Stylebook, subject: Subject, area: PixelRect) -> f32 {
    let Some(content) = stylebook.state(subject, "content").filter(|_| subject.pseudo.is_some()) else {
        return 0.0;
    };
    let is_glyph = !content.computed.trim_matches(['"', ' ']).is_empty()
        && area.width().max(area.height()) <= LARGEST_GLYPH
        && tree.rect(subject.node).grown(2).encloses(area);
    match rect(tree, stylebook, subject) {
        Some(rect) if rect.grown(REACH).encloses(area) => {
            rect.grown(4).overlap(area.grown(4)).powf(0.2).max(0.4)
        }
        Some(_) => 0.0,
        None => 0.5 * f32::from(is_glyph),
    }
}

/// How far the mockup has the look of `rect` from where the page has it.
pub fn shift(scene: &Scene, rect: PixelRect) -> Option<Offset> {
    let own = Plane::of(&scene.page.crop(rect.grown(3)));
    let around = Plane::of(&scene.mockup.crop(rect.grown(3 + REACH)));
    let places = Template::cut(&own, own.bounds())?.search(&around, around.bounds(), LEAST_LIKENESS);
    let (place, _) = places.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(place - Offset { x: REACH, y: REACH })
}
