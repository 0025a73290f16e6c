//! WebSee, from Mahajan and Halfond, "Detection and Localization of HTML Presentation Failures Using
//! Computer Vision-Based Techniques" (ICST 2015), section III.

pub mod cluster;
mod locate;
mod perceive;
mod pyramid;
mod rank;
pub mod subimage;
mod vision;

use super::cause::Cause;
use crate::protocol::{FindingKind, NodeId, Perception, Snapshot};
use crate::raster::{Picture, PixelRect};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// One cause for each cluster of perceptibly different pixels, the largest first.
///
/// Both pictures are opaque, at one pixel per CSS pixel, with the same origin and width.
pub fn analyse(
    page: &Picture,
    mockup: &Picture,
    snapshot: &Snapshot,
    excluded: &[PixelRect],
    perception: Perception,
) -> Vec<Cause> {
    let both = page.bounds().union(mockup.bounds());
    let differences = perceive::perceptible(
        &on_blank_canvas(page, both),
        &on_blank_canvas(mockup, both),
        excluded,
        perception,
    );
    let total: u32 = differences.iter().map(|block| block.count()).sum();
    if total <= perception.threshold_pixels {
        return Vec::new();
    }
    let clusters = cluster::dbscan(differences);

    let map = locate::RenderingMap::new(snapshot, page.bounds());
    let result_sets: Vec<_> = clusters.iter().map(|cluster| map.result_set(cluster)).collect();

    let elements: BTreeSet<NodeId> = result_sets.iter().flat_map(|set| set.keys().copied()).collect();
    let areas: Vec<PixelRect> = elements.iter().map(|&node| map.area(node)).collect();
    let in_mockup = subimage::found_in(mockup, page, &areas);
    let displaced =
        elements.into_iter().zip(in_mockup).filter_map(|(node, found)| found.then_some(node)).collect();

    let causes = clusters.iter().zip(&result_sets).map(|(cluster, result_set)| {
        let suspects = rank::ranked(result_set, &map, &displaced);
        // The paper has no minor differences, so even the smallest cluster matters by half.
        let importance = 0.5 + 0.5 * cluster.count as f32 / total as f32;
        let area = pulled_onto(page, cluster.bounds);
        Cause::new(FindingKind::Appearance, suspects, area, importance)
    });
    causes.collect()
}

/// Below its end a picture is taken to be white, as a browser's canvas is.
fn on_blank_canvas(picture: &Picture, canvas: PixelRect) -> Cow<'_, Picture> {
    if picture.bounds() == canvas {
        return Cow::Borrowed(picture);
    }
    let mut extended = Picture::filled(canvas.width(), canvas.height(), [255; 4]);
    extended.paste(picture, 0, 0);
    Cow::Owned(extended)
}

/// What a longer mockup has below the page is shown at the page's last row.
fn pulled_onto(page: &Picture, area: PixelRect) -> PixelRect {
    PixelRect { top: area.top.min(page.height() - 1), bottom: area.bottom.min(page.height()), ..area }
}
