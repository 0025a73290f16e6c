//! The page and the mockup on one grid: one pixel per CSS pixel, from the page's top left corner.

use super::matching::plane::same_pixels;
use crate::Result;
use crate::diff::Mask;
use crate::host::Host;
use crate::protocol::{
    Conditions, Content, ErrorCode, Failure, Fit, Patch, ProbeRequest, Snapshot, Stage, UncheckedArea,
    UncheckedReason,
};
use crate::raster::{Filter, MAX_PIXELS, Picture, PixelRect, decode, resize};
use std::rc::Rc;

/// Five times the largest pages that people bring.
const MAX_ELEMENTS: usize = 500_000;

/// The page as one capture and one snapshot saw it.
#[derive(Clone)]
pub struct Sighting {
    pub snapshot: Snapshot,
    pub page: Picture,
    pub conditions: Conditions,
    /// The patches that lay the page out as the mockup shows it, which stay on for the whole run.
    pub staging: Vec<Patch>,
}

pub struct Scene {
    pub sighting: Sighting,
    /// Opaque and as wide as the page; outside `covered` it repeats the page.
    pub mockup: Rc<Picture>,
    /// The part that the mockup has something to say about.
    pub covered: PixelRect,
    pub fit: Fit,
    /// The same, where that is one part of the page rather than the page from its top.
    pub scope: Option<PixelRect>,
}

impl std::ops::Deref for Scene {
    type Target = Sighting;

    fn deref(&self) -> &Sighting {
        &self.sighting
    }
}

impl Sighting {
    pub async fn take(
        host: &mut impl Host,
        mut conditions: Conditions,
        (snapshot, staging): (Snapshot, Vec<Patch>),
    ) -> Result<Self> {
        let area = whole_page(&snapshot);
        if area.area() as u64 > MAX_PIXELS || snapshot.nodes.len() > MAX_ELEMENTS {
            let message = format!(
                "The page is {} by {} px with {} elements; the limits are {} million pixels and {MAX_ELEMENTS} \
                 elements. Compare a shorter page.",
                area.width(),
                area.height(),
                snapshot.nodes.len(),
                MAX_PIXELS / 1_000_000,
            );
            return Err(Failure::new(ErrorCode::TooLarge, message));
        }
        let foreign =
            snapshot.nodes.iter().filter(|node| node.content == Content::Foreign && !node.rect.is_empty());
        conditions.unchecked.extend(
            foreign.map(|node| UncheckedArea { area: node.rect, reason: UncheckedReason::Unreadable }),
        );
        host.progress(Stage::Capturing);
        Ok(Self { page: capture(host, area).await?, snapshot, conditions, staging })
    }

    /// Puts `patches` on the page in place of any earlier ones.
    pub async fn patch(&self, host: &mut impl Host, patches: Vec<Patch>) -> Result<()> {
        host.ask(ProbeRequest::SetPatches { patches: [self.staging.clone(), patches].concat() }).await
    }
}

pub fn whole_page(snapshot: &Snapshot) -> PixelRect {
    PixelRect::new(0, 0, snapshot.page.width.ceil() as i32, snapshot.page.height.ceil() as i32)
}

/// A picture of `area`, stitched from the host's tiles.
pub async fn capture(host: &mut impl Host, area: PixelRect) -> Result<Picture> {
    let mut stitched = None;
    for tile in host.capture(area.to_css()).await? {
        let place = PixelRect::snapped(tile.area);
        let mut picture = decode(&tile.png)?;
        if (picture.width(), picture.height()) != (place.width(), place.height()) {
            picture = resize(&picture, place.width(), place.height(), Filter::Area);
        }
        if place == area {
            stitched = Some(picture);
        } else {
            let canvas =
                stitched.get_or_insert_with(|| Picture::filled(area.width(), area.height(), [255; 4]));
            canvas.paste(&picture, place.left - area.left, place.top - area.top);
        }
    }
    stitched.ok_or_else(|| {
        Failure::new(ErrorCode::CaptureFailed, "The browser gave no picture of the page. Try again.")
    })
}

impl Scene {
    pub fn is_identical(&self, on_page: PixelRect, in_mockup: PixelRect) -> bool {
        let (page, mockup) = (&self.page, &self.mockup);
        let same_row = |(y, other): (i32, i32)| {
            same_pixels(&page.row(y)[on_page.span()], &mockup.row(other)[in_mockup.span()])
        };
        page.bounds().encloses(on_page)
            && mockup.bounds().encloses(in_mockup)
            && on_page.rows().zip(in_mockup.rows()).all(same_row)
    }

    /// The strips of the page around what the mockup covers.
    pub fn outside(&self) -> Vec<PixelRect> {
        let (page, covered) = (self.page.bounds(), self.covered);
        let beside = PixelRect { top: covered.top, bottom: covered.bottom, ..page };
        let strips = [
            PixelRect { bottom: covered.top, ..page },
            PixelRect { top: covered.bottom, ..page },
            PixelRect { right: covered.left, ..beside },
            PixelRect { left: covered.right, ..beside },
        ];
        strips.into_iter().map(|strip| strip.intersection(page)).filter(|strip| !strip.is_empty()).collect()
    }

    /// The areas of the page that cannot be checked, or that the user has set aside.
    pub fn set_aside(&self) -> impl Iterator<Item = PixelRect> + '_ {
        self.conditions.unchecked.iter().map(|unchecked| PixelRect::snapped(unchecked.area))
    }

    pub fn excluded(&self) -> Vec<PixelRect> {
        self.set_aside().chain(self.outside()).collect()
    }

    /// A verdict on less than half of what the user asked about would mislead.
    pub fn demand_enough_checked(&self) -> Result<()> {
        let asked = self.covered.intersection(self.page.bounds());
        let mut lost = Mask::new(self.page.width(), self.page.height());
        for unchecked in
            self.conditions.unchecked.iter().filter(|unchecked| unchecked.reason != UncheckedReason::Excluded)
        {
            lost.set(PixelRect::snapped(unchecked.area).intersection(asked));
        }
        let message = match asked.area() {
            0 => "The mockup lies outside the page. Check its scale and offset.",
            area if lost.count() as i64 * 2 > area => {
                "Most of the page is moving, unreadable or not loaded, so it cannot be compared. \
                 Pause it, or open the frame's own address."
            }
            _ => return Ok(()),
        };
        Err(Failure::new(ErrorCode::NotComparable, message))
    }
}
