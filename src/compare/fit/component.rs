//! Finds a picture of one component on the page, coarsely first.

use crate::compare::matching::plane::Plane;
use crate::compare::matching::template::Template;
use crate::order::Order;
use crate::raster::{Filter, Offset, Picture, PixelRect, resize};
use std::collections::HashMap;
use std::rc::Rc;

/// Design tools export shadows and overflow with a component, up to about this far around it.
pub const OVERFLOW: i32 = 64;
/// At this many pixels a component is still distinctive, and the whole page is searched in milliseconds.
const COARSE_PIXELS: f32 = 900.0;
/// The component has faults, or it would not be compared, so it need only resemble its place.
const LEAST_LIKENESS: f32 = 0.45;
const FINALISTS: usize = 12;

/// The scale and the place at which one of the pictures fits best inside `window`.
pub fn locate(
    page: &Picture,
    window: PixelRect,
    pictures: impl Iterator<Item = (f32, Rc<Picture>)>,
) -> Option<(f32, Offset)> {
    let window = window.intersection(page.bounds());
    let page = page.crop(window);
    let mut planes: HashMap<i32, Plane> = HashMap::new();
    let fine = Plane::of(&page);
    let placed = pictures.filter_map(|(scale, picture)| {
        let step = ((picture.bounds().area() as f32 / COARSE_PIXELS).sqrt() as i32)
            .clamp(1, (picture.width().min(picture.height()) / 8).max(1));
        let plane = planes.entry(step).or_insert_with(|| coarsened(&page, step));
        let coarse = coarsened(&picture, step);
        let mut places =
            Template::cut(&coarse, coarse.bounds())?.search(plane, plane.bounds(), LEAST_LIKENESS * 0.8);
        places.order_by(|a, b| b.1.total_cmp(&a.1));

        // The middle of a large component places it as well as the whole would.
        let own = Plane::of(&picture);
        let area = own.bounds().intersection(PixelRect::new(
            own.bounds().centre().x - 200,
            own.bounds().centre().y - 120,
            400,
            240,
        ));
        let template = Template::cut(&own, area)?;
        let refine = |&(at, rough): &(Offset, f32)| {
            let around = PixelRect::new(at.x * step + area.left, at.y * step + area.top, 1, 1).grown(step);
            let points = around.rows().flat_map(|y| around.columns().map(move |x| Offset { x, y }));
            let (at, exact) =
                points.map(|at| (at, template.correlation(&fine, at))).max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some(((scale, at - area.origin() + window.origin()), (rough + exact) / 2.0))
        };
        places.iter().take(FINALISTS).filter_map(refine).max_by(|a, b| a.1.total_cmp(&b.1))
    });
    placed
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|&(_, likeness)| likeness >= LEAST_LIKENESS)
        .map(|(place, _)| place)
}

fn coarsened(picture: &Picture, step: i32) -> Plane {
    let (width, height) = (picture.width() / step, picture.height() / step);
    Plane::of(&resize(
        &picture.crop(PixelRect::new(0, 0, width * step, height * step)),
        width,
        height,
        Filter::Area,
    ))
}
