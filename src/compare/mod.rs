//! From a mockup and a live page to the elements at fault.

mod absence;
mod blame;
pub mod cause;
mod content;
mod explain;
mod fit;
mod fix;
mod guess;
mod length;
mod look;
mod matching;
mod mended;
mod overrides;
mod paint;
mod painters;
mod placement;
mod ranking;
mod report;
mod scene;
mod side;
mod special;
mod statistics;
mod stylebook;
mod tree;
pub mod websee;

use crate::Result;
use crate::host::Host;
use crate::protocol::{CompareOptions, CssRect, Method, ProbeRequest, Report, Stage};
use crate::raster::{Picture, PixelRect};
use explain::search::Effort;
use std::rc::Rc;

pub struct Comparison {
    pub report: Report,
    page: Picture,
    mockup: Rc<Picture>,
    blame: blame::Blame,
}

/// Compares the host's page with a mockup. The page is left unpatched.
pub async fn compare(host: &mut impl Host, mockup: Picture, options: &CompareOptions) -> Result<Comparison> {
    let comparison = run(host, mockup, options).await;
    let undone = host.ask::<()>(ProbeRequest::SetPatches { patches: Vec::new() });
    // After a failure the host may not answer; its owner then disposes of the probe, which undoes them.
    let comparison = comparison?;
    undone.await.map(|()| comparison)
}

async fn run(host: &mut impl Host, mockup: Picture, options: &CompareOptions) -> Result<Comparison> {
    fit::check(options)?;
    special::check(&options.regions)?;
    let mut scene = fit::stage(host, mockup, options).await?;
    let regions = special::place(host, &options.regions, &mut scene).await?;
    scene.demand_enough_checked()?;

    host.progress(Stage::Comparing);
    let mut blame = match options.method {
        Method::Default => blame::analyse(host, &scene, options, Effort::Thorough).await?,
        Method::Websee => {
            let causes = websee::analyse(
                &scene.page,
                &scene.mockup,
                &scene.snapshot,
                &scene.excluded(),
                options.perception,
            );
            blame::Blame { causes, ..Default::default() }
        }
    };
    if options.fix {
        fix::verify(host, &scene, &mut blame, options).await?;
    }
    blame.causes.extend(special::check_dynamic_text(host, &regions, &scene, options).await?);

    if scene.scope.is_none() {
        scene.covered.bottom += blame.overhang;
    }
    let report = report::write(host, &scene, std::mem::take(&mut blame.causes), options).await?;
    Ok(Comparison { report, page: scene.sighting.page, mockup: scene.mockup, blame })
}

impl Comparison {
    pub fn page_crop(&self, area: CssRect) -> Picture {
        crop(&self.page, PixelRect::snapped(area))
    }

    /// The same area of the mockup, moved as the element that best fills it has moved.
    pub fn mockup_crop(&self, area: CssRect) -> Picture {
        let area = PixelRect::snapped(area);
        crop(&self.mockup, area.moved(self.blame.in_mockup(area).origin() - area.origin()))
    }
}

/// Never empty, and never larger than the picture, whatever a view asks for.
fn crop(picture: &Picture, area: PixelRect) -> Picture {
    let width = area.width().min(picture.width()).max(1);
    let height = area.height().min(picture.height()).max(1);
    picture.crop(PixelRect::new(area.left, area.top, width, height))
}
