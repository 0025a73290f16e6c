//! Whether a property of an element could make the difference in an area.

use crate::compare::cause::kind_of;
use crate::compare::side::family;
use crate::compare::tree::Tree;
use crate::protocol::{Content, FindingKind, NodeId};
use crate::raster::PixelRect;

/// Shadows and generated boxes lie up to about this far outside their element.
pub const REACH: i32 = 24;

/// From 0 to 1.
pub fn bearing(tree: &Tree, node: NodeId, property: &str, area: PixelRect) -> f32 {
    let rect = tree.rect(node);
    let share = |part: PixelRect, whole: PixelRect| {
        part.intersection(whole).area() as f32 / whole.area().max(1) as f32
    };
    let is_on_outline = |width: i32| rect.grown(width).encloses(area) && !rect.grown(-width).encloses(area);
    // How much of the element the difference takes up, on a scale where a tenth is still much.
    let fill = share(area.grown(4), rect.grown(2)).powf(0.25);
    match &*family(property) {
        "border-radius" => {
            let reach = tree.snapshot.style(node).radius.max(8.0) as i32 + 4;
            let near = |start: i32, end: i32, from: i32, to: i32| from <= start + reach || to >= end - reach;
            let is_corner = near(rect.left, rect.right, area.left, area.right)
                && near(rect.top, rect.bottom, area.top, area.bottom);
            f32::from(is_corner && is_on_outline(4)).max(0.1)
        }
        "box-shadow" => {
            if is_on_outline(REACH) {
                0.4 + 0.5 * fill
            } else {
                0.05
            }
        }
        name if name.starts_with("border") => {
            if is_on_outline(6) {
                0.5 + 0.5 * fill
            } else {
                0.05
            }
        }
        // It decides where the absolute boxes inside lie, and what is painted over what.
        "position" | "z-index" => 0.4 + 0.4 * fill * share(rect.grown(REACH), area),
        _ if rect.is_empty() => 0.4,
        name => {
            (0.15 + 0.85 * fill) * share(rect.grown(REACH / 2), area).max(0.3) * openness(tree, node, name)
        }
    }
}

/// How far the other checks leave the property open. What has words or boxes in it has had its layout tried.
fn openness(tree: &Tree, node: NodeId, property: &str) -> f32 {
    let is_bare = !tree.has_words(node) && tree.children(node).next().is_none();
    let is_picture = tree.snapshot.node(node).content == Content::Picture;
    match kind_of(property) {
        _ if matches!(property, "background-color" | "opacity" | "visibility" | "vertical-align") => 1.0,
        FindingKind::Color | FindingKind::Typography if is_picture => 0.2,
        FindingKind::Color | FindingKind::Typography => {
            if is_bare || tree.has_words(node) {
                1.0
            } else {
                0.35
            }
        }
        _ => {
            if is_bare && !is_picture {
                1.0
            } else {
                0.35
            }
        }
    }
}
